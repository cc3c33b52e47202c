"""Times the generators beside igraph, NetworkX and NetworKit, whose graphs are written too."""

import math
import random
import statistics
import time
from typing import Callable

import igraph
import networkx
from targets import run_library
from timing import RUNS, measure, numbers, wanted

SLOW = 3  # seconds; such a peer runs three times

Peer = Callable[[], tuple[float, float]]  # its seconds and its edges


def timed(grow_and_write: Callable[[], int]) -> tuple[float, float]:
    seconds: list[float] = []
    while len(seconds) < (min(RUNS, 3) if seconds and seconds[0] > SLOW else RUNS):
        random.seed(1)
        start = time.perf_counter()
        edges = grow_and_write()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), edges


def by_igraph(grow: Callable[[], igraph.Graph]) -> Peer:
    def grow_and_write() -> int:
        igraph.set_random_number_generator(None)  # its own, which is faster than Python's
        graph = grow()
        graph.write_edgelist("peer-out")
        return graph.ecount()

    return lambda: timed(grow_and_write)


def triads_by_networkx() -> int:
    graph = networkx.powerlaw_cluster_graph(300_000, 6, 0.5)
    networkx.write_edgelist(graph, "peer-out", data=False)
    return graph.number_of_edges()


def barabasi_albert_by_networkit() -> tuple[float, float]:
    return run_library("generate peer-out")[0], 12e6


def fire(nodes: int, forward: float, backward: float) -> tuple[str, Peer]:
    return (f"ng-gen-fire -n {nodes} --forward {forward} --backward {backward}",
            by_igraph(lambda: igraph.Graph.Forest_Fire(nodes, forward, backward / forward, directed=True)))


# The command, its peer, the ratio that is aimed at, and how far their numbers of edges may differ.
ROWS: list[tuple[str, Peer, float, float]] = [
    ("ng-gen-pa -n 2e6 -m 6 --power 0.5",
     by_igraph(lambda: igraph.Graph.Barabasi(2_000_000, 6, outpref=True, power=0.5, zero_appeal=1e-9)),
     10, 1e-4),
    ("ng-gen-pa -n 3e5 -m 6 --triad 0.5", lambda: timed(triads_by_networkx), 100, 1e-3),
    (*fire(100_000, 0.37, 0.32), 10, 0.3),
    (*fire(2_000_000, 0.3, 0.2), 10, 0.01),
    ("ng-gen-m2 -n 2e6 --preset occupy", barabasi_albert_by_networkit, 8, 0.2),
    ("ng-gen-pinu -n 2e6 --pi 2 --nu 2", barabasi_albert_by_networkit, 10, 1e-4),
]


def main() -> None:
    print(f"{'job':<54}{'peer s':>8}{'ng s':>8}{'ratio':>8}{'target':>8}")
    for command, peer, target, tolerance in filter(lambda row: wanted(row[0]), ROWS):
        ours = measure(f"{command} --seed 1")
        edges = numbers("wc -l < out")[0]
        peer_seconds, peer_edges = peer()
        if not math.isclose(edges, peer_edges, rel_tol=tolerance):
            raise SystemExit(f"{command}: ng has {edges} edges, the peer {peer_edges}")
        ratio = peer_seconds / ours.seconds
        print(f"{command:<54}{peer_seconds:>8.2f}{ours.seconds:>8.3f}{ratio:>8.1f}{target:>8}"
              f"{'' if ratio >= target else '  SHORT'}", flush=True)


if __name__ == "__main__":
    main()
