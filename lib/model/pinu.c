/*
 * A uniform draw from the ends of the edges is a preferential pick, and the other end of that edge
 * is a uniform neighbour of it. Further neighbours, and redraws, need the node's list of them.
 * With ν = 0, or ν = 1 and few picks, one is needed so seldom that the edges are searched instead.
 */
#include "model/pinu.h"

#include "base/memory.h"
#include "base/occurrences.h"
#include "model/links.h"

#include <string.h>

/* A window is a few nodes whose memory is fetched together. */
enum { MOST_PICKS_UNLISTED = 3, WINDOW_LINKS = 384 };

/* A wave is many nodes that grow on all cores. */
enum { MOST_LINKS_IN_WAVES = 128, WAVE_TASK_LINKS = 1 << 13, LONGEST_WAVE_LINKS = 1 << 21 };

struct model {
    struct pinu pinu;
    uint64_t m;
    uint64_t per_end; /* 2^64 / 2m, since a multiplication is quicker than a division */
    struct random picks, redraws;
    /*
     * Node u has targets[u * m, u * m + m); those of the first clique list each edge twice. With
     * lists of neighbours these are read from the lists, and only the newcomer's are kept here.
     */
    uint32_t *targets;
    uint32_t grown;
    uint64_t *ends;               /* drawn for the picks of the next few nodes */
    uint32_t *picked_by;          /* for try_link() */
    struct neighbours neighbours; /* zeroed if edges are searched instead */

    bool *deferred;                  /* the nodes of a wave that must grow after it, in order */
    uint64_t write_node, write_link; /* the next edge to hand over */
};

/* Pick i of a node uses draw i * (1 + ν) of its m, and that pick's neighbours the draws after. */
static inline uint64_t draw(const struct model *model, uint64_t node, uint64_t link)
{
    return random_at(model->picks, node * model->m + link);
}

/*
 * An end is twice a place in `targets`, plus 1 if it is the owner of that place and not the target.
 * The first clique lists each edge twice, so there only the targets count.
 */
static inline uint64_t random_end(const struct model *model, uint64_t node, uint64_t bits)
{
    uint64_t clique = model->m * (model->m + 1);
    uint64_t end = scale_bits(bits, 2 * node * model->m - clique);
    return end < clique ? 2 * end : end + clique;
}

/* The m nodes that it linked to, with which its list of neighbours begins. */
static inline uint32_t *targets_of(const struct model *model, uint32_t node)
{
    return model->neighbours.lists ? neighbours_of(&model->neighbours, node)
                                   : model->targets + node * model->m;
}

static inline uint32_t owner_of(const struct model *model, uint64_t end)
{
    return (uint32_t)scale_bits(model->per_end, end);
}

static inline const uint32_t *target_at(const struct model *model, uint64_t end)
{
    uint32_t owner = owner_of(model, end);
    return model->neighbours.lists ? targets_of(model, owner) + (end / 2 - owner * model->m)
                                   : model->targets + end / 2;
}

/* The node at that end as u, and the one across the edge as v. */
static inline struct edge edge_at(const struct model *model, uint64_t end)
{
    uint32_t target = *target_at(model, end), owner = owner_of(model, end);
    uint32_t swap = (target ^ owner) * (uint32_t)(end % 2); /* a branch would be mispredicted */
    return (struct edge){target ^ swap, owner ^ swap};
}

static uint32_t neighbour_by_search(const struct model *model, uint32_t node, uint64_t bits)
{
    uint64_t m = model->m, first = (MAX(node, m) + 1) * m;
    struct occurrences later =
        find_occurrences(model->targets + first, model->grown * m - first, node);
    uint64_t rank = scale_bits(bits, m + later.count);
    uint32_t neighbour = rank < m ? model->targets[node * m + rank]
                                  : (uint32_t)((first + place_of_occurrence(&later, rank - m)) / m);
    release(later.block_counts);
    return neighbour;
}

static inline const uint32_t *listed_neighbour(const struct model *model, uint32_t node,
                                               uint64_t bits)
{
    return neighbours_of(&model->neighbours, node) +
           scale_bits(bits, model->neighbours.lists[node].degree);
}

