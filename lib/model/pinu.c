/*
 * A uniform draw from the ends of the edges is a preferential pick, and the other end of that edge
 * is a uniform neighbour of it. Further neighbours, and redraws, need the node's list of followers.
 * Small models with ν ≤ 1 need one so seldom that they search the edges instead of keeping lists.
 */
#include "model/pinu.h"

#include "base/memory.h"
#include "base/message.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_PICKS_UNLISTED = 3, FEW_LINKS = 16, WINDOW_LINKS = 384 };
enum { FIRST_LIST_SIZE = 4, SCAN_BLOCK = 4096 };

/* The later nodes that joined a node. A full list moves to a place twice the size. */
struct followers {
    uint64_t start;
    uint32_t count;
} __attribute__((packed, aligned(4)));

struct model {
    struct pinu pinu;
    uint64_t m;
    uint64_t per_end; /* 2^64 / 2m, since a multiplication is quicker than a division */
    struct random picks, redraws;
    /* Node u has targets[u * m, u * m + m); those of the first clique list each edge twice. */
    uint32_t *targets;
    uint32_t grown;
    uint64_t *ends;      /* drawn for the picks of the next few nodes */
    uint32_t *picked_by; /* the last newcomer to pick each node, if m is too large to search */
    struct followers *followers;
    uint32_t *lists;
    uint64_t lists_used;
    uint32_t *block_counts;
    uint64_t write_node, write_link; /* the next edge to hand over */
};

/* Pick i of a node uses draw i * (1 + ν) of its m, and that pick's neighbours the draws after. */
static inline uint64_t draw(const struct model *model, uint64_t node, uint64_t link)
{
    return random_at(model->picks, node * model->m + link);
}

/* An edge end is a place in targets and a side. In the first clique, only the target's side. */
static inline uint64_t random_end(const struct model *model, uint64_t node, uint64_t bits)
{
    uint64_t clique = model->m * (model->m + 1);
    uint64_t end = scale_bits(bits, 2 * node * model->m - clique);
    return end < clique ? 2 * end : end + clique;
}

/* The node at that end as u, and the one across the edge as v. */
static inline struct edge edge_at(const struct model *model, uint64_t end)
{
    uint32_t target = model->targets[end / 2], owner = (uint32_t)scale_bits(model->per_end, end);
    uint32_t swap = (target ^ owner) * (uint32_t)(end % 2);
    return (struct edge){target ^ swap, owner ^ swap};
}

WIDE_VECTORS static uint32_t count_matches(const uint32_t *nodes, size_t count, uint32_t node)
{
    uint32_t matches = 0;
    for (size_t i = 0; i < count; i++)
        matches += nodes[i] == node;
    return matches;
}

static uint32_t neighbour_by_search(struct model *model, uint32_t node, uint64_t bits)
{
    uint64_t m = model->m, first = (MAX(node, m) + 1) * m, end = model->grown * m, degree = m;
    uint32_t *counts = RESERVE(model->block_counts, end / SCAN_BLOCK + 1);
    for (uint64_t at = first, block = 0; at < end; at += SCAN_BLOCK)
        degree += counts[block++] =
            count_matches(model->targets + at, MIN(SCAN_BLOCK, end - at), node);
    uint64_t rank = scale_bits(bits, degree), at = first;
    if (rank < m)
        return model->targets[node * m + rank];
    for (rank -= m; rank >= *counts; at += SCAN_BLOCK)
        rank -= *counts++;
    while (model->targets[at] != node || rank--)
        at++;
    return (uint32_t)(at / m);
}

static inline const uint32_t *listed_neighbour(const struct model *model, uint32_t node,
                                               uint64_t bits)
{
    struct followers followers = model->followers[node];
    uint64_t rank = scale_bits(bits, model->m + followers.count);
    const uint32_t *choices[] = {model->targets + node * model->m, model->lists + followers.start};
    bool follower = rank >= model->m;
    return choices[follower] + (rank - follower * model->m);
}

static inline uint32_t random_neighbour(struct model *model, uint32_t node, uint64_t bits)
{
    return model->followers ? *listed_neighbour(model, node, bits)
                            : neighbour_by_search(model, node, bits);
}

static inline void add_follower(struct model *model, uint32_t node, uint32_t follower)
{
    struct followers *list = &model->followers[node];
    uint32_t count = list->count;
    if (UNLIKELY((count >= FIRST_LIST_SIZE) & !(count & (count - 1)))) {
        RESERVE(model->lists, model->lists_used + 2 * (uint64_t)count);
        memcpy(model->lists + model->lists_used, model->lists + list->start,
               count * sizeof(uint32_t));
        list->start = model->lists_used;
        model->lists_used += 2 * (uint64_t)count;
    }
    model->lists[list->start + list->count++] = follower;
}

/* Takes `candidate` as link number `link` of the newcomer, unless it is one already. */
static inline bool try_link(struct model *model, uint32_t *links, uint64_t link, uint32_t candidate)
{
    bool taken = false;
    if (model->picked_by) {
        taken = model->picked_by[candidate] == model->grown;
        model->picked_by[candidate] = model->grown;
    } else {
        for (uint64_t i = 0; i < link; i++)
            taken |= links[i] == candidate;
    }
    links[link] = candidate;
    return !taken;
}

static void open_list(struct model *model, uint32_t node)
{
    RESERVE(model->lists, model->lists_used + FIRST_LIST_SIZE);
    model->followers[node].start = model->lists_used;
    model->lists_used += FIRST_LIST_SIZE;
}

