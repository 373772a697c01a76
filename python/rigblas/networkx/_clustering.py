"""Triangles and squares around each node. Loops take no part, and a coefficient of nothing is the integer 0."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

import rigblas as rig

from ._costs import many_passes, neighborhoods
from ._dispatch import algorithm, directed
from ._graph import Array, Graph
from ._lengths import counts

_PATHS_IN_A_BATCH = 2**25


def _refuse_multigraph(G: Graph) -> None:
    if G.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")


def _rows(S: rig.Matrix, vertices: list[int], nodes: Any) -> Any:
    return S if nodes is None else S[vertices, :]


def _closed_walks(rows: rig.Matrix, S: rig.Matrix) -> Array:
    """For some rows of the symmetric S, the entries on the diagonal of its cube."""
    if S.dtype == np.bool_:
        closing = rig.mxm(rows, S.T, rig.plus_pair, mask=rows.structure)
    else:
        closing = rig.ewise_mult(rig.mxm(rows, S.T, rig.plus_times, mask=rows.structure), rows, rig.times)
    return rig.reduce_rows(closing, rig.plus).to_numpy(fill=0)


def _ratios(found: Array, possible: Array) -> list[Any]:
    return [part / whole if part else 0 for part, whole in zip(found.tolist(), possible.tolist(), strict=True)]


def _one_or_all(G: Graph, nodes: Any, vertices: list[int], values: list[Any]) -> Any:
    return values[0] if nodes in G else G.by_node(values, vertices)


def _root_of_share(weight: Any, greatest: Any) -> Any:
    return np.cbrt(weight / greatest)


def _strengths(G: Graph, weight: Hashable) -> Any:
    """The factor that each edge brings to a triangle."""
    if weight is None:
        return G.loopless.astype(np.int64) if G.is_directed() else G.loopless
    weights = G.weights(weight)
    if weights.least < 0 or weights.greatest == 0:
        raise NotImplementedError("a weight is negative, or all are 0")
    return rig.apply(rig.select(weights.sums, rig.offdiag()), weights.greatest, _root_of_share)


@algorithm(neighborhoods)
def triangles(G: Graph, nodes: Any = None) -> Any:
    if nodes is not None:
        _refuse_multigraph(G)
    vertices = G.vertices(nodes)
    return _one_or_all(
        G, nodes, vertices, (_closed_walks(_rows(G.loopless, vertices, nodes), G.loopless) // 2).tolist()
    )


@algorithm(neighborhoods)
def clustering(G: Graph, nodes: Any = None, weight: Hashable = None) -> Any:
    _refuse_multigraph(G)
    S, A = _strengths(G, weight), G.loopless
    vertices = G.vertices(nodes)
    if G.is_directed():
        S = rig.ewise_add(S, S.T, rig.plus)
        degrees = counts(A) + counts(A.T)
        possible = 2 * (degrees * (degrees - 1) - 2 * counts(rig.ewise_mult(A, A.T, rig.first)))
    else:
        degrees = counts(A)
        possible = degrees * (degrees - 1)
    return _one_or_all(G, nodes, vertices, _ratios(_closed_walks(_rows(S, vertices, nodes), S), possible[vertices]))


@algorithm(neighborhoods)
def average_clustering(G: Graph, nodes: Any = None, weight: Hashable = None, count_zeros: bool = True) -> float:
    values: list[float] = [value for value in clustering(G, nodes, weight).values() if count_zeros or value]
    return sum(values) / len(values)


@algorithm(many_passes)
def transitivity(G: Graph) -> float:
    _refuse_multigraph(G)
    A = G.loopless
    closed = (
        int(rig.reduce_product(A.structure, A, A.T, rig.plus_pair)) if G.is_directed() else 6 * rig.triangle_count(A)
    )
    degrees = counts(A)
    return closed / int(degrees @ (degrees - 1)) if closed else 0


def _pairs(paths: Any) -> Any:
    return paths * (paths - 1) // 2


def _squares(rows: rig.Matrix, S: rig.Matrix, paths: Array) -> Array:
    """The pairs of paths of two edges from each row's vertex that end together, be it at that vertex."""
    cuts = np.flatnonzero(np.diff(np.cumsum(paths) // _PATHS_IN_A_BATCH)) + 1
    parts = []
    for start, end in pairwise([0, *cuts.tolist(), len(paths)]):
        meeting = rig.apply(rig.mxm(rows[start:end, :], S, rig.plus_pair), _pairs)
        parts.append(rig.reduce_rows(meeting, rig.plus).to_numpy(fill=0))
    return np.concatenate(parts)


@algorithm(neighborhoods, directed)
def square_clustering(G: Graph, nodes: Any = None) -> Any:
    S, vertices = G.loopless, G.vertices(nodes)
    rows, all_degrees = _rows(S, vertices, nodes), counts(S)
    degrees = all_degrees[vertices]
    paths = rig.mxv(rows, rig.asvector(all_degrees), rig.plus_second).to_numpy(fill=0)
    squares = _squares(rows, S, paths) - _pairs(degrees)
    possible = (paths - degrees) * (degrees - 1) - _closed_walks(rows, S) - squares
    values = [part / whole if whole > 0 else 0 for part, whole in zip(squares.tolist(), possible.tolist(), strict=True)]
    return _one_or_all(G, nodes, vertices, values)
