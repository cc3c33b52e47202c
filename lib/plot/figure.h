/* What to draw for a table: the figure that its header calls for, as series of points. */
#pragma once

#include "table/table_reader.h"

enum log_axes { LOG_INFERRED, LOG_NONE, LOG_X, LOG_Y, LOG_XY };

struct plot_request {
    const char *x, *ys; /* columns, the second comma-separated; NULL to go by the header */

    enum log_axes log;
};

struct point {
    double x, y;
    double low, high; /* of an error bar or band; nan for none */
    bool detached;    /* from the point before */
};

enum stroke { LINE_AND_POINTS, POINTS, LINE, BAND };

struct series {
    struct text name;
    enum stroke stroke;
    size_t group, column; /* which of the figure's groups of rows, and which of its y columns */
    struct point *points;
    size_t count;
};

struct axis {
    struct text label;
    bool log;
    double min, max;
};

struct figure {
    struct axis x, y;
    struct series *series;
    size_t series_count, groups, columns;
    struct text *categories; /* the names of x = 1, 2, 3..., if it is no number */
    size_t category_count;
};

/* Fails if there is nothing to draw. */
struct figure figure_of(const struct table_data *tables, size_t count,
                        const struct plot_request *request);
void figure_free(struct figure *figure);
