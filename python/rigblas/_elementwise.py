"""Operations on entries at the same position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, cast

from . import _catalogue, _convert, _core, _objects, _output, _reductions
from ._core import Context, Handle
from ._dtypes import dtype_of
from ._errors import DimensionMismatch
from ._operators import DType, Operator, Semiring, as_operator, common_type, type_beside

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._objects import Container, Vector
    from ._operators import OperatorLike
    from ._output import Rules

C = TypeVar("C", bound="Container")


class Broadcast:
    """A vector beside a matrix: see `by_row`."""

    def __init__(self, u: Vector, rows: bool) -> None:
        self._handle = _objects.require(u, _objects.Vector, "u").beside(rows)
        self._dtype = u.dtype


def by_row(u: Vector) -> Broadcast:
    """An operand of `apply`, `select` or `erase_if`: u[i] at each entry (i, j). Where u has none, nor has the result.

    Examples
    --------
    >>> A = rig.asmatrix([[1, 3]])
    >>> rig.apply(A, rig.by_row(rig.reduce_rows(A, rig.plus)), rig.divide).to_numpy()
    array([[0.25, 0.75]])
    """
    return Broadcast(u, rows=True)


def by_column(v: Vector) -> Broadcast:
    """As `by_row`, with v[j] at each entry (i, j)."""
    return Broadcast(v, rows=False)


def _constant(value: Any, op: Any, types: list[DType], context: Context) -> tuple[Handle, DType]:
    """A Python number takes the operator's own type, or else that of the operands beside it."""
    dtype = None
    if type(value) in (bool, int, float, complex):
        beside = [op._dtype] if isinstance(op, Operator) and op._dtype is not None else types
        numbers = [kind for kind in beside if not kind.names]
        dtype = type_beside(common_type(*numbers), value) if numbers else None
    single = None if isinstance(value, _objects.Container) else _convert.one_value(value, dtype)
    if single is None:
        raise TypeError(f"{type(value).__name__} is no operand here: convert an array with asmatrix or asvector")
    return _convert.scalar_of(single, context), single.dtype


def mapping(arguments: tuple[Any, ...]) -> tuple[Container, list[Handle], _core.Function]:
    """Of operands that an operator follows: the one that gives the structure, their handles, and the operator."""
    *operands, op = arguments or (None,)
    leader = next((operand for operand in operands if isinstance(operand, _objects.Container)), None)
    if leader is None:
        raise TypeError("the operands come first, with a rigblas.Matrix or Vector among them, and then one operator")
    handles, types = [], []
    for operand in operands:
        if isinstance(operand, _objects.Container | Broadcast):
            if (2 if isinstance(operand, Broadcast) else operand.ndim) != leader.ndim:
                raise DimensionMismatch("a vector goes beside a matrix as by_row(u) or by_column(u), and only there")
            handle, dtype = operand._handle, operand._dtype
        else:
            beside = [other._dtype for other in operands if isinstance(other, _objects.Container | Broadcast)]
            handle, dtype = _constant(operand, op, beside, leader.context)
        handles.append(handle)
        types.append(dtype)
    return leader, handles, as_operator(op).bind(tuple(types))


def apply(*arguments: Any, **rules: Unpack[Rules]) -> Any:
    """``apply(A, op)``: op(value) or op(value, row, column) at each entry.

    Up to eight operands may come before the operator: objects of one structure, numbers, `by_row` and `by_column`.

    Examples
    --------
    >>> u = rig.asvector([1, 2])
    >>> rig.apply(u, lambda x: x * x).to_numpy(), rig.apply(10, u, rig.minus).to_numpy()
    (array([1, 4]), array([9, 8]))
    """
    A, handles, function = mapping(arguments)
    out, target = _output.output(type(A), dtype_of(function.result), A.context, rules, A._names)
    _core.apply(target, handles, function)
    return out


