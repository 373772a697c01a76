"""Makes np.float32(x) traceable. NumPy has no hook for it, so a copy of the function sees stand-ins for the types."""

import contextlib
import functools
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from .captures import reads_of
from .symbols import Symbol

_MOST_ITEMS = 1024  # A larger container is data, and is not searched for types and functions.


class Cast:
    """Stands for one of NumPy's scalar types. NumPy takes it for one, by its `dtype`."""

    def __init__(self, scalar_type: type[Any]) -> None:
        self.scalar_type, self.dtype = scalar_type, np.dtype(scalar_type)

    def __call__(self, *values: Any) -> Any:
        if len(values) == 1 and isinstance(values[0], Symbol):
            return values[0].astype(self.dtype)  # type: ignore[attr-defined]
        return self.scalar_type(*values)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self.scalar_type)

    def __eq__(self, other: Any) -> Any:
        return self.scalar_type == (other.scalar_type if type(other) is Cast else other)

    def __hash__(self) -> int:
        return hash(self.scalar_type)


class _Module:
    def __init__(self, module: ModuleType, copies: dict[Any, Any]) -> None:
        self.__module, self.__copies = module, copies

    def __getattr__(self, name: str) -> Any:
        return with_casts(getattr(self.__module, name), self.__copies)


def _copy_function(function: FunctionType, copies: dict[Any, Any]) -> FunctionType:
    reads = reads_of(function.__code__)
    if reads.compares_identity:
        return function  # `is` would tell a stand-in from its type.
    scope = dict(function.__globals__)
    cells = tuple(CellType() for _ in function.__closure__ or ())
    copy = copies[function] = FunctionType(function.__code__, scope, function.__name__, None, cells)
    for name in {name for name, _ in reads.globals} & scope.keys():
        scope[name] = with_casts(scope[name], copies)
    for cell, original in zip(cells, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # It is empty.
            cell.cell_contents = with_casts(original.cell_contents, copies)
    copy.__defaults__ = with_casts(function.__defaults__, copies)
    copy.__kwdefaults__ = with_casts(function.__kwdefaults__, copies)
    copy.__dict__.update(function.__dict__)
    return copy


def _copy_container(container: Any, copies: dict[Any, Any]) -> Any:
    if id(container) not in copies:
        copies[id(container)] = container, container  # It may hold itself. Being held here keeps its id its own.
        if type(container) is dict:
            copies[id(container)] = container, {key: with_casts(item, copies) for key, item in container.items()}
        else:
            copies[id(container)] = container, type(container)(with_casts(item, copies) for item in container)
    return copies[id(container)][1]


def with_casts(value: Any, copies: dict[Any, Any]) -> Any:
    """The value, or a copy of it whose scalar types take traced values. `copies` starts empty."""
    kind = type(value)
    if kind is FunctionType and not str(value.__module__).startswith("numpy"):
        return copies.get(value) or _copy_function(value, copies)
    if kind is ModuleType and value.__name__ not in ("math", "cmath"):  # An error names their functions.
        return _Module(value, copies)
    if kind is functools.partial:
        options = with_casts(value.keywords, copies)
        return functools.partial(with_casts(value.func, copies), *with_casts(value.args, copies), **options)
    if kind in (tuple, list, dict) and len(value) <= _MOST_ITEMS:
        return _copy_container(value, copies)
    if kind is MethodType:
        return MethodType(with_casts(value.__func__, copies), value.__self__)
    if kind is type and value in np.sctypeDict.values():
        return Cast(value)
    return value
