"""NumPy's functions that are not ufuncs, on traced values."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from .._structs import Struct
from .graph import BOOL, FLOAT64
from .values import FUNCTIONS, Items, Trace, Value, common_dtype, elementwise, require_number, shape_of


def _where(trace: Trace, condition: Any, yes: Any, no: Any) -> Any:
    if isinstance(yes, Struct) and isinstance(no, type(yes)):
        return type(yes)(*(_where(trace, condition, *fields) for fields in zip(yes, no, strict=True)))
    if type(yes) is tuple and type(no) is tuple and all(isinstance(each, Struct | tuple) for each in yes + no):
        return tuple(_where(trace, condition, *structs) for structs in zip(yes, no, strict=True))
    if any(map(shape_of, (condition, yes, no))):
        return elementwise(trace, lambda *items: _where(trace, *items), (condition, yes, no))
    for operand in (condition, yes, no):
        require_number(trace, operand, "np.where")
    dtype = common_dtype([yes, no])
    (test,) = trace.parts_of(condition, BOOL)
    return Value(trace, dtype, list(map(test.select, trace.parts_of(yes, dtype), trace.parts_of(no, dtype))))


def _clip(trace: Trace, x: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    low, high = (min if a_min is None else a_min), (max if a_max is None else a_max)
    if any(map(shape_of, (x, low, high))):
        return elementwise(trace, lambda *items: _clip(trace, *items), (x, low, high))
    require_number(trace, x, "np.clip")
    dtype = common_dtype([x])
    if dtype.kind in "iu":  # A bound beyond the type is none.
        low = None if type(low) is int and low <= np.iinfo(dtype).min else low
        high = None if type(high) is int and high >= np.iinfo(dtype).max else high
    dtype = common_dtype([dtype.type(0), *(each for each in (low, high) if each is not None)])
    clipped: Any = Value(trace, dtype, trace.parts_of(x, dtype))
    for ufunc, bound in ((np.maximum, low), (np.minimum, high)):
        if bound is not None:
            clipped = ufunc(clipped, Value(trace, dtype, trace.parts_of(bound, dtype)))
    return clipped


def _round(trace: Trace, x: Any, decimals: int = 0) -> Any:
    decimals = operator.index(decimals)
    if isinstance(x, Items):
        return Items(trace, [np.round(item, decimals) for item in x])
    if x.dtype.kind == "c":
        return Value(trace, x.dtype, [_round(trace, part, decimals).parts[0] for part in (x.real, x.imag)])
    if x.dtype.kind in "iu":
        return x if decimals >= 0 else _round(trace, x.astype(FLOAT64), decimals).astype(x.dtype)
    if decimals == 0:
        return np.rint(x)
    scale = 10.0 ** abs(decimals)
    return np.rint(x * scale) / scale if decimals > 0 else np.rint(x / scale) * scale


def _is_close(_trace: Trace, x: Any, y: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    y = y * 1.0
    close = ((abs(x - y) <= atol + rtol * abs(y)) & np.isfinite(y)) | (x == y)
    return close | (np.isnan(x) & np.isnan(y)) if equal_nan else close


def _part(name: str) -> Callable[[Trace, Any], Any]:
    def part(trace: Trace, z: Any) -> Any:
        return Items(trace, [part(trace, item) for item in z]) if isinstance(z, Items) else getattr(z, name)

    return part


def _numbers(array: Any) -> list[Any]:
    return [number for item in array for number in _numbers(item)] if shape_of(array) else [array]


def _sum(_trace: Trace, array: Any) -> Any:
    numbers = _numbers(array)
    dtype = np.zeros(1, common_dtype(numbers)).sum().dtype
    wide = np.float32 if dtype == np.float16 else dtype
    return reduce(np.add, (number.astype(wide) for number in numbers)).astype(dtype)


def _dot(trace: Trace, x: Any, y: Any) -> Any:
    if len(shape_of(x)) != 1 or shape_of(x) != shape_of(y):
        trace.refuse("np.dot and @ can be traced only for two one-dimensional arrays of the same length")
    products = _numbers(np.multiply(x, y))
    return _sum(trace, Items(trace, products)).astype(common_dtype(products))


FUNCTIONS.update(
    {
        np.where: _where,
        np.clip: _clip,
        np.round: _round,
        np.around: _round,
        np.isclose: _is_close,
        np.real: _part("real"),
        np.imag: _part("imag"),
        np.angle: lambda _trace, z: np.arctan2(np.imag(z), np.real(z)),
        np.sum: _sum,
        np.dot: _dot,
        np.min: lambda _trace, array: reduce(np.minimum, _numbers(array)),
        np.max: lambda _trace, array: reduce(np.maximum, _numbers(array)),
        np.any: lambda _trace, array: reduce(np.logical_or, (each.astype(BOOL) for each in _numbers(array))),
        np.all: lambda _trace, array: reduce(np.logical_and, (each.astype(BOOL) for each in _numbers(array))),
    }
)
