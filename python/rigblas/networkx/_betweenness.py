"""Betweenness of nodes and of edges, where every edge has length 1."""

from __future__ import annotations

import math
from collections.abc import Hashable
from random import Random
from typing import Any

import numpy as np

import rigblas as rig

from ._costs import NODES_FOR_ALL_SOURCES, some_sources
from ._dispatch import Call, algorithm
from ._graph import Graph, Node
from ._lengths import Lengths, counts

_DISTANCES_IN_A_BATCH = 2**22


def _samples(call: Call) -> str | bool:
    return call.k is not None and not (isinstance(call.k, int) and call.k > 0) and "k is not a positive int"


def _unit_lengths(G: Graph, weight: Hashable) -> Lengths:
    if weight is not None and not G.weights(weight).least == G.weights(weight).greatest == 1:
        raise NotImplementedError("the edges have lengths other than 1")
    return Lengths(G, None)


def _sources(G: Graph, k: int | None, seed: Random) -> list[int]:
    """A seed draws the nodes that it draws for NetworkX."""
    return G.vertices() if k is None else [G.index[node] for node in seed.sample(G.nodes, k)]


def _scale(G: Graph, ends: int, sources: int, normalized: bool) -> float:
    """The factor for a sum over paths from so many `sources`, where `ends` nodes could be one."""
    if ends < 2:
        return 1.0
    if sources == 0:
        return math.nan
    return 1 / (sources * (ends - 1)) if normalized else ends / (sources * (1 if G.is_directed() else 2))


@algorithm(some_sources("k", nodes=NODES_FOR_ALL_SOURCES), _samples)
def betweenness_centrality(
    G: Graph,
    k: int | None = None,
    normalized: bool = True,
    weight: Hashable = None,
    endpoints: bool = False,
    seed: Any = None,
) -> dict[Node, float]:
    lengths = _unit_lengths(G, weight)
    sources = _sources(G, None if k == len(G) else k, seed)
    if not sources:
        return {}
    scores = rig.betweenness(G.pattern, sources).to_numpy()
    if endpoints:
        done = 0
        for D in lengths.batches(sources):
            paths = rig.select(D, 0.0, rig.greater)
            scores[sources[done : done + D.shape[0]]] += counts(paths)
            scores += counts(paths.T)
            done += D.shape[0]
        return G.by_node(scores * _scale(G, len(G), len(sources), normalized))
    scales = np.full(len(G), _scale(G, len(G) - 1, len(sources), normalized))
    scales[sources] = _scale(G, len(G) - 1, len(sources) - 1, normalized)  # A source is on none of its own paths.
    return G.by_node(scores * scales)


@rig.struct
class _Visit:
    """What one search knows of a vertex."""

    level: np.float64
    amount: np.float64


def _visit(level: Any, amount: Any) -> Any:
    return _Visit(level, amount)


def _flow(tail: Any, head: Any) -> Any:
    return tail.amount * head.amount if head.level == tail.level + 1 else 0.0


def _edge_flows(A: rig.Matrix, D: rig.Matrix) -> rig.Matrix:
    """For each edge, its share of the shortest paths of the searches whose distances D holds.

    That is the number of paths to its tail, times the sum over the targets of the paths from its head to the target
    divided by all paths to the target.
    """
    levels = D.astype(np.int32)
    arriving = rig.sweep(rig.apply(rig.select(D, 0.0, rig.equal), rig.one), levels, A, rig.plus_first)
    onward = rig.sweep(rig.apply(arriving, rig.reciprocal), rig.apply(levels, rig.negate), A.T, rig.plus_first)
    tails, heads = rig.apply(D, arriving, _visit), rig.apply(D, onward, _visit)
    return rig.mxm(tails.T, heads, rig.semiring(rig.plus, _flow), mask=A.structure, method="dot")


@algorithm(some_sources("k", nodes=NODES_FOR_ALL_SOURCES), _samples)
def edge_betweenness_centrality(
    G: Graph, k: int | None = None, normalized: bool = True, weight: Hashable = None, seed: Any = None
) -> dict[tuple[Any, ...], float]:
    lengths = _unit_lengths(G, weight)
    sources = _sources(G, k, seed)
    flows = rig.assign(rig.Matrix(G.pattern.shape), 0.0, mask=G.pattern.structure)
    for D in lengths.batches(sources, _DISTANCES_IN_A_BATCH):
        rig.assign(flows, _edge_flows(G.pattern, D), accum=rig.plus)
    if not G.is_directed():
        flows = rig.ewise_add(flows, flows.T, rig.plus)
    if G.is_multigraph():
        flows = rig.ewise_mult(flows, G.weights(None).sums, rig.divide)
    rows, columns, values = flows.to_tuples()
    edges = list(G.source.edges)
    tails, heads = (np.fromiter((G.index[edge[end]] for edge in edges), np.int64, len(edges)) for end in (0, 1))
    scores = values[np.searchsorted(rows * len(G) + columns, tails * len(G) + heads)]
    return dict(zip(edges, (scores * _scale(G, len(G), len(sources), normalized)).tolist(), strict=True))
