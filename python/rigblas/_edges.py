"""Graphs from columns of ids or names."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import numpy.typing as npt

from . import _catalogue
from ._core import Context
from ._errors import DimensionMismatch, DomainMismatch, InvalidValue
from ._objects import Matrix

if TYPE_CHECKING:
    from ._operators import OperatorLike


def _column(given: Any, name: str) -> npt.NDArray[Any]:
    """Integers, floats or objects, of which none is missing."""
    if isinstance(given, str):
        raise TypeError(f"{name} is a column, such as frame[{given!r}], and not its name")
    # NumPy would make text of the numbers in a list that has both.
    column = np.asarray(given) if hasattr(given, "__array__") else np.fromiter(given, object)
    if column.ndim != 1:
        raise DimensionMismatch(f"{name} must be one column, but its shape is {column.shape}")
    if column.dtype == object and all(isinstance(item, int | np.integer) for item in column):
        column = np.array(column.tolist()) if all(abs(item) < 2**63 for item in column) else column
    if column.dtype.kind not in "biu":
        # NaN and NaT differ from themselves, and pandas's NA does not say.
        is_missing = (item is None or repr(item == item) not in ("True", "np.True_") for item in column)
        for row in np.flatnonzero(np.fromiter(is_missing, bool) if column.dtype == object else column != column):
            raise InvalidValue(f"{name} has no value in row {row}, counted from 0: drop or fill such rows")
    return column


def _numbered(sources: npt.NDArray[Any], targets: npt.NDArray[Any]) -> tuple[npt.NDArray[Any], npt.NDArray[Any]]:
    """The names, and the vertex of each end, edge by edge."""
    if np.result_type(sources.dtype if sources.dtype.kind in "iu" else object, targets.dtype).kind in "iu":
        return np.unique(np.stack([sources, targets], axis=1).ravel(), return_inverse=True)
    vertices: dict[Any, int] = {}
    ends = (name for edge in zip(sources.tolist(), targets.tolist(), strict=True) for name in edge)
    numbers = np.fromiter((vertices.setdefault(name, len(vertices)) for name in ends), np.int64, 2 * len(sources))
    return np.fromiter(vertices, object), numbers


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
    columns = {"sources": sources, "targets": targets} | ({} if weights is None else {"weights": weights})
    given = {name: _column(column, name) for name, column in columns.items()}
    if len({len(column) for column in given.values()}) > 1:
        raise DimensionMismatch(f"the columns differ in length: { {name: len(x) for name, x in given.items()} }")
    names, ends = _numbered(given["sources"], given["targets"])
    rows, targets = ends[0::2], ends[1::2]
    values: Any = True
    if weights is not None:
        values = np.array(given["weights"].tolist()) if given["weights"].dtype == object else given["weights"]
        if values.dtype.kind not in "biufc":
            raise DomainMismatch(f"weights must be numbers, not such as {given['weights'][0]!r}")
    if not directed:
        back = rows != targets
        rows, targets = np.concatenate([rows, targets[back]]), np.concatenate([targets, rows[back]])
        values = values if weights is None else np.concatenate([values, values[back]])
    shape = len(names), len(names)
    A = Matrix.from_tuples(rows, targets, values, shape, dup=None if weights is None else dup, context=context)
    A.names = names.astype(np.int64) if names.dtype.kind in "iu" and names.dtype != np.uint64 else names
    return A
