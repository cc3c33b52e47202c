#include "attach/mixture.h"

#include "attach/shares.h"
#include "base/memory.h"

#include <math.h>

enum { FEWEST_CHOICES = 20 };

/* The last edges must be few beside all edges, or their ends are a draw by degree. */
enum { EDGES_PER_RECENT = 16 };

/* With a larger error a share could be anything. */
static const double LARGEST_ERROR = 0.25;

/*
 * When a node makes its edges in a row, the last few offer it only itself and its neighbours.
 * Their share would then change nothing, so such a scale is left out.
 */
static const double LEAST_ACCEPTED = 0.1;

static const double FIT_TOLERANCE = 1e-5, GAIN_TOLERANCE = 1e-7; /* the latter for each choice */

struct job {
    struct scores scores[ROLES];
    rule_set rules[ROLES];
    struct mixture *mixtures;
    size_t edges;
};

static rule_set rules_of_kind(enum rule kind)
{
    return kind == RULE_RECENT ? (1U << RULES) - (1U << RULE_RECENT) : 1U << kind;
}

static rule_set usable_rules(const struct scores *scores, size_t edges)
{
    double accepted[RULES] = {0};
    for (size_t i = 0; i < scores->count; i++)
        for (enum rule rule = 0; rule < RULES; rule++)
            accepted[rule] += scores->of[i].accepted[rule];
    rule_set rules = 0;
    for (enum rule rule = 0; rule < RULES; rule++)
        if (rule < RULE_RECENT ? accepted[rule] > 0
                               : accepted[rule] > LEAST_ACCEPTED * accepted[RULE_UNIFORM] &&
                                     recent_edges(rule) * EDGES_PER_RECENT <= edges)
            rules |= 1U << rule;
    return rules;
}

static struct rule_estimate estimate_of(const struct shares *shares, rule_set rules, enum rule kind)
{
    rule_set part = rules & rules_of_kind(kind);
    if (!part || part == rules)
        return (struct rule_estimate){part != 0, NAN, NAN};
    double share = 0, error = shares_error(shares, rules, part);
    for (enum rule rule = 0; rule < RULES; rule++)
        share += (part >> rule & 1) * shares->of[rule];
    return error <= LARGEST_ERROR ? (struct rule_estimate){share, error, NAN}
                                  : (struct rule_estimate){NAN, NAN, NAN};
}

static double bits_per_choice(const struct shares *shares, const struct scores *scores)
{
    return -shares->log_likelihood / M_LN2 / (double)scores->count;
}

static void fit_role(void *context, struct task task)
{
    struct job *job = context;
    const struct scores *scores = &job->scores[task.index];
    struct mixture *mixture = &job->mixtures[task.index];
    *mixture = (struct mixture){scores->choices, scores->count, {[RULE_UNIFORM] = 1}, NAN};
    for (enum rule kind = 0; kind <= RULE_RECENT; kind++)
        mixture->kinds[kind] = (struct rule_estimate){NAN, NAN, NAN};
    if (!scores->count)
        return;
    rule_set rules = job->rules[task.index] = usable_rules(scores, job->edges);
    struct shares shares = shares_fitted(scores, rules, NULL, FIT_TOLERANCE);
    memcpy(mixture->shares, shares.of, sizeof mixture->shares);
    mixture->bits = bits_per_choice(&shares, scores);
    for (enum rule kind = 0; kind <= RULE_RECENT && scores->count >= FEWEST_CHOICES; kind++)
        mixture->kinds[kind] = estimate_of(&shares, rules, kind);
}

static void find_gain(void *context, struct task task)
{
    struct job *job = context;
    enum role role = (enum role)(task.index / RULE_KINDS);
    enum rule kind = (enum rule)(task.index % RULE_KINDS);
    const struct scores *scores = &job->scores[role];
    struct mixture *mixture = &job->mixtures[role];
    rule_set others = job->rules[role] & ~rules_of_kind(kind);
    if (scores->count < FEWEST_CHOICES || !others)
        return;
    mixture->kinds[kind].gain = 0;
    if (mixture->kinds[kind].share == 0)
        return;
    struct shares without =
        shares_fitted(scores, others, mixture->shares, GAIN_TOLERANCE * (double)scores->count);
    mixture->kinds[kind].gain = fmax(0, bits_per_choice(&without, scores) - mixture->bits);
}

void mixture_fit(struct growing *graph, const struct edge *events, size_t count, size_t most,
                 enum mixture_detail detail, struct mixture mixtures[ROLES])
{
    struct job job = {.mixtures = mixtures};
    score_choices(graph, events, count, most, job.scores);
    job.edges = graph->edges;
    parallel_for(ROLES, 1, fit_role, &job);
    if (detail == WITH_GAINS)
        parallel_for((size_t)ROLES * RULE_KINDS, 1, find_gain, &job);
    for (enum role role = 0; role < ROLES; role++)
        release(job.scores[role].of);
}
