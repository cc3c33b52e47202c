#include "plot/script.h"

#include <math.h>

enum { KEY_INSIDE = 7, CROWDED = 40, THINNED = 2000 };

/* Okabe and Ito's colours, less the yellow that white paper hides. */
static const char *const COLOURS[] = {"0072b2", "d55e00", "009e73", "cc79a7",
                                      "e69f00", "56b4e9", "000000"};
static const int MARKERS[] = {7, 5, 9, 13, 11, 6, 4, 8};

static const char *const TERMINALS[] = {
    [PNG] = "pngcairo size 1500,1050 font 'sans,11' fontscale 2.2 linewidth 2.2 pointscale 2.2",
    [SVG] = "svg size 680,476 dynamic font 'sans,14' background 'white'",
    [PDF] = "pdfcairo size 5in,3.5in font 'sans,11' pointscale 0.8",
};

/* Only between single quotes does gnuplot leave backticks and backslashes alone. */
static void add_string(struct text *script, const char *before, struct span text, const char *after)
{
    text_add_string(script, before);
    size_t start = script->length;
    text_add_quoted(script, text, '\'');
    for (char *c = script->bytes + start; c < script->bytes + script->length; c++)
        *c = (char)((unsigned char)*c < ' ' || *c == '\x7f' ? ' ' : *c);
    text_add_string(script, after);
}

static void add_canvas(struct text *script, const struct canvas *canvas)
{

    if (canvas->medium == TEXT_MEDIUM)
        text_printf(
            script,
            "set terminal dumb nofeed size %u,%u noenhanced\nset tics nomirror scale 0.5,0\n",
            canvas->columns, canvas->lines);
    else
        text_printf(script,
                    "set terminal %s\nset tics nomirror out\nset grid linecolor '#e4e4e4' linetype "
                    "1\nset errorbars 0.5\n",
                    TERMINALS[canvas->medium]);
    if (canvas->file) { /* a name that began with | would be run */
        struct text path = {0};
        text_printf(&path, "%s%s", *canvas->file == '/' ? "" : "./", canvas->file);
        add_string(script, "set output ", text_span(&path), "\n");
        text_free(&path);
    }
    text_add_string(script, "set border 3\n");
    if (canvas->title)
        add_string(script, "set title ", span_of(canvas->title), " noenhanced\n");
}

static void add_axis(struct text *script, char name, const struct axis *axis, enum medium medium)
{
    /* Text has no room for a label on its side. */
    text_printf(script,
                name == 'y' && medium == TEXT_MEDIUM ? "set label at graph 0,1 offset 0,1 "
                                                     : "set %clabel ",
                name);
    add_string(script, "", text_span(&axis->label), " noenhanced\n");
    if (axis->log) {
        double margin = MAX(pow(axis->max / axis->min, 0.04), 1.05);
        text_printf(script, "set logscale %c\nset %crange [%.7g:%.7g]\n", name, name,
                    axis->min / margin, axis->max * margin);
        if (axis->max < 100 * axis->min) { /* too few powers of ten to read a scale from */
            text_printf(script, "set %ctics (", name);
            for (int step = 3 * (int)floor(log10(axis->min));
                 step <= 3 * (int)ceil(log10(axis->max)); step++)
                text_printf(script, "%g, ",
                            (int[]){1, 2, 5}[(step % 3 + 3) % 3] * pow(10, floor(step / 3.0)));
            script->length -= 2;
            text_add_string(script, ")\n");
        } else if (medium != TEXT_MEDIUM) {
            text_printf(script, "set format %c '10^{%%L}'\n", name);
        }
    } else if (axis->min == axis->max) {
        double margin = axis->min != 0 ? fabs(axis->min) / 2 : 1;
        text_printf(script, "set %crange [%.7g:%.7g]\n", name, axis->min - margin,
                    axis->max + margin);
    }
}

