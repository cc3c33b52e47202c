/*
 * This is the gamma frailty model of survival analysis, fitted by penalised likelihood (Therneau,
 * Grambsch and Pankratz 2003). With s the inverse of the variance, a node's fitness is
 * (chosen + s)/(exposure + s). The variance maximises the likelihood with the fitnesses summed out.
 */
#include "attach/fitness.h"

#include <math.h>

enum { MOST_PASSES = 400, MOST_REFINEMENTS = 8 };

static const double FIRST_VARIANCE = 0.25, SMALL_VARIANCE = 1.0 / 1024, LARGEST_VARIANCE = 16;
static const double NO_VARIANCE = 1e-9;

static const double LONGEST_STEP = 0.25;

/* Squares of a step's length in standard errors, at which a fit has settled. */
static const double ROUGHLY = 1e-3, FINELY = 1e-5;

struct fit {
    struct replay *replay;
    struct members *members;
    double alpha, aim, shape;  /* `aim` is alpha before momentum */
    double score, information; /* of alpha, allowing for how each fitness alone would follow it */
    double step;               /* that alpha should take */
    bool failed;
};

static struct member *member_at(const struct fit *fit, size_t i)
{
    return &fit->members->of[fit->members->listed[i]];
}

/* Ends by scaling the fitnesses to a mean of 1: that suits the law, and changes no probability. */
static void move(struct fit *fit, double alpha_step, double momentum)
{
    double alpha = fit->alpha + alpha_step;
    fit->alpha = alpha + momentum * (alpha - fit->aim);
    fit->aim = alpha;
    double sum = 0, count = 0;
    for (size_t i = 0; i < fit->members->listed_count; i++) {
        struct member *m = member_at(fit, i);
        double rate = m->exposure + fit->shape;
        double aim = (m->chosen + fit->shape) / rate * exp(-alpha_step * m->slope / rate);
        m->fitness = aim * (1 + momentum * (aim / m->aim - 1));
        m->aim = aim;
        sum += m->count * m->fitness;
        count += m->count;
    }
    for (size_t i = 0; i < fit->members->listed_count; i++)
        member_at(fit, i)->fitness *= count / sum;
}

/* A Newton step that ignores how fitnesses bear on each other. Returns its squared length. */
static double plan_step(struct fit *fit, bool moves_alpha)
{
    struct members_pass pass = members_pass(fit->members, fit->replay, fit->alpha);
    double length = 0;
    for (size_t i = 0; i < fit->members->listed_count; i++) {
        const struct member *m = member_at(fit, i);
        double rate = m->exposure + fit->shape,
               excess = (m->chosen + fit->shape) / rate - m->fitness;
        pass.score -= m->count * m->slope * excess;
        pass.information -= m->count * m->fitness * m->slope * m->slope / rate;
        length += m->count * rate * excess * excess / m->fitness;
    }
    fit->score = pass.score;
    fit->information = pass.information;
    double step = moves_alpha ? pass.score / pass.information : 0;
    length += step * pass.score;
    fit->step = fmax(-LONGEST_STEP, fmin(step, LONGEST_STEP));
    return length;
}

/* Such steps fall short, so they gather momentum for as long as they shrink (Nesterov). */
static void settle(struct fit *fit, bool moves_alpha, double tolerance)
{
    double length = INFINITY;
    for (unsigned passes = 0, run = 0; !fit->failed && length > tolerance; passes++, run++) {
        double before = length;
        length = plan_step(fit, moves_alpha);
        run = length < before ? run : 0;
        move(fit, fit->step, run / (run + 3.0));
        fit->failed = passes == MOST_PASSES || isnan(length) || !(fit->information > 0) ||
                      !(fit->alpha > LEAST_ALPHA && fit->alpha < MOST_ALPHA);
    }
}

struct trial {
    double variance, alpha;
    double score; /* the slope of the likelihood by the variance */
};

static struct trial try_variance(struct fit *fit, double variance)
{
    double shape = fit->shape = 1 / variance, by_shape = 0;
    settle(fit, true, ROUGHLY);
    for (size_t i = 0; i < fit->members->listed_count; i++) {
        const struct member *m = member_at(fit, i);
        double slope = log(m->fitness) - (m->fitness - 1) - log1p(m->chosen / shape);
        for (uint32_t earlier = 0; earlier < m->chosen; earlier++)
            slope += 1 / (shape + earlier);
        by_shape += m->count * slope;
    }
    return (struct trial){variance, fit->alpha, -shape * shape * by_shape};
}

