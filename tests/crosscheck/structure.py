"""Checks cores, strong components, paths and summaries against igraph, on seeded random graphs."""

import os
import random
import tempfile
from collections import Counter
from itertools import accumulate
from pathlib import Path

import igraph
import numpy
import scipy.stats
from compare import agree

RELATIVE = ["mean_degree", "max_degree", "c_deg2", "transitivity", "max_core", "mean_length",
            "giant_share"]


def write_random(rng: random.Random, path: str) -> igraph.Graph:
    """With hubs, repeats, loops, lone nodes and at times a tail. Returns its simple arcs."""
    nodes = rng.randint(20, 1500)
    arcs = [(rng.randrange(nodes), int(nodes * rng.random() ** rng.choice((1, 3))))
            for _ in range(int(nodes * rng.choice((0.7, 1.3, 3, 12))))]
    arcs += [(v, u) for u, v in rng.sample(arcs, len(arcs) // 5)]
    tail = rng.choice((0, 300))
    arcs += [(nodes + i - 1, nodes + i) for i in range(tail)]
    rows = [(node, node) for node in range(nodes + tail)] + arcs
    Path(path).write_text("".join(f"{u}\t{v}\n" for u, v in rows))
    return igraph.Graph(nodes + tail, arcs, directed=True).simplify()


def flat(counts: Counter[int]) -> list[float]:
    return [x for row in sorted(counts.items()) for x in row]


def path_lengths(graph: igraph.Graph) -> Counter[int]:
    """Of ordered pairs."""
    return Counter({int(length): count * (1 if graph.is_directed() else 2)
                    for length, _, count in graph.path_length_hist(directed=True).bins()})


def effective_diameter(graph: igraph.Graph) -> float:
    within = [0, *accumulate(count for _, count in sorted(path_lengths(graph).items()))]
    return float(numpy.interp(0.9 * within[-1], within, range(len(within))))


def summary(graph: igraph.Graph) -> dict[str, float]:
    plain = graph.as_undirected()
    sizes = plain.connected_components().sizes()
    figures = {
        "nodes": graph.vcount(), "edges": graph.ecount(),
        "mean_degree": 2 * graph.ecount() / graph.vcount(), "max_degree": graph.maxdegree(),
        "assortativity": plain.assortativity_degree(),
        "transitivity": plain.transitivity_undirected(),
        "c_deg2": plain.transitivity_avglocal_undirected(), "max_core": max(plain.coreness()),
        "components": len(sizes), "giant_share": max(sizes) / graph.vcount(),
        "mean_length": graph.average_path_length(), "effective_diameter": effective_diameter(graph),
    }
    return figures | ({"reciprocity": graph.reciprocity()} if graph.is_directed() else {})


def check_cores(graph: igraph.Graph) -> None:
    cores = graph.coreness()
    agree("ng-cores -H --per-node -c core graph", cores)
    agree("ng-cores -H --directed graph", flat(Counter(cores)))
    k = (max(cores) + 1) // 2
    core = graph.induced_subgraph([node for node, own in enumerate(cores) if own >= k])
    agree(f"ng-cores --core {k} graph | ng-summary -H -c nodes,edges", [core.vcount(), core.ecount()])


def check_strong(arcs: igraph.Graph) -> None:
    strong = arcs.connected_components("strong")
    sizes = strong.sizes()
    agree("ng-components -H --directed --strong --per-node -c size graph",
          [sizes[component] for component in strong.membership])


def check_paths(graph: igraph.Graph, options: str) -> None:
    lengths = path_lengths(graph)
    pairs = graph.vcount() * (graph.vcount() - 1)
    agree(f"ng-paths -H {options} --histogram -c length,count graph", flat(lengths))
    agree(f"ng-paths -H {options} -c mean_length,max_length,reachable_share,effective_diameter graph",
          [graph.average_path_length(), graph.diameter(), sum(lengths.values()) / pairs,
           effective_diameter(graph)])


def check_summary(graph: igraph.Graph, other: igraph.Graph, options: str) -> None:
    a, b = summary(graph), summary(other)
    ks = scipy.stats.ks_2samp(graph.degree(), other.degree(), method="asymp").statistic
    gaps = [ks, abs(a["assortativity"] - b["assortativity"]),
            *[abs(a[name] - b[name]) / (max(a[name], b[name]) or 1) for name in RELATIVE]]
    agree(f"ng-summary -H {options} --against other graph", [*a.values(), ks, sum(gaps) / 9])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for seed in range(30):
            rng = random.Random(seed)
            arcs, other = write_random(rng, "graph"), write_random(rng, "other")
            check_cores(arcs.as_undirected())
            check_strong(arcs)
            check_paths(arcs, "--directed")
            check_paths(arcs.as_undirected(), "")
            check_summary(arcs, other, "--directed")
            check_summary(arcs.as_undirected(), other.as_undirected(), "")
    print("cores, strong components, paths and summaries agree with igraph")


if __name__ == "__main__":
    main()
