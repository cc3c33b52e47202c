#include "base/memory.h"
#include "bytes/output.h"
#include "cli/cli.h"
#include "plot/gnuplot.h"
#include "plot/script.h"

#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

static struct plot_request request;
static struct canvas canvas = {.columns = 79, .lines = 24};
static int log_axes;
static bool script_only;

static const struct tool TOOL = {
    .name = "ng-plot",
    .summary = "Draw the other tools' tables: as text, or with -o as .png, .svg or .pdf.",
    .example = "ng-fitpl --curve graph.gz | ng-plot -o degrees.pdf",
    .traits = READS_TABLES,
    .options =
        OPTIONS({NULL, 'x', "COLUMN", "along the bottom", .text = &request.x},
                {NULL, 'y', "A,B", "up the side", .text = &request.ys},
                {"log", 0, "none|x|y|xy", "the axes with a log scale", .choice = &log_axes,
                 .min = LOG_NONE},
                {"title", 0, "TEXT", "above the figure", .text = &canvas.title},
                {"script", 0, NULL, "print the gnuplot script, to edit", .flag = &script_only}),
};

static void choose_medium(void)
{
    static const char *const SUFFIXES[] = {
        [TEXT_MEDIUM] = ".txt", [PNG] = ".png", [SVG] = ".svg", [PDF] = ".pdf"};
    const char *name = cli.output ? cli.output + strlen(cli.output) : "";
    while (cli.output && name > cli.output && name[-1] != '/')
        name--;
    const char *suffix = strrchr(name, '.');
    size_t medium = 0;
    while (suffix && medium < LENGTH(SUFFIXES) && strcasecmp(suffix, SUFFIXES[medium]) != 0)
        medium++;
    if (medium == LENGTH(SUFFIXES) && !script_only)
        fail_usage("-o wants a name that ends in .png, .svg, .pdf or .txt, not '%s'", cli.output);
    canvas.medium = (enum medium)(medium % LENGTH(SUFFIXES));
    if (script_only && canvas.medium != TEXT_MEDIUM) { /* the script will write the picture */
        canvas.file = cli.output;
        cli.output = NULL;
    }
    struct winsize window;
    if (!cli.output && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 40 &&
        window.ws_row > 14) {
        canvas.columns = MIN(window.ws_col - 1U, 140);
        canvas.lines = MIN(window.ws_row - 2U, 40);
    }
}

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    request.log = (enum log_axes)log_axes;
    choose_medium();
    cli_start();
    struct table_data *tables = allocate(cli.file_count, sizeof *tables);
    for (size_t i = 0; i < cli.file_count; i++) {
        struct source source = source_open(cli.files[i]);
        tables[i] = table_read(&source);
    }
    struct figure figure = figure_of(tables, cli.file_count, &request);
    struct text script = {0};
    write_script(script_only ? output_text() : &script, &figure, &canvas);
    if (!script_only)
        run_gnuplot(text_span(&script), output_text());
    while (!script_only && canvas.medium == TEXT_MEDIUM && span_ends(text_span(output_text()), " "))
        output_text()->length--; /* gnuplot's last line has blanks and no end */
    text_free(&script);
    figure_free(&figure);
    for (size_t i = 0; i < cli.file_count; i++)
        table_data_free(&tables[i]);
    release(tables);
    return cli_finish();
}
