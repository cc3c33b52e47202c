#include "cli/cli.h"
#include "measure/running_degrees.h"

#include <math.h>

static bool binned, per_node, summary;
static double base;
static int kind;

static const struct tool TOOL = {
    .name = "ng-degdist",
    .summary = "Count the nodes of each degree.",
    .example = "ng-degdist --snapshots wall.txt.gz | ng-fitpl --continuous",
    .traits = READS_STREAM | WRITES_TABLE | TAKES_SNAPSHOTS,
    .options = OPTIONS(
        {"log-bin", 0, "BASE", "bins between the powers of BASE (2)", .real = &base, .min = 1.001,
         .max = 1e9, .bare = "2", .given = &binned, .mode = true},
        {"per-node", 0, NULL, "each node's degree", .flag = &per_node, .mode = true},
        {"summary", 0, NULL, "one row: sizes, assortativity, repeats, loops", .flag = &summary,
         .mode = true},
        {"degree", 0, "total|in|out", "which degree of a directed graph (total)", .choice = &kind}),
};

struct measured {
    const struct labels *labels;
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
    cells[0] = NODE(measured->labels, (uint32_t)node);
    cells[1] = COUNT(measured->degrees[node]);
}

/* Assortativity is that of the undirected graph, which has degrees of its own if there are arcs. */
static void write_summary(struct table *table, const struct slice *slice,
                          const struct running_degrees *degrees,
                          const struct running_degrees *undirected)
{
    const struct histogram *histogram = &degrees->histogram;
    uint64_t edges = histogram->sum / (kind == TOTAL_DEGREE ? 2 : 1);
    double mixing = table_shows(table, "assortativity")
                        ? assortativity(&slice->edges.graph, undirected->of, &undirected->histogram)
                        : NAN;
    TABLE_ROW(table, COUNT(histogram->total), COUNT(edges), REAL(histogram_mean(histogram)),
              COUNT(histogram->largest), REAL(histogram_nonzero_share(histogram)), REAL(mixing),
              REAL(slice->rows.known ? (double)(slice->rows.edges - edges) : NAN),
              REAL(cli_slice_loops()), REAL(reciprocity(edges, undirected->histogram.sum / 2)));
}

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    cli_start();
    struct table *table = summary ? NULL
                                  : cli_table(binned     ? DEGREE_BINS_TABLE
                                              : per_node ? NODE_DEGREES_TABLE
                                                         : DEGREES_TABLE);
    const struct slices *slices = cli_read_slices(WANTS_ARCS | (summary ? WANTS_EDGES | WANTS_ROWS
                                                                : per_node ? 0
                                                                           : ALLOWS_SLIDING));
    bool directed = slices->directed;
    if (kind != TOTAL_DEGREE)
        cli_need_direction(kind == IN_DEGREE ? "--degree in" : "--degree out");
    if (summary)
        table = cli_table_with(DEGREE_SUMMARY_TABLE, directed ? WITH_RECIPROCITY : 0);
    struct running_degrees degrees = {(enum degree_kind)kind}, undirected = {0};
    for (const struct slice *slice; (slice = cli_next_slice());) {
        running_degrees_follow(&degrees, slices);
        if (summary && directed)
            running_degrees_update(&undirected, &slice->edges, slice->fresh);
        if (per_node)
            table_rows(table, degrees.histogram.total, fill_node,
                       &(struct measured){cli_slice_labels(), degrees.of});
        else if (summary)
            write_summary(table, slice, &degrees, directed ? &undirected : &degrees);
        else
            (binned ? write_bins : write_distribution)(table, &degrees.histogram);
    }
    running_degrees_free(&degrees);
    running_degrees_free(&undirected);
    return cli_finish();
}
