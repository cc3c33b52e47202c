/* Turns the rows of tables into a panel's series, and names them. */
#pragma once

#include "plot/panel.h"
#include "plot/view.h"

/* The names of the groups of rows, which all panels share so that their colours agree. */
struct series_groups {
    struct text *names;
    size_t count;
};

/*
 * `file` starts the name of each series, and may be empty. If the panel has a heading and the table
 * one fitted law, the law is stated there, and otherwise in the name of its line.
 */
void add_series(struct panel *panel, const struct view *view, struct span file,
                struct series_groups *groups);
