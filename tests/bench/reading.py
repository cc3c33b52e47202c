"""Times files as people have them beside a plain one. A ratio past its limit is marked !."""

from times import DATED
from timing import make, measure, shell, wanted, within

# A command, the plain one that gives the same answer or reads as many bytes, and the limit.
JOBS = [
    ("ng-classify T", "ng-classify G", 3),
    ("ng-classify blank-lines", "ng-classify 50MB", 5),
    ("ng-classify blank-lines-inside", "ng-classify 50MB", 5),
]


def main() -> None:
    blank_lines = "head -c 50000000 /dev/zero | tr '\\0' '\\n'"
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    make("T", DATED)
    make("50MB", "ng-cat --max-nodes 650000 G")
    make("blank-lines", f"{blank_lines}; head -n 100 G")
    make("blank-lines-inside", f"head -n 100 G; {blank_lines}; head -n 100 G")
    if shell("ng-classify -q T") != shell("ng-classify G"):
        raise SystemExit("T and G grow differently")
    print(f"{'job':<32}{'against':<18}{'its s':>8}{'ng s':>8}{'ratio':>8}{'limit':>7}")
    for command, plain, limit in JOBS:
        if wanted(command):
            usual, seconds = measure(plain).seconds, measure(command).seconds
            print(f"{command:<32}{plain:<18}{usual:>8.3f}{seconds:>8.3f}"
                  f"{within(seconds / usual, limit, 8, 2)}{limit:>6}", flush=True)


if __name__ == "__main__":
    main()
