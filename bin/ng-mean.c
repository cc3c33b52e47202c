#include "cli/cli.h"
#include "table/ensemble.h"

static const char *by;

static const struct tool TOOL = {
    .name = "ng-mean",
    .summary = "Average the runs of an ensemble, with standard errors.",
    .example = "ng-mean --by at run*.tsv | ng-plot -y mean_degree",
    .traits = READS_TABLES | WRITES_TABLE,
    .options = OPTIONS(
        {"by", 0, "A,B", "average the rows that agree in these (at, degree...)", .text = &by}),
};

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    cli_start();
    struct table_data runs = {0};
    for (size_t i = 0; i < cli.file_count; i++) {
        struct source source = source_open(cli.files[i]);
        table_read_more(&runs, &source);
    }
    struct ensemble *ensemble = ensemble_of(&runs, by);
    ensemble_write(ensemble,
                   cli_keyed_table("", &(struct kind){.columns = ensemble_columns(ensemble)}, 0));
    int status = cli_finish();
    ensemble_free(ensemble);
    table_data_free(&runs);
    return status;
}
