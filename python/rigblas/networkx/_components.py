"""Components. They come in the order of their first nodes."""

from __future__ import annotations

from collections.abc import Iterator

import networkx as nx

import rigblas as rig

from ._costs import deep_pass, one_pass, search
from ._dispatch import algorithm
from ._graph import Graph, Node


def _count(labels: rig.Vector) -> int:
    """A component's label is its first vertex."""
    return rig.select(labels, rig.iota(labels.size), rig.equal).nvals


def _is_one(labels: rig.Vector) -> bool:
    if labels.size == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined without nodes")
    return bool(rig.reduce(labels, rig.max) == 0)


def _differ(edge: bool, tail: int, head: int) -> bool:
    return tail != head


@algorithm(one_pass)
def connected_components(G: Graph) -> Iterator[set[Node]]:
    return G.groups(rig.connected_components(G.pattern))


@algorithm(one_pass)
def number_connected_components(G: Graph) -> int:
    return _count(rig.connected_components(G.pattern))


@algorithm(one_pass)
def is_connected(G: Graph) -> bool:
    return _is_one(rig.connected_components(G.pattern))


@algorithm(search("n"))
def node_connected_component(G: Graph, n: Node) -> set[Node]:
    return set(G.nodes_at(rig.bfs(G.pattern, G.index[n]).levels.to_tuples()[0]))


@algorithm(one_pass)
def weakly_connected_components(G: Graph) -> Iterator[set[Node]]:
    return G.groups(rig.connected_components(G.pattern))


@algorithm(one_pass)
def number_weakly_connected_components(G: Graph) -> int:
    return _count(rig.connected_components(G.pattern))


@algorithm(one_pass)
def is_weakly_connected(G: Graph) -> bool:
    return _is_one(rig.connected_components(G.pattern))


@algorithm(deep_pass)
def strongly_connected_components(G: Graph) -> Iterator[set[Node]]:
    return G.groups(rig.strong_components(G.pattern))


@algorithm(deep_pass)
def number_strongly_connected_components(G: Graph) -> int:
    return _count(rig.strong_components(G.pattern))


@algorithm(deep_pass)
def is_strongly_connected(G: Graph) -> bool:
    return _is_one(rig.strong_components(G.pattern))


@algorithm(deep_pass)
def number_attracting_components(G: Graph) -> int:
    labels = rig.strong_components(G.pattern)
    leaving = rig.select(G.pattern, rig.by_row(labels), rig.by_column(labels), _differ)
    left = rig.scatter(rig.reduce_rows(leaving, rig.logical_or), labels, len(G), rig.logical_or)
    return _count(labels) - left.nvals
