"""Times NetworkX against the backend, with and without converting the graph, and checks that the answers agree.

The graphs are random, with ten edges a node. Kernels are compiled beforehand, on the same graph.
"""

import argparse
import gc
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

import rigblas as rig

EDGES_A_NODE = 10
Function = Callable[..., Any]


def components(G: nx.Graph, backend: str) -> Any:
    find = nx.strongly_connected_components if G.is_directed() else nx.connected_components
    return set(map(frozenset, find(G, backend=backend)))


def all_pairs(G: nx.Graph, backend: str) -> Any:
    return dict(nx.all_pairs_dijkstra_path_length(G, backend=backend))


# The name, the call, the number of nodes, and whether the graph is directed.
CASES: list[tuple[str, Function, int, bool]] = [
    ("single_source_shortest_path_length", partial(nx.single_source_shortest_path_length, source=0), 30_000, False),
    ("single_source_dijkstra_path_length", partial(nx.single_source_dijkstra_path_length, source=0), 30_000, False),
    ("connected_components", components, 30_000, False),
    ("strongly_connected_components", components, 30_000, True),
    ("pagerank", nx.pagerank, 30_000, True),
    ("eigenvector_centrality", nx.eigenvector_centrality, 30_000, False),
    ("core_number", nx.core_number, 30_000, False),
    ("clustering", nx.clustering, 30_000, False),
    ("louvain_communities", partial(nx.community.louvain_communities, seed=1), 3_000, False),
    ("all_pairs_dijkstra_path_length", all_pairs, 500, False),
    ("diameter", nx.diameter, 1_000, False),
    ("closeness_centrality", nx.closeness_centrality, 1_000, False),
    ("betweenness_centrality", nx.betweenness_centrality, 700, False),
    ("edge_betweenness_centrality", nx.edge_betweenness_centrality, 500, False),
]


def random_graph(nodes: int, directed: bool) -> nx.Graph:
    chance = np.random.default_rng(1)
    tails, heads = chance.integers(nodes, size=(2, EDGES_A_NODE * nodes)).tolist()
    edges = zip(tails, heads, chance.integers(1, 100, len(tails)).tolist(), strict=True)
    G = nx.empty_graph(nodes, nx.DiGraph if directed else nx.Graph)
    G.add_weighted_edges_from(edge for edge in edges if edge[0] != edge[1])
    return G


def timed(call: Callable[[], Any], runs: int, before: Callable[[], None] = lambda: None) -> tuple[float, Any]:
    """The least time in milliseconds, and the result. A call of over 0.3 s runs once."""
    best, result = math.inf, None
    for _ in range(runs):
        before()
        result = None
        start = time.perf_counter()
        result = call()
        best = min(best, time.perf_counter() - start)
        if best > 0.3:
            break
    return best * 1e3, result


def agree(G: nx.Graph, ours: Any, theirs: Any) -> bool:
    if isinstance(theirs, dict):
        return ours == theirs or (ours.keys() == theirs.keys() and all(agree(G, ours[k], theirs[k]) for k in theirs))
    if isinstance(theirs, list):  # Communities are found by chance.
        return bool(nx.community.modularity(G, ours) > nx.community.modularity(G, theirs) - 0.03)
    return math.isclose(ours, theirs, rel_tol=1e-9) if isinstance(theirs, float) else bool(ours == theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="use graphs near the sizes below which calls are declined")
    is_small = parser.parse_args().small
    nx.config.warnings_to_ignore.add("cache")
    print(f"NetworkX {nx.__version__}, {rig.Context()}; times in ms\n")
    print("| Function | Nodes | Edges | NetworkX | With conversion | Already converted |\n|---|--:|--:|--:|--:|--:|")
    graphs: dict[tuple[int, bool], nx.Graph] = {}
    for name, function, nodes, directed in CASES:
        if is_small:
            nodes = 2_000 if nodes >= 30_000 else 500 if nodes >= 1_000 else 100
        if (nodes, directed) not in graphs:
            graphs[nodes, directed] = random_graph(nodes, directed)
            gc.freeze()  # Or a collection that walks the graphs lands in some call's time.
        G = graphs[nodes, directed]
        ours = partial(function, G, backend="rigblas")
        ours()
        plain, wanted = timed(partial(function, G, backend="networkx"), 2)
        cold, first = timed(ours, 2, G.__networkx_cache__.clear)
        warm, second = timed(ours, 3)
        if not (agree(G, first, wanted) and agree(G, second, wanted)):
            raise SystemExit(f"{name}: the answers differ")
        print(f"| `{name}` | {nodes:,} | {G.number_of_edges():,} | {plain:,.1f} | {cold:,.1f} | {warm:,.1f} |")


if __name__ == "__main__":
    main()
