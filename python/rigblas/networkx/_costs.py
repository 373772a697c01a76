"""When NetworkX is the faster. Each rule takes a time that is small beside the call that it judges.

``benchmarks/python/networkx_backend.py --small`` measures both sides of these limits. They lie above the sizes at which
a CPU breaks even, because an operation on a GPU has a greater fixed cost.
"""

from __future__ import annotations

from collections.abc import Sized
from itertools import accumulate
from typing import Any

from ._dispatch import Call, Objection, weight_of
from ._graph import cached

# An entry is a directed edge, or half an undirected one.
NODES_FOR_ALL_SOURCES = 100
ENTRIES_FOR_MANY_PASSES = 10_000
ENTRIES_FOR_ONE_PASS = 20_000
# A search is followed for so many entries, to see whether it dies out or runs along a thread.
_PROBED_ENTRIES = 2_000
_PROBED_LEVELS = 50
# From this many sources on, searches repay a conversion.
_MANY_SOURCES = 10


def _is_small(call: Call, entries: int) -> str | bool:
    totals = accumulate(map(len, call.G._adj.values()))
    return all(total < entries for total in totals) and "the graph is small"


def early_exit(call: Call) -> str:
    return "NetworkX's search can stop early"


def many_passes(call: Call) -> str | bool:
    """For work that repays a conversion."""
    return _is_small(call, ENTRIES_FOR_MANY_PASSES)


def one_pass(call: Call) -> str | bool:
    """For work that costs NetworkX about as much as a conversion."""
    graph = cached(call.G)
    if graph is None or not graph.has_read(weight_of(call)):
        return "converting the graph would take as long as the call"
    return _is_small(call, ENTRIES_FOR_ONE_PASS)


def all_sources(call: Call) -> str | bool:
    """For a search from every node."""
    if getattr(call, "cutoff", None) is not None:
        return early_exit(call)
    return (len(call.G) < NODES_FOR_ALL_SOURCES and "the graph is small") or _is_small(call, len(call.G))


def some_sources(*names: str) -> Objection:
    """For searches from the nodes that one of these arguments lists or counts, which are all by default."""

    def objection(call: Call) -> str | bool:
        for name in names:
            chosen = getattr(call, name)
            if chosen is not None:
                count = chosen if name == "k" else _count(call, chosen)
                return one_pass(call) if count < _MANY_SOURCES else many_passes(call)
        return all_sources(call)

    return objection


def _count(call: Call, nbunch: Any) -> int:
    return len(nbunch) if isinstance(nbunch, Sized) and nbunch not in call.G else 1


def neighborhoods(call: Call) -> str | bool:
    """For work that NetworkX confines to the surroundings of `nodes`."""
    if call.nodes is not None and 2 * _count(call, call.nodes) < len(call.G):
        return "NetworkX looks only near the given nodes"
    return many_passes(call)


def search(name: str, *, backward: bool = False) -> Objection:
    """For one search, from the node or nodes in this argument."""

    def objection(call: Call) -> str | bool:
        if getattr(call, "cutoff", None) is not None:
            return early_exit(call)
        start = getattr(call, name)
        if name == "sources" and not isinstance(start, Sized):
            return "the sources cannot be counted"
        edges = call.G._pred if backward and call.G.is_directed() else call.G._adj
        return one_pass(call) or _is_narrow(edges, call.sources if name == "sources" else [start])

    return objection


def _is_narrow(edges: Any, starts: Any) -> str | bool:
    frontier = {node for node in starts if node in edges}
    seen, entries = set(frontier), 0
    for _ in range(_PROBED_LEVELS):
        entries += sum(len(edges[node]) for node in frontier)
        if entries >= _PROBED_ENTRIES:
            return False
        frontier = {neighbor for node in frontier for neighbor in edges[node]} - seen
        if not frontier:
            break
        seen |= frontier
    return "the search reaches few nodes at a time"
