"""Graph algorithms. An entry A[i, j] is an edge from i to j, and an undirected graph is a symmetric matrix."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._arrays import context_of_lists
from ._convert import asvector
from ._errors import DomainMismatch, IndexOutOfBounds, InvalidValue
from ._objects import Matrix, Vector, require
from ._operators import as_seed


class BfsResult(NamedTuple):
    """Only the vertices that were reached have entries. `parents` is empty unless asked for."""

    levels: Vector
    parents: Vector


class ShortestPathsResult(NamedTuple):
    """Only the vertices that were reached have entries. `parents` is empty unless asked for."""

    distances: Vector
    parents: Vector


class CentralityResult(NamedTuple):
    """A score for every vertex, and whether the tolerance was met."""

    scores: Vector
    iterations: int
    converged: bool


class HitsResult(NamedTuple):
    """Two scores for every vertex, and whether the tolerance was met."""

    hubs: Vector
    authorities: Vector
    iterations: int
    converged: bool


class LouvainResult(NamedTuple):
    """Each vertex is labelled with the smallest vertex of its community."""

    labels: Vector
    modularity: float


def _graph(A: Matrix) -> _core.Handle:
    return require(A, Matrix, "the graph")


def _by_vertex(A: Matrix, handle: _core.Handle) -> Vector:
    return Vector._wrap(handle, None, A._names)


def _vertex(vertex: int) -> int:
    if not hasattr(vertex, "__index__"):
        raise DomainMismatch(f"a vertex is a row number, not {vertex!r}; A.index_of(name) finds a name's")
    if abs(operator.index(vertex)) > 2**60:
        raise IndexOutOfBounds(f"there is no vertex {vertex}")
    return operator.index(vertex)


def _vertices(listed: Iterable[int] | Vector | None) -> list[int]:
    """The library takes an empty list for all vertices."""
    if listed is None:
        return []
    found = [_vertex(vertex) for vertex in (listed.to_numpy() if isinstance(listed, Vector) else listed)]
    if not found:
        raise InvalidValue("the list of vertices is empty; None stands for all of them")
    return found


def _count(count: int) -> int:
    return max(-(2**31), min(operator.index(count), 2**31 - 1))


def _by_name(A: Matrix, values: Any) -> Vector:
    """A dict or a Series is read by its keys, which are the vertices' names if they have any."""
    if not hasattr(values, "items"):
        return asvector(values, np.float64, A.context)
    keys = [_vertex(key) if A.names is None else A.index_of(key) for key, _ in values.items()]
    listed = [value for _, value in values.items()]
    whole = Vector.from_tuples(keys, listed, A.shape[0], dtype=np.float64, context=context_of_lists(A.context))
    return whole.to(A.context)


def bfs(A: Matrix, source: int = 0, *, parents: bool = False) -> BfsResult:
    """Breadth-first search. The source has level 0, and is its own parent.

    Examples
    --------
    >>> rig.bfs(rig.from_edges([0, 1], [1, 2]), source=0).levels.to_numpy()
    array([0, 1, 2], dtype=int32)
    """
    return BfsResult(*(_by_vertex(A, found) for found in _core.bfs(_graph(A), _vertex(source), bool(parents))))


def shortest_paths(A: Matrix, source: int = 0, *, parents: bool = False) -> ShortestPathsResult:
    """Distances from the source, in float64 or for integer lengths in int64. Lengths may be negative.

    Raises InvalidValue for a negative cycle that the source reaches.

    Examples
    --------
    >>> rig.shortest_paths(rig.from_edges([0, 1], [1, 2], [0.5, 2]), source=0).distances.to_numpy()
    array([0. , 0.5, 2.5])
    """
    found = _core.shortest_paths(_graph(A), _vertex(source), bool(parents))
    return ShortestPathsResult(*(_by_vertex(A, handle) for handle in found))


def distances_from(A: Matrix, sources: Iterable[int] | None = None, *, weighted: bool = True) -> Matrix:
    """Entry (s, v) is the distance from sources[s] to v, if there is a path. By default every vertex is a source.

    Examples
    --------
    >>> rig.distances_from(rig.from_edges([0, 1], [1, 2]), [1]).to_numpy(fill=np.inf)
    array([[inf,  0.,  1.]])
    """
    found = _core.distances_from(_graph(A), _vertices(sources), bool(weighted))
    return Matrix._wrap(found, None, A._names if sources is None else None)


def random_walks(
    A: Matrix, starts: Iterable[int] | None = None, length: int = 10, *, seed: int = 0, weighted: bool = False
) -> Matrix:
    """Entry (w, s) is the vertex at which walk w is after s steps. A walk ends where no edge leaves.

    Examples
    --------
    >>> rig.random_walks(rig.from_edges([0, 1], [1, 0]), [0], length=3).to_numpy()
    array([[0, 1, 0, 1]])
    """
    return Matrix._wrap(_core.random_walks(_graph(A), _vertices(starts), _count(length), as_seed(seed), bool(weighted)))


