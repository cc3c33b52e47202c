/*
 * A choice falls in bin b with probability n_b·A_b/Z. One clock sums choices/Z, and a bin settles
 * its expected choices only when its n_b changes. Newton's method on ln A also needs the products
 * of the bins' probabilities. Those change slowly, and are taken from their means over blocks.
 */
#include "attach/kernel.h"

#include "base/memory.h"
#include "measure/histogram.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <string.h>

/* A block ends when a bin fills or empties, or once it adds a 64th to the choices before it. */
enum { BLOCK_PARTS = 64 };

enum { MOST_PASSES = 200, FEW_DEGREES = 1 << 10 };

/* The bin of weight 1 must have the information of a hundredth of the choices, from 3 to 20. */
static const double REFERENCE_PART = 0.01, LEAST_REFERENCE = 3, AMPLE_REFERENCE = 20;

/* Keeps the equations solvable when some bins never meet the others. */
static const double RIDGE = 1e-6;

static const double LARGEST_LOG_ERROR = 0.6, LAST_GAIN = 1e-4;

struct bin {
    uint64_t lo, hi;
    double weight;
    double nodes, settled_at, exposure; /* the last two within this block */
    double chosen, expected;
    bool offered; /* it had nodes when some choice was made */
};

/* Bin 0 is for degree 0, and has no weight. */
struct kernel_pass {
    struct bin bins[MOST_BINS];
    uint8_t bin_of[FEW_DEGREES];
    double total, clock, block_choices, earlier_choices;
    uint64_t filled, filled_in_block;      /* a bit for each bin that has nodes */
    double meetings[MOST_BINS][MOST_BINS]; /* the sum over the choices of p_a·p_b, for b < a */
};

static inline unsigned bin_of(const struct kernel_pass *pass, uint32_t degree)
{
    if (degree < FEW_DEGREES)
        return pass->bin_of[degree];
    unsigned bin = 2 * bit_width(degree) - 2; /* that of the power of 2 below */
    return bin + (degree > pass->bins[bin].hi);
}

static inline void add_nodes(struct kernel_pass *pass, unsigned number, double nodes)
{
    struct bin *bin = &pass->bins[number];
    bin->exposure += bin->nodes * (pass->clock - bin->settled_at);
    bin->settled_at = pass->clock;
    bin->nodes += nodes;
    pass->total += nodes * bin->weight;
    pass->filled = (pass->filled & ~((uint64_t)1 << number)) | (uint64_t)(bin->nodes > 0) << number;
}

/* Starting the total and the clock afresh also keeps rounding errors from adding up. */
static void end_block(struct kernel_pass *pass)
{
    double expected[MOST_BINS] = {0};
    for (unsigned a = 1; a < MOST_BINS && pass->filled_in_block >> a; a++) {
        struct bin *bin = &pass->bins[a];
        add_nodes(pass, a, 0);
        bin->expected += expected[a] = bin->exposure * bin->weight;
        bin->offered |= pass->filled_in_block >> a & 1;
        for (unsigned b = 1; b < a; b++)
            pass->meetings[a][b] += expected[a] / pass->block_choices * expected[b];
    }
    pass->earlier_choices += pass->block_choices;
    pass->total = pass->clock = pass->block_choices = 0;
    for (struct bin *bin = pass->bins; bin < pass->bins + MOST_BINS; bin++) {
        pass->total += bin->nodes * bin->weight;
        bin->exposure = bin->settled_at = 0;
    }
    pass->filled_in_block = pass->filled;
}

ALWAYS_INLINE void choose(void *context, uint32_t node, uint32_t degree)
{
    struct kernel_pass *pass = context;
    pass->bins[bin_of(pass, degree)].chosen++;
}

ALWAYS_INLINE void weigh(void *context, double choices)
{
    struct kernel_pass *pass = context;
    if (UNLIKELY(pass->filled != pass->filled_in_block ||
                 pass->block_choices * BLOCK_PARTS > pass->earlier_choices))
        end_block(pass);
    pass->block_choices += choices;
    pass->clock += choices / pass->total;
}

ALWAYS_INLINE void raise_bin(void *context, uint32_t node, uint32_t degree)
{
    struct kernel_pass *pass = context;
    unsigned bin = bin_of(pass, degree);
    if (degree == pass->bins[bin].hi) {
        add_nodes(pass, bin, -1);
        add_nodes(pass, bin + 1, 1);
    }
}

static void run_pass(struct kernel_pass *pass, struct replay *replay)
{
    for (struct bin *bin = pass->bins; bin < pass->bins + MOST_BINS; bin++)
        *bin = (struct bin){bin->lo, bin->hi, bin->weight};
    memset(pass->meetings, 0, sizeof pass->meetings);
    pass->clock = pass->block_choices = pass->earlier_choices = 0;
    pass->filled = pass->filled_in_block = 0;
    for (size_t i = 0; i < replay->present_count; i++)
        add_nodes(pass, bin_of(pass, replay->present[i]),
                  (double)replay->counts[replay->present[i]]);
    replay_pass(replay, (struct replay_visitor){choose, weigh, raise_bin}, pass);
    end_block(pass);
}

static double meetings_of(const struct kernel_pass *pass, unsigned a, unsigned b)
{
    return pass->meetings[MAX(a, b)][MIN(a, b)];
}

