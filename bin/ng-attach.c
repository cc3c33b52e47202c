#include "attach/closing.h"
#include "attach/fitness.h"
#include "attach/kernel.h"
#include "attach/mixture.h"
#include "attach/ties.h"
#include "base/memory.h"
#include "cli/cli.h"
#include "measure/running_degrees.h"

#include <inttypes.h>
#include <math.h>

static bool kernel, fitness, per_node, mix, sampled;
static uint64_t sample = 100000;
static int side;

static const struct tool TOOL = {
    .name = "ng-attach",
    .summary = "Estimate how new edges choose their ends.",
    .example = "ng-attach --mix wall.txt.gz",
    .traits = READS_STREAM | WRITES_TABLE | TAKES_SNAPSHOTS,
    .options = OPTIONS(
        {"kernel", 0, NULL, "a free weight for each bin of degrees", .flag = &kernel, .mode = true},
        {"fitness", 0, NULL, "alpha beside a fitness for each node", .flag = &fitness,
         .mode = true},
        {"per-node", 0, NULL, "with --fitness: each node's fitness", .flag = &per_node},
        {"mix", 0, NULL, "the shares of five rules, for each role", .flag = &mix, .mode = true},
        {"sample", 0, "K", "with --mix: score up to K choices of a role (100000)", .count = &sample,
         .min = 100, .given = &sampled},
        {"side", 0, "first|second", "of a two-sided graph: the side to measure", .choice = &side,
         .min = FIRST_SIDE}),
};

/* Taken as one pool, the smaller side's higher degrees would pass for preference. */
static void check_sides(const struct graph *graph, const char *name)
{
    bool two_sided = graph->two_sided || (cli.reading.bipartite != NO && has_two_sides(graph));
    if (two_sided && mix)
        fail("%s: the graph has two sides, and the rules of --mix are for one kind of node; "
             "without --mix, --side measures each side",
             name);
    if (two_sided && !side)
        fail("%s: the graph has two sides, whose nodes do not compete for the same edges; give "
             "--side first or --side second, or --bipartite=no if they do",
             name);
    if (!two_sided && side)
        fail("%s: --side needs a two-sided graph; if the two ends are different kinds of node, add "
             "--bipartite",
             name);
}

/* The graph that a slice's recent events belong to: the whole, or else the window. */
static const struct graph *history_of(const struct slices *all, const struct slice *slice)
{
    return all->growing ? &all->edges.graph : &slice->edges.graph;
}

static size_t first_recent(const struct slice *slice)
{
    return slice->edges.graph.event_count - slice->edges.recent;
}

static void replay_slice(struct replay *replay, const struct slices *all, const struct slice *slice)
{
    if (slice->fresh) {
        replay_free(replay);
        *replay = replay_of(history_of(all, slice), (enum side)side);
    }
    replay_range(replay, first_recent(slice), slice->edges.graph.event_count);
}

struct exponent_job {
    const struct slices *all;
    const struct slice *slice;
    struct replay replay;
    struct exponent exponent;
    size_t window_ends[2]; /* a window's older events are a range of their own */
    struct closing_job closing;
};

/* Each of the two jobs can use only one core, so they run side by side. */
static void weigh_or_begin_closing(void *context, struct task task)
{
    struct exponent_job *job = context;
    const struct graph *history = history_of(job->all, job->slice);
    if (task.index == 0) {
        replay_slice(&job->replay, job->all, job->slice);
        job->exponent = exponent_of(&job->replay);
    } else if (job->all->growing) {
        job->closing = closing_begin(history, job->all->edges.ends, job->all->count);
    } else {
        job->window_ends[0] = first_recent(job->slice);
        job->window_ends[1] = history->event_count;
        job->closing = closing_begin(history, job->window_ends, LENGTH(job->window_ends));
    }
}

static void write_exponents(struct table *table, const struct slices *all)
{
    struct exponent_job job = {all};
    struct closing *closing = NULL;
    while ((job.slice = cli_next_slice())) {
        bool closes = job.slice->fresh && !side && table_shows(table, "closing_share");
        parallel_for(closes ? 2 : 1, 1, weigh_or_begin_closing, &job);
        if (job.slice->use == SPEND_EVENTS)
            replay_free(&job.replay);
        if (closes) {
            release(closing);
            closing = closing_finish(job.closing, job.slice->use);
        }
        TABLE_ROW(
            table, COUNT(job.exponent.choices), REAL(job.exponent.alpha), REAL(job.exponent.error),
            REAL(closing ? closing_share(closing[all->growing ? job.slice->index : 1]) : NAN));
    }
    release(closing);
}

