"""Finds all that a function's trace depends on, so that it need not be traced again while that stays the same."""

import builtins
import dis
import functools
import math
import operator
from collections.abc import Hashable, Iterator
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from .._structs import StructType, class_of

_LONGEST_KEY = 400  # Beyond these, tracing is about as quick.
_LARGEST_ARRAY = 4096
_MOST_CODES = 4096
# They reach objects in ways that are not followed here.
_OPAQUE = frozenset(("IMPORT_NAME", "LOAD_NAME", "LOAD_CLASSDEREF", "LOAD_FROM_DICT_OR_DEREF", "LOAD_BUILD_CLASS"))
_ABSENT = object()

# Callables whose results depend on their arguments alone, by id.
_PURE = {
    id(each): each
    for each in (
        _ABSENT,
        *(abs, all, any, bool, complex, divmod, enumerate, float, getattr, int, isinstance, len, list, map, max, min),
        *(pow, range, reversed, round, sorted, sum, tuple, type, zip, dict, filter, functools.reduce),
        *(each for module in (math, operator) for each in vars(module).values() if type(each) is type(abs)),
        *(each for each in vars(np).values() if type(each) is np.ufunc),
        *(each for each in vars(np).values() if type(each) is type and issubclass(each, np.generic)),
        *(np.where, np.clip, np.round, np.around, np.isclose, np.real, np.imag, np.angle, np.sum, np.dot, np.min),
        *(np.max, np.any, np.all, np.finfo, np.iinfo, np.dtype, np.array),
    )
}


class Frozen:
    """A callable that never changes."""

    __slots__ = ()


class Reads:
    """The names from outside that a code object, and those within it, load; each with the attributes that follow."""

    __slots__ = ("cells", "code", "compares_identity", "globals", "is_opaque", "mentions")

    def __init__(self, code: CodeType) -> None:
        self.code = code  # Keeps its id from being used again.
        self.is_opaque = self.compares_identity = False
        loads = list(self._loads(code))
        self.mentions = [(name, tuple(attributes), line) for _, name, attributes, line in loads]
        chains = dict.fromkeys((load, name, tuple(attributes)) for load, name, attributes, _ in loads)
        self.globals = [(name, attributes) for load, name, attributes in chains if load == "LOAD_GLOBAL"]
        self.cells = [
            (code.co_freevars.index(name), attributes)
            for load, name, attributes in chains
            if load == "LOAD_DEREF" and name in code.co_freevars
        ]

    def _loads(self, code: CodeType) -> Iterator[tuple[str, str, list[str], int | None]]:
        """Each list of attributes is complete only when the iteration has ended."""
        attributes: list[str] = []
        starts = dict(dis.findlinestarts(code))
        line, previous = None, ""
        for instruction in dis.get_instructions(code):
            line, name = starts.get(instruction.offset, line), instruction.opname
            if name in ("LOAD_ATTR", "LOAD_METHOD"):
                attributes.append(instruction.argval)
            elif name != "EXTENDED_ARG":
                attributes = []
                if name in ("LOAD_GLOBAL", "LOAD_DEREF"):
                    yield name, instruction.argval, attributes, line
            self.is_opaque |= name in _OPAQUE
            self.compares_identity |= name == "IS_OP" and previous != "LOAD_CONST"
            previous = name
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from self._loads(constant)


_reads: dict[int, Reads] = {}


def reads_of(code: CodeType) -> Reads:
    reads = _reads.get(id(code))
    if reads is None:
        if len(_reads) >= _MOST_CODES:
            _reads.clear()
        reads = _reads[id(code)] = Reads(code)
    return reads


class _UnguardedError(Exception):
    """Something could change without the key's changing."""


def _add_function(function: FunctionType, key: list[Any], seen: list[Any]) -> None:
    reads = reads_of(function.__code__)
    if reads.is_opaque:
        raise _UnguardedError
    key.append(reads)
    for name, attributes in reads.globals:
        value = function.__globals__.get(name, _ABSENT)
        if value is _ABSENT:
            value = getattr(builtins, name, _ABSENT)
        for attribute in attributes:
            value = getattr(value, attribute)
        _add(value, key, seen)
    for index, attributes in reads.cells:
        value = function.__closure__[index].cell_contents  # type: ignore[index]
        for attribute in attributes:
            value = getattr(value, attribute)
        _add(value, key, seen)
    if function.__defaults__ or function.__kwdefaults__ or function.__dict__:
        _add((function.__defaults__, function.__kwdefaults__, function.__dict__), key, seen)
    else:
        key.append(None)


def _add(value: Any, key: list[Any], seen: list[Any]) -> None:
    """Appends items that are equal only for values that act alike: not for 1 and 1.0, or 0.0 and -0.0."""
    kind = type(value)
    if kind is float:
        key += kind, value if value and value == value else np.float64(value).tobytes()
    elif kind is int or kind is bool or kind is str or value is None:
        key += kind, value
    elif kind is FunctionType or kind is StructType:
        if value in seen:
            key += Ellipsis, seen.index(value)
            return
        seen.append(value)
        if kind is FunctionType:
            _add_function(value, key, seen)
        else:
            _add_class(value, key, seen)
    elif id(value) in _PURE or isinstance(value, Frozen):
        key.append(value)
    else:
        _add_composite(value, key, seen)


def _add_class(cls: StructType, key: list[Any], seen: list[Any]) -> None:
    key += cls, len(cls._members)
    if cls._members:
        _add(cls._members, key, seen)
    for dtype in cls._inner_dtypes:
        _add(class_of(dtype), key, seen)
    for nested in cls._nested.values():
        _add(nested, key, seen)


def _add_composite(value: Any, key: list[Any], seen: list[Any]) -> None:
    kind = type(value)
    key.append(kind)
    if isinstance(value, np.generic) or kind is np.ndarray:
        if value.nbytes > _LARGEST_ARRAY or value.dtype.hasobject:
            raise _UnguardedError
        key += value.dtype, value.shape, value.tobytes()
        return
    if kind is range or kind is bytes or isinstance(value, np.dtype):
        key.append(value)
        return
    parts = _parts_of(value)
    if len(key) + len(parts) > _LONGEST_KEY:
        raise _UnguardedError
    key.append(len(parts))
    for part in parts:
        _add(part, key, seen)


def _parts_of(value: Any) -> Any:
    kind = type(value)
    if kind is tuple or kind is list:
        return value
    if kind is dict and len(value) < _LONGEST_KEY:
        return (*value, *value.values())
    if isinstance(kind, StructType):
        return (kind, *value)
    if kind is complex:
        return value.real, value.imag
    if kind is functools.partial:
        return value.func, value.args, value.keywords
    if kind is MethodType:
        return value.__func__, value.__self__
    if kind is property:
        return (value.fget,)
    if kind is staticmethod or kind is classmethod:
        return (value.__func__,)
    raise _UnguardedError


def key_of(function: Any, operands: tuple[np.dtype[Any], ...], result: np.dtype[Any] | None) -> Hashable:
    """Equal keys mean equal traces. It is None for a function that reaches something that is not followed."""
    key: list[Any] = [operands, result is None, result]
    seen: list[Any] = []
    try:
        _add(function, key, seen)
        for dtype in operands:
            if dtype.names:
                _add(class_of(dtype), key, seen)  # For its methods.
    except Exception:  # An empty cell or a missing attribute too: tracing tells whether that matters.
        return None
    return tuple(key)