static inline uint32_t random_neighbour(struct model *model, uint32_t node, uint64_t bits)
{
    return model->neighbours.lists ? *listed_neighbour(model, node, bits)
                                   : neighbour_by_search(model, node, bits);
}

ALWAYS_INLINE void grow_node(struct model *model, const uint64_t *ends)
{
    uint32_t node = model->grown,
             *links = model->targets + (model->neighbours.lists ? 0 : node * model->m);
    for (uint64_t link = 0; link < model->m;) {
        struct edge pick = edge_at(model, *ends++);
        while (UNLIKELY(!try_link(model->picked_by, node, links, link, pick.u)))
            pick = edge_at(model, random_end(model, node, random_bits(&model->redraws)));
        link++;
        for (uint64_t i = 0; i < model->pinu.nu; i++, link++) {
            uint32_t neighbour =
                i ? random_neighbour(model, pick.u, draw(model, node, link)) : pick.v;
            while (UNLIKELY(!try_link(model->picked_by, node, links, link, neighbour)))
                neighbour = random_neighbour(model, pick.u, random_bits(&model->redraws));
        }
    }
    if (model->neighbours.lists)
        list_links(&model->neighbours, node, links, model->m);
    model->grown++;
}

/* Follows the chain from end to list to neighbour a step at a time, for many picks at once. */
ALWAYS_INLINE void prefetch_lists(const struct model *model, uint64_t picks)
{
    const uint32_t *further[WINDOW_LINKS];
    size_t further_count = 0;
    uint64_t last_end = 2 * model->m * model->grown - 1; /* later ones are in no list yet */
    for (uint64_t i = 0; i < picks; i++)
        prefetch(target_at(model, MIN(model->ends[i], last_end)));
    for (uint64_t i = 0; i < picks; i++)
        prefetch_degree(&model->neighbours, *target_at(model, MIN(model->ends[i], last_end)));
    for (uint64_t i = 0; i < picks; i++) {
        struct edge pick = edge_at(model, MIN(model->ends[i], last_end));
        prefetch_last_neighbour(&model->neighbours, pick.u);
        prefetch_last_neighbour(&model->neighbours, pick.v);
        for (uint64_t j = 2; j <= model->pinu.nu && further_count < WINDOW_LINKS; j++) {
            uint64_t bits = draw(model, model->grown, i * (1 + model->pinu.nu) + j);
            prefetch(further[further_count++] = listed_neighbour(model, pick.u, bits));
        }
    }
    for (size_t i = 0; i < further_count; i++)
        prefetch_degree(&model->neighbours, *further[i]);
    for (size_t i = 0; i < further_count; i++)
        prefetch_last_neighbour(&model->neighbours, *further[i]);
}

ALWAYS_INLINE void draw_ends(const struct model *model, uint64_t first, uint64_t nodes,
                             uint64_t *end)
{
    for (uint64_t node = first; node < first + nodes; node++)
        for (uint64_t link = 0; link < model->m; link += 1 + model->pinu.nu, end++) {
            *end = random_end(model, node, draw(model, node, link));
            if (model->neighbours.lists)
                prefetch_degree(&model->neighbours, owner_of(model, *end));
            else
                prefetch(target_at(model, *end));
        }
}

WIDE_VECTORS static void grow_window(struct model *model, uint64_t nodes)
{
    draw_ends(model, model->grown, nodes, model->ends);
    if (model->neighbours.lists)
        prefetch_lists(model, nodes * model->pinu.pi);
    for (uint64_t i = 0; i < nodes; i++)
        grow_node(model, model->ends + i * model->pinu.pi);
}

/* False if the node picks an edge of its own wave, or must draw again. */
ALWAYS_INLINE bool grow_from_older_edges(const struct model *model, uint64_t node,
                                         const uint64_t *ends)
{
    uint32_t *links = model->targets + node * model->m, repeats = 0;
    for (uint64_t link = 0; link < model->m; link += 1 + model->pinu.nu) {
        if (UNLIKELY(*ends / 2 >= model->grown * model->m))
            return false;
        struct edge pick = edge_at(model, *ends++);
        for (uint64_t i = 0; i < link; i++)
            repeats |= (links[i] == pick.u) | (model->pinu.nu && links[i] == pick.v);
        links[link + model->pinu.nu] = pick.v;
        links[link] = pick.u;
    }
    return !repeats;
}

