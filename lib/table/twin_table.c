#include "table/twin_table.h"

#include "base/message.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { VERSION = 1 };

/* More than any machine holds, and so few that sums of them stay exact in a double. */
static const double MOST_EVENTS = 1e13;

static const char *const ERA_NAMES[ERAS] = {"early", "late"};
static const char *const EVENT_NAMES[EVENT_TYPES] = {"H", "I", "R", "Z"};

struct phase_name {
    char text[32];
};

static struct phase_name phase_name(size_t phase)
{
    struct phase_name name;
    snprintf(name.text, sizeof name.text, "phase%zu", phase + 1);
    return name;
}

static void write_row(struct table *table, const char *part, const char *name, struct cell value)
{
    TABLE_ROW(table, TEXT(span_of(part)), TEXT(span_of(name)), value);
}

void twin_write(struct table *table, const struct twin *twin)
{
    write_row(table, "twin", "version", COUNT(VERSION));
    write_row(table, "twin", "bipartite", COUNT(twin->bipartite));
    write_row(table, "twin", "phases", COUNT(twin->phase_count));
    write_row(table, "twin", "early_phases", COUNT(twin->early_phases));
    for (enum era era = 0; era < ERAS; era++) {
        write_row(table, ERA_NAMES[era], "triangles", COUNT(twin->triangles[era]));
        for (enum habit habit = 0; habit < HABITS; habit++)
            write_row(table, ERA_NAMES[era], HABIT_RANGES[habit].name,
                      EXACT(twin->habits[era][habit]));
    }
    for (size_t phase = 0; phase < twin->phase_count; phase++) {
        struct phase_name part = phase_name(phase);
        for (enum event_type type = EVENT_TYPES; type--;)
            write_row(table, part.text, EVENT_NAMES[type],
                      COUNT(twin->phases[phase].events.of[type]));
        write_row(table, part.text, "outside", COUNT(twin->phases[phase].outside));
        write_row(table, part.text, "islands", COUNT(twin->phases[phase].islands));
    }
    write_row(table, "total", "edges", COUNT(twin_edges(twin)));
    write_row(table, "total", "nodes", COUNT(twin_nodes(twin)));
}

struct reading {
    struct table_data table;
    size_t part, name, value; /* columns */
    size_t next;              /* row */
};

#define FAIL_HERE(reading, ...) FAIL_AT_ROW(&(reading)->table, (reading)->next - 1, __VA_ARGS__)

static double take_real(struct reading *reading, const char *part, const char *name, double least,
                        double most)
{
    const struct table_data *table = &reading->table;
    if (reading->next == table->rows)
        FAIL_HERE(reading, "the model is cut short: it ends before '%s %s'", part, name);
    size_t row = reading->next++;
    if (strcmp(table_text(table, row, reading->part), part) != 0 ||
        strcmp(table_text(table, row, reading->name), name) != 0)
        FAIL_HERE(reading, "'%s %s' should stand here; a model has all its rows, in order", part,
                  name);
    double value = table_number(table, row, reading->value);
    if (!(value >= least && value <= most))
        FAIL_HERE(reading, "'%s %s' must be from %.15g to %.15g, not %.15g", part, name, least,
                  most, value);
    return value;
}

static uint64_t take_count(struct reading *reading, const char *part, const char *name,
                           double least, double most)
{
    take_real(reading, part, name, least, most);
    return table_count(&reading->table, reading->next - 1, reading->value);
}

static void take_phase(struct reading *reading, struct twin *twin, size_t phase)
{
    struct phase_name part = phase_name(phase);
    for (enum event_type type = EVENT_TYPES; type--;)
        twin->phases[phase].events.of[type] =
            take_count(reading, part.text, EVENT_NAMES[type], 0, MOST_EVENTS);
    struct event_counts total = twin_events(twin, 0, phase + 1);
    double nodes = (double)counted_nodes(total), edges = (double)counted_edges(total);
    if (!total.of[EVENT_Z] && !total.of[EVENT_R])
        FAIL_HERE(reading, "the first phase needs a Z or an R event, to bring the first node");
    if (nodes > MAX_NODES)
        FAIL_HERE(reading, "a model has at most %" PRIu32 " nodes", MAX_NODES);
    if (edges > (twin->bipartite ? nodes * nodes / 4 : nodes * (nodes - 1) / 2))
        FAIL_HERE(reading, "by the end of %s there are %.0f edges, more than %.0f nodes can hold",
                  part.text, edges, nodes);
    twin->phases[phase].outside = take_count(reading, part.text, "outside", 0, nodes - 1);
    twin->phases[phase].islands =
        take_count(reading, part.text, "islands", 0, (double)twin->phases[phase].outside);
}

/* The totals come last, so that a cut within the last number shows too. */
static void take_total(struct reading *reading, const char *name, uint64_t sum)
{
    uint64_t stated = take_count(reading, "total", name, 0, MOST_PHASES * MOST_EVENTS);
    if (stated != sum)
        FAIL_HERE(reading,
                  "the phases add up to %" PRIu64 " %s, not %" PRIu64
                  "; the model is cut short, or was edited",
                  sum, name, stated);
}

struct twin twin_read(struct source *source)
{
    struct reading reading = {table_read(source)};
    reading.part = table_need(&reading.table, "part", "ng-fittwin");
    reading.name = table_need(&reading.table, "name", "ng-fittwin");
    reading.value = table_need(&reading.table, "value", "ng-fittwin");
    uint64_t version = take_count(&reading, "twin", "version", 0, MOST_EVENTS);
    if (version != VERSION)
        FAIL_HERE(&reading, "the model is of version %" PRIu64 ", and this ng reads version %d",
                  version, VERSION);
    struct twin twin = {.bipartite = take_count(&reading, "twin", "bipartite", 0, 1)};
    twin.phase_count = take_count(&reading, "twin", "phases", 1, MOST_PHASES);
    twin.early_phases = take_count(&reading, "twin", "early_phases", 0, (double)twin.phase_count);
    for (enum era era = 0; era < ERAS; era++) {
        twin.triangles[era] = take_count(&reading, ERA_NAMES[era], "triangles", 0, 1);
        for (enum habit habit = 0; habit < HABITS; habit++) {
            struct habit_range range = HABIT_RANGES[habit];
            twin.habits[era][habit] =
                take_real(&reading, ERA_NAMES[era], range.name, range.least, range.most);
        }
    }
    for (size_t phase = 0; phase < twin.phase_count; phase++)
        take_phase(&reading, &twin, phase);
    take_total(&reading, "edges", twin_edges(&twin));
    take_total(&reading, "nodes", twin_nodes(&twin));
    if (reading.next < reading.table.rows)
        FAIL_AT_ROW(&reading.table, reading.next, "the model has ended; give one at a time");
    table_data_free(&reading.table);
    return twin;
}
