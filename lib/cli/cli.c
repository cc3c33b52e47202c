#include "cli/cli.h"

#include "base/progress.h"
#include "base/threads.h"
#include "bytes/output.h"
#include "cli/reading.h"
#include "graph/simplify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

struct common_options cli;

static struct {
    const struct tool *tool;
    struct table *table;
    uint64_t seed, threads;
    bool seeded, gzip, quiet, help, version;
} own;

/* clang-format off */
static const struct common_spec {
    unsigned needs;
    struct option_spec spec;
} COMMON[] = {
    {TAKES_SNAPSHOTS, {"snapshots", 0, "K", "measure K times (1) per doubling of the nodes",
                       .count = &cli.snapshots, .min = 1, .max = 1000, .bare = "1"}},
    {WRITES_TABLE, {"columns", 'c', "A,B", "only these columns", .text = &cli.style.columns}},
    {WRITES_TABLE, {"no-header", 'H', NULL, "no header line", .flag = &cli.style.headless}},
    {WRITES_TABLE, {"label", 0, "NAME=VALUE,...", "put these columns first",
                    .text = &cli.style.labels}},
    {WRITES_TABLE, {"csv", 0, NULL, "commas and a plain header, for R and pandas",
                    .flag = &cli.style.csv}},
    {0, {"seed", 0, "N", "same seed, same bytes", .count = &own.seed, .given = &own.seeded}},
    {0, {"output", 'o', "FILE", "write FILE, whole or not at all; .gz compresses",
         .text = &cli.output}},
    {0, {"gzip", 'z', NULL, "compress the output", .flag = &own.gzip}},
    {0, {"threads", 'j', "N", "threads (NG_THREADS, or all cores)",
         .count = &own.threads, .min = 1, .max = MAX_THREADS}},
    {0, {"quiet", 'q', NULL, "do not say what was inferred", .flag = &own.quiet}},
    {0, {"help", 'h', NULL, "this text", .flag = &own.help}},
    {0, {"version", 0, NULL, "the version", .flag = &own.version}},
};
/* clang-format on */

/* A tool's own letter wins: -q is a rate in Model II. */
static void gather_options(struct option_spec *all)
{
    size_t count = 0;
    for (; own.tool->options[count].help; count++)
        all[count] = own.tool->options[count];
    for (size_t i = 0; own.tool->traits & READS_STREAM && READING_OPTIONS[i].help; i++)
        all[count++] = READING_OPTIONS[i];
    for (const struct common_spec *common = COMMON; common < COMMON + LENGTH(COMMON); common++) {
        if (common->needs & ~own.tool->traits)
            continue;
        all[count] = common->spec;
        for (size_t i = 0; i < count; i++)
            if (all[i].letter == all[count].letter)
                all[count].letter = '\0';
        count++;
    }
}

static _Noreturn void answer_and_exit(const struct option_spec *all)
{
    const struct tool *tool = own.tool;
    if (own.version) {
        printf("%s (ng) %s\n", tool->name, NG_VERSION);
    } else {
        printf("usage: %s [OPTION]...%s\n%s\n", tool->name,
               tool->traits & READS_STREAM   ? " [FILE]"
               : tool->traits & READS_TABLES ? " [TABLE]..."
                                             : "",
               tool->summary);
        options_print(all);
        printf("example: %s\n", tool->example);
    }
    if (fclose(stdout) != 0)
        fail("stdout: cannot write");
    exit(0);
}

static void take_operands(char **operands, size_t count)
{
    static char dash[] = "-", *standard_input[] = {dash};
    unsigned traits = own.tool->traits;
    if (count && !(traits & (READS_STREAM | READS_TABLES)))
        fail_usage("'%s' is not an option, and this tool reads no file; see --help", operands[0]);
    if (count > 1 && !(traits & READS_TABLES))
        fail_usage("one input at a time, not '%s' and '%s'; loop over several graphs, or cat the "
                   "parts of one",
                   operands[0], operands[1]);
    cli.files = count ? operands : standard_input;
    cli.file_count = MAX(count, 1);
}

void cli_parse(const struct tool *tool, int argc, char **argv)
{
    struct option_spec all[MAX_OPTIONS] = {{0}};
    own.tool = tool;
    message_set_tool(tool->name);
    gather_options(all);
    int first_operand = options_parse(all, argc, argv);
    if (own.help || own.version)
        answer_and_exit(all);
    take_operands(argv + first_operand, (size_t)(argc - first_operand));
    message_set_quiet(own.quiet);
    reading_options_apply(&cli.reading);
    const char *threads = getenv("NG_THREADS");
    if (!own.threads && threads && *threads)
        option_set(&(struct option_spec){.count = &own.threads, .min = 1, .max = MAX_THREADS},
                   "NG_THREADS", threads);
    threads_set(own.threads ? (unsigned)own.threads : cores_available());
}

void cli_start(void)
{
    const char *suffix = cli.output ? strrchr(cli.output, '.') : NULL;
    output_open(cli.output, own.gzip || (suffix && strcmp(suffix, ".gz") == 0));
    progress_start(own.tool->name);
}

int cli_finish(void)
{
    if (own.table)
        table_close(own.table);
    output_close();
    progress_stop();
    return 0;
}

uint64_t cli_seed(void)
{
    if (!own.seeded) {
        if (getentropy(&own.seed, sizeof own.seed) != 0)
            fail("cannot draw a seed; give --seed");
        own.seed >>= 16; /* few enough digits for awk and spreadsheets to keep */
        own.seeded = true;
        warn_user("--seed %" PRIu64 " repeats this run", own.seed);
    }
    return own.seed;
}

struct random cli_random(const char *salt)
{
    return random_seeded(cli_seed(), salt);
}

bool cli_input_is_terminal(void)
{
    return strcmp(cli.files[0], "-") == 0 && isatty(STDIN_FILENO);
}

struct network cli_read_rows(enum event_order order)
{
    struct source source = source_open(cli.files[0]);
    return read_network(&source, &cli.reading, order);
}

struct network cli_read_graph(enum event_order order)
{
    struct network network = cli_read_rows(order);
    graph_simplify(&network.graph);
    return network;
}

struct table *cli_keyed_table(const char *keys, const struct kind *kind, unsigned extras)
{
    return own.table = table_open(&cli.style, keys, kind, extras);
}

struct table *cli_table_with(enum table_kind kind, unsigned extras)
{
    const char *along = KINDS[kind].along ? KINDS[kind].along : "";
    return cli_keyed_table(cli.snapshots ? "at" : along, &KINDS[kind], extras);
}

struct table *cli_table(enum table_kind kind)
{
    return cli_table_with(kind, 0);
}

void cli_set_at(uint64_t at)
{
    char digits[TEXT_SLACK];
    table_set_keys(own.table, span_between(digits, put_integer(digits, at)));
}

void cli_refuse_table_options(const char *option)
{
    if (cli.style.columns || cli.style.headless || cli.style.labels || cli.style.csv)
        fail_usage("%s writes no table, so -c, -H, --csv and --label do not apply", option);
    cli_refuse_snapshots(option);
}

void cli_refuse_snapshots(const char *option)
{
    if (cli.snapshots)
        fail_usage("%s and --snapshots do not go together", option);
}
