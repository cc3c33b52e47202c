"""Times ng-attach beside ng-clust on the same file. A figure past its limit is marked !."""

import math

from timing import make, measure, numbers, wanted, within

# Options, file, and the limits on time and on memory as multiples of ng-clust's.
JOBS = [
    ("", "G", 2, 1),
    ("--mix", "G", 10, math.inf),
    ("--kernel", "G", math.inf, 1),
    ("--snapshots", "G", math.inf, math.inf),
    ("--fitness", "fit", math.inf, math.inf),
    ("", "hub", 5, math.inf),
    ("--mix", "hub", math.inf, math.inf),
    ("", "dense-ba", 5, math.inf),
    ("--mix", "dense-ba", math.inf, math.inf),
]


def main() -> None:
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    make("fit", "ng-gen-pa -n 4e5 -m 3 --fitness --seed 1")
    make("hub", "ng-gen-pa -n 4e6 -m 3 --power 2 --seed 1")
    make("dense-ba", "ng-gen-pinu -n 2e4 --pi 500 --nu 0 --seed 1")
    alpha, closing_share = numbers("ng-attach -H -c alpha,closing_share G")
    if abs(alpha - 1) > 0.002 or abs(closing_share - 0.6) > 0.002:
        raise SystemExit(f"G has alpha 1 and closes 3 edges in 5, not {alpha} and {closing_share}")
    print(f"{'job':<28}{'ng-clust s':>11}{'ng s':>8}{'ratio':>8}{'limit':>7}"
          f"{'MB':>7}{'ratio':>8}{'limit':>7}")
    for options, path, time_limit, memory_limit in JOBS:
        command = " ".join(filter(None, ["ng-attach", options, path]))
        if not wanted(command):
            continue
        clust, ours = measure(f"ng-clust {path}"), measure(command)
        print(f"{command:<28}{clust.seconds:>11.3f}{ours.seconds:>8.3f}"
              f"{within(ours.seconds / clust.seconds, time_limit, 8, 2)}{time_limit:>6}"
              f"{ours.megabytes:>7.0f}{within(ours.megabytes / clust.megabytes, memory_limit, 8, 2)}"
              f"{memory_limit:>6}", flush=True)


if __name__ == "__main__":
    main()
