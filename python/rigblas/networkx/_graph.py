"""A NetworkX graph as matrices."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
import numpy.typing as npt

import rigblas as rig

Node: TypeAlias = Hashable
Array: TypeAlias = npt.NDArray[Any]

_INTEGERS = {int, bool, np.int64}
_FLOATS = {float, np.float64}
# Within these bounds no sum of weights, and no product of three, leaves the range of a float.
_LEAST, _GREATEST = 1e-100, 1e100


def numbers(values: list[Any], what: str) -> tuple[Array, bool]:
    """The values as floats, and whether all are integers. Declines those whose arithmetic is not a float's or int's."""
    types = set(map(type, values))
    for other in types - _INTEGERS - _FLOATS:
        raise NotImplementedError(f"{what} include a {other.__name__}")
    try:
        array = np.fromiter(values, np.float64, len(values))
    except OverflowError:
        array = np.array([np.inf])
    sizes = np.abs(array[array != 0])
    if not (sizes.min(initial=1) >= _LEAST and sizes.max(initial=1) <= _GREATEST):
        raise NotImplementedError(f"{what} include NaN, or a number whose size is not from {_LEAST} to {_GREATEST}")
    return array, types <= _INTEGERS


class Weights:
    """One attribute of all edges, with 1 where it is missing. An undirected edge has an entry each way."""

    def __init__(self, ends: tuple[Array, Array], size: int, values: Array, integers: bool) -> None:
        self._ends, self._size, self._values = ends, size, values
        self.integers = integers
        self.whole = integers or bool((values == np.floor(values)).all())
        self.least, self.greatest = (float(values.min()), float(values.max())) if len(values) else (1.0, 1.0)
        #: No path without a cycle is longer than this, or shorter than its negative.
        self.longest_path = min(float(np.abs(values).sum()), size * max(self.greatest, -self.least))

    def _matrix(self, dup: rig.Operator) -> rig.Matrix:
        return rig.Matrix.from_tuples(*self._ends, self._values, (self._size, self._size), dup=dup)

    @cached_property
    def sums(self) -> rig.Matrix:
        """Parallel edges are added."""
        return self._matrix(rig.plus)

    @cached_property
    def minima(self) -> rig.Matrix:
        """Of parallel edges the lightest counts."""
        return self.sums if self.sums.nvals == len(self._values) else self._matrix(rig.min)


class Graph:
    """What NetworkX caches as this backend's graph. Vertex k is the k-th node.

    Each part is read from `source` when it is first needed, so one object serves every function and attribute.
    """

    __networkx_backend__ = "rigblas"

    def __init__(self, source: nx.Graph) -> None:
        self.source = source
        self._weights: dict[Hashable, Weights | str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle of a NetworkX graph takes its cache along. With None there, it loads without rigblas."""
        return type(None), ()

    def __len__(self) -> int:
        return len(self.nodes)

    def __contains__(self, node: Any) -> bool:
        return node in self.source

    def is_directed(self) -> bool:
        return bool(self.source.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.source.is_multigraph())

    def has_read(self, weight: Hashable) -> bool:
        """Whether the edges, and this attribute unless it is None, are converted."""
        return "_ends" in vars(self) and (weight is None or weight in self._weights)

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.source)

    @cached_property
    def index(self) -> dict[Node, int]:
        return dict(zip(self.nodes, range(len(self)), strict=True))

    @cached_property
    def _node_array(self) -> Array:
        return np.fromiter(self.nodes, object, len(self))

    @cached_property
    def _neighbors(self) -> list[Any]:
        rows = map(self.source._adj.__getitem__, self.nodes)
        # In a multigraph's view, len() counts even the neighbours whose edges are all hidden.
        return list(map(dict, rows) if is_view(self.source) else rows)

    @cached_property
    def _ends(self) -> tuple[Array, Array]:
        degrees = np.fromiter(map(len, self._neighbors), np.int64, len(self))
        heads = chain.from_iterable(self._neighbors)
        is_numbered = set(map(type, self.nodes)) == {int} and self.nodes == list(range(len(self)))
        columns = np.fromiter(heads if is_numbered else map(self.index.__getitem__, heads), np.int64, degrees.sum())
        return np.repeat(np.arange(len(self)), degrees), columns

    @cached_property
    def pattern(self) -> rig.Matrix:
        """True where there is an edge."""
        return rig.Matrix.from_tuples(*self._ends, True, (len(self), len(self)))

    @cached_property
    def loopless(self) -> rig.Matrix:
        """The pattern without its diagonal."""
        return rig.select(self.pattern, rig.offdiag()) if self.has_loops else self.pattern

    @cached_property
    def has_loops(self) -> bool:
        return bool(rig.diagonal(self.pattern).nvals)

    def weights(self, weight: Hashable) -> Weights:
        """The attribute of this name, or ones for None. Declines what `numbers` does, and remembers that."""
        if weight not in self._weights:
            try:
                self._weights[weight] = self._read(weight)
            except NotImplementedError as reason:
                self._weights[weight] = str(reason)
        found = self._weights[weight]
        if isinstance(found, str):
            raise NotImplementedError(found)
        return found

    def _read(self, weight: Hashable) -> Weights:
        rows, columns = self._ends
        edges: Iterable[Any] = chain.from_iterable(row.values() for row in self._neighbors)
        if self.is_multigraph():
            edges = list(edges)
            repeats = np.fromiter(map(len, edges), np.int64, len(rows))
            rows, columns = np.repeat(rows, repeats), np.repeat(columns, repeats)
            edges = chain.from_iterable(parallel.values() for parallel in edges)
        if weight is None:
            return Weights((rows, columns), len(self), np.ones(len(rows)), True)
        return Weights((rows, columns), len(self), *numbers([edge.get(weight, 1) for edge in edges], "the weights"))

    def vertex(self, node: Node, error: type[Exception] = nx.NodeNotFound, role: str = "Node") -> int:
        if node not in self.source:
            raise error(f"{role} {node} is not in G")
        return self.index[node]

    def vertices(self, nbunch: Any = None) -> list[int]:
        """All vertices, one node's, or those of the listed nodes that exist, without repeats."""
        if nbunch is None:
            return list(range(len(self)))
        return list(dict.fromkeys(map(self.index.__getitem__, self.source.nbunch_iter(nbunch))))

    def nodes_at(self, vertices: Array | list[int]) -> list[Node]:
        return list(self._node_array[vertices].tolist())

    def by_node(self, values: Array | list[Any], vertices: list[int] | None = None) -> dict[Node, Any]:
        """A dict of Python's numbers, for these vertices or all."""
        nodes = self.nodes if vertices is None else self.nodes_at(vertices)
        return dict(zip(nodes, values if isinstance(values, list) else values.tolist(), strict=True))

    def groups(self, labels: rig.Vector) -> Iterator[set[Node]]:
        """The nodes of each label, by rising label."""
        order = rig.sort_order(labels).to_numpy()
        starts = np.flatnonzero(np.diff(labels.to_numpy()[order], prepend=-1)).tolist()
        nodes = self.nodes_at(order)
        return (set(nodes[start:end]) for start, end in zip(starts, [*starts[1:], len(nodes)], strict=False))


def is_view(source: nx.Graph) -> bool:
    """A view's cache is not cleared when the graph behind it changes, so it cannot be trusted."""
    return hasattr(source, "_graph")


def cached(source: nx.Graph) -> Graph | None:
    """The conversion that NetworkX keeps for this graph, if any."""
    cache = getattr(source, "__networkx_cache__", None)
    if not cache or not nx.config.cache_converted_graphs or is_view(source):
        return None
    kept = cache.get("backends", {}).get("rigblas", {}).values()
    return next((graph for graph in kept if isinstance(graph, Graph)), None)
