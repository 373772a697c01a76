"""A function's expression before its types are known, which is what a pickle holds.

It lists, for each path, what is done to the arguments. Calling it does the same to others, traced or not.
"""

import dis
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

import numpy as np

from .._structs import Struct, convert
from .captures import Frozen
from .casts import Cast
from .parameters import Counts
from .paths import Explorer
from .symbols import Symbol

_MOST_STEPS = 50_000


class Reference(NamedTuple):
    """An argument, or after those the result of a step."""

    number: int


class Compound(NamedTuple):
    """A tuple, list, slice or struct, whose parts may be references."""

    kind: Any
    parts: tuple[Any, ...]


class Step(NamedTuple):
    function: Callable[..., Any]  # `bool` is a branch.
    arguments: tuple[Any, ...]
    options: dict[str, Any]


class RecordedPath(NamedTuple):
    answers: tuple[bool, ...]
    steps: list[Step]
    returned: Any


def _decoded(value: Any, known: list[Any]) -> Any:
    if type(value) is Reference:
        return known[value.number]
    if type(value) is not Compound:
        return value
    parts = [_decoded(part, known) for part in value.parts]
    return value.kind(parts) if value.kind in (tuple, list) else value.kind(*parts)


def _call(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    return function(*arguments, **options)


def _unpack(values: Any, count: int) -> tuple[Any, ...]:
    if len(values) != count:
        raise ValueError(f"{len(values)} values cannot be unpacked into {count}")
    return tuple(values)


class Recording(Frozen):
    __slots__ = ("__name__", "counts", "paths")

    def __init__(self, name: str, counts: Counts, paths: dict[int, list[RecordedPath] | str]) -> None:
        self.__name__, self.counts = name, counts
        self.paths = paths  # For each number of arguments; or why that could not be recorded.

    def __reduce__(self) -> tuple[Any, ...]:
        return Recording, (self.__name__, self.counts, self.paths)

    def __call__(self, *arguments: Any) -> Any:
        paths = self.paths.get(len(arguments), "it does not take that many")
        if isinstance(paths, str):
            raise TypeError(f"{self.__name__} was not pickled for {len(arguments)} arguments: {paths}")
        known, branches = list(arguments), 0
        # The paths that are left have had the same steps so far.
        while (k := len(known) - len(arguments)) < len(paths[0].steps):
            function, given, options = paths[0].steps[k]
            named = {name: _decoded(value, known) for name, value in options.items()}
            known.append(function(*(_decoded(value, known) for value in given), **named))
            if function is bool:
                paths = [path for path in paths if path.answers[branches] == known[-1]]
                branches += 1
        return _decoded(paths[0].returned, known)


class Recorder(Explorer):
    def __init__(self, name: str, count: int) -> None:
        super().__init__(name)
        self.count = count
        self.steps: list[Step] = []

    def record(self, function: Callable[..., Any]) -> list[RecordedPath]:
        def run() -> tuple[list[Step], Any]:
            self.steps = []
            return self.steps, self._encoded(function(*(Recorded(self, k) for k in range(self.count))))

        with np.errstate(all="ignore"):
            return [RecordedPath(path.answers, *path.returned) for path in self.explore(run)]

    def step(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> "Recorded":
        if len(self.steps) > _MOST_STEPS:
            self.refuse(f"it takes more than {_MOST_STEPS} steps")
        named = {name: self._encoded(value) for name, value in options.items()}
        self.steps.append(Step(function, tuple(map(self._encoded, arguments)), named))
        return Recorded(self, self.count + len(self.steps) - 1)

    def _encoded(self, value: Any) -> Any:
        kind = type(value)
        if kind is Recorded:
            return Reference(value._number)
        if kind is slice:
            return Compound(kind, tuple(map(self._encoded, (value.start, value.stop, value.step))))
        if kind in (tuple, list) or isinstance(value, Struct):
            return Compound(kind, tuple(map(self._encoded, value)))
        return value.scalar_type if kind is Cast else value


class Recorded(Symbol):
    """A value of any type."""

    __slots__ = ("_number",)
    _explorer: Recorder

    def __init__(self, recorder: Recorder, number: int) -> None:
        self._explorer, self._number = recorder, number

    def _needs_type(self, *_: Any) -> NoReturn:
        self._explorer.refuse("this depends on the operands' types, which are not known before an operation")

    __len__ = __str__ = __format__ = __reduce_ex__ = _needs_type
    __class__ = property(_needs_type)

    def _operate(self, function: Callable[..., Any], *operands: Any) -> Any:
        return self._explorer.step(function, *operands)

    def _converted(self, dtype: np.dtype[Any]) -> Any:
        return self._explorer.step(convert, self, dtype)

    def _gathered(self, items: list[Any]) -> Any:
        return self._explorer.step(_gather, *items)

    def __bool__(self) -> bool:
        if self._number not in self._explorer.answers:
            self._explorer.step(bool, self)
        return self._explorer.decide(self._number)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._explorer.step(getattr, self, name)

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        return self._explorer.step(_call, self, *arguments, **options)

    def __getitem__(self, key: Any) -> Any:
        return self._explorer.step(operator.getitem, self, key)

    def __iter__(self) -> Iterator[Any]:
        """Only `a, b = x` tells how many items there are."""
        frame = self._explorer.users_frame()
        if frame is None or dis.opname[frame.f_code.co_code[frame.f_lasti]] != "UNPACK_SEQUENCE":
            self._needs_type()
        count = frame.f_code.co_code[frame.f_lasti + 1]
        items = self._explorer.step(_unpack, self, count)
        return iter([items[k] for k in range(count)])

    def __round__(self, *digits: Any) -> Any:
        return self._explorer.step(round, self, *digits)

    def __floor__(self) -> Any:
        return self._explorer.step(math.floor, self)

    def __ceil__(self) -> Any:
        return self._explorer.step(math.ceil, self)

    def __trunc__(self) -> Any:
        return self._explorer.step(math.trunc, self)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Any:
        return self._explorer.step(ufunc if method == "__call__" else getattr(ufunc, method), *operands, **options)

    def __array_function__(self, function: Any, _types: Any, operands: Any, options: Any) -> Any:
        return self._explorer.step(function, *operands, **options)


def _gather(*items: Any) -> Any:
    symbol = next((item for item in items if isinstance(item, Symbol)), None)
    return np.array(items) if symbol is None else symbol._gathered(list(items))
