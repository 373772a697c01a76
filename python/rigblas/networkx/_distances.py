"""Measures of a whole graph's distances."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any

import networkx as nx

import rigblas as rig

from ._costs import all_sources, some_sources
from ._dispatch import Call, algorithm, given
from ._graph import Graph, Node
from ._lengths import EXACT, Lengths, reciprocals

_METHODS = ("unweighted", "dijkstra", "bellman-ford", "floyd-warshall", "floyd-warshall-numpy")


def _bounds(call: Call) -> str | bool:
    return call.usebounds is True and not call.G.is_directed() and "usebounds asks for another algorithm"


def _disconnected(G: Graph) -> str:
    return f"A distance is infinite: the graph is not {'strongly ' * G.is_directed()}connected"


def _require_nodes(G: Graph) -> None:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("the null graph has no distances")


def _decline_trees(G: Graph, weight: Hashable) -> None:
    """NetworkX finds the middle of a tree in linear time, and lists it in another order."""
    if weight is None and not G.is_directed():
        _require_nodes(G)
        if G.pattern.nvals == 2 * (len(G) - 1) and rig.bfs(G.pattern).levels.nvals == len(G):
            raise NotImplementedError("the graph is a tree")


def _totals(lengths: Lengths) -> list[Any] | None:
    """The sum of each node's distances, or None if one is infinite."""
    if lengths.integers and len(lengths.G) * lengths.longest_path >= EXACT:
        raise NotImplementedError("a sum of distances may pass 2**53")
    totals = lengths.reduce(lengths.G.vertices(), rig.plus)
    return None if totals is None else lengths.as_numbers(totals)


def _eccentricities(G: Graph, weight: Hashable, nbunch: Any = None) -> dict[Node, Any]:
    lengths = Lengths(G, weight)
    vertices = G.vertices(nbunch)
    farthest = lengths.reduce(vertices, rig.max)
    if farthest is None:
        raise nx.NetworkXError(_disconnected(G))
    return G.by_node([distance or 0 for distance in lengths.as_numbers(farthest)], vertices)


def _nodes_with(values: dict[Node, Any], wanted: Any) -> list[Node]:
    return [node for node, value in values.items() if value == wanted]


@algorithm(some_sources("v"), given("sp"))
def eccentricity(G: Graph, v: Any = None, sp: None = None, weight: Hashable = None) -> Any:
    found = _eccentricities(G, weight, v)
    return found[v] if v in G else found


@algorithm(all_sources, given("e"), _bounds)
def diameter(G: Graph, e: None = None, usebounds: bool = False, weight: Hashable = None) -> Any:
    return max(_eccentricities(G, weight).values())


@algorithm(all_sources, given("e"), _bounds)
def radius(G: Graph, e: None = None, usebounds: bool = False, weight: Hashable = None) -> Any:
    return min(_eccentricities(G, weight).values())


@algorithm(all_sources, given("e"), _bounds)
def periphery(G: Graph, e: None = None, usebounds: bool = False, weight: Hashable = None) -> list[Node]:
    found = _eccentricities(G, weight)
    return _nodes_with(found, max(found.values()))


@algorithm(all_sources, given("e"), _bounds)
def center(G: Graph, e: None = None, usebounds: bool = False, weight: Hashable = None) -> list[Node]:
    _decline_trees(G, weight)
    found = _eccentricities(G, weight)
    return _nodes_with(found, min(found.values()))


@algorithm(all_sources, given("attr", "sp"))
def barycenter(G: Graph, weight: Hashable = None, attr: None = None, sp: None = None) -> list[Node]:
    _decline_trees(G, weight)
    lengths = Lengths(G, weight)
    if not lengths.whole or len(G) * lengths.longest_path >= EXACT:
        raise NotImplementedError("rounding would decide the ties between sums of these weights")
    totals = _totals(lengths)
    if totals is None:
        raise nx.NetworkXNoPath(_disconnected(G))
    return _nodes_with(G.by_node(totals), min(totals, default=0))


@algorithm(all_sources)
def wiener_index(G: Graph, weight: Hashable = None) -> Any:
    _require_nodes(G)
    totals = _totals(Lengths(G, weight))
    if totals is None:
        return math.inf
    return sum(totals) if G.is_directed() else sum(totals) / 2


@algorithm(all_sources)
def average_shortest_path_length(G: Graph, weight: Hashable = None, method: str | None = None) -> Any:
    if method is not None and method not in _METHODS:
        raise ValueError(f"there is no method {method!r}")
    _require_nodes(G)
    if len(G) == 1:
        return 0
    totals = _totals(Lengths(G, None if method == "unweighted" else weight))
    if totals is None:
        raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected, so the mean is infinite")
    return sum(totals) / (len(G) * (len(G) - 1))


def _sum_of_reciprocals(G: Graph, weight: Hashable) -> float:
    return math.fsum(rig.reduce(reciprocals(D), rig.plus) for D in Lengths(G, weight).batches(G.vertices()))


@algorithm(all_sources, given("sp"))
def harmonic_diameter(G: Graph, sp: None = None, *, weight: Hashable = None) -> float:
    total, pairs = _sum_of_reciprocals(G, weight), len(G) * (len(G) - 1)
    if total == 0:
        return math.inf if pairs else math.nan
    return pairs / total


@algorithm(all_sources)
def global_efficiency(G: Graph) -> float:
    pairs = len(G) * (len(G) - 1)
    return _sum_of_reciprocals(G, None) / pairs if pairs else 0