static void write_kernels(struct table *table, const struct slices *all)
{
    struct replay replay = {0};
    for (const struct slice *slice; (slice = cli_next_slice());) {
        replay_slice(&replay, all, slice);
        struct kernel found = kernel_of(&replay);
        for (const struct kernel_bin *bin = found.bins; bin < found.bins + found.count; bin++)
            TABLE_ROW(table, REAL(sqrt((double)bin->lo * (double)bin->hi)), COUNT(bin->lo),
                      COUNT(bin->hi), COUNT(bin->chosen), REAL(bin->weight), REAL(bin->error));
    }
    replay_free(&replay);
}

struct node_rows {
    const struct labels *labels;
    struct replay replay;
    struct cohorts cohorts;
    double spread;
    struct running_degrees degrees;
};

static void fill_node(const void *context, size_t node, struct cell *cells)
{
    const struct node_rows *rows = context;
    const struct cohort *cohort = cohort_of(&rows->cohorts, &rows->replay, (uint32_t)node);
    bool on_other_side = !cohort && rows->degrees.of[node];
    struct node_fitness own = fitness_at(cohort, on_other_side ? NAN : rows->spread);
    cells[0] = NODE(rows->labels, (uint32_t)node);
    cells[1] = COUNT(rows->degrees.of[node]);
    cells[2] = COUNT(own.chosen);
    cells[3] = REAL(own.fitness);
    cells[4] = REAL(own.error);
}

static void write_fitness(struct table *table, const struct slices *all)
{
    struct node_rows rows = {0};
    for (const struct slice *slice; (slice = cli_next_slice());) {
        replay_slice(&rows.replay, all, slice);
        struct fitness found = fitness_of(&rows.replay, &rows.cohorts);
        if (per_node) {
            rows.spread = found.spread;
            rows.labels = cli_slice_labels();
            running_degrees_update(&rows.degrees, &slice->edges, slice->fresh);
            table_rows(table, slice->edges.graph.nodes, fill_node, &rows);
        } else {
            TABLE_ROW(table, COUNT(found.exponent.choices), REAL(found.exponent.alpha),
                      REAL(found.exponent.error), REAL(found.spread), REAL(found.spread_error));
        }
    }
    replay_free(&rows.replay);
    cohorts_free(&rows.cohorts);
    running_degrees_free(&rows.degrees);
}

static void write_mixture(struct table *table, enum role role, const struct mixture *mixture)
{
    for (enum rule rule = 0; rule <= RULE_RECENT; rule++)
        if (rule != RULE_CLOSURE || role == ROLE_TARGET)
            TABLE_ROW(table, TEXT(span_of(role_name(role))), TEXT(span_of(rule_name(rule))),
                      REAL(mixture->kinds[rule].share), REAL(mixture->kinds[rule].error),
                      REAL(mixture->kinds[rule].gain));
}

static void write_mixtures(struct table *table, const struct slices *all)
{
    struct growing graph = {0};
    uint64_t choices = 0, scored = 0;
    for (const struct slice *slice; (slice = cli_next_slice());) {
        const struct graph *history = history_of(all, slice);
        if (slice->fresh) {
            growing_free(&graph);
            graph = growing_for(history->nodes, history->event_count, KEEP_ALL);
            growing_add_all(&graph, history->events, first_recent(slice));
        }
        struct mixture mixtures[ROLES];
        mixture_fit(&graph, history->events + first_recent(slice), slice->edges.recent, sample,
                    WITH_GAINS, mixtures);
        for (enum role role = 0; role < ROLES; role++) {
            write_mixture(table, role, &mixtures[role]);
            choices += mixtures[role].choices;
            scored += mixtures[role].scored;
        }
    }
    growing_free(&graph);
    if (scored < choices)
        note("scored a sample of %" PRIu64 " of the %" PRIu64 " choices; --sample takes more",
             scored, choices);
}

int main(int argc, char **argv)
{
    cli_parse(&TOOL, argc, argv);
    if (per_node && !fitness)
        fail_usage("--per-node needs --fitness");
    if (sampled && !mix)
        fail_usage("--sample needs --mix");
    if (side && mix)
        fail_usage("--side and --mix do not go together");
    cli_start();
    struct table *table = cli_table(kernel     ? KERNEL_TABLE
                                    : mix      ? MIXTURE_TABLE
                                    : per_node ? NODE_FITNESS_TABLE
                                    : fitness  ? FITNESS_TABLE
                                               : ATTACHMENT_TABLE);
    struct source source = cli_open_graph(cli.files[0], &cli.reading);
    const char *name = source.name;
    const struct slices *all = cli_read_slices_of(&source, WANTS_EDGES | WANTS_TIMES);
    const struct graph *whole = all->growing ? &all->edges.graph : all->whole;
    check_sides(whole, name);
    if (mix && ties_are_sorted(whole))
        fail("%s: the rows of each time are listed node by node, and --mix needs the edges in the "
             "order in which they came; if this is that order, ignore the times with --order lines",
             name);
    (kernel    ? write_kernels
     : mix     ? write_mixtures
     : fitness ? write_fitness
               : write_exponents)(table, all);
    return cli_finish();
}