def pagerank(
    A: Matrix,
    *,
    damping: float = 0.85,
    tolerance: float = 1e-9,
    iterations: int = 1000,
    weighted: bool = False,
    personalization: Any = None,
    dtype: Any = np.float64,
) -> CentralityResult:
    """PageRank. The scores sum to 1.

    Parameters
    ----------
    tolerance : float
        Stop once the 1-norm of the change is below this. In float32 it seldom falls below 1e-7.
    weighted : bool
        Whether a vertex shares its rank in proportion to its edges' values.
    personalization : Vector, array_like, dict or Series, optional
        Where the walk starts and restarts, in proportion to these values. The last two go by name.
    dtype : {numpy.float64, numpy.float32}

    Examples
    --------
    >>> rig.pagerank(rig.from_edges([0, 1], [1, 0])).scores.to_numpy().round(6)
    array([0.5, 0.5])
    """
    graph = _graph(A)
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise DomainMismatch(f"pagerank works in float32 or float64, not {np.dtype(dtype)}")
    restart = None if personalization is None else _by_name(A, personalization)._handle
    scores, *rest = _core.pagerank(
        graph, damping, tolerance, _count(iterations), bool(weighted), restart, np.dtype(dtype).itemsize == 4
    )
    return CentralityResult(_by_vertex(A, scores), rest[0], bool(rest[1]))


def betweenness(A: Matrix, sources: Iterable[int] | None = None, *, samples: int = 0, seed: int = 0) -> Vector:
    """For each vertex, its share of the shortest paths between ordered pairs of others. Each edge has length 1.

    The paths start at `sources`, or at so many `samples`, or everywhere. The sums are not scaled.

    Examples
    --------
    >>> rig.betweenness(rig.from_edges([0, 1], [1, 2])).to_numpy()
    array([0., 1., 0.])
    """
    return _by_vertex(A, _core.betweenness(_graph(A), _vertices(sources), _count(samples), as_seed(seed)))


def closeness(
    A: Matrix,
    sources: Iterable[int] | None = None,
    *,
    harmonic: bool = False,
    samples: int = 0,
    seed: int = 0,
    weighted: bool = False,
) -> Vector:
    """Closeness or harmonic centrality, along the paths that lead to each vertex. From some sources it is an estimate.

    Examples
    --------
    >>> rig.closeness(rig.from_edges([0, 1], [1, 2]), harmonic=True).to_numpy()
    array([0. , 1. , 1.5])
    """
    return _by_vertex(
        A,
        _core.closeness(_graph(A), bool(harmonic), _vertices(sources), _count(samples), as_seed(seed), bool(weighted)),
    )


def eigenvector_centrality(
    A: Matrix, *, tolerance: float = 1e-9, iterations: int = 1000, weighted: bool = False
) -> CentralityResult:
    """The x of 2-norm 1 for which x A is the greatest multiple of x.

    Examples
    --------
    >>> rig.eigenvector_centrality(rig.from_edges([0, 1], [1, 0])).scores.to_numpy().round(3)
    array([0.707, 0.707])
    """
    scores, done, converged = _core.eigenvector_centrality(_graph(A), tolerance, _count(iterations), bool(weighted))
    return CentralityResult(_by_vertex(A, scores), done, converged)


def katz(
    A: Matrix,
    *,
    alpha: float = 0.1,
    beta: float = 1.0,
    normalized: bool = True,
    tolerance: float = 1e-9,
    iterations: int = 1000,
    weighted: bool = False,
) -> CentralityResult:
    """The x with x = alpha x A + beta. `alpha` must be below 1 over A's greatest eigenvalue.

    Examples
    --------
    >>> rig.katz(rig.from_edges([0], [1]), normalized=False).scores.to_numpy()
    array([1. , 1.1])
    """
    scores, done, converged = _core.katz(
        _graph(A), alpha, beta, bool(normalized), tolerance, _count(iterations), bool(weighted)
    )
    return CentralityResult(_by_vertex(A, scores), done, converged)


def hits(A: Matrix, *, tolerance: float = 1e-9, iterations: int = 1000, weighted: bool = False) -> HitsResult:
    """Kleinberg's hubs and authorities. Each sums to 1.

    Examples
    --------
    >>> rig.hits(rig.from_edges([0, 0], [1, 2])).authorities.to_numpy()
    array([0. , 0.5, 0.5])
    """
    hubs, authorities, done, converged = _core.hits(_graph(A), tolerance, _count(iterations), bool(weighted))
    return HitsResult(_by_vertex(A, hubs), _by_vertex(A, authorities), done, converged)