static inline void grow_node(struct model *model, const uint64_t *ends)
{
    uint32_t node = model->grown, *links = model->targets + node * model->m;
    for (uint64_t link = 0; link < model->m;) {
        struct edge pick = edge_at(model, *ends++);
        while (UNLIKELY(!try_link(model, links, link, pick.u)))
            pick = edge_at(model, random_end(model, node, random_bits(&model->redraws)));
        link++;
        for (uint64_t i = 0; i < model->pinu.nu; i++, link++) {
            uint32_t neighbour =
                i ? random_neighbour(model, pick.u, draw(model, node, link)) : pick.v;
            while (UNLIKELY(!try_link(model, links, link, neighbour)))
                neighbour = random_neighbour(model, pick.u, random_bits(&model->redraws));
        }
    }
    if (model->followers) {
        open_list(model, node);
        for (uint64_t link = 0; link < model->m; link++)
            add_follower(model, links[link], node);
    }
    model->grown++;
}

ALWAYS_INLINE void prefetch_list_end(const struct model *model, uint32_t node)
{
    prefetch(model->lists + model->followers[node].start + model->followers[node].count);
}

/* Follows the chain from end to list to neighbour a step at a time, for many picks at once. */
ALWAYS_INLINE void prefetch_lists(const struct model *model, uint64_t picks)
{
    const uint32_t *further[WINDOW_LINKS];
    size_t further_count = 0;
    for (uint64_t i = 0; i < picks; i++) {
        prefetch(&model->followers[edge_at(model, model->ends[i]).u]);
        prefetch(&model->followers[edge_at(model, model->ends[i]).v]);
    }
    for (uint64_t i = 0; i < picks; i++) {
        struct edge pick = edge_at(model, model->ends[i]);
        prefetch_list_end(model, pick.u);
        prefetch_list_end(model, pick.v);
        for (uint64_t j = 2; j <= model->pinu.nu && further_count < WINDOW_LINKS; j++) {
            uint64_t bits = draw(model, model->grown, i * (1 + model->pinu.nu) + j);
            prefetch(further[further_count++] = listed_neighbour(model, pick.u, bits));
        }
    }
    for (size_t i = 0; i < further_count; i++)
        prefetch(&model->followers[*further[i]]);
    for (size_t i = 0; i < further_count; i++)
        prefetch_list_end(model, *further[i]);
}

static void grow_window(struct model *model)
{
    uint64_t nodes = MIN(divide_up(WINDOW_LINKS, model->m), model->pinu.nodes - model->grown);
    uint64_t *end = model->ends;
    for (uint64_t node = model->grown; node < model->grown + nodes; node++)
        for (uint64_t link = 0; link < model->m; link += 1 + model->pinu.nu) {
            *end = random_end(model, node, draw(model, node, link));
            prefetch(&model->targets[*end++ / 2]);
        }
    if (model->followers)
        prefetch_lists(model, nodes * model->pinu.pi);
    for (uint64_t i = 0; i < nodes; i++)
        grow_node(model, model->ends + i * model->pinu.pi);
}

static size_t next_events(void *state, struct edge *events, size_t room)
{
    struct model *model = state;
    size_t count = 0;
    while (count < room && model->write_node < model->pinu.nodes) {
        if (model->write_node == model->grown)
            grow_window(model);
        uint64_t node = model->write_node, links = MIN(node, model->m);
        const uint32_t *target = model->targets + node * model->m + model->write_link;
        size_t taken = MIN(links - model->write_link, room - count);
        for (size_t i = 0; i < taken; i++)
            events[count++] = (struct edge){(uint32_t)node, target[i]};
        if (node == 1) /* so that node 0 is mentioned first */
            events[count - 1] = (struct edge){0, 1};
        model->write_node += model->write_link + taken == links;
        model->write_link = model->write_link + taken == links ? 0 : model->write_link + taken;
    }
    return count;
}

static void dispose(void *state)
{
    struct model *model = state;
    release(model->targets);
    release(model->ends);
    release(model->picked_by);
    release(model->followers);
    release(model->lists);
    release(model->block_counts);
    release(model);
}

static void grow_clique(struct model *model)
{
    for (; model->grown <= model->m; model->grown++) {
        for (uint32_t link = 0; link < model->m; link++)
            model->targets[model->grown * model->m + link] = link + (link >= model->grown);
        if (model->followers)
            open_list(model, model->grown);
    }
}

struct generator pinu_generator(struct pinu pinu, struct random random)
{
    uint64_t m = pinu_links(pinu);
    if (pinu.nodes <= m)
        fail_usage("-n must be at least %" PRIu64 ", the size of the first clique", m + 1);
    uint64_t edges = m * pinu.nodes - m * (m + 1) / 2;
    bool listed = pinu.nu > 1 || (pinu.nu == 1 && pinu.pi > MOST_PICKS_UNLISTED);
    double list_room = listed ? 3 * (double)edges + FIRST_LIST_SIZE * (double)pinu.nodes : 0;
    require_memory_for(
        (double)edges,
        4 * ((double)(m + 1 + 3 * (uint64_t)listed) * (double)pinu.nodes + list_room));

    struct model *model = allocate(1, sizeof *model);
    *model = (struct model){.pinu = pinu,
                            .m = m,
                            .per_end = UINT64_MAX / (2 * m) + 1,
                            .picks = random_part(random, 0),
                            .redraws = random_part(random, 1),
                            .write_node = 1};
    NEW(model->targets, m * pinu.nodes);
    NEW(model->ends, WINDOW_LINKS + m);
    if (m > FEW_LINKS)
        NEW(model->picked_by, pinu.nodes);
    if (listed) {
        NEW(model->followers, pinu.nodes);
        NEW(model->lists, (size_t)list_room);
    }
    grow_clique(model);
    return (struct generator){next_events, dispose, model, edges};
}
