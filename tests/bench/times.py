"""Times the options of time and direction beside the plain run of the same tool."""

from timing import make, measure, shell, wanted

# G as people have it: names, and ISO times in order over six years.
DATED = ("awk 'BEGIN { print \"source,target,time\" } { print \"user\" $1 \",user\" $2 \",\""
         " strftime(\"%Y-%m-%dT%H:%M:%SZ\", 1500000000 + int(15.78 * (NR - 1)), 1) }' G")

MEASURES = ("ng-degdist", "ng-components", "ng-clust")

# The plain command, the options that are added, and the most that they may cost, if that is set.
ROWS: list[tuple[str, str, float | None]] = [
    *[(f"{tool} T", "--every month", 2) for tool in MEASURES],
    *[(f"{tool} T", "--every day", None) for tool in MEASURES],
    *[(f"{tool} T", "--every day --window day", None) for tool in MEASURES],
    *[(f"{tool} T", "--every month --window year", None) for tool in MEASURES],
    *[(f"{tool} T", "--every day --window year", None) for tool in MEASURES[:2]],
    *[(f"{tool} G", "--directed", 1.5) for tool in (
        *MEASURES, "ng-degdist --summary", "ng-classify", "ng-fitpl", "ng-paths", "ng-cores",
        "ng-summary", "ng-cat", "ng-reduce --eta 0.5", "ng-shuffle",
        "ng-shuffle --keep-degrees=24000000")],
    ("ng-components G", "--directed --strong", None),
    ("ng-cat T", "--times", None),
]


def check_last_slice(tool: str) -> None:
    last = shell(f"{tool} -q -H --every month T | awk '$1 != at {{ at = $1; rows = \"\" }}"
                 " { rows = rows $0 \"\\n\" } END { printf \"%s\", rows }' | cut -f 2-")
    if last != shell(f"{tool} -H G"):
        raise SystemExit(f"{tool}: the last month of T differs from G")


def main() -> None:
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    make("T", DATED)
    for tool in filter(wanted, MEASURES):
        check_last_slice(tool)
    print(f"{'job':<52}{'plain s':>8}{'with s':>8}{'ratio':>7}{'most':>6}{'peak MB':>9}")
    plain: dict[str, float] = {}
    for command, options, most in ROWS:
        name = f"{command} {options}"
        if not wanted(name):
            continue
        if command not in plain:
            plain[command] = measure(f"{command} --seed 1").seconds
        # The rows without a target are slow, and a single run says enough.
        timing = measure(f"{name} --seed 1") if most else measure(f"{name} --seed 1", 1)
        ratio = timing.seconds / plain[command]
        print(f"{name:<52}{plain[command]:>8.2f}{timing.seconds:>8.2f}{ratio:>7.1f}{most or '':>6}"
              f"{timing.megabytes:>9.0f}{'  SHORT' if most and ratio > most else ''}", flush=True)


if __name__ == "__main__":
    main()