def connected_components(A: Matrix) -> Vector:
    """Label each vertex with the smallest vertex of its component. Directions are ignored.

    Examples
    --------
    >>> rig.connected_components(rig.from_edges([0, 3], [1, 2])).to_numpy()
    array([0, 0, 2, 2])
    """
    return _by_vertex(A, _core.connected_components(_graph(A)))


def strong_components(A: Matrix) -> Vector:
    """Label each vertex with the smallest vertex of its strongly connected component.

    Examples
    --------
    >>> rig.strong_components(rig.from_edges([0, 1, 1], [1, 0, 2])).to_numpy()
    array([0, 0, 2])
    """
    return _by_vertex(A, _core.strong_components(_graph(A)))


def triangle_count(A: Matrix) -> int:
    """The number of triangles. Directions and loops are ignored.

    Examples
    --------
    >>> rig.triangle_count(rig.from_edges([0, 1, 2], [1, 2, 0]))
    1
    """
    return _core.triangle_count(_graph(A))


def local_clustering(A: Matrix) -> Vector:
    """For a vertex with d neighbours, in or out, the entries from one of them to another over d (d - 1).

    Examples
    --------
    >>> rig.local_clustering(rig.from_edges([0, 1, 2], [1, 2, 0], directed=False)).to_numpy()
    array([1., 1., 1.])
    """
    return _by_vertex(A, _core.local_clustering(_graph(A)))


def core_numbers(A: Matrix) -> Vector:
    """For each vertex, the greatest k for which it lies in the k-core. Directions and loops are ignored.

    Examples
    --------
    >>> rig.core_numbers(rig.from_edges([0, 1, 2, 2], [1, 2, 0, 3])).to_numpy()
    array([2, 2, 2, 1])
    """
    return _by_vertex(A, _core.core_numbers(_graph(A)))


def k_truss(A: Matrix, k: int = 3) -> Matrix:
    """The largest subgraph in which every edge lies in at least k - 2 triangles, as a symmetric matrix.

    Examples
    --------
    >>> rig.k_truss(rig.from_edges([0, 1, 2, 2], [1, 2, 0, 3]), 3).nvals
    6
    """
    return Matrix._wrap(_core.k_truss(_graph(A), operator.index(k)), None, A._names)


def jaccard(A: Matrix) -> Matrix:
    """For each edge, the neighbours of both its ends over the neighbours of either. Directions are ignored.

    Examples
    --------
    >>> rig.jaccard(rig.from_edges([0, 1, 2], [1, 2, 0]))[0, 1].round(3)
    np.float64(0.333)
    """
    return Matrix._wrap(_core.jaccard(_graph(A)), None, A._names)


def similar_vertices(
    A: Matrix, vertices: Iterable[int] | None = None, *, top: int = 10, neighbors: bool = False
) -> Matrix:
    """Row r has the Jaccard similarities of the `top` vertices that are most like vertices[r].

    A vertex's own neighbours are among them only with `neighbors`.

    Examples
    --------
    >>> rig.similar_vertices(rig.from_edges([0, 2], [1, 1]), [0]).to_tuples()[1]
    array([2])
    """
    found = _core.similar_vertices(_graph(A), _vertices(vertices), _count(top), bool(neighbors))
    return Matrix._wrap(found, None, A._names if vertices is None else None)


def label_propagation(A: Matrix, *, iterations: int = 10) -> Vector:
    """Communities as LDBC Graphalytics has them: all vertices take their neighbours' most frequent label at once.

    Examples
    --------
    >>> rig.label_propagation(rig.from_edges([0, 1, 2], [1, 2, 0])).to_numpy()
    array([0, 0, 0])
    """
    return _by_vertex(A, _core.label_propagation(_graph(A), _count(iterations)))


def louvain(A: Matrix, *, resolution: float = 1.0, seed: int = 0, weighted: bool = True) -> LouvainResult:
    """Communities of high modularity. Directions are ignored, and a higher `resolution` gives smaller ones.

    Examples
    --------
    >>> found = rig.louvain(rig.from_edges([0, 2], [1, 3]))
    >>> found.labels.to_numpy(), found.modularity
    (array([0, 0, 2, 2]), 0.5)
    """
    labels, modularity = _core.communities(_graph(A), False, resolution, as_seed(seed), bool(weighted))
    return LouvainResult(_by_vertex(A, labels), modularity)


def leiden(A: Matrix, *, resolution: float = 1.0, seed: int = 0, weighted: bool = True) -> LouvainResult:
    """As `louvain`, but every community is connected."""
    labels, modularity = _core.communities(_graph(A), True, resolution, as_seed(seed), bool(weighted))
    return LouvainResult(_by_vertex(A, labels), modularity)
