#include "cli/cli.h"
#include "table/ensemble.h"

static struct ensemble_request request;
static const char *against;

static const struct tool TOOL = {
    .name = "ng-mean",
    .summary = "Average the runs of an ensemble, with standard errors.",
    .example = "ng-mean --spread run*.tsv | ng-plot -y mean_degree",
    .traits = READS_TABLES | WRITES_TABLE,
    .options =
        OPTIONS({"over", 0, "A,B", "pool these labels too, besides run and seed",
                 .text = &request.over, .list = true},
                {"by", 0, "A,B", "keep only these labels apart", .text = &request.by, .list = true},
                {"spread", 0, NULL, "add the standard deviation and the central 95%",
                 .flag = &request.spread},
                {"against", 0, "TABLE", "add how many deviations TABLE is from the mean",
                 .text = &against}),
};

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    for (size_t i = 0; against && i < cli.file_count; i++)
        if (strcmp(against, "-") == 0 && strcmp(cli.files[i], "-") == 0)
            fail_usage("the runs and --against cannot both be standard input");
    cli_start();
    struct table_data observed = {0};
    if (against) {
        struct source source = source_open(against);
        observed = table_read(&source);
        request.against = &observed;
    }
    struct table_data runs = table_read_files(cli.files, cli.file_count);
    struct ensemble *ensemble = ensemble_of(&runs, &request);
    struct kind kind = ensemble_kind(ensemble);
    ensemble_write(ensemble, cli_keyed_table("", &kind, 0));
    int status = cli_finish();
    ensemble_free(ensemble);
    table_data_free(&runs);
    table_data_free(&observed);
    return status;
}
