"""Graphs from columns of ids or names."""

from __future__ import annotations

import itertools
from numbers import Number
from typing import TYPE_CHECKING, Any

import numpy as np
import numpy.typing as npt

from . import _catalogue
from ._arrays import context_for
from ._core import Context
from ._distributed import refuse
from ._errors import DimensionMismatch, DomainMismatch, InvalidValue
from ._objects import Matrix

if TYPE_CHECKING:
    from ._operators import OperatorLike


def _column(given: Any, name: str) -> npt.NDArray[Any]:
    if isinstance(given, str):
        raise TypeError(f"{name} is a column, such as frame[{given!r}], and not its name")
    # NumPy would make text of the numbers in a list that has both.
    column = np.asarray(given) if hasattr(given, "__array__") else np.fromiter(given, object)
    if column.ndim != 1:
        raise DimensionMismatch(f"{name} must be one column, but its shape is {column.shape}")
    if column.dtype == object and all(isinstance(item, int | np.integer) and abs(int(item)) < 2**63 for item in column):
        return column.astype(bool if set(map(type, column)) == {bool} else np.int64)
    return column


def _is_missing(item: Any) -> bool:
    """NaN and NaT differ from themselves, and pandas's NA does not say."""
    same = item == item
    return item is None or not (same is True or same is np.True_)


def _missing(column: str, row: int) -> InvalidValue:
    return InvalidValue(f"{column} has no value in row {row}, counted from 0: drop or fill such rows")


def _numbered(sources: npt.NDArray[Any], targets: npt.NDArray[Any]) -> tuple[npt.NDArray[Any], npt.NDArray[Any]]:
    """The names, and the vertex of each end, edge by edge."""
    kinds = {sources.dtype.kind, targets.dtype.kind}
    if kinds <= {"i", "u"} and np.result_type(sources, targets).kind != "f":
        names, numbers = np.unique(np.stack([sources, targets], axis=1).ravel(), return_inverse=True)
        return names if names.dtype == np.uint64 else names.astype(np.int64), numbers
    ends: list[Any] = [None] * (2 * len(sources))
    # As Python's objects, times in nanoseconds would be integers.
    columns = np.stack([sources, targets]) if kinds in ({"M"}, {"m"}) else (sources, targets)
    ends[0::2], ends[1::2] = (list(column) if column.dtype.kind in "Mm" else column.tolist() for column in columns)
    vertices = dict(zip(dict.fromkeys(ends), itertools.count()))
    numbers = np.fromiter(map(vertices.__getitem__, ends), np.int64, len(ends))
    for name in filter(_is_missing, vertices):
        row, end = divmod(int(np.argmax(numbers == vertices[name])), 2)
        raise _missing(("sources", "targets")[end], row)
    return np.fromiter(vertices, object), numbers


def _weights(column: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """Narrow integers widen, so that their sums do not wrap."""
    for row in np.flatnonzero([_is_missing(item) for item in column] if column.dtype == object else column != column):
        raise _missing("weights", int(row))
    if column.dtype == object and all(isinstance(item, Number) for item in column):
        return column.astype(complex if any(isinstance(item, complex) for item in column) else float)
    if column.dtype.kind not in "biufc":
        raise DomainMismatch(f"weights must be numbers, not {column.dtype} such as {column[:1].tolist()}")
    return column.astype(np.int64) if column.dtype.kind in "iu" and column.itemsize < 8 else column


def from_edges(
    sources: Any,
    targets: Any,
    weights: Any = None,
    *,
    directed: bool = True,
    dup: OperatorLike = _catalogue.plus,
    context: Context | None = None,
) -> Matrix:
    """Make a graph of columns from pandas, Arrow or NumPy, or of lists. The matrix keeps the vertices' `names`.

    Integer ids become rows in rising order, and other names in order of appearance. A missing value is an error.

    Parameters
    ----------
    weights : column of numbers, optional
        Without them every entry is True.
    directed : bool
        If not, each edge goes both ways.
    dup : operator
        Joins the weights of an edge that is listed more than once.

    Examples
    --------
    >>> A = rig.from_edges(["ann", "bo"], ["bo", "cy"], [2.0, 0.5])
    >>> A.names.tolist(), A[A.index_of("bo"), A.index_of("cy")]
    (['ann', 'bo', 'cy'], np.float64(0.5))
    """
    # Each rank would number the names in its own way.
    refuse(context_for(context), "from_edges", "use read_matrix, or number the vertices and use Matrix.from_tuples")
    columns = {"sources": sources, "targets": targets} | ({} if weights is None else {"weights": weights})
    given = {name: _column(column, name) for name, column in columns.items()}
    if len({len(column) for column in given.values()}) > 1:
        raise DimensionMismatch(f"the columns differ in length: { {name: len(x) for name, x in given.items()} }")
    names, ends = _numbered(given["sources"], given["targets"])
    rows, targets = ends[0::2], ends[1::2]
    values: Any = True if weights is None else _weights(given["weights"])
    if not directed:
        back = rows != targets
        rows, targets = np.concatenate([rows, targets[back]]), np.concatenate([targets, rows[back]])
        values = values if weights is None else np.concatenate([values, values[back]])
    shape = len(names), len(names)
    A = Matrix.from_tuples(rows, targets, values, shape, dup=None if weights is None else dup, context=context)
    A.names = names
    return A
