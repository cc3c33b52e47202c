#include "cli/cli.h"
#include "graph/snapshots.h"
#include "stream/export.h"
#include "stream/writer.h"

static uint64_t max_nodes = UINT64_MAX;
static bool relabel, no_isolated, exported;
static int format;

static const struct tool TOOL = {
    .name = "ng-cat",
    .summary = "Write any edge list as a clean stream, or for another program.",
    .example = "ng-cat --relabel --no-isolated messages.csv -o graph.txt",
    .traits = READS_STREAM | WRITES_STREAM,
    .options =
        OPTIONS({"max-nodes", 0, "N", "stop at the first event that reaches N nodes",
                 .count = &max_nodes, .min = 1},
                {"relabel", 0, NULL, "number the nodes from 0 as they appear", .flag = &relabel},
                {"no-isolated", 0, NULL, "write only edges", .flag = &no_isolated},
                {"to", 0, "csv|mtx|dot|graphml", "write this format", .choice = &format,
                 .given = &exported}),
};

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    exported = exported || export_format_of(cli.output, &format);
    if (cli.times && exported && (format == TO_MTX || format == TO_DOT))
        fail_usage("--times needs a format that has times: a stream, csv or graphml");
    cli_start();
    struct network network = cli_read_graph(max_nodes == UINT64_MAX ? TIME_ORDER : GROWTH_ORDER);
    if (max_nodes <= network.graph.nodes)
        network.graph = graph_grown_to(&network.graph, max_nodes);
    if (no_isolated) {
        graph_drop_announcements(&network.graph);
        network_renumber(&network);
    }
    const struct labels *labels = relabel ? &(struct labels){0} : &network.labels;
    if (exported)
        export_graph(&network.graph, labels, (enum export_format)format);
    else
        write_stream(&network.graph, labels, NULL);
    network_free(&network);
    return cli_finish();
}