def select(A: C, *arguments: Any, **rules: Unpack[Rules]) -> C:
    """``select(A, predicate)``: the entries for which it is true. Further operands are as for `apply`.

    Examples
    --------
    >>> A = rig.asmatrix([[1, 2], [3, 4]])
    >>> rig.select(A, lambda x: x > 1).nvals, rig.select(A, rig.tril(-1)).nvals, rig.select(A, 3, rig.less).nvals
    (3, 1, 2)
    """
    _objects.require(A, _objects.Container, "A")
    _, handles, function = mapping((A, *arguments))
    out, target = _output.output(type(A), A._dtype, A.context, rules, A._names)
    _core.select(target, handles, function)
    return cast("C", out)


def _combining(
    A: Container, B: Container, op: Any, rules: Any, types: tuple[DType, DType] | None = None
) -> tuple[Any, _core.Target, _core.Function]:
    _objects.require(A, _objects.Container, "A")
    _objects.require(B, _objects.Container, "B")
    function = as_operator(op).bind(types or (A._dtype, B._dtype))
    names = B._names if A._names is None else A._names
    return (*_output.output(type(A), dtype_of(function.result), A.context, rules, names), function)


def ewise_add(A: C, B: C, op: OperatorLike | Semiring, **rules: Unpack[Rules]) -> C:
    """The union: op(a, b) where both have an entry, and a lone entry cast to the type that op returns.

    Of a semiring it takes the monoid.

    Examples
    --------
    >>> u, v = rig.Vector.from_tuples([0, 1], [1, 2], 3), rig.Vector.from_tuples([1, 2], [10, 20], 3)
    >>> rig.ewise_add(u, v, rig.plus).to_numpy()
    array([ 1, 12, 20])
    """
    _objects.require(A, _objects.Container, "A")
    _objects.require(B, _objects.Container, "B")
    add = op.add if isinstance(op, Semiring) else op
    passes_one_on = isinstance(add, Operator) and add.name in ("first", "second")
    types = (common_type(A._dtype, B._dtype),) * 2 if passes_one_on else None
    out, target, function = _combining(A, B, add, rules, types)
    _core.ewise_add(target, A._handle, B._handle, function)
    return cast("C", out)


def ewise_mult(A: C, B: C, op: OperatorLike | Semiring, **rules: Unpack[Rules]) -> C:
    """The intersection: op(a, b) where both have an entry. Of a semiring it takes the multiply.

    Examples
    --------
    >>> u, v = rig.Vector.from_tuples([0, 1], [1, 2], 3), rig.Vector.from_tuples([1, 2], [10, 20], 3)
    >>> rig.ewise_mult(u, v, rig.times).to_tuples()
    (array([1]), array([20]))
    """
    out, target, function = _combining(A, B, op.multiply if isinstance(op, Semiring) else op, rules)
    _core.ewise_mult(target, A._handle, B._handle, function)
    return cast("C", out)


def ewise_union(A: C, a: Any, B: C, b: Any, op: OperatorLike | Semiring, **rules: Unpack[Rules]) -> C:
    """The union with op applied everywhere: `a` stands in for a missing entry of A, and `b` for one of B.

    Examples
    --------
    >>> u, v = rig.Vector.from_tuples([0, 1], [1, 2], 3), rig.Vector.from_tuples([1, 2], [10, 20], 3)
    >>> rig.ewise_union(u, 0, v, 0, rig.minus).to_numpy()
    array([  1,  -8, -20])
    """
    _objects.require(A, _objects.Container, "A")
    _objects.require(B, _objects.Container, "B")
    add = op.add if isinstance(op, Semiring) else op
    left, left_type = _constant(a, add, [A._dtype, B._dtype], A.context)
    right, right_type = _constant(b, add, [A._dtype, B._dtype], A.context)
    types = common_type(A._dtype, left_type), common_type(B._dtype, right_type)
    out, target, function = _combining(A, B, add, rules, types)
    _core.ewise_union(target, A._handle, left, B._handle, right, function)
    return cast("C", out)


def same_values(A: Container, B: Container) -> bool:
    """For two objects of one shape and with equally many entries."""
    if (A.dtype.names or B.dtype.names) and A.dtype != B.dtype:
        return False
    same = ewise_mult(A, B, _equal if A.dtype.names else _catalogue.equal)
    return same.nvals == A.nvals and bool(_reductions.reduce(same, _catalogue.logical_and))


def _equal(x: Any, y: Any) -> Any:
    return x == y