static double information_of(const struct kernel_pass *pass, unsigned bin)
{
    double sum = 0;
    for (unsigned other = 1; other < MOST_BINS; other++)
        sum += meetings_of(pass, bin, other);
    return sum;
}

/* The first bin that often competes with others, and so can set the scale; 0 if there is none. */
static unsigned reference_bin(const struct kernel_pass *pass)
{
    double needed =
        fmax(LEAST_REFERENCE, fmin(REFERENCE_PART * pass->earlier_choices, AMPLE_REFERENCE));
    for (unsigned bin = 1; bin < MOST_BINS; bin++)
        if (information_of(pass, bin) >= needed)
            return bin;
    return 0;
}

/* The covariance of the ln A, with that of one bin held still. */
struct covariance {
    unsigned size;
    double of[MOST_BINS][MOST_BINS];
};

static void find_covariance(const struct kernel_pass *pass, unsigned reference,
                            struct covariance *c)
{
    for (c->size = MOST_BINS; c->size > 1 && !pass->bins[c->size - 1].offered;)
        c->size--;
    for (unsigned a = 0; a < c->size; a++) {
        for (unsigned b = 0; b < c->size; b++)
            c->of[a][b] = a == reference || b == reference ? 0 : -meetings_of(pass, a, b);
        c->of[a][a] = information_of(pass, a) * (1 + 1e-12) + RIDGE;
    }
    /* The diagonal outweighs the rest of its row, so the matrix is positive definite. */
    gsl_matrix_view matrix = gsl_matrix_view_array_with_tda(*c->of, c->size, c->size, MOST_BINS);
    gsl_linalg_cholesky_decomp1(&matrix.matrix);
    gsl_linalg_cholesky_invert(&matrix.matrix);
    c->of[reference][reference] = 0;
}

/* Scales each weight by chosen/expected if any is far out. That is slow but sure. */
static bool rescale(struct kernel_pass *pass)
{
    bool far = false;
    for (struct bin *bin = pass->bins + 1; bin < pass->bins + MOST_BINS; bin++)
        far |= bin->expected > 1.5 * bin->chosen || bin->chosen > 1.5 * bin->expected;
    for (struct bin *bin = pass->bins + 1; far && bin < pass->bins + MOST_BINS; bin++)
        if (bin->expected > 0)
            bin->weight *= bin->chosen / bin->expected;
    return far;
}

/* Returns twice the log likelihood that it expects to gain. */
static double newton_step(struct kernel_pass *pass, const struct covariance *c)
{
    double steps[MOST_BINS] = {0}, gain = 0, longest = 1;
    for (unsigned a = 1; a < c->size; a++) {
        for (unsigned b = 1; b < c->size; b++)
            steps[a] += c->of[a][b] * (pass->bins[b].chosen - pass->bins[b].expected);
        gain += steps[a] * (pass->bins[a].chosen - pass->bins[a].expected);
        longest = fmax(longest, fabs(steps[a]));
    }
    for (unsigned a = 1; a < c->size; a++)
        pass->bins[a].weight *= exp(steps[a] / longest);
    return gain;
}

static struct kernel_pass *first_pass(void)
{
    struct kernel_pass *pass = allocate(1, sizeof *pass);
    for (unsigned number = 1; number < MOST_BINS; number++) {
        struct log_bin bin =
            log_bin_from(&(struct histogram){0}, pass->bins[number - 1].hi + 1, M_SQRT2);
        pass->bins[number] = (struct bin){bin.lo, bin.hi, (double)bin.lo};
        for (uint64_t degree = bin.lo; degree <= bin.hi && degree < FEW_DEGREES; degree++)
            pass->bin_of[degree] = (uint8_t)number;
    }
    return pass;
}

static struct kernel_bin result_of(const struct bin *bin, double unit, double log_variance)
{
    struct kernel_bin result = {bin->lo, bin->hi, (uint64_t)bin->chosen, NAN, NAN};
    if (sqrt(log_variance) <= LARGEST_LOG_ERROR) {
        result.weight = bin->weight / unit;
        result.error = result.weight * sqrt(log_variance);
    }
    return result;
}

struct kernel kernel_of(struct replay *replay)
{
    struct kernel_pass *pass = first_pass();
    struct covariance *covariance = allocate(1, sizeof *covariance);
    unsigned reference = 0, passes = 0;
    for (bool done = false; !done && passes < MOST_PASSES; passes++) {
        run_pass(pass, replay);
        if (rescale(pass))
            continue;
        if (!(reference = reference_bin(pass)))
            break;
        find_covariance(pass, reference, covariance);
        done = newton_step(pass, covariance) < LAST_GAIN;
    }
    /* Degrees below the reference are those that newcomers pass through, and are seen by accident.
     */
    unsigned first_known = reference && passes < MOST_PASSES ? reference : MOST_BINS;
    struct kernel kernel = {0};
    for (unsigned bin = 1; bin < MOST_BINS; bin++)
        if (pass->bins[bin].offered)
            kernel.bins[kernel.count++] =
                result_of(&pass->bins[bin], pass->bins[reference].weight,
                          bin >= first_known ? covariance->of[bin][bin] : NAN);
    release(covariance);
    release(pass);
    return kernel;
}
