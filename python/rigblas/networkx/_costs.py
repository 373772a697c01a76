"""When NetworkX is the faster. Each rule takes a time that is small beside the call that it judges.

The limits are sizes at which one CPU thread is level with NetworkX or ahead, on random graphs and grids.
``benchmarks/python/networkx_backend.py --small`` times graphs of about those sizes.
"""

from __future__ import annotations

from collections.abc import Sized
from itertools import accumulate, islice
from typing import Any

from ._dispatch import Call, Objection, weight_of
from ._graph import cached

# An entry is a directed edge, or half an undirected one.
NODES_FOR_ALL_SOURCES = 100
NODES_FOR_ALL_LEVELS = 500
NODES_FOR_ONE_PASS = 2_000
ENTRIES_FOR_MANY_PASSES = 10_000
ENTRIES_FOR_ONE_PASS = 20_000
# A search is followed for so many entries, to see whether it dies out or runs along a thread.
_PROBED_ENTRIES = 2_000
_PROBED_LEVELS = 50
_PROBES = 8
_ENTRIES_ON_A_THREAD = 8 * _PROBED_LEVELS
# From this many sources on, searches repay a conversion.
_MANY_SOURCES = 10


def _is_small(call: Call, entries: int, nodes: int = 0) -> str | bool:
    totals = accumulate(map(len, call.G._adj.values()))
    return (len(call.G) < nodes or all(total < entries for total in totals)) and "the graph is small"


def early_exit(call: Call) -> str:
    return "NetworkX's search can stop early"


def at_hand(call: Call) -> str:
    return "NetworkX has the degrees at hand"


def many_passes(call: Call) -> str | bool:
    """For work that repays a conversion."""
    return _is_small(call, ENTRIES_FOR_MANY_PASSES)


def one_pass(call: Call) -> str | bool:
    """For work that costs NetworkX about as much as a conversion."""
    graph = cached(call.G)
    if graph is None or not graph.has_read(weight_of(call)):
        return "converting the graph would take as long as the call"
    return _is_small(call, ENTRIES_FOR_ONE_PASS, NODES_FOR_ONE_PASS)


def all_sources(call: Call, nodes: int | None = None) -> str | bool:
    """For a search from every node, if there are so many. NetworkX is quick where it only counts levels."""
    if getattr(call, "cutoff", None) is not None:
        return early_exit(call)
    counts_levels = nodes is None and weight_of(call) is None
    if nodes is None:
        nodes = NODES_FOR_ALL_LEVELS if counts_levels else NODES_FOR_ALL_SOURCES
    if reason := _is_small(call, len(call.G), nodes):
        return reason
    if counts_levels and all(2 * len(call.G._adj[node]) > len(call.G) for node in _sample(call)):
        return "the graph is dense, and NetworkX's searches stop once they have seen every node"
    return _narrow_searches(call)


def _sample(call: Call) -> list[Any]:
    return list(islice(call.G, 0, None, max(len(call.G) // _PROBES, 1)))


def _narrow_searches(call: Call) -> str | bool:
    """Each of our searches costs in proportion to all nodes, and each of its levels takes a while."""
    enough = max(_PROBED_ENTRIES, len(call.G) // 4)
    probes = (_probe(call.G._adj, [node], enough) for node in _sample(call))
    wide = (entries >= (len(call.G) // 4 if has_ended else _ENTRIES_ON_A_THREAD) for entries, has_ended in probes)
    return sum(wide) < _PROBES // 4 and "the searches reach few nodes at a time"


def deep_pass(call: Call) -> str | bool:
    """As one_pass, for work that takes a step for each level."""
    if reason := one_pass(call):
        return reason
    probes = (_probe(call.G._adj, [node]) for node in _sample(call))
    return (
        any(not has_ended and entries < _ENTRIES_ON_A_THREAD for entries, has_ended in probes) and "the graph is deep"
    )


def some_sources(*names: str, nodes: int | None = None) -> Objection:
    """For searches from the nodes that one of these arguments lists or counts, which are all by default."""

    def objection(call: Call) -> str | bool:
        for name in names:
            chosen = getattr(call, name)
            if chosen is not None:
                count = chosen if name == "k" else _count(call, chosen)
                return (one_pass(call) if count < _MANY_SOURCES else many_passes(call)) or _narrow_searches(call)
        return all_sources(call, nodes)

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
        starts = start if name == "sources" else [start]
        return one_pass(call) or (
            _probe(edges, starts)[0] < _PROBED_ENTRIES and "the search reaches few nodes at a time"
        )

    return objection


def _probe(edges: Any, starts: Any, enough: int = _PROBED_ENTRIES) -> tuple[int, bool]:
    """The entries that a search meets in its first levels, and whether it ends there."""
    frontier = {node for node in starts if node in edges}
    seen, entries = set(frontier), 0
    for _ in range(_PROBED_LEVELS):
        entries += sum(len(edges[node]) for node in frontier)
        if not frontier or entries >= enough:
            break
        frontier = {neighbor for node in frontier for neighbor in edges[node]} - seen
        seen |= frontier
    return entries, not frontier
