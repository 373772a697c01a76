"""Sums over a monoid, and the operations within each row. A vector counts as one row."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from . import _catalogue, _core, _indexing, _objects, _output
from ._dtypes import as_value, dtype_of
from ._operators import INT64, as_operator, as_seed, sum_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._objects import Container, Matrix, Vector
    from ._operators import OperatorLike
    from ._output import ProductRules, Rules

C = TypeVar("C", bound="Container")


def reduce(A: Container, monoid: OperatorLike = _catalogue.plus, *, repeatable: bool = False) -> Any:
    """The sum of all entries, or the monoid's identity if there are none.

    Examples
    --------
    >>> rig.reduce(rig.asvector([1, 5, 2]), rig.max), rig.reduce(rig.asvector([True, True]), rig.plus)
    (np.int64(5), np.int64(2))
    """
    handle = _objects.require(A, _objects.Container, "A")
    add = sum_of(monoid, A._dtype)
    hints = _output.take_hints({"repeatable": True} if repeatable else {})
    return as_value(_core.reduce(handle, add, hints), dtype_of(add.op.result))


def _line_sums(operation: Callable[..., None], A: Matrix, monoid: OperatorLike, rules: Any) -> Vector:
    handle = _objects.require(A, _objects.Matrix, "A")
    add, hints = sum_of(monoid, A._dtype), _output.take_hints(rules)
    out, target = _output.output(_objects.Vector, dtype_of(add.op.result), A.context, rules, A._names)
    operation(target, handle, add, hints)
    return cast("Vector", out)


def reduce_rows(A: Matrix, monoid: OperatorLike = _catalogue.plus, **rules: Unpack[ProductRules]) -> Vector:
    """The sum of each row. An empty row gives no entry.

    Examples
    --------
    >>> rig.reduce_rows(rig.asmatrix([[1, 2], [3, 4]]), rig.plus).to_numpy()
    array([3, 7])
    """
    return _line_sums(_core.reduce_rows, A, monoid, rules)


def reduce_columns(A: Matrix, monoid: OperatorLike = _catalogue.plus, **rules: Unpack[ProductRules]) -> Vector:
    """The sum of each column. An empty column gives no entry.

    Examples
    --------
    >>> rig.reduce_columns(rig.asmatrix([[1, 2], [3, 4]]), rig.plus).to_numpy()
    array([4, 6])
    """
    return _line_sums(_core.reduce_columns, A, monoid, rules)


def scatter(
    u: Vector, targets: Any, size: int, monoid: OperatorLike = _catalogue.plus, **rules: Unpack[ProductRules]
) -> Vector:
    """A vector of this size, with w[t] = the sum of the entries u[k] for which targets[k] is t.

    Examples
    --------
    >>> rig.scatter(rig.asvector([1, 2, 4]), [1, 0, 1], 2, rig.plus).to_numpy()
    array([2, 5])
    """
    handle = _objects.require(u, _objects.Vector, "u")
    add, hints = sum_of(monoid, u._dtype), _output.take_hints(rules)
    out, target = _output.output(_objects.Vector, dtype_of(add.op.result), u.context, rules)
    _core.scatter(
        target, handle, _indexing.index_vector(targets, u.context)._handle, _indexing.dimension(size), add, hints
    )
    return cast("Vector", out)


def _scan(A: C, kind: type[Container], monoid: OperatorLike, rules: Any) -> C:
    handle = _objects.require(A, kind, "the operand")
    add = sum_of(monoid, A._dtype)
    out, target = _output.output(kind, dtype_of(add.op.result), A.context, rules, A._names)
    _core.scan(target, handle, add)
    return cast("C", out)


def scan(u: Vector, monoid: OperatorLike = _catalogue.plus, **rules: Unpack[Rules]) -> Vector:
    """At each entry, the sum of the entries up to and including it.

    Examples
    --------
    >>> rig.scan(rig.asvector([1, 2, 3]), rig.plus).to_numpy()
    array([1, 3, 6])
    """
    return _scan(u, _objects.Vector, monoid, rules)


def scan_rows(A: Matrix, monoid: OperatorLike = _catalogue.plus, **rules: Unpack[Rules]) -> Matrix:
    """`scan` along each row."""
    return _scan(A, _objects.Matrix, monoid, rules)


def top_k(A: C, k: int, order: OperatorLike = _catalogue.greater, **rules: Unpack[Rules]) -> C:
    """The k greatest entries of each row, where they lie. The lower index wins a tie, and NaN comes last.

    ``order(x, y)`` may say instead whether x comes before y.

    Examples
    --------
    >>> rig.top_k(rig.asvector([5, 9, 1, 7]), 2).to_tuples()
    (array([1, 3]), array([9, 7]))
    """
    handle = _objects.require(A, _objects.Container, "A")
    out, target = _output.output(type(A), A._dtype, A.context, rules, A._names)
    _core.top_k(target, handle, operator.index(k), as_operator(order).bind((A._dtype, A._dtype)))
    return cast("C", out)


def _best_columns(name: str, A: Matrix, order: OperatorLike, rules: Any) -> Vector:
    handle = _objects.require(A, _objects.Matrix, "A")
    out, target = _output.output(_objects.Vector, INT64, A.context, rules, A._names)
    _core.best_columns(target, handle, as_operator(order).bind((A._dtype, A._dtype)), name)
    return cast("Vector", out)


def argmax_rows(A: Matrix, order: OperatorLike = _catalogue.greater, **rules: Unpack[Rules]) -> Vector:
    """The column of the entry of each row that ``top_k(A, 1, order)`` keeps.

    Examples
    --------
    >>> rig.argmax_rows(rig.asmatrix([[1, 2], [4, 3]])).to_numpy()
    array([1, 0])
    """
    return _best_columns("argmax_rows", A, order, rules)


def argmin_rows(A: Matrix, **rules: Unpack[Rules]) -> Vector:
    """The column of the least entry of each row."""
    return _best_columns("argmin_rows", A, _catalogue.less, rules)


def sample_rows(
    A: Matrix,
    rows: Any,
    k: int,
    *,
    seed: int = 0,
    with_replacement: bool = False,
    weighted: bool = False,
    **rules: Unpack[Rules],
) -> Matrix:
    """Row r holds up to k entries drawn from row rows[r] of A, in their own columns.

    Parameters
    ----------
    with_replacement : bool
        Whether an entry may be drawn again. The result holds it once.
    weighted : bool
        Whether an entry's chance is in proportion to its value.

    Examples
    --------
    >>> rig.sample_rows(rig.asmatrix([[1, 2, 3]]), [0, 0], 2).nvals
    4
    """
    handle = _objects.require(A, _objects.Matrix, "A")
    out, target = _output.output(_objects.Matrix, A._dtype, A.context, rules)
    listed = _indexing.indices_in([rows] if isinstance(rows, int) else rows, A.shape[0], A.context)
    _core.sample_rows(target, handle, listed, operator.index(k), as_seed(seed), bool(with_replacement), bool(weighted))
    return cast("Matrix", out)
