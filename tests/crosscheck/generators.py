"""Checks ng-gen-pa and ng-gen-fire against igraph and NetworkX, by the means of many runs."""

import math
import random
import statistics
from typing import Callable
from unittest import mock

import igraph
import networkx
from compare import run

NODES = 5000
RUNS = 30


def features(graph: igraph.Graph) -> dict[str, float]:
    graph = graph.as_undirected()
    degrees = graph.degree()
    usual = statistics.mode(degrees)
    return {
        "ln edges": math.log(graph.ecount()),
        "share of the usual degree": degrees.count(usual) / NODES,
        "mean ln degree": statistics.fmean(math.log(k) for k in degrees),
        "clustering": graph.transitivity_avglocal_undirected(),
    }


def ours(command: str, seed: int) -> igraph.Graph:
    ends = [int(word) for word in run(f"{command} -n {NODES} --seed {seed}").split()]
    graph = igraph.Graph(list(zip(ends[::2], ends[1::2])))
    if not graph.is_simple() or graph.vcount() != NODES:
        raise SystemExit(f"{command}: not a simple graph of {NODES} nodes")
    return graph


def check(command: str, peer: Callable[[], igraph.Graph], slack: float = 0) -> None:
    """The means must agree within four standard errors, and the share `slack` of the peer's."""
    sides = [[features(ours(command, seed)) for seed in range(RUNS)],
             [features(peer()) for _ in range(RUNS)]]
    for name in sides[0][0]:
        a, b = ([one[name] for one in side] for side in sides)
        error = math.sqrt((statistics.variance(a) + statistics.variance(b)) / RUNS)
        mean_a, mean_b = statistics.fmean(a), statistics.fmean(b)
        if abs(mean_a - mean_b) > 4 * error + slack * abs(mean_b) + 1e-12:
            raise SystemExit(f"{command}: {name} is {mean_a:.5g}, the peer's {mean_b:.5g} +- {error:.2g}")
    print(f"same law: {command}")


def barabasi(m: int, power: float, appeal: float) -> Callable[[], igraph.Graph]:
    """igraph's weight is degree^power + appeal. It is started from ng's first clique."""
    return lambda: igraph.Graph.Barabasi(NODES, m, outpref=True, power=power, zero_appeal=appeal,
                                         start_from=igraph.Graph.Full(m + 1))


def holme_kim(m: int, chance: float) -> igraph.Graph:
    """NetworkX draws m targets into a set and uses the first few that it pops, which favours ids
    with low last bits. Here it gets the same targets in random order."""
    module = networkx.generators.random_graphs
    draw = module._random_subset
    with mock.patch.object(module, "_random_subset",
                           lambda *arguments: random.sample(list(draw(*arguments)), m)):
        return igraph.Graph.from_networkx(networkx.powerlaw_cluster_graph(NODES, m, chance))


def main() -> None:
    random.seed(1)
    for m, power in ((3, 1), (1, 0.5), (4, 0.5), (2, 1.2)):
        check(f"ng-gen-pa -m {m} --power {power}", barabasi(m, power, 1e-9))
    check("ng-gen-pa -m 2 --offset 3", barabasi(2, 1, 3))
    for m, chance in ((2, 0.5), (3, 0.5), (5, 0.9)):
        # NetworkX starts without a clique, and drops the few edges that it makes twice.
        check(f"ng-gen-pa -m {m} --triad {chance}", lambda: holme_kim(m, chance), 0.001)
    for forward, backward in ((0.37, 0.32), (0.2, 0.35), (0.5, 0.1), (0.6, 0)):
        check(f"ng-gen-fire --forward {forward} --backward {backward}",
              lambda: igraph.Graph.Forest_Fire(NODES, forward, backward / forward, directed=True))


if __name__ == "__main__":
    main()
