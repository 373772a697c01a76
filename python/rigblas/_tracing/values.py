"""Typed stand-ins for NumPy's scalars, which add to a graph what is done to them."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .._dtypes import as_dtype, code_of, part_of
from .._structs import Struct, convert_items
from . import reals
from .complexes import COMPLEXES, whole_power
from .graph import BOOL, FLOAT32, INT64, DType, Graph, Node, is_narrow
from .paths import Explorer
from .symbols import UFUNC_OF, Symbol

_MOST_NODES = 50_000
_PYTHONS = (bool, int, float, complex)
_WEAK_TYPES = {"i": int, "u": int, "f": float, "c": complex}
_RULES: dict[str, dict[str, Any]] = {"b": reals.BOOLS, "i": reals.INTEGERS, "u": reals.INTEGERS, "c": COMPLEXES}

# NumPy's functions that are not ufuncs. functions.py fills it.
FUNCTIONS: dict[Any, Callable[..., Any]] = {}


class Position(NamedTuple):
    """Where a term A[row, inner] * B[inner, column] of a product lies."""

    row: Any
    inner: Any
    column: Any


class Trace(Explorer):
    """The tracing of one function for one list of types."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.graph = Graph()

    def parts_of(self, number: Any, dtype: DType, site: Hashable = None) -> tuple[Node, ...]:
        """A Value or a constant, cast. Without a site the function must be running."""
        code_of(dtype)
        if not isinstance(number, Value):
            with np.errstate(all="ignore"):
                scalar: Any = np.asarray(number, dtype)[()]
            site = site or self.site()
            parts = (scalar.real, scalar.imag) if dtype.kind == "c" else (scalar,)
            return tuple(self.graph.number(part, (site, k)) for k, part in enumerate(parts))
        if number._explorer is not self:
            self.refuse("it uses a value that was kept from the tracing of another function")
        first, *rest = number.parts
        if dtype.kind == "c":
            return first.cast(part_of(dtype)), rest[0].cast(part_of(dtype)) if rest else first.graph.literal(
                0, part_of(dtype)
            )
        return (first.cast(BOOL) | rest[0].cast(BOOL) if rest and dtype == BOOL else first.cast(dtype),)


class Typed(Symbol):
    """A number or an array of them."""

    __slots__ = ()
    _explorer: Trace

    def _gathered(self, items: list[Any]) -> "Items":
        return Items(self._explorer, items)

    def _operate(self, function: Callable[..., Any], *operands: Any) -> Any:
        ufunc = UFUNC_OF[function]
        if not all(isinstance(each, Position | Items | np.ndarray) or is_number(each) for each in operands):
            return NotImplemented
        result = apply(self._explorer, ufunc, operands)
        if not all(each.weak if isinstance(each, Value) else type(each) in _PYTHONS for each in operands):
            return result
        return tuple(map(_as_pythons, result)) if isinstance(result, tuple) else _as_pythons(result)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            self._explorer.refuse(f"np.{ufunc.__name__} can be traced only in a plain call, without keywords")
        return apply(self._explorer, ufunc, operands)

    def __array_function__(self, function: Any, _types: Any, operands: Any, options: Any) -> Any:
        if function not in FUNCTIONS:
            known = ", ".join(sorted(each.__name__ for each in FUNCTIONS))
            self._explorer.refuse(f"np.{function.__name__} cannot be traced. NumPy's ufuncs can, and so can {known}")
        return FUNCTIONS[function](self._explorer, *operands, **options)

    def __getattr__(self, name: str) -> Any:
        """The methods that are NumPy's functions too."""
        if name not in ("clip", "round", "conj", "conjugate", "sum", "min", "max", "any", "all", "dot"):
            raise AttributeError(f"{self!r} has no attribute {name!r}")
        return lambda *operands, **options: getattr(np, name)(self, *operands, **options)


