#include "graph/pair_set.h"

#include "base/memory.h"

/* With the edges' own 8 bytes, and 40 a node to spare, this keeps to the memory bound. */
static double table_bytes(double nodes, double pairs)
{
    return 11.5 * pairs + 12 * nodes + 1024;
}

double pair_set_bytes(double nodes, double pairs)
{
    return MIN(nodes * nodes / 8, table_bytes(nodes, pairs));
}

struct pair_set pair_set_for(uint32_t nodes, size_t pairs)
{
    struct pair_set set = {.row_bits = nodes};
    double bytes = pair_set_bytes(nodes, (double)pairs);
    if (bytes < table_bytes(nodes, (double)pairs)) {
        NEW(set.bits, (size_t)nodes * nodes / 64 + 1);
    } else {
        set.bucket_count = (size_t)bytes / sizeof *set.buckets;
        NEW(set.buckets, set.bucket_count);
    }
    return set;
}

void pair_set_free(struct pair_set *set)
{
    release(set->bits);
    release(set->buckets);
}
