"""Times ng-cores and ng-summary beside NetworKit, and odd inputs beside plain ones."""

import math
from typing import Callable

from targets import Result, library, run_library
from timing import make, measure, numbers, wanted, within


def whole_summary() -> Result:
    """Four searches by NetworKit, scaled to our 512."""
    seconds, answer = run_library("summary_without_paths G")
    search_seconds, mean_length = run_library("paths G")
    return seconds + 128 * search_seconds, answer + mean_length


def beside_peer(name: str, ours: str, peer: Callable[[], Result], target: float, columns: str,
                last_tolerance: float = 1e-5) -> None:
    if not wanted(name):
        return
    peer_seconds, expected = peer()
    timing = measure(ours)
    answer = numbers(f"cut -f {columns} out")
    tolerances = [1e-5] * (len(expected) - 1) + [last_tolerance]
    if not all(math.isclose(a, b, rel_tol=tolerance)
               for a, b, tolerance in zip(answer, expected, tolerances, strict=True)):
        raise SystemExit(f"{name}: ng says {answer}, the peer {expected}")
    ratio = peer_seconds / timing.seconds
    print(f"{name:<30}{peer_seconds:>9.2f}{timing.seconds:>8.3f}{ratio:>8.1f}{target:>8.3g}"
          f"{timing.megabytes:>9.0f}{'' if ratio >= target else '  SHORT'}", flush=True)


def beside_plain(name: str, odd: str, plain: str, limit: float) -> None:
    if wanted(name):
        usual, timing = measure(plain), measure(odd)
        print(f"{name:<30}{usual.seconds:>9.3f}{timing.seconds:>8.3f}"
              f"{within(timing.seconds / usual.seconds, limit, 8, 1)}{limit:>7.3g}"
              f"{timing.megabytes:>9.0f}", flush=True)


def main() -> None:
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    make("tailless", "ng-gen-pinu -n 333333 --pi 3 --nu 1 --seed 1")
    make("tailed", "cat tailless; seq 333332 335331 | awk '{ print $1 \"\\t\" $1 + 1 }'")
    make("pi500", "ng-gen-pinu -n 2e4 --pi 500 --nu 0 --seed 1")
    make("pi5", "ng-gen-pinu -n 2e6 --pi 5 --nu 0 --seed 1")
    print(f"{'job':<30}{'peer s':>9}{'ng s':>8}{'ratio':>8}{'target':>8}{'peak MB':>9}")
    beside_peer("ng-cores G", "ng-cores -H G", library("cores G"), 20, "1,2")
    beside_peer("ng-summary G", "ng-summary -H G", whole_summary, 100, "1,2,4,6-9,11", 0.1)
    print(f"\n{'job':<30}{'plain s':>9}{'ng s':>8}{'ratio':>8}{'limit':>8}{'peak MB':>9}")
    beside_plain("ng-paths, a tail of 2,000", "ng-paths --seed 1 tailed",
                 "ng-paths --seed 1 tailless", 5)
    beside_plain("ng-clust, pi 500", "ng-clust pi500", "ng-clust pi5", 5)
    for tool in ("ng-paths --seed 1", "ng-cores", "ng-summary"):
        beside_plain(f"{tool.split()[0]} --directed G", f"{tool} --directed G", f"{tool} G", 1.5)


if __name__ == "__main__":
    main()
