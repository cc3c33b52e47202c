/* Tells the user how a file was read, or asks how to read it. */
#pragma once

#include "layout/ends.h"

/* Fails with the columns, and a command for each likely reading; `reading` may be NO_ROLES. */
_Noreturn void ask_for_fields(struct evidence evidence, const char *cause, struct roles reading);

/* Fails because `roles.time` could be the time; so could `rival`, unless it is NO_COLUMN. */
_Noreturn void ask_for_order(struct evidence evidence, struct roles roles, size_t rival);

/* The roles as --fields would give them. */
void text_add_roles(struct text *text, struct roles roles);

/* A column by its name if there is a header, or else by its number. */
void text_add_column(struct text *text, const struct header *header, size_t column);

/* The file's name as an operand that a shell would leave alone; nothing for standard input. */
void text_add_operand(struct text *text, const struct source *source);

/* Fails because ends with these two heads have an id in common. */
_Noreturn void ask_for_sides(const char *file, struct span u, struct span v);

/* Fails because the column that could be the time, `roles.time`, fell after the first rows. */
_Noreturn void ask_about_witness(const char *file, struct roles roles);
