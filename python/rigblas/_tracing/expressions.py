"""Traces a function for given types, and joins its paths into one expression."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._core import InstructionKind as Kind
from .._core import Takes
from .._dtypes import as_dtype, code_of, real_fields
from .._structs import Struct, StructType, class_of, convert
from . import functions  # noqa: F401  # It fills values.FUNCTIONS.
from .errors import trace_error
from .graph import INT64, DType, Node
from .paths import Path
from .values import Items, Position, Trace, Value, common_dtype, is_number


class Expression(NamedTuple):
    result: DType
    outputs: list[Node]  # One for each of real_fields(result).


def _value_of(trace: Trace, dtype: DType, nodes: Iterator[Node], cls: StructType | None = None) -> Any:
    """Takes a node for each real field."""
    if dtype.shape:
        items = [_value_of(trace, np.dtype((dtype.base, dtype.shape[1:])), nodes, cls) for _ in range(dtype.shape[0])]
        return tuple(items) if dtype.base.names else Items(trace, items)
    if dtype.names:
        cls = cls or class_of(dtype)
        fields = [_value_of(trace, dtype[name], nodes, cls._nested.get(name)) for name in dtype.names]
        return tuple.__new__(cls, fields)  # type: ignore[arg-type]
    return Value(trace, dtype, [next(nodes) for _ in range(2 if dtype.kind == "c" else 1)])


def _arguments(trace: Trace, operands: Sequence[DType], takes: Takes) -> list[Any]:
    arguments = []
    for k, dtype in enumerate(operands):
        nodes = (trace.graph.node(Kind.operand, real, (), (k, offset)) for real, offset in real_fields(dtype))
        arguments.append(_value_of(trace, dtype, nodes))
    if takes == Takes.nothing:
        return arguments
    at = Position(*(Value(trace, INT64, [trace.graph.node(Kind.position, INT64, (), (k,))]) for k in range(3)))
    return [*arguments, at] if takes == Takes.place else [*arguments, at.row, at.column]


def _nodes_of(trace: Trace, value: Any, dtype: DType) -> list[Node]:
    """A node for each real field of a value that has this type, or is a number."""
    if dtype.shape:
        return [node for item in value for node in _nodes_of(trace, item, np.dtype((dtype.base, dtype.shape[1:])))]
    if dtype.names:
        return [node for k, field in enumerate(value) for node in _nodes_of(trace, field, dtype[k])]
    return list(trace.parts_of(value, dtype, site=object()))


def _record_dtype(value: Any) -> DType | None:
    if isinstance(value, Struct):
        return value._dtype
    return as_dtype(value.dtype) if type(value) in (np.void, np.record) and value.dtype.names else None


def _described(value: Any) -> str:
    if (dtype := _record_dtype(value)) is not None:
        return f"a {class_of(dtype).__name__}"
    return "a number" if is_number(value) else "None" if value is None else f"a {type(value).__name__}"


def _fault_of(value: Any, record: DType | None, wanted: str) -> str | None:
    """Why that cannot be returned where the result is this record, or else a number."""
    if value is None:
        return "it returns None on some path, but every path must give a value"
    own = _record_dtype(value)
    if type(value) is tuple and record is not None:
        return None
    if own is None and not is_number(value):
        return f"it returns {_described(value)}, but an operator gives one number or one rigblas.struct"
    if (own is None) != (record is None) or (own is not None and own != record):
        return f"it returns {_described(value)} here, but {wanted}"
    return None


def _joined(paths: Sequence[Path], leaves: Sequence[list[Node]]) -> list[Node]:
    waiting: list[list[Node]] = []  # The true sides of the branches whose false sides are not complete.
    for path, nodes in zip(paths, leaves, strict=True):
        for condition, answer in zip(reversed(path.conditions), reversed(path.answers), strict=True):
            if answer:
                break
            nodes = list(map(condition.select, waiting.pop(), nodes))
        waiting.append(nodes)
    return waiting[0]


def trace_expression(
    trace: Trace, function: Callable[..., Any], operands: Sequence[DType], takes: Takes, result: DType | None
) -> Expression:
    """Without `result`, the numbers of all paths are promoted to one type, as np.where would."""
    arguments = _arguments(trace, operands, takes)

    def run() -> Any:
        return function(*arguments)

    with np.errstate(all="ignore"):
        paths = trace.explore(run)

    def refuse(path: Path, cause: str) -> Exception:
        return trace_error(trace.name, cause, trace.return_line(run, path))

    if result is not None:
        record = result if result.names else None
        wanted = f"must return {f'a {class_of(result).__name__}' if result.names else 'a number'}"
    else:
        record = next((dtype for path in paths if (dtype := _record_dtype(path.returned)) is not None), None)
        wanted = f"a {class_of(record).__name__} on another path" if record is not None else ""
    for path in paths:
        if cause := _fault_of(path.returned, record, wanted):
            raise refuse(path, cause)

    leaves = []
    path = paths[0]
    try:
        if result is None:
            result = record if record is not None else as_dtype(common_dtype([each.returned for each in paths]))
        if record is None:
            code_of(result)
        for path in paths:
            leaves.append(_nodes_of(trace, path.returned if record is None else convert(path.returned, result), result))
    except (TypeError, ValueError, OverflowError) as error:
        if error is trace.failure:
            raise
        raise refuse(path, f"what it returns does not fit the result's type: {error}") from error
    return Expression(result, _joined(paths, leaves))
