/* Characters in UTF-8 text, whatever the locale. */
#pragma once

#include "base/text.h"

/* The bytes of the first character; 0 if that is no UTF-8, or is U+FFFE or U+FFFF, as XML forbids.
 */
size_t utf8_length(struct span text);

/* In these two, a byte that is not UTF-8 is one character, as in Latin-1. */
size_t character_count(struct span text);
struct span after_characters(struct span text, size_t count);

/* Writes up to four bytes, and returns their end. */
char *put_utf8(char *out, uint32_t code);
