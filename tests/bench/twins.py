"""Times the twin tools, and measures how near their twins come. A ! marks a miss."""

import os
import statistics
from pathlib import Path

from targets import run_library
from timing import RUNS, make, measure, numbers, shell, wanted, within

TEMPORAL = Path(os.environ.get("NG_DATA", "")) / "temporal"
WALL = TEMPORAL / "facebook-wosn-wall.first-edges.feta.dat"
FRESH_SEEDS = range(101, 106)
MOST_MEAN, MOST_EACH, MOST_AT_HALF = 0.045, 0.08, 0.08


def fit(path: Path) -> str:
    """Writes the network as a plain stream, and its model. Returns their common name."""
    fields = "--fields u,v,t" if "Eu-core" in path.name else ""
    shell(f"ng-cat --quiet {fields} {path} -o {path.name}.real")
    shell(f"ng-fittwin --quiet --seed 1 {fields} {path} -o {path.name}.model")
    return path.name


def first_half(command: str, nodes: float) -> str:
    """The events before the one that brings more than half of the nodes."""
    return (f"{command} | awk '{{ for (i = 1; i <= NF; i++) n += !seen[$i]++ }} "
            f"n <= {nodes // 2}'")


def distances(name: str) -> tuple[float, float]:
    nodes = numbers(f"ng-summary -H -c nodes {name}.real")[0]
    shell(f"{first_half(f'cat {name}.real', nodes)} > half")
    against = "ng-summary --quiet -H -c distance --against"
    twins = [f"ng-gen-twin --seed {seed} {name}.model" for seed in FRESH_SEEDS]
    return (statistics.mean(numbers(f"{twin} | {against} {name}.real")[0] for twin in twins),
            statistics.mean(numbers(f"{first_half(twin, nodes)} | {against} half")[0] for twin in twins))


def print_distances(names: list[str]) -> None:
    print(f"{'network':<48}{'distance':>9}{'at half':>9}{'bytes':>7}")
    rows = []
    for name in names:
        rows.append(distances(name))
        print(f"{name:<48}{within(rows[-1][0], MOST_EACH, 8, 3)}{rows[-1][1]:>8.3f}"
              f"{Path(f'{name}.model').stat().st_size:>8}", flush=True)
    whole, half = map(statistics.mean, zip(*rows))
    print(f"{'mean':<48}{within(whole, MOST_MEAN, 8, 3)}{within(half, MOST_AT_HALF, 8, 3)}\n")


def print_drift(names: list[str]) -> None:
    columns = "mean_degree,c_deg2,transitivity,mean_length"
    print(f"{'at --scale 100, over the original':<48}" + "".join(f"{c:>14}" for c in columns.split(",")))
    for name in names:
        summary = f"ng-summary --quiet -H -c {columns}"
        real = numbers(f"{summary} {name}.real")
        large = numbers(f"ng-gen-twin --seed 101 --scale 100 {name}.model | {summary}")
        print(f"{name:<48}" + "".join(f"{b / a:>14.3f}" for a, b in zip(real, large)), flush=True)
    print()


def print_speeds() -> None:
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    print(f"{'job':<52}{'its s':>7}{'ng s':>8}{'ratio':>8}{'limit':>7}{'MB':>7}")

    def row(name: str, command: str, theirs: float, limit: float, runs: int = RUNS) -> None:
        ours = measure(f"{command} --seed 1", runs)
        print(f"{name:<52}{theirs:>7.3f}{ours.seconds:>8.3f}{within(ours.seconds / theirs, limit, 8, 2)}"
              f"{limit:>6.3g}{ours.megabytes:>7.0f}", flush=True)

    peer = run_library("generate peer-out")[0]
    row("ng-fittwin G, against ng-summary", "ng-fittwin G -o G.model", measure("ng-summary G").seconds, 30, 1)
    row("ng-gen-twin, G's model, against NetworKit", "ng-gen-twin G.model", peer, 1 / 3)
    if WALL.exists():
        row("ng-fittwin wall, against ng-summary", f"ng-fittwin {WALL} -o wall.model",
            measure(f"ng-summary {WALL}").seconds, 200)
        row("ng-gen-twin, wall to 1.2e7 edges, against NetworKit", "ng-gen-twin wall.model --scale 65.5",
            peer, 1 / 3)
    for model, scale in ("G.model", 8.34), ("wall.model", 545.3):
        if Path(model).exists():
            ours = measure(f"ng-gen-twin {model} --scale {scale} --seed 1", 1)
            edges = numbers("wc -l < out")[0]
            print(f"{f'ng-gen-twin {model} to {edges:.3g} edges':<59}{ours.seconds:>8.3f}{ours.megabytes:>22.0f}")
    Path("out").unlink()


def main() -> None:
    if not TEMPORAL.is_dir():
        print("no real networks in NG_DATA: their rows are left out")
    elif wanted("distances") or wanted("drift"):
        names = [fit(path) for path in sorted(TEMPORAL.iterdir())]
        if wanted("distances"):
            print_distances(names)
        if wanted("drift"):
            print_drift(names)
    if wanted("speed"):
        print_speeds()


if __name__ == "__main__":
    main()
