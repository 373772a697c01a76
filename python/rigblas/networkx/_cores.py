"""Cores and trusses. A graph that is returned has the class of the given one, and copies of its attribute dicts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import networkx as nx
import numpy as np

import rigblas as rig

from ._costs import many_passes
from ._dispatch import algorithm, given, plain_numbers
from ._graph import Array, Graph, Node

_RULES = given("core_number"), plain_numbers("k")


def _refuse_loops(G: Graph) -> None:
    if G.has_loops:
        raise nx.NetworkXNotImplemented("Input graph has self loops, for which cores and trusses are not defined")


def _cores(G: Graph) -> Array:
    _refuse_loops(G)
    if not G.is_directed():
        return rig.core_numbers(G.pattern).to_numpy()
    # Edges in and out both count, so a neighbour may take two off a degree.
    losses = rig.apply(G.pattern.astype(np.int64), rig.negate)
    losses = rig.ewise_add(losses, losses.T, rig.plus)
    degrees = rig.apply(rig.reduce_rows(losses, rig.plus), rig.negate).filled(0)
    return rig.peel(degrees, losses, rig.plus_second).to_numpy()


def _copy(G: Graph, nodes: list[Node], edges: Iterable[tuple[Node, Node, Any]]) -> nx.Graph:
    part = type(G.source)()
    part.graph.update(G.source.graph)
    part.add_nodes_from((node, G.source._node[node]) for node in nodes)
    part.add_edges_from(edges)
    return part


def _edges_among(G: Graph, nodes: list[Node]) -> Iterable[tuple[Node, Node, Any]]:
    """In the graph's order, and an undirected edge once."""
    heads, once = set(nodes), not G.is_directed()
    for tail in nodes:
        yield from [(tail, head, data) for head, data in G.source._adj[tail].items() if head in heads]
        if once:
            heads.remove(tail)


def _induced(G: Graph, chosen: Array) -> nx.Graph:
    nodes = G.nodes_at(np.flatnonzero(chosen))
    return _copy(G, nodes, _edges_among(G, nodes))


@algorithm(many_passes)
def core_number(G: Graph) -> dict[Node, int]:
    return G.by_node(_cores(G))


@algorithm(many_passes, *_RULES)
def k_core(G: Graph, k: int | None = None, core_number: None = None) -> nx.Graph:
    cores = _cores(G)
    return _induced(G, cores >= (cores.max() if k is None else k))


@algorithm(many_passes, *_RULES)
def k_shell(G: Graph, k: int | None = None, core_number: None = None) -> nx.Graph:
    cores = _cores(G)
    return _induced(G, cores == (cores.max() if k is None else k))


@algorithm(many_passes, *_RULES)
def k_crust(G: Graph, k: int | None = None, core_number: None = None) -> nx.Graph:
    cores = _cores(G)
    return _induced(G, cores <= (cores.max() - 1 if k is None else k))


@algorithm(many_passes, *_RULES)
def k_corona(G: Graph, k: int | None, core_number: None = None) -> nx.Graph:
    cores = _cores(G)
    k = cores.max() if k is None else k
    inside = rig.mxv(G.pattern, rig.asvector(cores >= k, np.int64), rig.plus_second).to_numpy(fill=0)
    return _induced(G, (cores == k) & (inside == k))


@algorithm(many_passes, lambda call: not isinstance(call.k, int) and "k is not an int")
def k_truss(G: Graph, k: int) -> nx.Graph:
    _refuse_loops(G)
    rows, columns, _ = rig.k_truss(G.pattern, min(max(k, 2), len(G) + 2)).to_tuples()
    forward = rows < columns
    edges = zip(G.nodes_at(rows[forward]), G.nodes_at(columns[forward]), strict=True)
    attributes = G.source._adj
    return _copy(G, G.nodes_at(np.unique(rows)), ((tail, head, attributes[tail][head]) for tail, head in edges))