/* Two trials with the best variance between them, or below both if they are small. */
struct bracket {
    struct trial low, high;
};

static struct bracket bracket_variance(struct fit *fit)
{
    struct bracket b = {try_variance(fit, SMALL_VARIANCE)};
    if (b.low.score <= 0)
        return (struct bracket){b.low, try_variance(fit, 2 * SMALL_VARIANCE)};
    b.low = b.high = try_variance(fit, FIRST_VARIANCE);
    while (!fit->failed && b.high.score > 0) {
        b = (struct bracket){b.high, try_variance(fit, 2 * b.high.variance)};
        fit->failed |= b.high.variance > LARGEST_VARIANCE;
    }
    while (!fit->failed && b.low.score <= 0 && b.low.variance > SMALL_VARIANCE)
        b = (struct bracket){try_variance(fit, b.low.variance / 2), b.low};
    return b;
}

static double curvature_of(struct bracket b)
{
    return (b.low.score - b.high.score) / (b.high.variance - b.low.variance);
}

/* Between the trials, the slope by the variance's logarithm is the nearer to a straight line. */
static double root_of(struct bracket b)
{
    if (b.low.score <= 0)
        return curvature_of(b) > 0 ? fmax(0, b.low.variance + b.low.score / curvature_of(b)) : 0;
    double rise = b.low.score * b.low.variance, fall = -b.high.score * b.high.variance;
    return b.low.variance * pow(b.high.variance / b.low.variance, rise / (rise + fall));
}

/* By false position. */
static double best_variance(struct fit *fit, struct bracket b)
{
    for (unsigned i = 0; i < MOST_REFINEMENTS && b.low.score > 0 && !fit->failed; i++) {
        struct trial middle = try_variance(fit, root_of(b));
        bool near = middle.score * middle.score < curvature_of(b);
        *(middle.score > 0 ? &b.low : &b.high) = middle;
        if (near)
            break;
    }
    return root_of(b);
}

/* The inverse of the information on alpha when all fitnesses follow it, which is measured. */
static double variance_of_alpha(struct fit *fit)
{
    double alpha = fit->alpha, nudge = 1 / sqrt(fit->information);
    move(fit, nudge, 0);
    settle(fit, false, FINELY);
    return (alpha - fit->alpha) / fit->score;
}

struct fitness fitness_of(struct replay *replay, struct members *members)
{
    struct exponent plain = exponent_of(replay);
    struct fitness unknown = {{plain.choices, NAN, NAN}, NAN, NAN};
    members_list(members, replay);
    members_pass(members, replay, 1); /* counts each node's choices, whatever else fails */
    struct fit fit = {replay, members, plain.alpha, plain.alpha, .failed = isnan(plain.alpha)};
    struct bracket b = bracket_variance(&fit);
    double variance = best_variance(&fit, b);
    fit.shape = 1 / fmax(variance, NO_VARIANCE);
    settle(&fit, true, FINELY);
    if (fit.failed)
        return unknown;
    double alpha_variance = variance_of_alpha(&fit);
    settle(&fit, true, FINELY);

    /* At a variance of 0 the likelihood has no peak, but falls away. */
    double doubt = 1 / sqrt(fmax(curvature_of(b), variance > 0 ? 0 : b.low.score * b.low.score));
    double drift = doubt * (b.high.alpha - b.low.alpha) / (b.high.variance - b.low.variance);
    double error = sqrt(alpha_variance + drift * drift);
    if (fit.failed || !(alpha_variance > 0 && error <= LARGEST_ALPHA_ERROR))
        return unknown;
    return (struct fitness){
        {plain.choices, fit.alpha, error}, sqrt(variance), sqrt(variance + doubt) - sqrt(variance)};
}

struct node_fitness fitness_at(const struct member *member, double spread)
{
    uint32_t chosen = member ? member->chosen : 0;
    double fitness = isnan(spread) ? NAN : member && spread > 0 ? member->fitness : 1;
    return (struct node_fitness){chosen, fitness,
                                 fitness * spread / sqrt(1 + chosen * spread * spread)};
}
