#include "calibrate/twin_fit.h"

#include "base/memory.h"
#include "base/progress.h"
#include "calibrate/twin_outline.h"
#include "calibrate/twin_slopes.h"
#include "measure/paths.h"

#include <math.h>

enum { PILOT_SOURCES = 64 };

/*
 * A knob is asinh(habit / fine) / rate: even in the habit while that is below `fine`, and even in
 * its logarithm above, where it is the ratios that matter.
 */
static const struct {
    double fine, rate;
} SCALES[HABITS] = {
    [HOST_PREFERENCE] = {2, 0.4},
    [HOST_LOCALITY] = {1, 0.6},
    [EAGER] = {0.05, 1.5},
    [BURST] = {0.2, 1},
    [SOURCE_PREFERENCE] = {2, 0.4},
    [TARGET_PREFERENCE] = {2, 0.4},
    [TARGET_LOCALITY] = {1, 0.6},
    [CLOSURE_LOW] = {0.05, 1.2},
    [CLOSURE_HIGH] = {0.05, 1.2},
    [COHESION] = {1, 1.5},
    [LIKENESS] = {1, 1},
    [CEILING] = {1, 0.6},
};

static double knob_of(enum habit habit, double value)
{
    return asinh(value / SCALES[habit].fine) / SCALES[habit].rate;
}

/* To three decimals, as the table will show it. */
static void set_habits(struct twin *twin, const struct knobs *knobs)
{
    for (size_t k = 0; k < KNOBS; k++) {
        enum habit habit = k % HABITS;
        double value = SCALES[habit].fine * sinh(knobs->of[k] * SCALES[habit].rate);
        value = round(value * 1000) / 1000 + 0.0; /* which turns -0 into 0 */
        twin->habits[k / HABITS][habit] =
            fmin(fmax(value, HABIT_RANGES[habit].least), HABIT_RANGES[habit].most);
    }
}

struct search {
    struct twin twin;
    struct portrait original;
    struct step_limits limits;
    struct slopes slopes;
    struct trial *trials;
    struct random random; /* of the round */
};

static void run_pilot(void *context, struct task task)
{
    const struct search *search = context;
    struct trial *trial = &search->trials[task.index];
    struct twin twin = search->twin;
    set_habits(&twin, &trial->knobs);
    struct portrait pilot =
        portrait_of_twin(&twin, PILOT_SOURCES, random_part(search->random, task.index));
    trial->misses = misses_of(&pilot, &search->original);
    portrait_free(&pilot);
    progress_add(1);
}

/* Each knob is turned up in a random half of the trials, and down in the others. */
static void scatter(struct search *search, const struct knobs *centre, size_t count, double by)
{
    for (size_t k = 0; k < KNOBS; k++)
        for (size_t i = 0, ups = count / 2; i < count; i++) {
            bool up = random_below(&search->random, count - i) < ups;
            ups -= up;
            search->trials[i].knobs.of[k] =
                fmin(fmax(centre->of[k] + (up ? by : -by), search->limits.least.of[k]),
                     search->limits.most.of[k]);
        }
}

static struct step_limits limits_for(const struct twin *guess)
{
    struct step_limits limits = {0};
    for (size_t k = 0; k < KNOBS; k++) {
        enum habit habit = k % HABITS;
        limits.least.of[k] = knob_of(habit, HABIT_RANGES[habit].least);
        limits.most.of[k] = knob_of(habit, HABIT_RANGES[habit].most);
        limits.guess.of[k] = knob_of(habit, guess->habits[k / HABITS][habit]);
    }
    return limits;
}

static void tune(struct search *search, double pilots, struct random random)
{
    size_t count = 2 * (size_t)fmax(0.4 * sqrt(pilots), 4),
           rounds = (size_t)fmax(pilots / (double)count, 2);
    progress_stage("growing pilots", "pilots", count * rounds);
    NEW(search->trials, count);
    struct knobs knobs = search->limits.guess;
    for (size_t round = 0; round < rounds; round++) {
        double done = (double)round / (double)(rounds - 1);
        search->random = random_part(random, round);
        scatter(search, &knobs, count, 0.25 * pow(0.3, done));
        parallel_for(count, 1, run_pilot, search);
        slopes_learn(&search->slopes, search->trials, count, 0.7 + 0.1 * done);
        search->limits.reach = 0.25 * pow(0.2, done * done);
        knobs = slopes_step(&search->slopes, &search->limits);
    }
    set_habits(&search->twin, &knobs);
    release(search->trials);
}

struct twin_fit twin_fit(const struct graph *graph, double effort, struct random random,
                         struct random check)
{
    progress_stage("measuring", NULL, 0);
    struct random sampling = random_seeded(0, "sources");
    struct search search = {twin_outline(graph),
                            portrait_of(graph, usual_sources(graph->nodes), sampling)};
    for (enum era era = 0; era < ERAS; era++)
        search.twin.habits[era][CEILING] = 1 + 1.3 * search.original.at[era].max_degree;
    search.limits = limits_for(&search.twin);
    tune(&search, effort * fmin(fmax(4e7 / (double)graph->event_count, 200), 1500), random);

    progress_stage("checking", NULL, 0);
    struct twin_fit fit = {search.twin};
    struct portrait last = portrait_of_twin(&fit.twin, usual_sources(graph->nodes), check);
    for (enum era era = 0; era < ERAS; era++)
        fit.distances[era] = summary_distance(&last.at[era], &search.original.at[era]);
    portrait_free(&last);
    portrait_free(&search.original);
    return fit;
}
