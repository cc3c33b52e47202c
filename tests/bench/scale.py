"""Times the main tools as the input grows tenfold, up to half a billion edges (9 GB of disk)."""

from pathlib import Path

from timing import measure

TOOLS = ["ng-gen-pinu", "ng-degdist", "ng-components", "ng-clust"]


def main() -> None:
    print(f"{'tool':<16}{'edges':>8}{'s':>9}{'growth':>8}{'peak MB':>9}{'bound MB':>10}")
    before: dict[str, float] = {}
    for edges in (5e6, 5e7, 5e8):
        nodes = round(edges / 6)
        for tool in TOOLS:
            generating = tool == TOOLS[0]
            timing = measure(f"{tool} -n {nodes} --pi 3 --nu 1 --seed 1" if generating
                             else f"{tool} scaled", runs=1 if edges > 1e8 else 3)
            if generating:
                Path("out").rename("scaled")
            bound = (40 * nodes + (0 if tool == "ng-components" else 20 * edges)) / 1e6
            growth = f"{timing.seconds / before[tool]:.1f}" if tool in before else ""
            before[tool] = timing.seconds
            print(f"{tool:<16}{edges:>8.0e}{timing.seconds:>9.3f}{growth:>8}"
                  f"{timing.megabytes:>9.0f}{bound:>10.0f}", flush=True)
    Path("scaled").unlink()


if __name__ == "__main__":
    main()
