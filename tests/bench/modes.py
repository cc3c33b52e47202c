"""Times every tool and mode, on inputs of many sizes and shapes. These have no peer."""

from timing import make, measure, shell, wanted

# Nodes of the pi-nu graph with 100, 10^5 and 10^7 edges.
SIZES = {"small": 20, "medium": 16_670, "large": 1_666_670}

READERS = """
ng-cat; ng-cat --relabel --no-isolated; ng-cat --max-nodes 1000; ng-cat -z; ng-cat --to csv;
ng-cat --to mtx; ng-cat --to dot; ng-cat --to graphml; ng-reduce --eta 0.5;
ng-reduce --eta 0.1 --attack degree; ng-shuffle; ng-shuffle --keep-degrees; ng-classify;
ng-classify --snapshots=8; ng-classify --events; ng-degdist; ng-degdist --snapshots;
ng-degdist --log-bin; ng-degdist --per-node; ng-degdist --summary; ng-clust; ng-clust --snapshots;
ng-clust --by-degree; ng-clust --per-node; ng-components; ng-components --snapshots;
ng-components --sizes; ng-components --per-node; ng-components --giant;
ng-components --removal-curve; ng-paths; ng-paths --histogram; ng-paths --snapshots; ng-fitpl;
ng-fitpl --snapshots; ng-fitpl --scan; ng-fitpl --curve; ng-fitpl --xmax 1000; ng-fitpl --pvalue;
ng-fitpl --bootstrap; ng-fitpl --compare; ng-fitgrowth; ng-tune
"""

# {nodes} is the size, and {name} the graph of that size.
OTHERS = """
ng-gen-pinu -n {nodes} --pi 3 --nu 1; ng-gen-pinu -n {nodes} --pi 1 --nu 5;
ng-gen-pinu -n {nodes} --pi 6 --nu 0; ng-gen-m1 -n {nodes} -r 0.05 -s 0.068;
ng-gen-m2 -n {nodes} --preset occupy; ng-gen-m2 --follow {name}.growth;
ng-tune -n {nodes} --mean-degree 3.4 --clustering 0.15; ng-fitpl {name}.degrees;
ng-mean {name}.degrees {name}.degrees; ng-plot --script {name}.degrees; ng-plot {name}.degrees
"""

SHAPES = {
    "shuffled": "ng-shuffle --seed 1 large",
    "both-ways": "ng-cat --max-nodes 833335 large | awk '{ print; print $2 \"\\t\" $1 }'",
    "repeated": "ng-cat --max-nodes 166667 large | awk '{ for (i = 0; i < 10; i++) print }'"
                " | shuf --random-source=large",
    "csv": "echo source,target,time; awk '{ t = NR * 7919 % 2419200; printf \"user%d,user%d,"
           "2024-02-%02dT%02d:%02d:%02dZ\\n\", $1, $2, t / 86400 + 1, t / 3600 % 24, t / 60 % 60,"
           " t % 60 }' large",
    "dense": "ng-gen-m1 -n 2e4 -r 0.05 -s 0.11 --seed 1",
    "hub": "seq 10000000 | sed 's/^/0\\t/'",
    "multiples": "awk '{ printf \"%.0f\\t%.0f\\n\", $1 * 4294967296, $2 * 4294967296 }' large",
}

SHAPE_TOOLS = """
ng-cat; ng-reduce --eta 0.5; ng-shuffle; ng-classify; ng-degdist; ng-clust; ng-components; ng-paths
"""


def commands(listing: str) -> list[str]:
    return [command.strip() for command in listing.split(";") if wanted(command)]


def seconds(command: str) -> float:
    return measure(command, runs=1).seconds


def print_row(name: str, on: list[str], more: str = "") -> None:
    """`on` has the command for each size, the largest last."""
    small, medium = (measure(command).seconds * 1000 for command in on[:2])
    large, alone = measure(on[2], runs=1), seconds(on[2] + " -j 1")
    print(f"{name:<58}{small:>7.1f}{medium:>8.1f}{large.seconds:>8.2f}{large.megabytes:>6.0f}"
          f"{alone / large.seconds:>7.2f}{more}", flush=True)


def time_modes() -> None:
    print(f"{'edges:':<58}{'100':>7}{'1e5':>8}{'1e7':>8}")
    print(f"{'':<58}{'ms':>7}{'ms':>8}{'s':>8}{'MB':>6}{'-j1/-j':>7}{'pipe s':>8}{'gzip s':>8}")
    for command in commands(READERS):
        run = f"{command} --seed 1"
        print_row(command, [f"{run} {name}" for name in SIZES],
                  f"{seconds(f'cat large | {run}'):>8.2f}{seconds(f'{run} large.gz'):>8.2f}")
    for command in commands(OTHERS):
        print_row(command.format(nodes="N", name="N"),
                  [command.format(nodes=nodes, name=name) + " --seed 1"
                   for name, nodes in SIZES.items()])


def time_shapes() -> None:
    print(f"\n{'about 1e7 rows: s (MB)':<22}" + "".join(f"{shape:>13}" for shape in SHAPES))
    for command in commands(SHAPE_TOOLS):
        timings = [measure(f"{command} --seed 1 shape-{shape}", runs=1) for shape in SHAPES]
        print(f"{command:<22}" + "".join(f"{t.seconds:>7.2f} ({t.megabytes:>3.0f})" for t in timings),
              flush=True)


def main() -> None:
    for name, nodes in SIZES.items():
        make(name, f"ng-gen-pinu -n {nodes} --pi 3 --nu 1 --seed 1")
        shell(f"ng-classify {name} -o {name}.growth; ng-degdist --snapshots {name} -o {name}.degrees")
    make("large.gz", "ng-cat -z large")
    for shape, command in SHAPES.items():
        make(f"shape-{shape}", command)
    time_modes()
    time_shapes()


if __name__ == "__main__":
    main()
