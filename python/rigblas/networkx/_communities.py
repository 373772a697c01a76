"""Communities, and measures of their quality."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import chain
from typing import Any

import numpy as np
from networkx.algorithms.community.quality import NotAPartition

import rigblas as rig

from ._costs import many_passes, one_pass
from ._dispatch import Call, algorithm, directed, given
from ._graph import Graph, Node

_THRESHOLD = 1e-07


def _resolution(call: Call) -> str | bool:
    is_plain = isinstance(call.resolution, int | float) and 0 < call.resolution < np.inf
    return not is_plain and "the resolution is not a positive int or float"


def _detect(G: Graph, method: Callable[..., Any], weight: Hashable, resolution: float, seed: Any) -> list[set[Node]]:
    weights = G.weights(weight)
    if weights.least < 0 or weights.greatest == 0:
        raise NotImplementedError("a weight is negative, or all are 0")
    if weights.sums.nvals == 0:
        return [{node} for node in G.nodes]
    return list(G.groups(method(weights.sums, resolution=resolution, seed=seed.randrange(2**31)).labels))


@algorithm(
    many_passes,
    directed,
    given("max_level"),
    _resolution,
    lambda call: call.threshold != _THRESHOLD and "threshold is set",
)
def louvain_communities(
    G: Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = _THRESHOLD,
    max_level: None = None,
    seed: Any = None,
) -> list[set[Node]]:
    return _detect(G, rig.louvain, weight, resolution, seed)


# NetworkX has no implementation that could be faster.
@algorithm(lambda call: None, given("max_level"), _resolution)
def leiden_communities(
    G: Graph, weight: Hashable = "weight", resolution: float = 1, max_level: None = None, seed: Any = None
) -> list[set[Node]]:
    return _detect(G, rig.leiden, weight, resolution, seed)


def _labels(G: Graph, communities: list[Any]) -> rig.Vector:
    """Each vertex's place in the list."""
    sizes = np.fromiter(map(len, communities), np.int64, len(communities))
    members = np.fromiter((G.index.get(node, -1) for node in chain.from_iterable(communities)), np.int64)
    if not np.array_equal(np.sort(members), np.arange(len(G))):
        raise NotAPartition(G.source, communities)
    return rig.Vector.from_tuples(members, np.repeat(np.arange(len(sizes)), sizes), len(G))


def _together(weight: Any, tail: int, head: int) -> bool:
    return tail == head


def _edge_ends(G: Graph, weight: Hashable) -> rig.Matrix:
    """The weights, with an undirected loop counted twice as any other undirected edge is."""
    A = G.weights(weight).sums
    return rig.ewise_add(A, rig.select(A, rig.diag()), rig.plus) if G.has_loops and not G.is_directed() else A


def _inside(A: rig.Matrix, labels: rig.Vector) -> float:
    return float(rig.reduce(rig.select(A, rig.by_row(labels), rig.by_column(labels), _together), rig.plus))


@algorithm(one_pass, lambda call: not isinstance(call.resolution, int | float) and "the resolution is no int or float")
def modularity(G: Graph, communities: Any, weight: Hashable = "weight", resolution: float = 1) -> float:
    if G.weights(weight).least < 0 and not G.weights(weight).whole:
        raise NotImplementedError("a weight is negative and not all are whole numbers")
    A, communities = _edge_ends(G, weight), list(communities)
    labels = _labels(G, communities)
    total = float(rig.reduce(A, rig.plus))
    leaving = entering = rig.scatter(rig.reduce_rows(A, rig.plus), labels, len(communities), rig.plus)
    if G.is_directed():
        entering = rig.scatter(rig.reduce_columns(A, rig.plus), labels, len(communities), rig.plus)
    return _inside(A, labels) / total - resolution * float(leaving @ entering) / total**2


@algorithm(one_pass)
def partition_quality(G: Graph, partition: Any) -> tuple[float, float]:
    A, partition = _edge_ends(G, None), list(partition)
    inside, total = int(_inside(A, _labels(G, partition))), int(rig.reduce(A, rig.plus))
    coverage = inside / total
    if G.is_multigraph():
        return coverage, -1.0
    pairs_apart = len(G) ** 2 - sum(len(community) ** 2 for community in partition)
    return coverage, (inside + pairs_apart - (total - inside)) / (len(G) * (len(G) - 1))
