#include "base/memory.h"
#include "cli/cli.h"
#include "measure/paths.h"

#include <math.h>

static const char *sources_text;
static bool histogram;

static const struct tool TOOL = {
    .name = "ng-paths",
    .summary = "Measure the shortest paths between connected pairs of nodes.",
    .example = "ng-paths --sources 1000 --seed 1 graph.gz",
    .traits = READS_STREAM | WRITES_TABLE | TAKES_SNAPSHOTS,
    .options =
        OPTIONS({"sources", 0, "K|all", "search from K nodes (all up to 20,000 nodes, or 512)",
                 .text = &sources_text},
                {"histogram", 0, NULL, "the pairs at each length", .flag = &histogram}),
};

/* 0 if the size is to decide. */
static uint64_t sources_wanted(void)
{
    uint64_t sources = sources_text ? UINT64_MAX : 0;
    if (sources_text && strcmp(sources_text, "all") != 0)
        option_set(&(struct option_spec){.count = &sources, .min = 1, .value = "K|all"},
                   "--sources", sources_text);
    return sources;
}

static void write_histogram(struct table *table, const struct distances *distances)
{
    double total = 0;
    for (uint32_t length = 1; length <= distances->longest; length++)
        total += (double)distances->pairs[length];
    for (uint32_t length = 1; length <= distances->longest; length++)
        TABLE_ROW(table, COUNT(length), COUNT(distances->pairs[length]),
                  REAL((double)distances->pairs[length] / total));
}

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    uint64_t wanted = sources_wanted();
    cli_start();
    struct table *table = cli_table(histogram ? LENGTHS_TABLE : PATHS_TABLE);
    cli_read_slices(WANTS_EDGES);
    for (const struct slice *slice; (slice = cli_next_slice());) {
        uint32_t nodes = slice->edges.graph.nodes;
        uint64_t sources = wanted ? wanted : nodes <= EXACT_PATH_NODES ? nodes : SAMPLED_SOURCES;
        struct paths paths = paths_of(&slice->edges.graph, sources,
                                      sources < nodes ? cli_random("sources") : (struct random){0});
        if (histogram)
            write_histogram(table, &paths.distances);
        else
            TABLE_ROW(table, COUNT(nodes), COUNT(paths.sources), REAL(paths.mean_length),
                      REAL(paths.se), REAL(paths.sources ? (double)paths.distances.longest : NAN),
                      REAL(paths.reachable_share));
        release(paths.distances.pairs);
    }
    return cli_finish();
}
