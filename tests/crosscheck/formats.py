"""Checks that ng-import reads what NetworkX and igraph write, and that they read ng-cat's exports."""

import csv
import os
import random
import tempfile
from typing import Callable

import igraph
import networkx
from compare import run

Pairs = set[tuple[str, str]]
WORDS = ["ann", "r", "x_fact", "é", "a&b", "<c>", "007", "7", "source"]


def random_graph(rng: random.Random, directed: bool) -> networkx.Graph:
    nodes = rng.randint(12, 200)
    graph = networkx.gnm_random_graph(nodes, rng.randint(nodes // 2, 3 * nodes), rng.getrandbits(32), directed)
    names = WORDS + [f"n{number}" for number in range(nodes - len(WORDS))]
    graph = networkx.relabel_nodes(graph, dict(enumerate(rng.sample(names, nodes))))
    networkx.set_edge_attributes(graph, 1e-5, "weight")
    networkx.set_node_attributes(graph, "Mr. Hi", "club")
    return graph


def for_igraph(graph: networkx.Graph) -> igraph.Graph:
    other = igraph.Graph(directed=graph.is_directed())
    other.add_vertices(list(graph))
    other.add_edges(list(graph.edges))
    other.vs["label"] = list(graph)
    return other


def write_pajek_by_igraph(graph: networkx.Graph, path: str) -> None:
    other = for_igraph(graph)
    other.vs["id"] = list(graph)
    other.write_pajek(path)


def write_matrix(graph: networkx.Graph, path: str) -> None:
    with open(path, "w", newline="", encoding="utf-8") as file:
        rows = [[u, *[0.5 * graph.has_edge(u, v) for v in graph]] for u in graph]
        csv.writer(file).writerows([["", *graph], *rows])


WRITERS: dict[str, Callable[[networkx.Graph, str], None]] = {
    "networkx.gml": networkx.write_gml,
    "networkx.graphml": networkx.write_graphml,
    "networkx.net": networkx.write_pajek,
    "networkx.adjlist": networkx.write_adjlist,
    "igraph.gml": lambda graph, path: for_igraph(graph).write_gml(path),
    "igraph.graphml": lambda graph, path: for_igraph(graph).write_graphml(path),
    "igraph.net": write_pajek_by_igraph,
    "labelled.csv": write_matrix,
}


def contents(graph: networkx.Graph) -> tuple[bool, set[str], Pairs]:
    return graph.is_directed(), set(graph), set(graph.to_directed().edges())


def check_round_trips(graph: networkx.Graph) -> None:
    for path, write in WRITERS.items():
        write(graph, path)
        run(f"ng-import -q {'--directed' * graph.is_directed()} {path} -o stream && ng-cat -q stream -o out.graphml")
        if contents(networkx.read_graphml("out.graphml")) != contents(graph):
            raise SystemExit(f"{path} does not come back as the graph that was written")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for seed in range(10):
            check_round_trips(random_graph(random.Random(seed), directed=seed % 2 == 1))
    print(f"10 graphs come back whole from {len(WRITERS)} writers")


if __name__ == "__main__":
    main()
