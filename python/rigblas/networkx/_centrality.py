"""Centralities by degree and by distance."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np

import rigblas as rig

from ._costs import at_hand, some_sources
from ._dispatch import algorithm
from ._graph import Array, Graph, Node
from ._lengths import Lengths, counts, reciprocals


def _degree_shares(G: Graph, *, leaving: bool, entering: bool) -> dict[Node, Any]:
    if len(G) <= 1:
        return dict.fromkeys(G.nodes, 1)
    A = G.weights(None).sums
    degrees = np.zeros(len(G))
    if leaving:
        degrees += rig.reduce_rows(A, rig.plus).to_numpy(fill=0)
    if entering:  # An undirected loop has one entry, and two ends.
        degrees += (rig.reduce_columns(A, rig.plus) if G.is_directed() else rig.diagonal(A)).to_numpy(fill=0)
    return G.by_node(degrees * (1 / (len(G) - 1)))


@algorithm(at_hand)
def degree_centrality(G: Graph) -> dict[Node, Any]:
    return _degree_shares(G, leaving=True, entering=True)


@algorithm(at_hand)
def in_degree_centrality(G: Graph) -> dict[Node, Any]:
    return _degree_shares(G, leaving=False, entering=True)


@algorithm(at_hand)
def out_degree_centrality(G: Graph) -> dict[Node, Any]:
    return _degree_shares(G, leaving=True, entering=False)


@algorithm(some_sources("u"))
def closeness_centrality(G: Graph, u: Node = None, distance: Hashable = None, wf_improved: bool = True) -> Any:
    lengths = Lengths(G, distance, backward=True)
    scores: list[float] = []
    for D in lengths.batches(G.vertices() if u is None else [G.vertex(u)]):
        others, totals = counts(D) - 1.0, rig.reduce_rows(D, rig.plus).to_numpy()
        batch = np.divide(others, totals, out=np.zeros(len(totals)), where=totals > 0)
        scores += (batch * (others / max(len(G) - 1, 1)) if wf_improved else batch).tolist()
    return G.by_node(scores) if u is None else scores[0]


@algorithm(some_sources("nbunch", "sources"))
def harmonic_centrality(
    G: Graph, nbunch: Any = None, distance: Hashable = None, sources: Any = None
) -> dict[Node, Any]:
    forward, backward = Lengths(G, distance), Lengths(G, distance, backward=True)
    targets, starts = G.vertices(nbunch), G.vertices(sources)
    scores: Array = np.zeros(len(targets))
    if len(targets) <= len(starts):
        done = 0
        for D in backward.batches(targets):
            near = reciprocals(D if sources is None else D[:, starts])
            scores[done : done + D.shape[0]] = rig.reduce_rows(near, rig.plus).to_numpy(fill=0)
            done += D.shape[0]
    else:
        for D in forward.batches(starts):
            scores += rig.reduce_columns(reciprocals(D), rig.plus).to_numpy(fill=0)[targets]
    return G.by_node([score or 0 for score in scores.tolist()], targets)
