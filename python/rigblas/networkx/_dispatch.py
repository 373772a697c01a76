"""The list of functions, and NetworkX's questions about them.

`can_run` sees only the arguments. NetworkX asks it before `should_run`, so a pass over the weights there would slow
down even the calls that stay with NetworkX. A function that finds weights it cannot take raises NotImplementedError,
which NetworkX treats alike. It does so before it uses up an iterator or a random number, and before it yields.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Hashable
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import networkx as nx

from ._graph import Graph, cached, is_view

#: A call's arguments by name, with G as NetworkX's graph.
Call: TypeAlias = SimpleNamespace
#: Gives a reason to decline a call, or something false.
Objection: TypeAlias = Callable[[Call], "str | bool | None"]
F = TypeVar("F", bound=Callable[..., Any])

_GRAPH_CLASSES = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
_READ_BY_ALGORITHMS = frozenset(("__getitem__", "__iter__", "adj", "copy", "degree", "edges", "neighbors"))


class Algorithm(NamedTuple):
    function: Callable[..., Any]
    signature: inspect.Signature
    slower: Objection
    unable: tuple[Objection, ...]


ALGORITHMS: dict[str, Algorithm] = {}


def algorithm(slower: Objection, *unable: Objection) -> Callable[[F], F]:
    """List a function under its name, with what `should_run` and `can_run` are to ask."""

    def register(function: F) -> F:
        @functools.wraps(function)
        def run(G: Graph, *args: Any, **kwargs: Any) -> Any:
            return function(Graph(G.source) if is_view(G.source) else G, *args, **kwargs)

        ALGORITHMS[function.__name__] = Algorithm(run, inspect.signature(function), slower, unable)
        return cast("F", run)

    return register


def weight_of(call: Call) -> Any:
    """The name of the attribute that a call reads."""
    return getattr(call, "weight", getattr(call, "distance", None))


def given(*names: str) -> Objection:
    """Objects unless these arguments are None."""
    return lambda call: next((f"{name} is given" for name in names if getattr(call, name) is not None), None)


def plain_numbers(*names: str) -> Objection:
    """Objects unless these arguments are None, ints or floats other than NaN."""

    def objection(call: Call) -> str | None:
        for name in names:
            value = getattr(call, name)
            if value is not None and not (isinstance(value, int | float) and value == value):
                return f"{name} is neither an int nor a float"
        return None

    return objection


def directed(call: Call) -> str | bool:
    return bool(call.G.is_directed()) and "the graph is directed"


def _bind(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
    bound = ALGORITHMS[name].signature.bind(*args, **kwargs)
    bound.apply_defaults()
    call = Call(**bound.arguments)
    call.G = call.G.source if isinstance(call.G, Graph) else call.G
    return call


def _is_plain(kind: type) -> bool:
    """Whether a class's graphs are what their dicts say."""
    added = (vars(base) for base in kind.__mro__ if base not in _GRAPH_CLASSES)
    return issubclass(kind, nx.Graph) and all(map(_READ_BY_ALGORITHMS.isdisjoint, added))


def _views_directed_graph(G: nx.Graph) -> bool:
    return is_view(G) and (G._graph.is_directed() or _views_directed_graph(G._graph))


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why the result might not be NetworkX's."""
    if name not in ALGORITHMS:
        return "rigblas does not have this function"
    try:
        call = _bind(name, args, kwargs)
    except TypeError as error:
        return str(error)
    if not _is_plain(type(call.G)):
        return f"a {type(call.G).__name__} may have edges other than those that it stores"
    if not call.G.is_directed() and _views_directed_graph(call.G):
        return "in an undirected view of a directed graph, an edge's attributes may differ by direction"
    if callable(weight_of(call)):
        return "the weight is a function"
    if not all(isinstance(getattr(call, key, None), Hashable) for key in ("source", "target", "weight", "distance")):
        return "a node or an attribute's name is not hashable"
    return next((reason for objection in ALGORITHMS[name].unable if (reason := objection(call))), True)


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why NetworkX is likely to be faster."""
    return ALGORITHMS[name].slower(_bind(name, args, kwargs)) or True


def convert_from_nx(graph: nx.Graph, *args: Any, **kwargs: Any) -> Graph:
    """The backend's graph. It reads attributes as they are needed, so it ignores which ones NetworkX asks for."""
    found = cached(graph)
    return Graph(graph) if found is None else found


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    """Results are NetworkX's own types already."""
    return result.source if isinstance(result, Graph) else result
