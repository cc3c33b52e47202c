/* Small pilots against the graphs that they stand for. */
#include "calibrate/pilot.h"
#include "check.h"

TEST(crowded_pilots_foretell_the_clustering)
{
    for (uint64_t pi = 1; pi <= 40; pi = pi < 4 ? 4 * pi : 10 * pi) {
        struct tuning whole = {{12000, pi, 40 / pi - 1}, 0.25}, part = whole;
        struct random growth = random_seeded(pi, "pinu"), removal = random_seeded(pi, "removal");
        run_pilot(&whole, LARGE_PILOT, growth, removal);
        run_pilot(&part, (struct pilot_size){1.2e5, 32}, growth, removal);
        CHECK(part.pilot.nodes < whole.pilot.nodes);
        CHECK_NEAR(part.pilot.c_deg2, whole.pilot.c_deg2, 0.005);
    }
}
