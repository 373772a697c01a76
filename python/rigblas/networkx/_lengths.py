"""Searches for shortest paths, on which the paths, distance measures and some centralities are built."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx
import numpy as np

import rigblas as rig

from ._graph import Array, Graph, Node

#: Floats hold every integer below this.
EXACT = 2.0**53
_DISTANCES_IN_A_BATCH = 2**23


class Lengths:
    """A graph's edges as lengths.

    Without negative lengths a distance has the very bits that Dijkstra's algorithm gives it. With them, rounding would
    depend on the order of the search, so they must be whole numbers.
    """

    def __init__(self, G: Graph, weight: Hashable, *, negative: bool = False, backward: bool = False) -> None:
        self.G = G
        self.integers, self.whole, self.negative, self.longest_path = True, True, False, float(len(G))
        self._weighted = False
        A = None
        if weight is not None:
            weights = G.weights(weight)
            self.integers, self.whole, self.longest_path = weights.integers, weights.whole, weights.longest_path
            self.negative = weights.least < 0
            if self.negative and not (negative and self.whole):
                raise NotImplementedError("a weight is negative" + " and not all are whole numbers" * negative)
            if self.longest_path >= EXACT:
                raise NotImplementedError("the length of a path may pass 2**53")
            self._weighted = not weights.least == weights.greatest == 1
            if self._weighted:
                A = weights.minima.astype(np.int64) if self.negative else weights.minima
        A = G.pattern if A is None else A
        self._A = A.T if backward and G.is_directed() else A

    def search(self, vertex: int) -> rig.Vector:
        """The distances to the vertices that this one reaches."""
        return self._shortest(self._A, vertex) if self._weighted else rig.bfs(self._A, vertex).levels

    def search_from_nearest(self, vertices: list[int]) -> rig.Vector:
        """The least distance from any of these vertices."""
        n = len(self.G)
        A = self._A.copy() if self._weighted else self._A.astype(np.float64)
        A.resize(n + 1, n + 1)
        A.set(np.full(len(vertices), n), vertices, 0)
        distances = self._shortest(A, n)
        distances.resize(n)
        return distances

    def _shortest(self, A: rig.Matrix, vertex: int) -> rig.Vector:
        try:
            return rig.shortest_paths(A, vertex).distances
        except rig.InvalidValue as error:
            if not self.negative:
                raise
            raise nx.NetworkXUnbounded("Negative cycle detected.") from error

    def batches(self, vertices: list[int], room: int = _DISTANCES_IN_A_BATCH) -> Iterator[rig.Matrix]:
        """A row of distances for each vertex. The first comes alone, since the caller may need no more."""
        start, size = 0, 1
        while start < len(vertices):
            yield rig.distances_from(self._A, vertices[start : start + size], weighted=self._weighted)
            start, size = start + size, max(room // len(self.G), 1)

    def reduce(self, vertices: list[int], monoid: rig.Operator) -> Array | None:
        """Each vertex's distances folded into one, or None as soon as one does not reach all."""
        parts = [np.empty(0)]
        for D in self.batches(vertices):
            if D.nvals < D.shape[0] * D.shape[1]:
                return None
            parts.append(rig.reduce_rows(D, monoid).to_numpy())
        return np.concatenate(parts)

    def as_numbers(self, distances: Array) -> list[Any]:
        """Ints for integer weights, and otherwise floats."""
        return list(distances.astype(np.int64 if self.integers else np.float64).tolist())

    def as_dict(self, sources: list[Node], vertices: Array, distances: Array, cutoff: float | None) -> dict[Node, Any]:
        """The sources, at the integer 0 whatever the cutoff, and then the others by rising distance."""
        order = np.argsort(distances, kind="stable")
        values = self.as_numbers(distances[order])
        count = len(values) if cutoff is None else bisect_right(values, cutoff)
        found = dict.fromkeys(sources, 0)
        found.update(zip(self.G.nodes_at(vertices[order[:count]]), values, strict=False))
        found.update(dict.fromkeys(sources, 0))
        return found


def reciprocals(D: rig.Matrix) -> Any:
    """1 / distance, for the distances above 0."""
    return rig.apply(rig.select(D, 0.0, rig.greater), rig.reciprocal)


def counts(A: rig.Matrix) -> Array:
    """The number of entries in each row."""
    return rig.reduce_rows(rig.apply(A, rig.one[np.int64]), rig.plus).to_numpy(fill=0)
