/* Every reader of tables and of numbers, and the drawing of what they read. */
#include "sandbox.h"

#include "bytes/output.h"
#include "plot/script.h"
#include "table/ensemble.h"
#include "table/growth_table.h"
#include "table/observations.h"

static void average(struct table_data *table, struct ensemble_request request)
{
    struct ensemble *ensemble = ensemble_of(table, &request);
    struct kind kind = ensemble_kind(ensemble);
    ensemble_write(ensemble,
                   table_open(&(struct table_style){.csv = request.spread}, "", &kind, 0));
}

static void use_table(struct table_data *table, unsigned choice, unsigned options)
{
    if (choice == 0) {
        growth_record(table, 0);
        growth_marks(table);
    } else if (choice == 1) {
        average(table, (struct ensemble_request){
                           .by = options & 1 ? table_name(table, 0) : NULL,
                           .over = options & 2 ? table_name(table, table->columns - 1) : NULL,
                           .spread = options & 4,
                           .against = options & 8 ? table : NULL});
    } else {
        struct figure figure =
            figure_of(table, 1,
                      &(struct plot_request){.panels = options & 3,
                                             .log = options & 4 ? LOG_XY : LOG_INFERRED,
                                             .x_range = options & 8 ? "1:" : NULL});
        struct canvas canvas =
            canvas_of(choice == 2 ? SVG : TEXT_MEDIUM, options & 16 ? "200x100" : NULL);
        write_script(output_text(), &figure, &canvas);
    }
}

void exercise(unsigned choice)
{
    *output_text() = (struct text){0};
    struct source source = source_open(NULL);
    struct read_options options = {.header = choice / 32 % 4 % 3};
    if (choice % 8 < 4) {
        struct table_data table = table_read(&source);
        use_table(&table, choice % 8, choice / 8);
        return;
    }
    enum input_kind kind = input_kind_of(&source, &options, choice / 8 % 4);
    if (kind != INPUT_EDGES)
        read_observations(&source, &options, kind);
}
