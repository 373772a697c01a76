"""Operators written as plain Python.

A function is called on stand-ins for its operands, once for each way through its branches. What it does to them becomes
one typed expression, which the library prints for kernels and interprets on the CPU.
"""

import pickle
from collections.abc import Callable, Hashable
from types import BuiltinFunctionType, ModuleType
from typing import Any, TypeVar

import numpy as np

from .. import _core
from .._dtypes import as_dtype, domain_of
from .captures import key_of
from .casts import with_casts
from .errors import TraceError, trace_error
from .expressions import trace_expression
from .operators import function_of
from .parameters import Counts, counts_of, name_of, takes_of
from .paths import Explorer
from .recording import RecordedPath, Recorder, Recording
from .symbols import advice_on_math
from .values import Trace

__all__ = ["TraceError", "Traced"]

_E = TypeVar("_E", bound=Explorer)
_R = TypeVar("_R")
_MOST_BOUND = 1024
_bound: dict[Hashable, _core.Function] = {}


class Traced:
    """Any callable, as an operator that takes its types from its operands."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise TypeError(f"an operator must be callable, which {function!r} is not")
        self.function: Callable[..., Any] = function.function if type(function) is Traced else function

    @property
    def name(self) -> str:
        return name_of(self.function)

    def __repr__(self) -> str:
        return f"Traced({self.name})"

    def __call__(self, *operands: Any) -> Any:
        return self.function(*operands)

    def bind(self, operands: tuple[np.dtype[Any], ...], result: np.dtype[Any] | None = None) -> _core.Function:
        """The operator for these types, and for the values that the function captures now.

        Its value is cast to `result`, if that is given. While nothing has changed, it is the same object.
        """
        key = key_of(self.function, operands, result)
        function = _bound.get(key)
        if function is None:
            function = self._trace(tuple(map(as_dtype, operands)), None if result is None else as_dtype(result))
            # Another thread, or the function itself, may have changed something meanwhile.
            if key is not None and key == key_of(self.function, operands, result):
                if len(_bound) >= _MOST_BOUND:
                    _bound.clear()
                _bound[key] = function
        return function

    def _counts(self) -> Counts:
        return self.function.counts if type(self.function) is Recording else counts_of(self.function)

    def _explore(self, make: Callable[[], _E], explore: Callable[[_E, Callable[..., Any]], _R]) -> _R:
        """Tries the function itself first, since a copy whose casts can be traced takes long to make."""
        explorer = make()
        try:
            return explore(explorer, self.function)
        except TraceError:
            if not explorer.needed_a_number:
                raise
        return explore(make(), with_casts(self.function, {}))

    def _trace(self, operands: tuple[np.dtype[Any], ...], result: np.dtype[Any] | None) -> _core.Function:
        for dtype in operands:
            domain_of(dtype)
        if advice := advice_on_math(self.function):
            raise trace_error(self.name, advice, None)
        takes = takes_of(self.name, self._counts(), len(operands))
        expression = self._explore(
            lambda: Trace(self.name), lambda trace, function: trace_expression(trace, function, operands, takes, result)
        )
        return function_of(expression, operands, takes)

    def __reduce__(self) -> tuple[Any, ...]:
        """As its expression, with the values that it captures now; or else as pickle takes the function itself."""
        function = self.function
        is_builtin = type(function) is BuiltinFunctionType and isinstance(function.__self__, ModuleType)
        if is_builtin or isinstance(function, np.ufunc | Recording):
            return Traced, (function,)
        counts = self._counts()
        paths = {count: self._record(count) for count in range(max(counts.required, 1), counts.most + 1)}
        failures = [each for each in paths.values() if isinstance(each, str)]
        if failures and _is_picklable(function):
            return Traced, (function,)
        if failures and len(failures) == len(paths):
            raise pickle.PicklingError(f"to pickle {self.name}, define it at the top level of a module: {failures[0]}")
        return Traced, (Recording(self.name, counts, paths),)

    def _record(self, count: int) -> list[RecordedPath] | str:
        try:
            return self._explore(lambda: Recorder(self.name, count), Recorder.record)
        except TraceError as error:
            return str(error)


def _is_picklable(function: Callable[..., Any]) -> bool:
    try:
        pickle.dumps(function)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