static void wave_task(void *context, struct task task)
{
    const struct model model = *(struct model *)context;
    uint64_t ends[WINDOW_LINKS], window = WINDOW_LINKS / model.m;
    for (uint64_t first = task.first; first < task.end; first += window) {
        uint64_t nodes = MIN(window, task.end - first);
        draw_ends(&model, model.grown + first, nodes, ends);
        for (uint64_t i = 0; i < nodes; i++)
            model.deferred[first + i] =
                !grow_from_older_edges(&model, model.grown + first + i, ends + i * model.pinu.pi);
    }
}

/* Without lists most nodes of a short wave need only older edges, and can grow at the same time. */
static void grow_wave(struct model *model, uint64_t nodes)
{
    uint32_t first = model->grown;
    const bool *deferred = RESERVE(model->deferred, nodes), *next = deferred;
    parallel_for(nodes, WAVE_TASK_LINKS / model->m, wave_task, model);
    for (; (next = memchr(next, true, nodes - (size_t)(next - deferred))); next++) {
        model->grown = first + (uint32_t)(next - deferred);
        grow_window(model, 1);
    }
    model->grown = first + (uint32_t)nodes;
}

static void grow(struct model *model)
{
    uint64_t left = model->pinu.nodes - model->grown, m = model->m;
    uint64_t wave = MIN(model->grown / (16 * model->pinu.pi), LONGEST_WAVE_LINKS / m);
    if (!model->neighbours.lists && m <= MOST_LINKS_IN_WAVES && wave * m > WAVE_TASK_LINKS &&
        threads_here() > 1)
        grow_wave(model, MIN(wave, left));
    else
        grow_window(model, MIN(divide_up(WINDOW_LINKS, m), left));
}

static size_t next_events(void *state, struct edge *events, size_t room)
{
    struct model *model = state;
    size_t count = 0;
    while (count < room && model->write_node < model->pinu.nodes) {
        if (model->write_node == model->grown)
            grow(model);
        uint64_t node = model->write_node, links = MIN(node, model->m);
        const uint32_t *target = targets_of(model, (uint32_t)node) + model->write_link;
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
    neighbours_free(&model->neighbours);
    release(model->deferred);
    release(model);
}

static void grow_clique(struct model *model)
{
    if (!model->neighbours.lists) {
        list_clique(model->targets, model->m);
        return;
    }
    for (uint32_t node = 1; node <= model->m; node++) {
        model->targets[node - 1] = node - 1;
        list_links(&model->neighbours, node, model->targets, node);
    }
}

struct generator pinu_generator(struct pinu pinu, struct random random)
{
    uint64_t m = pinu_links(pinu);
    uint64_t edges = edges_from_clique(pinu.nodes, m);
    bool listed = pinu.nu > 1 || (pinu.nu == 1 && pinu.pi > MOST_PICKS_UNLISTED);
    double nodes = (double)pinu.nodes;
    require_memory_for((double)edges, 4 * nodes + (listed ? listed_bytes(nodes, (double)edges)
                                                          : 4 * (double)m * nodes));

    struct model *model = allocate(1, sizeof *model);
    *model = (struct model){.pinu = pinu,
                            .m = m,
                            .per_end = UINT64_MAX / (2 * m) + 1,
                            .picks = random_part(random, 0),
                            .redraws = random_part(random, 1),
                            .grown = (uint32_t)m + 1,
                            .write_node = 1};
    NEW(model->targets, listed ? m : m * pinu.nodes);
    NEW(model->ends, WINDOW_LINKS + m);
    model->picked_by = new_picked_by(pinu.nodes, m);
    if (listed)
        model->neighbours = neighbours_for((uint32_t)pinu.nodes);
    grow_clique(model);
    return (struct generator){next_events, dispose, model, edges};
}
