"""Scores that are found by iteration. Each starts, steps and stops as NetworkX's does, except `hits`."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import networkx as nx
import numpy as np

import rigblas as rig

from ._costs import many_passes
from ._dispatch import Call, algorithm, given, plain_numbers
from ._graph import Array, Graph, Node, numbers

_HITS_TOLERANCE = 1e-12
_HITS_ITERATIONS = 2000


def _listed(G: Graph, values: Any, name: str, *, complete: bool) -> Array:
    """A dict's numbers in the order of the nodes, with 0 for those that it lacks."""
    if not isinstance(values, Mapping) or (complete and values.keys() != G.index.keys()):
        raise NotImplementedError(f"{name} is not a dict" + " of exactly the graph's nodes" * complete)
    return numbers([values.get(node, 0) for node in G.nodes], f"the values of {name}")[0]


def _shares(G: Graph, values: Any, name: str, *, complete: bool = False) -> rig.Vector:
    """The same scaled to a sum of 1, or equal shares for None."""
    listed = np.ones(len(G)) if values is None else _listed(G, values, name, complete=complete)
    if (listed < 0).any() or not listed.any():
        raise NotImplementedError(f"{name} has a negative value, or only zeros")
    return rig.asvector(listed / listed.sum())


def _weights(G: Graph, weight: Hashable) -> rig.Matrix:
    """With negative weights, sums cancel and rounding decides the result."""
    if G.weights(weight).least < 0:
        raise NotImplementedError("a weight is negative")
    return G.weights(weight).sums


def _gap(x: Any, y: Any) -> Any:
    return abs(x - y)


def _blend(x: Any, a: Any, y: Any, b: Any) -> Any:
    return a * x + b * y


def _iterate(x: rig.Vector, step: Callable[[rig.Vector], rig.Vector], max_iter: int, tol: float) -> Array:
    for _ in range(max_iter):
        before, x = x, step(x)
        change = rig.reduce(rig.ewise_mult(x, before, _gap), rig.plus)
        if change < x.size * tol:
            return x.to_numpy()
        if math.isnan(change):
            break
    raise nx.PowerIterationFailedConvergence(max_iter)


def _in_order_of(G: Graph, nstart: Any, scores: Array) -> dict[Node, float]:
    found = G.by_node(scores)
    return found if nstart is None else {node: found[node] for node in nstart}


@algorithm(many_passes, plain_numbers("alpha", "tol"))
def pagerank(
    G: Graph,
    alpha: float = 0.85,
    personalization: Any = None,
    max_iter: int = 100,
    tol: float = 1e-06,
    nstart: Any = None,
    weight: Hashable = "weight",
    dangling: Any = None,
) -> dict[Node, float]:
    if len(G) == 0:
        return {}
    A = _weights(G, weight)
    start, restart = _shares(G, nstart, "nstart"), _shares(G, personalization, "personalization")
    escape = restart if dangling is None else _shares(G, dangling, "dangling")
    damping = float(alpha)
    totals = rig.select(rig.reduce_rows(A, rig.plus), 0.0, rig.greater)
    shares = rig.apply(damping, totals, rig.divide).filled(0.0)
    stuck = rig.assign(rig.Vector(len(G)), damping, mask=~totals.structure)

    def step(x: rig.Vector) -> rig.Vector:
        jumps = rig.apply(escape, float(x @ stuck), restart, 1 - damping, _blend)
        return rig.vxm(rig.ewise_mult(x, shares, rig.times), A, rig.plus_times, out=jumps, accum=rig.plus)

    return G.by_node(_iterate(start, step, max_iter, tol))


@algorithm(many_passes, plain_numbers("tol"), lambda call: call.weight in ("", 0) and "the weight's name is false")
def eigenvector_centrality(
    G: Graph, max_iter: int = 100, tol: float = 1e-06, nstart: Any = None, weight: Hashable = None
) -> dict[Node, float]:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("the null graph has no eigenvector")
    A = _weights(G, weight)

    def step(x: rig.Vector) -> Any:
        grown = rig.vxm(x, A, rig.plus_times, out=x.copy(), accum=rig.plus)
        return rig.apply(grown, math.sqrt(grown @ grown), rig.divide)

    return _in_order_of(G, nstart, _iterate(_shares(G, nstart, "nstart", complete=True), step, max_iter, tol))


@algorithm(many_passes, plain_numbers("alpha", "tol"))
def katz_centrality(
    G: Graph,
    alpha: float = 0.1,
    beta: Any = 1.0,
    max_iter: int = 1000,
    tol: float = 1e-06,
    nstart: Any = None,
    normalized: bool = True,
    weight: Hashable = None,
) -> dict[Node, float]:
    if len(G) == 0:
        return {}
    A = _weights(G, weight)
    is_uniform = isinstance(beta, int | float)
    base = rig.asvector(np.full(len(G), float(beta)) if is_uniform else _listed(G, beta, "beta", complete=True))
    start = np.zeros(len(G)) if nstart is None else _listed(G, nstart, "nstart", complete=True)

    def step(x: rig.Vector) -> rig.Vector:
        return rig.ewise_add(rig.apply(rig.vxm(x, A, rig.plus_times), float(alpha), rig.times), base, rig.plus)

    scores = _iterate(rig.asvector(start), step, max_iter, tol)
    if normalized:
        scores *= 1 / (math.hypot(*scores.tolist()) or 1)
    return _in_order_of(G, nstart, scores)


def _tunes_arpack(call: Call) -> str | bool:
    is_plain = call.normalized and isinstance(call.max_iter, int) and call.max_iter >= 100
    return not is_plain and "with a low max_iter, or unscaled, the result depends on SciPy's solver"


@algorithm(many_passes, given("nstart"), _tunes_arpack)
def hits(
    G: Graph, max_iter: int = 100, tol: float = 1e-08, nstart: None = None, normalized: bool = True
) -> tuple[dict[Node, float], dict[Node, float]]:
    if len(G) == 0:
        return {}, {}
    A = _weights(G, "weight")
    if len(G) == 1 or rig.reduce(A, rig.plus) == 0:
        raise NotImplementedError("the graph has one node, or no weight")
    found = rig.hits(A, tolerance=_HITS_TOLERANCE, iterations=_HITS_ITERATIONS, weighted=True)
    if not found.converged:
        raise NotImplementedError("the two greatest singular values are too close for a power iteration")
    return G.by_node(found.hubs.to_numpy()), G.by_node(found.authorities.to_numpy())