static void add_categories(struct text *script, const struct figure *figure)
{
    if (!figure->category_count)
        return;
    if (!figure->y.log && figure->y.min > 0)
        text_printf(script, "set yrange [0:%.7g<*]\n", 1.05 * figure->y.max);
    text_printf(script, "set xrange [0.5:%zu.5]\nset xzeroaxis\nset xtics noenhanced (",
                figure->category_count);
    for (size_t i = 0; i < figure->category_count; i++) {
        add_string(script, i ? ", " : "", text_span(&figure->categories[i]), "");
        text_printf(script, " %zu", i + 1);
    }
    text_add_string(script, ")\n");
}

static double position(const struct axis *axis, double value)
{
    return axis->log ? log(value / axis->min) / log(axis->max / axis->min)
                     : (value - axis->min) / (axis->max - axis->min);
}

/* The legend goes in a corner that the data leave free, or else outside. */
static void add_key(struct text *script, const struct figure *figure, enum medium medium)
{
    static const char *const CORNERS[] = {"top right", "top left", "bottom right", "bottom left"};
    size_t entries = 0, longest = 0, corner = 0;
    bool taken[LENGTH(CORNERS)] = {false};
    for (const struct series *s = figure->series; s < figure->series + figure->series_count; s++) {
        entries += s->name.length > 0;
        longest = MAX(longest, s->name.length);
    }
    double width = 0.16 + 0.015 * (double)longest, height = 0.06 + 0.065 * (double)entries;
    for (const struct series *s = figure->series; s < figure->series + figure->series_count; s++)
        for (size_t i = 0; i < s->count * LENGTH(CORNERS); i++) {
            const struct point *p = &s->points[i / LENGTH(CORNERS)];
            double x = position(&figure->x, p->x),
                   y = position(&figure->y, s->stroke == BAND && i % 4 < 2 ? p->high : p->y);
            taken[i % 4] |= !((i % 2 ? x : 1 - x) > width || (i % 4 < 2 ? 1 - y : y) > height);
        }
    while (corner < LENGTH(CORNERS) && taken[corner])
        corner++;
    bool inside = medium != TEXT_MEDIUM && entries <= KEY_INSIDE && corner < LENGTH(CORNERS);
    text_printf(script, "set key %s Left reverse noenhanced samplen 2%s\n",
                inside         ? CORNERS[corner]
                : longest > 20 ? "below height 1"
                               : "outside right top",
                entries > 16 ? " font ',8'" : "");
}

static bool has_error_bars(const struct series *series)
{
    for (size_t i = 0; i < series->count && series->stroke != BAND; i++)
        if (!isnan(series->points[i].low))
            return true;
    return false;
}

static bool is_hidden_by(const struct figure *figure, const struct point *point,
                         const struct point *drawn)
{
    const double visible = 5e-4; /* of an axis */
    return !point->detached &&
           fabs(position(&figure->x, point->x) - position(&figure->x, drawn->x)) < visible &&
           fabs(position(&figure->y, point->y) - position(&figure->y, drawn->y)) < visible;
}

static void add_data(struct text *script, const struct figure *figure, size_t number)
{
    const struct series *series = &figure->series[number - 1];
    const struct point *drawn = series->points;
    bool ranges = series->stroke == BAND || has_error_bars(series);
    text_printf(script, "$data%zu << END\n", number);
    for (const struct point *p = series->points; p < series->points + series->count; p++) {
        if (series->count > THINNED && p > drawn && is_hidden_by(figure, p, drawn))
            continue;
        drawn = p;
        text_printf(script, "%s%.10g %.10g", p->detached ? "\n" : "", p->x, p->y);
        if (ranges)
            text_printf(script, " %.7g %.7g",
                        isnan(p->low) || (figure->y.log && p->low <= 0) ? p->y : p->low,
                        isnan(p->high) ? p->y : p->high);
        text_add_byte(script, '\n');
    }
    text_add_string(script, "END\n");
}