class Value(Typed):
    """A number. A weak one stands for a Python number, as round(x) does, and takes the type of what it meets."""

    __slots__ = ("dtype", "parts", "weak")
    shape = ()
    ndim = 0

    def __init__(self, trace: Trace, dtype: DType, parts: Sequence[Node], weak: bool = False) -> None:
        self._explorer, self.dtype, self.parts, self.weak = trace, dtype, tuple(parts), weak

    @property  # type: ignore[misc]
    def __class__(self) -> type[Any]:
        """For the function's own isinstance."""
        return _WEAK_TYPES[self.dtype.kind] if self.weak else self.dtype.type

    def __repr__(self) -> str:
        return f"<traced {self.dtype}>"

    def __bool__(self) -> bool:
        return self._explorer.decide(self._explorer.parts_of(self, BOOL)[0])

    def astype(self, dtype: Any) -> "Value":
        dtype = as_dtype(dtype)
        return Value(self._explorer, dtype, self._explorer.parts_of(self, dtype))

    def _converted(self, dtype: DType) -> Any:
        if dtype.shape:
            return convert_items([self] * dtype.shape[0], dtype)
        if dtype.names:
            raise TypeError(f"{self!r} is not a struct")
        return self.astype(dtype)

    @property
    def real(self) -> "Value":
        return Value(self._explorer, self.parts[0].dtype, self.parts[:1], self.weak)

    @property
    def imag(self) -> "Value":
        part = self.parts[1] if self.dtype.kind == "c" else self.parts[0].like(0)
        return Value(self._explorer, part.dtype, [part], self.weak)

    def _whole(self, ufunc: np.ufunc) -> "Value":
        if self.dtype.kind == "c":
            raise TypeError("a complex number cannot be rounded to an int")
        if self.dtype.kind in "iu":
            return Value(self._explorer, self.dtype, self.parts, weak=True)
        return Value(self._explorer, INT64, apply(self._explorer, ufunc, [self]).astype(INT64).parts, weak=True)

    def __round__(self, digits: int | None = None) -> Any:
        return self._whole(np.rint) if digits is None else self.round(digits)

    def __floor__(self) -> "Value":
        return self._whole(np.floor)

    def __ceil__(self) -> "Value":
        return self._whole(np.ceil)

    def __trunc__(self) -> "Value":
        return self._whole(np.trunc)


class Items(Typed):
    """An array of fixed shape, as a field may be. Its items are numbers, or arrays of one shape."""

    __slots__ = ("items", "shape")

    def __init__(self, trace: Trace, items: Sequence[Any]) -> None:
        self._explorer, self.items = trace, tuple(items)
        self.shape: tuple[int, ...] = (len(items), *(shape_of(items[0]) if items else ()))

    def __repr__(self) -> str:
        return f"<traced array of shape {self.shape}>"

    @property
    def dtype(self) -> Any:
        return self.items[0].dtype

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Any:
        return iter(self.items)

    def __getitem__(self, key: Any) -> Any:
        first, *rest = key if isinstance(key, tuple) else (key,)
        if isinstance(first, slice):
            return Items(self._explorer, [item[tuple(rest)] if rest else item for item in self.items[first]])
        return self.items[first][tuple(rest)] if rest else self.items[first]

    def __bool__(self) -> bool:
        self._explorer.refuse("an array is neither true nor false: write .any() or .all()")

    def astype(self, dtype: Any) -> "Items":
        return Items(self._explorer, [item.astype(dtype) for item in self.items])

    def _converted(self, dtype: DType) -> Any:
        if len(dtype.shape) < len(self.shape):
            raise TypeError(f"{self!r} does not fit a field of {dtype}")
        return convert_items(self.items if len(dtype.shape) == len(self.shape) else [self] * dtype.shape[0], dtype)


def is_number(value: Any) -> bool:
    if isinstance(value, Symbol):
        return type(value) is Value
    if isinstance(value, np.generic | np.ndarray):
        return value.shape == () and not value.dtype.names and value.dtype.kind not in "OSUMm"
    return isinstance(value, _PYTHONS)


def shape_of(value: Any) -> tuple[int, ...]:
    return value.shape if isinstance(value, Items | np.ndarray) else ()


def _as_pythons(value: Any) -> Any:
    """The result of an operator on Python's numbers."""
    return bool(value) if value.dtype == BOOL else Value(value._explorer, value.dtype, value.parts, weak=True)


def kind_of(number: Any) -> Any:
    """Its dtype; or int, float or complex for a weak one."""
    if type(number) is Value:
        return _WEAK_TYPES[number.dtype.kind] if number.weak else number.dtype
    return type(number) if type(number) in (int, float, complex) else as_dtype(np.asarray(number).dtype)


def common_dtype(numbers: Sequence[Any]) -> DType:
    kinds = {(type(kind), kind): kind for kind in map(kind_of, numbers)}.values()
    return np.result_type(*(kind() if isinstance(kind, type) else kind for kind in kinds))


