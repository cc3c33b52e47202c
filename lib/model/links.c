#include "model/links.h"

#include "base/message.h"

#include <inttypes.h>

enum { FEW_LINKS = 16 };

uint32_t *new_picked_by(uint64_t nodes, uint64_t m)
{
    return m > FEW_LINKS ? allocate(nodes, sizeof(uint32_t)) : NULL;
}

uint64_t edges_from_clique(uint64_t nodes, uint64_t m)
{
    if (nodes <= m)
        fail_usage("-n must be at least %" PRIu64 ", the size of the first clique", m + 1);
    return m * nodes - m * (m + 1) / 2;
}

double listed_bytes(double nodes, double edges)
{
    return growing_bytes(nodes, edges, KEEP_NEIGHBOURS);
}

void list_clique(uint32_t *links, uint64_t m)
{
    for (uint32_t node = 0; node <= m; node++)
        for (uint32_t link = 0; link < m; link++)
            links[node * m + link] = link + (link >= node);
}
