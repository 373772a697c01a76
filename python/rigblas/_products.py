"""Products over a semiring. A position without a term has no entry, and a stored zero is a term like any other."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

import numpy as np

from . import _catalogue, _core, _elementwise, _objects, _output, _reductions
from ._dtypes import as_dtype, dtype_of
from ._errors import DomainMismatch
from ._operators import BOOL, FLOAT64, Semiring, as_operator, product_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._objects import Container, Matrix, Vector
    from ._operators import OperatorLike
    from ._output import Mask, ProductRules, Rules


def mxv(A: Matrix, u: Vector, semiring: Semiring = _catalogue.plus_times, **rules: Unpack[ProductRules]) -> Vector:
    """w[i] = the sum over k of multiply(A[i, k], u[k]).

    Parameters
    ----------
    out : Vector, optional
        Takes the result, and is returned. Every operation has this keyword and the next three.
    mask : Mask, optional
        The positions that may be written.
    accum : operator, optional
        Joins the result to what `out` holds.
    replace : bool
        Whether the entries of `out` that the mask forbids are erased.
    direction : {"auto", "push", "pull"}
    repeatable : bool
        Give the same bits on every run.

    Examples
    --------
    >>> rig.mxv(rig.asmatrix([[1, 2], [3, 4]]), rig.asvector([10, 0]), rig.min_plus).to_numpy()
    array([2, 4])
    """
    left, right = _objects.require(A, _objects.Matrix, "A"), _objects.require(u, _objects.Vector, "u")
    (ring, dtype), hints = product_of(semiring, A._dtype, u._dtype), _output.take_hints(rules)
    out, target = _output.output(_objects.Vector, dtype, left.context, rules, A._names)
    _core.mxv(target, left, right, ring, hints)
    return cast("Vector", out)


def vxm(u: Vector, A: Matrix, semiring: Semiring = _catalogue.plus_times, **rules: Unpack[ProductRules]) -> Vector:
    """w[j] = the sum over k of multiply(u[k], A[k, j]). The keywords are those of `mxv`.

    Examples
    --------
    >>> A = rig.Matrix.from_tuples([0, 1], [1, 0], True)
    >>> seen = rig.Vector.from_tuples([0], True, size=2)
    >>> rig.vxm(seen, A, rig.any_pair, mask=~seen.structure).to_tuples()
    (array([1]), array([ True]))
    """
    left, right = _objects.require(u, _objects.Vector, "u"), _objects.require(A, _objects.Matrix, "A")
    (ring, dtype), hints = product_of(semiring, u._dtype, A._dtype), _output.take_hints(rules)
    out, target = _output.output(_objects.Vector, dtype, left.context, rules, A._names)
    _core.vxm(target, left, right, ring, hints)
    return cast("Vector", out)


def _matrix_product(
    A: Matrix, B: Matrix, semiring: Semiring, rules: Any
) -> tuple[Matrix, _core.Target, _core.Semiring, _core.Descriptor]:
    _objects.require(A, _objects.Matrix, "A")
    _objects.require(B, _objects.Matrix, "B")
    (ring, dtype), hints = product_of(semiring, A._dtype, B._dtype), _output.take_hints(rules)
    names = A._names if A._names is B._names else None
    return (*_output.output(_objects.Matrix, dtype, A.context, rules, names), ring, hints)


def mxm(A: Matrix, B: Matrix, semiring: Semiring = _catalogue.plus_times, **rules: Unpack[ProductRules]) -> Matrix:
    """C[i, j] = the sum over k of multiply(A[i, k], B[k, j]).

    It takes the keywords of `mxv`, ``method`` ("auto", "dot" or "saxpy") and ``workspace_limit``, in bytes.

    Examples
    --------
    >>> A = rig.asmatrix([[1, 2], [3, 4]])
    >>> rig.mxm(A, A.T, rig.max_times).to_numpy()
    array([[ 4,  8],
           [ 8, 16]])
    """
    out, target, ring, hints = _matrix_product(A, B, semiring, rules)
    _core.mxm(target, A._handle, B._handle, ring, hints)
    return out


def matmul(left: Any, right: Any) -> Any:
    """``left @ right``."""
    if left.ndim == 2:
        return mxm(left, right) if right.ndim == 2 else mxv(left, right)
    if right.ndim == 2:
        return vxm(left, right)
    return _reductions.reduce(_elementwise.ewise_mult(left, right, _catalogue.times), _catalogue.plus)


def kronecker(A: Matrix, B: Matrix, op: OperatorLike | Semiring = _catalogue.times, **rules: Unpack[Rules]) -> Matrix:
    """The Kronecker product with this operator. Of a semiring it takes the multiply.

    Examples
    --------
    >>> rig.kronecker(rig.asmatrix([[1, 2]]), rig.asmatrix([[1, 10]])).to_numpy()
    array([[ 1, 10,  2, 20]])
    """
    left, right = _objects.require(A, _objects.Matrix, "A"), _objects.require(B, _objects.Matrix, "B")
    function = as_operator(op.multiply if isinstance(op, Semiring) else op).bind((A._dtype, B._dtype))
    out, target = _output.output(_objects.Matrix, dtype_of(function.result), A.context, rules)
    _core.kronecker(target, left, right, function)
    return cast("Matrix", out)


def reduce_product(mask: Mask, A: Matrix, B: Matrix, semiring: Semiring = _catalogue.plus_times) -> Any:
    """The sum of the entries of ``mxm(A, B, semiring, mask=mask)``, without room for that matrix.

    Examples
    --------
    >>> L = rig.Matrix.from_tuples([1, 2, 2], [0, 0, 1], True, shape=(3, 3))
    >>> rig.reduce_product(L.structure, L, L.T, rig.plus_pair)
    np.int64(1)
    """
    left, right = _objects.require(A, _objects.Matrix, "A"), _objects.require(B, _objects.Matrix, "B")
    ring, dtype = product_of(semiring, A._dtype, B._dtype)
    sums, target = _output.output(_objects.Vector, dtype, A.context, {"mask": mask})
    _core.partial_sums_of_product(target, left, right, ring)
    return _reductions.reduce(sums, semiring.add)


def plan_mxv(A: Matrix, dtype: Any = None, *, values: bool = True) -> bool:
    """Build now the plan that repeated products `mxv` would bring about, and return whether one is faster than none.

    Parameters
    ----------
    A : Matrix
        For `vxm`, pass ``A.T``.
    dtype : dtype, optional
        That of the sums; by default A's.
    values : bool
        False for products that ignore A's values.

    Examples
    --------
    >>> rig.plan_mxv(rig.asmatrix([[1.0]]))
    False
    """
    handle = _objects.require(A, _objects.Matrix, "A")
    size = (A.dtype if dtype is None else as_dtype(dtype)).itemsize
    timed = np.dtype(np.float32) if size <= 4 else FLOAT64
    reads = values and not A.dtype.names and A.dtype.kind != "c"
    ring, _ = product_of((_catalogue.plus_times if reads else _catalogue.plus_second)[timed], timed, timed)
    return _core.plan_mxv(handle, ring, size)


class MxmPlan:
    """The structure of a product, for operands whose values change while theirs stays. `mxm_symbolic` makes one."""

    def __init__(self, left: Matrix, right: Matrix, result: Matrix) -> None:
        self._parts = left, right, result

    @property
    def structure(self) -> Matrix:
        """True wherever the product has an entry."""
        return self._parts[2].copy()


def _pattern(A: Container) -> Matrix:
    _objects.require(A, _objects.Matrix, "an operand")
    return cast("Matrix", _elementwise.apply(A, _catalogue.one[BOOL]))


def mxm_symbolic(A: Matrix, B: Matrix) -> MxmPlan:
    """Find the structure of the product of A and B, for `mxm_numeric`."""
    left, right = _pattern(A), _pattern(B)
    result, target = _output.output(_objects.Matrix, BOOL, A.context, None)
    _core.mxm_symbolic(target, left._handle, right._handle, _output.take_hints({}))
    return MxmPlan(left, right, result)


def mxm_numeric(
    plan: MxmPlan, A: Matrix, B: Matrix, semiring: Semiring = _catalogue.plus_times, **rules: Unpack[ProductRules]
) -> Matrix:
    """`mxm` on the plan's structure. Raises InvalidValue if A or B has another structure than it was made for.

    Examples
    --------
    >>> A = rig.asmatrix([[1, 2]])
    >>> rig.mxm_numeric(rig.mxm_symbolic(A, A.T), A, A.T).to_numpy()
    array([[5]])
    """
    if not isinstance(plan, MxmPlan):
        raise DomainMismatch("the plan must come from mxm_symbolic")
    out, target, ring, hints = _matrix_product(A, B, semiring, rules)
    left, right, result = (part._handle for part in plan._parts)
    _core.mxm_numeric(target, (left, right, result), A._handle, B._handle, ring, hints)
    return out
