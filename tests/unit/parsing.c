/* The vectorised conversions and the reader against the C library. */
#include "check.h"

#include "io/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint64_t of_any_length(struct random *random)
{
    return random_bits(random) >> random_below(random, 64);
}

TEST(integers_and_reals_both_ways)
{
    struct random random = random_seeded(1, "test");
    for (int i = 0; i < 300000; i++) {
        char fast[2 * TEXT_SLACK] = "", naive[2 * TEXT_SLACK] = "";
        uint64_t value = of_any_length(&random), back;
        *put_integer(fast, value) = '\0';
        snprintf(naive, sizeof naive, "%" PRIu64, value);
        CHECK(strcmp(fast, naive) == 0);
        CHECK(parse_plain_integer(span_of(fast), &back) ? back == value : value >= INTEGER_LIMIT);
        double real;
        snprintf(naive, sizeof naive, i % 4 ? "%.*f" : "%.*e", i % 9, ((double)value - 99) / 1024);
        CHECK(parse_real(span_of(naive), &real) && real == strtod(naive, NULL));
    }
}

TEST(dates)
{
    static const char *const BAD[] = {"2023-02-29",       "2024-13-01",    "2024-04-31",
                                      "2024-01-01T25:00", "2024-01-01 10", "20240101",
                                      "2024-01-01x",      "01/02/2024"};
    struct random random = random_seeded(1, "test");
    double seconds;
    for (int i = 0; i < 100000; i++) {
        char text[TEXT_SLACK];
        time_t time = (time_t)random_below(&random, 20000000000) - 9000000000;
        if (i % 2)
            strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S.25-01:30", gmtime(&time));
        else
            strftime(text, sizeof text, "%Y%m%dT%H%M%SZ", gmtime(&time));
        CHECK(parse_date(span_of(text), &seconds) && seconds == (double)time + i % 2 * 5400.25);
    }
    for (size_t i = 0; i < LENGTH(BAD); i++)
        CHECK(!parse_date(span_of(BAD[i]), &seconds));
}

/* Small ids that outgrow the direct table, ids of any length, and numerals that are kept as text.
 */
static void write_rows(FILE *file, uint64_t seed, size_t rows)
{
    static const char *const ENDINGS[] = {"\n", "\n", "\n", "\r\n", "\r", "\n\n", "\n# 1 2\n"};
    struct random random = random_seeded(seed, "test");
    char separator = "\t ,;"[seed % 4];
    for (size_t row = 0; row < rows; row++) {
        for (int end = 0; end < 2; end++) {
            uint64_t kind = random_below(&random, 20),
                     id = kind > 2 ? random_below(&random, 6000000) : of_any_length(&random);
            fprintf(file, "%.*s%s%" PRIu64, end, &separator, kind ? "" : "00", id);
        }
        if (random_below(&random, 9) == 0)
            fprintf(file, "%c%s", separator, row % 2 ? "0.5" : "\"x\"");
        fputs(ENDINGS[random_below(&random, LENGTH(ENDINGS))], file);
    }
}

static int by_text(const void *one, const void *other)
{
    return strcmp(one, other);
}

static void check_reading(uint64_t seed, size_t rows)
{
    FILE *file = fopen("rows", "w+");
    CHECK(file != NULL);
    write_rows(file, seed, rows);
    rewind(file);
    threads_set(1 + (unsigned)seed % 3);
    struct source source = source_open("rows");
    struct network fast = read_network(&source, &(struct read_options){0}, TIME_ORDER);
    char(*ids)[32] = allocate(fast.graph.nodes, sizeof *ids), line[200], u[32], v[32],
    spare[TEXT_SLACK];
    for (uint32_t node = 0; node < fast.graph.nodes; node++) {
        struct span id = label_text(&fast.labels, label_key(&fast.labels, node), spare);
        memcpy(ids[node], id.start, id.length);
    }
    size_t count = 0;
    for (uint32_t nodes = 0; fscanf(file, " %199[^\r\n]", line) == 1;)
        if (sscanf(line, "%31[0-9]%*c%31[0-9]", u, v) == 2) {
            struct edge event = fast.graph.events[count++];
            CHECK(strcmp(ids[event.u], u) == 0 && strcmp(ids[event.v], v) == 0);
            CHECK(event.u <= nodes && event.v <= MAX(nodes, event.u + 1));
            nodes = nodes_after(event, nodes);
        }
    CHECK(count == rows && count == fast.graph.event_count);
    qsort(ids, fast.graph.nodes, sizeof *ids, by_text);
    for (uint32_t node = 1; node < fast.graph.nodes; node++)
        CHECK(strcmp(ids[node - 1], ids[node]) != 0);
    fclose(file);
}

TEST(the_reader_agrees_with_scanf)
{
    for (uint64_t seed = 0; seed < 12; seed++)
        check_reading(seed, seed == 4 ? 500000 : 1 + seed * seed * 300);
}