def elementwise(trace: Trace, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
    """Broadcasts over operands of which some are arrays."""
    shape = np.broadcast_shapes(*map(shape_of, operands))

    def item(operand: Any, k: int) -> Any:
        return operand[k % len(operand)] if len(shape_of(operand)) == len(shape) else operand

    results = [function(*(item(operand, k) for operand in operands)) for k in range(shape[0])]
    if results and isinstance(results[0], tuple):
        return tuple(Items(trace, each) for each in zip(*results, strict=True))
    return Items(trace, results)


def require_number(trace: Trace, value: Any, user: str) -> None:
    if isinstance(value, Position):
        trace.refuse(
            f"{user} got a Position, which a function gets if it has one parameter more than there are operands. Use "
            "its .row, .inner or .column"
        )
    if not is_number(value):
        trace.refuse(f"{user} takes numbers, not {'the struct ' if isinstance(value, Struct) else ''}{value!r}")


@lru_cache(maxsize=1024, typed=True)
def _loop_of(ufunc: np.ufunc, *kinds: Any) -> tuple[DType, ...]:
    if ufunc.__name__.startswith("logical_"):
        return (BOOL,) * ufunc.nargs
    if all(isinstance(kind, type) for kind in kinds):
        kinds = tuple(map(np.dtype, kinds))
    return tuple(map(as_dtype, ufunc.resolve_dtypes((*kinds, *[None] * ufunc.nout))))


def _compare_integers(trace: Trace, ufunc: np.ufunc, operands: Sequence[Any]) -> Any:
    """Exactly, whatever the size of a Python int."""
    operands = [Value(trace, each.dtype, each.parts) if type(each) is Value else each for each in operands]
    for k, constant in enumerate(operands):
        if type(constant) is int and operands[1 - k].dtype != BOOL:
            limits = np.iinfo(operands[1 - k].dtype)
            if not limits.min <= constant <= limits.max:
                side = 1 if constant > 0 else -1
                return ufunc(side, 0) if k == 0 else ufunc(0, side)
    return _call(trace, ufunc, operands)


def apply(trace: Trace, ufunc: np.ufunc, operands: Sequence[Any]) -> Any:
    """What the ufunc gives for NumPy's scalars of these types."""
    name = ufunc.__name__
    if getattr(np, name, None) is not ufunc:
        trace.refuse(f"{name} is not one of NumPy's own ufuncs")
    if ufunc is np.matmul:
        return FUNCTIONS[np.dot](trace, *operands)
    if any(map(shape_of, operands)):
        return elementwise(trace, lambda *items: apply(trace, ufunc, items), operands)
    for operand in operands:
        require_number(trace, operand, f"np.{name}")
    if not any(type(operand) is Value for operand in operands):
        return ufunc(*operands)
    if len(trace.graph.nodes) > _MOST_NODES:
        trace.refuse(f"it takes more than {_MOST_NODES} steps, which is too long for a kernel")
    if name in reals.COMPARISONS and all(np.dtype(kind_of(each)).kind in "biu" for each in operands):
        return _compare_integers(trace, ufunc, operands)
    return _call(trace, ufunc, operands)


def _call(trace: Trace, ufunc: np.ufunc, operands: Sequence[Any]) -> Any:
    name = ufunc.__name__
    loop = _loop_of(ufunc, *map(kind_of, operands))
    rule = _RULES.get(loop[0].kind, reals.FLOATS).get(name)
    if rule is None or (name == "nextafter" and is_narrow(loop[0])):
        trace.refuse(f"np.{name} cannot be traced for {loop[0]}")
    parts = [trace.parts_of(operand, dtype) for operand, dtype in zip(operands, loop, strict=False)]
    exponent: Any = operands[1] if name == "power" and type(operands[1]) is not Value else None
    if exponent is not None and loop[0].kind == "i" and exponent < 0:
        trace.refuse("NumPy has no negative powers of integers: write the exponent as a float")
    if loop[0].kind == "c":
        if exponent is not None and exponent in range(-99, 100):
            real, imag = parts[0]
            return Value(trace, loop[-1], whole_power((real, imag), int(exponent.real)))
        made = rule(*parts)
        return Value(trace, loop[-1], made if isinstance(made, tuple) else [made])
    made = rule(*(node.cast(FLOAT32) if is_narrow(node.dtype) else node for (node,) in parts))
    if ufunc.nout == 1:
        return Value(trace, loop[-1], [made.cast(loop[-1])])
    return tuple(Value(trace, dtype, [node.cast(dtype)]) for node, dtype in zip(made, loop[ufunc.nin :], strict=True))
