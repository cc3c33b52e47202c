/* Formats that people will try, and that must be refused by name. */
#pragma once

#include "base/text.h"

/* What a file that begins so is, with advice; NULL if it may be rows of text. */
const char *foreign_format(struct span beginning);