/* Colour tells groups of rows apart if there are several, and otherwise columns. */
static void add_style(struct text *script, const struct figure *figure, const struct series *series,
                      enum medium medium)
{
    bool grouped = figure->groups > 1;
    size_t hue = grouped ? series->group : series->column,
           hues = grouped ? figure->groups : figure->columns;
    size_t marker = grouped && figure->columns > 1 ? series->column : hue;
    if (medium == TEXT_MEDIUM) {
        if (series->stroke != LINE)
            text_printf(script, " pointtype '%c'",
                        "ox#*%@=$ABCDEFGHIJKLMNPQRSTUVWYZ"
                            [(series->group * figure->columns + series->column) % 32]);
        text_add_string(script, " linetype 0");
        return;
    }
    if (hues > LENGTH(COLOURS))
        text_printf(script, " linecolor palette fraction %.3f", (double)hue / (double)(hues - 1));
    else
        text_printf(script, " linecolor '#%s'", COLOURS[hue]);
    if (series->stroke == BAND)
        text_add_string(script, " fillstyle transparent solid 0.18 noborder");
    else
        text_printf(script, " linewidth %s dashtype %zu", series->stroke == LINE ? "2" : "1.3",
                    grouped && series->stroke != LINE ? series->column % 5 + 1 : 1);
    if (series->stroke < LINE)
        text_printf(script, " pointtype %d pointsize %s", MARKERS[marker % LENGTH(MARKERS)],
                    series->count > CROWDED ? "0.35" : "0.7");
}

static void add_plot(struct text *script, const struct figure *figure, enum medium medium)
{
    static const char *const STROKES[][2] = {[LINE_AND_POINTS] = {"linespoints", "yerrorlines"},
                                             [POINTS] = {"points", "yerrorbars"},
                                             [LINE] = {"lines", "lines"},
                                             [BAND] = {"filledcurves", "filledcurves"}};
    const char *lead = "plot";
    if (figure->category_count && figure->series_count == 1) {
        text_printf(script, "plot $data1 using 1:2:(0.5) with boxes%s linecolor '#%s' notitle",
                    medium == TEXT_MEDIUM ? "" : " fillstyle solid 0.4", COLOURS[0]);
        lead = ", \\\n    ";
    }
    /* A character hides the one before, so in text a fit goes under its data. */
    bool backwards =
        medium == TEXT_MEDIUM && figure->series[figure->series_count - 1].stroke == LINE;
    for (size_t n = 0; n < figure->series_count; n++) {
        size_t i = backwards ? figure->series_count - 1 - n : n;
        const struct series *series = &figure->series[i];
        bool bars = medium != TEXT_MEDIUM && series->stroke < LINE && has_error_bars(series);
        if (series->stroke == BAND && medium == TEXT_MEDIUM)
            continue;
        text_printf(script, "%s $data%zu using %s with %s", lead, i + 1,
                    series->stroke == BAND ? "1:3:4"
                    : bars                 ? "1:2:3:4"
                                           : "1:2",
                    STROKES[series->stroke][bars]);
        add_style(script, figure, series, medium);
        add_string(script, " title ", text_span(&series->name), "");
        lead = ", \\\n    ";
    }
    text_add_byte(script, '\n');
}

void write_script(struct text *script, const struct figure *figure, const struct canvas *canvas)
{
    add_canvas(script, canvas);
    if (canvas->medium == TEXT_MEDIUM)
        text_printf(script, "set tmargin %d\n", canvas->title ? 4 : 2);
    else if (MAX(figure->groups, figure->columns) >
             LENGTH(COLOURS)) /* viridis, short of its yellow */
        text_add_string(script, "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 "
                                "'#5ec962', 4 '#c8d020')\nunset colorbox\n");
    add_axis(script, 'x', &figure->x, canvas->medium);
    add_axis(script, 'y', &figure->y, canvas->medium);
    add_categories(script, figure);
    add_key(script, figure, canvas->medium);
    for (size_t i = 0; i < figure->series_count; i++)
        add_data(script, figure, i + 1);
    add_plot(script, figure, canvas->medium);
}
