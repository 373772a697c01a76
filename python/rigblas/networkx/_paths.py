"""Lengths of shortest paths, and what a node reaches."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

import rigblas as rig

from ._costs import NODES_FOR_ALL_LEVELS, all_sources, early_exit, one_pass, search
from ._dispatch import Call, algorithm, plain_numbers
from ._graph import Array, Graph, Node
from ._lengths import Lengths

Distances: TypeAlias = dict[Node, Any]
AllDistances: TypeAlias = Iterator[tuple[Node, Distances]]

# Few, so that a caller who stops reading has not paid for many more.
_DISTANCES_AHEAD = 2**20
_CUTOFF = plain_numbers("cutoff")


def _last_level(cutoff: float | None) -> float | None:
    """A breadth-first search goes on from every level that is below the cutoff."""
    return math.ceil(cutoff) if isinstance(cutoff, float) and math.isfinite(cutoff) else cutoff


def _from_one(lengths: Lengths, source: Node, cutoff: float | None = None) -> Distances:
    vertices, distances = lengths.search(lengths.G.vertex(source)).to_tuples()
    return lengths.as_dict([source], vertices, distances, cutoff)


def _from_each(lengths: Lengths, cutoff: float | None = None) -> AllDistances:
    G = lengths.G
    if lengths.negative:  # Only a source that reaches a negative cycle fails.
        yield from ((source, _from_one(lengths, source)) for source in G.nodes)
        return
    sources = iter(G.nodes)
    for D in lengths.batches(G.vertices(), _DISTANCES_AHEAD):
        rows, vertices, distances = D.to_tuples()
        starts = np.searchsorted(rows, np.arange(D.shape[0] + 1)).tolist()
        for row, source in zip(map(slice, starts, starts[1:]), sources, strict=False):
            yield source, lengths.as_dict([source], vertices[row], distances[row], cutoff)


def _between(lengths: Lengths, source: Node, target: Node) -> Any:
    start = lengths.G.vertex(source)
    if source == target:
        return 0
    distances = lengths.search(start)
    found = distances[lengths.G.index[target]] if target in lengths.G else None
    if found is None:
        raise nx.NetworkXNoPath(f"Node {target} is not reachable from {source}")
    return int(found) if lengths.integers else float(found)


@algorithm(search("source"), _CUTOFF)
def single_source_shortest_path_length(G: Graph, source: Node, cutoff: float | None = None) -> Distances:
    return _from_one(Lengths(G, None), source, _last_level(cutoff))


@algorithm(search("target", backward=True), _CUTOFF)
def single_target_shortest_path_length(G: Graph, target: Node, cutoff: float | None = None) -> Distances:
    G.vertex(target, role="Target")
    return _from_one(Lengths(G, None, backward=True), target, _last_level(cutoff))


@algorithm(all_sources, _CUTOFF)
def all_pairs_shortest_path_length(G: Graph, cutoff: float | None = None) -> AllDistances:
    return _from_each(Lengths(G, None), _last_level(cutoff))


@algorithm(early_exit)
def dijkstra_path_length(G: Graph, source: Node, target: Node, weight: Hashable = "weight") -> Any:
    return _between(Lengths(G, weight), source, target)


@algorithm(search("source"), _CUTOFF)
def single_source_dijkstra_path_length(
    G: Graph, source: Node, cutoff: float | None = None, weight: Hashable = "weight"
) -> Distances:
    return _from_one(Lengths(G, weight), source, cutoff)


@algorithm(search("sources"), _CUTOFF, lambda call: isinstance(call.sources, Iterator) and "sources is an iterator")
def multi_source_dijkstra_path_length(
    G: Graph, sources: Any, cutoff: float | None = None, weight: Hashable = "weight"
) -> Distances:
    if not sources:
        raise ValueError("there are no sources")
    lengths = Lengths(G, weight)
    vertices, distances = lengths.search_from_nearest([G.vertex(source) for source in sources]).to_tuples()
    return lengths.as_dict(list(sources), vertices, distances, cutoff)


@algorithm(all_sources, _CUTOFF)
def all_pairs_dijkstra_path_length(G: Graph, cutoff: float | None = None, weight: Hashable = "weight") -> AllDistances:
    return _from_each(Lengths(G, weight), cutoff)


@algorithm(search("source"))
def bellman_ford_path_length(G: Graph, source: Node, target: Node, weight: Hashable = "weight") -> Any:
    return _between(Lengths(G, weight, negative=True), source, target)


@algorithm(search("source"))
def single_source_bellman_ford_path_length(G: Graph, source: Node, weight: Hashable = "weight") -> Distances:
    return _from_one(Lengths(G, weight, negative=True), source)


@algorithm(all_sources)
def all_pairs_bellman_ford_path_length(G: Graph, weight: Hashable = "weight") -> AllDistances:
    return _from_each(Lengths(G, weight, negative=True))


@algorithm(one_pass)
def negative_edge_cycle(G: Graph, weight: Hashable = "weight", heuristic: bool = True) -> bool:
    lengths = Lengths(G, weight, negative=True)
    try:
        if lengths.negative:
            lengths.search_from_nearest(G.vertices())
    except nx.NetworkXUnbounded:
        return True
    return False


def _cost_by_ends(call: Call) -> str | bool | None:
    if call.source is None:
        return all_sources(call) if call.target is None else search("target", backward=True)(call)
    return search("source")(call) if call.target is None else early_exit(call)


@algorithm(_cost_by_ends)
def shortest_path_length(
    G: Graph, source: Node = None, target: Node = None, weight: Hashable = None, method: str = "dijkstra"
) -> Any:
    if method not in ("dijkstra", "bellman-ford"):
        raise ValueError(f"there is no method {method!r}")
    lengths = Lengths(G, weight, negative=method == "bellman-ford", backward=source is None and target is not None)
    if source is None:
        return _from_each(lengths) if target is None else _from_one(lengths, target)
    if target is None:
        return _from_one(lengths, source)
    if weight is None:
        G.vertex(target)
    return _between(lengths, source, target)


@algorithm(lambda call: all_sources(call, NODES_FOR_ALL_LEVELS))
def floyd_warshall_numpy(G: Graph, nodelist: Any = None, weight: Hashable = "weight") -> Array:
    lengths = Lengths(G, weight)
    if nodelist is not None and not len(nodelist) == len(set(nodelist)) == len(G):
        raise nx.NetworkXError("nodelist must contain every node exactly once")
    vertices = G.vertices() if nodelist is None else [G.vertex(node, nx.NetworkXError) for node in nodelist]
    table, done = np.empty((len(G), len(G))), 0
    for D in lengths.batches(vertices):
        table[done : done + D.shape[0]] = (D if nodelist is None else D[:, vertices]).to_numpy(fill=np.inf)
        done += D.shape[0]
    return table


@algorithm(early_exit, lambda call: (call.source is None or call.target is None) and "an end is None")
def has_path(G: Graph, source: Node, target: Node) -> bool:
    start, end = G.vertex(source), G.vertex(target)
    return end in rig.bfs(G.pattern, start).levels


def _reached(G: Graph, source: Node, backward: bool) -> set[Node]:
    levels = Lengths(G, None, backward=backward).search(G.vertex(source, nx.NetworkXError))
    return set(G.nodes_at(rig.select(levels, 0, rig.greater).to_tuples()[0]))


@algorithm(search("source"))
def descendants(G: Graph, source: Node) -> set[Node]:
    return _reached(G, source, backward=False)


@algorithm(search("source", backward=True))
def ancestors(G: Graph, source: Node) -> set[Node]:
    return _reached(G, source, backward=True)
