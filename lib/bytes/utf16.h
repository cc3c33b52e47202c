/* Turns UTF-16, as Excel and PowerShell save it, into UTF-8, a block at a time. */
#pragma once

#include "base/text.h"

enum { UTF16_BYTES = 1 << 16 };

/* NULL unless a file's first two bytes are a byte order mark. */
struct utf16 *utf16_open(struct span first, const char *file_name);
void utf16_close(struct utf16 *decoder);

/* The place for the next UTF16_BYTES of the file. */
char *utf16_room(struct utf16 *decoder);

/* Decodes what was put there, which is less only at the end. Fails on bad or cut text. */
struct span utf16_decode(struct utf16 *decoder, size_t added);
