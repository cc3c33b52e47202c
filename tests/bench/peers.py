"""Runs one job in a peer library, and prints its times and its answer as JSON.

The time is read + compute + write inside this process, without the interpreter's start-up.
"""

import json
import sys
import time
from typing import Callable

import igraph
import networkit as nk
import numpy as np

Answer = list[float]

SLOW = 12  # seconds; such a job runs three times, and needs no warm-up


def read(path: str) -> nk.Graph:
    return nk.graphio.EdgeListReader("\t", 0).read(path)


def write(graph: nk.Graph, path: str) -> Answer:
    nk.graphio.EdgeListWriter("\t", 0).write(graph, path)
    return [graph.numberOfNodes()]


def degrees_of(graph: nk.Graph) -> np.ndarray:
    return np.array(nk.centrality.DegreeCentrality(graph).run().scores(), dtype=np.int64)


def summary(degrees: np.ndarray) -> Answer:
    counts = np.bincount(degrees)
    return [int(counts.sum()), int(degrees.sum()) // 2, len(counts) - 1]


def c_deg2(graph: nk.Graph) -> Answer:
    local = np.array(nk.centrality.LocalClusteringCoefficient(graph, turbo=True).run().scores())
    return [float(local[degrees_of(graph) > 1].mean())]


def generate(out: str) -> Answer:
    return write(nk.generators.BarabasiAlbertGenerator(6, 2_000_000).generate(), out)


def degrees(path: str) -> Answer:
    return summary(degrees_of(read(path)))


def named_degrees(path: str) -> Answer:
    return summary(np.array(igraph.Graph.Read_Ncol(path, weights=False, directed=False).degree()))


def components(path: str) -> Answer:
    graph = read(path)  # NetworKit keeps no reference to it
    sizes = nk.components.ConnectedComponents(graph).run().getComponentSizes()
    return [len(sizes), max(sizes.values())]


def clustering(path: str) -> Answer:
    return c_deg2(read(path))


def core_numbers(graph: nk.Graph) -> np.ndarray:
    return np.array(nk.centrality.CoreDecomposition(graph).run().scores(), dtype=np.int64)


def cores(path: str) -> Answer:
    counts = np.bincount(core_numbers(read(path))).tolist()
    return [x for core, count in enumerate(counts) if count for x in (core, count)]


def summary_without_paths(path: str) -> Answer:
    """Assortativity is timed but not compared: NetworKit's is not the one of ng and igraph."""
    graph = read(path)
    degree = degrees_of(graph)
    nk.correlation.Assortativity(graph, degree.tolist()).run()
    local = np.array(nk.centrality.LocalClusteringCoefficient(graph, turbo=True).run().scores())
    wedges = degree * (degree - 1) / 2
    return [*summary(degree), float((local * wedges).sum() / wedges.sum()),
            float(local[degree > 1].mean()), int(core_numbers(graph).max()),
            nk.components.ConnectedComponents(graph).run().numberOfComponents()]


def switch(path: str, swaps: str, out: str) -> Answer:
    graph = read(path)
    switching = nk.randomization.EdgeSwitching(graph, int(swaps) / graph.numberOfEdges(), False)
    switching.run()
    return write(switching.getGraph(), out)


def rewire(path: str, swaps: str, out: str) -> Answer:
    graph = igraph.Graph.Read_Edgelist(path, directed=False)
    graph.rewire(int(swaps))
    graph.write_edgelist(out)
    return [graph.vcount()]


def facebook() -> Answer:
    """NetworKit has no pi-nu model, so it grows Barabasi-Albert with as many edges."""
    nodes = 10_750_000
    graph = nk.generators.BarabasiAlbertGenerator(6, nodes).generate()
    kept = np.random.default_rng(1).permutation(nodes)[: round(0.28 * nodes)]
    reduced = nk.graphtools.subgraphFromNodes(graph, np.sort(kept).tolist(), compact=True)
    c_deg2(reduced)
    return [reduced.numberOfNodes(), 2 * reduced.numberOfEdges() / reduced.numberOfNodes()]


def paths(path: str) -> Callable[[], Answer]:
    """Only the searches are timed: the target is stated for each source."""
    graph = read(path)
    sources = np.random.default_rng(1).integers(graph.numberOfNodes(), size=4)

    def search() -> Answer:
        runs = [nk.distance.BFS(graph, int(s), storePaths=False).run() for s in sources]
        return [float(np.mean([np.mean(run.getDistances(asarray=True)) for run in runs]))]

    return search


def main() -> None:
    runs, name, arguments = int(sys.argv[1]), sys.argv[2], sys.argv[3:]
    job = paths(*arguments) if name == "paths" else lambda: globals()[name](*arguments)
    seconds: list[float] = []
    while len(seconds) < (min(runs, 3) if seconds and seconds[0] > SLOW else runs + 1):
        start = time.perf_counter()
        answer = job()
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"seconds": seconds if seconds[0] > SLOW else seconds[1:], "answer": answer}))


if __name__ == "__main__":
    main()
