#include "base/memory.h"
#include "cli/cli.h"
#include "graph/simplify.h"
#include "graph/snapshots.h"
#include "measure/degrees.h"

#include <math.h>

static bool binned, per_node, summary;
static double base;

static const struct tool TOOL = {
    .name = "ng-degdist",
    .summary = "Count the nodes of each degree.",
    .example = "ng-degdist --snapshots wall.txt.gz | ng-fitpl --continuous",
    .traits = READS_STREAM | WRITES_TABLE | TAKES_SNAPSHOTS,
    .options = OPTIONS({"log-bin", 0, "BASE", "bins between the powers of BASE (2)", .real = &base,
                        .min = 1.001, .max = 1e9, .bare = "2", .given = &binned, .mode = true},
                       {"per-node", 0, NULL, "each node's degree", .flag = &per_node, .mode = true},
                       {"summary", 0, NULL, "one row: sizes, assortativity, repeats, loops",
                        .flag = &summary, .mode = true}),
};

struct measured {
    const struct network *network;
    const uint32_t *degrees;
};

static void write_distribution(struct table *table, const struct histogram *histogram)
{
    double nodes = histogram->total;
    uint32_t left = histogram->total;
    for (uint32_t degree = 0; degree <= histogram->largest; left -= histogram->counts[degree++])
        if (histogram->counts[degree])
            TABLE_ROW(table, COUNT(degree), COUNT(histogram->counts[degree]),
                      REAL(histogram->counts[degree] / nodes), REAL(left / nodes));
}

static void write_bins(struct table *table, const struct histogram *histogram)
{
    struct log_bin bin;
    for (uint64_t lo = 0; lo <= histogram->largest; lo = bin.hi + 1) {
        bin = log_bin_from(histogram, lo, base);
        if (bin.count)
            TABLE_ROW(table, REAL(sqrt((double)bin.lo * (double)bin.hi)), COUNT(bin.lo),
                      COUNT(bin.hi), COUNT(bin.count),
                      REAL((double)bin.count / (double)(bin.hi - bin.lo + 1) / histogram->total));
    }
}

static void fill_node(const void *context, size_t node, struct cell *cells)
{
    const struct measured *measured = context;
    cells[0] = NODE(&measured->network->labels, (uint32_t)node);
    cells[1] = COUNT(measured->degrees[node]);
}

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    cli_start();
    struct table *table = cli_table(binned     ? DEGREE_BINS_TABLE
                                    : per_node ? NODE_DEGREES_TABLE
                                    : summary  ? DEGREE_SUMMARY_TABLE
                                               : DEGREES_TABLE);
    struct network network = cli_read_rows(cli_order());
    double repeats = (double)graph_simplify(&network.graph);
    uint32_t *degrees = allocate(network.graph.nodes, sizeof *degrees);
    for (struct snapshots s = snapshots_of(&network.graph, (unsigned)cli.snapshots);
         snapshots_next(&s);) {
        degrees_add(degrees, &s.now.added);
        struct histogram histogram = histogram_of(degrees, s.now.graph.nodes);
        bool whole = s.now.graph.event_count == network.graph.event_count;
        cli_set_at(s.now.at);
        if (per_node)
            table_rows(table, s.now.graph.nodes, fill_node, &(struct measured){&network, degrees});
        else if (summary)
            TABLE_ROW(table, COUNT(histogram.total), COUNT(histogram.sum / 2),
                      REAL(histogram_mean(&histogram)), COUNT(histogram.largest),
                      REAL(histogram_nonzero_share(&histogram)),
                      REAL(assortativity(&s.now.graph, degrees, &histogram)),
                      REAL(whole ? repeats : NAN), REAL(whole ? (double)network.loops : NAN));
        else
            (binned ? write_bins : write_distribution)(table, &histogram);
        release(histogram.counts);
    }
    release(degrees);
    network_free(&network);
    return cli_finish();
}
