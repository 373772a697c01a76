"""Whole traversals as one operation. The multiply takes the value that is sent, and then the edge's."""

from __future__ import annotations

import operator
import sys
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np

from . import _core, _objects, _output
from ._errors import DomainMismatch, InvalidValue
from ._operators import DType, Semiring, as_operator, product_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._objects import Container, Matrix, Vector
    from ._operators import OperatorLike
    from ._output import ProductRules, Rules

C = TypeVar("C", bound="Container")


def _traversal(start: C, A: Matrix, semiring: Semiring, rules: Any) -> tuple[C, _core.Target, _core.Semiring, DType]:
    _objects.require(start, _objects.Container, "start")
    _objects.require(A, _objects.Matrix, "A")
    # The sums are sent on, so the multiply has to take their type.
    sums = product_of(semiring, start._dtype, A._dtype, start._dtype)[1]
    ring, dtype = product_of(semiring, sums, A._dtype, sums)
    out, target = _output.output(type(start), dtype, A.context, rules, A._names if start.ndim == 1 else None)
    return out, target, ring, dtype


def propagate(
    start: C,
    A: Matrix,
    semiring: Semiring,
    *,
    keep: Literal["sum", "first"] = "sum",
    rounds: int | None = None,
    near_far: tuple[OperatorLike, float] | None = None,
    report: dict[str, Any] | None = None,
    **rules: Unpack[ProductRules],
) -> C:
    """From w = start, repeat "w = w + vxm(the entries of w that changed, A)" until none changes.

    The monoid must be idempotent, as min is. Ctrl-C ends a search that would go on for ever.

    Parameters
    ----------
    start : Vector or Matrix
        Each row of a matrix is a search of its own, which a position sees as a vector.
    keep : {"sum", "first"}
        With "first" a vertex keeps what the first round to reach it brings.
    rounds : int, optional
        The most to run.
    near_far : (priority, width), optional
        A round sends only the values whose priority(value) is within width of the lowest. It changes only the work.
    report : dict, optional
        Gets "rounds", "edges" and "converged".

    Examples
    --------
    >>> A = rig.Matrix.from_tuples([0, 1], [1, 2], [1.5, 2.0], shape=(3, 3))
    >>> rig.propagate(rig.Vector.from_tuples([0], 0.0, size=3), A, rig.min_plus).to_numpy()
    array([0. , 1.5, 3.5])
    """
    if keep not in ("sum", "first"):
        raise InvalidValue(f"keep is {keep!r}, but must be 'sum' or 'first'")
    hints = _output.take_hints(rules)
    out, target, ring, dtype = _traversal(start, A, semiring, rules)
    priority, width = (None, 0.0) if near_far is None else (as_operator(near_far[0]).bind((dtype,)), near_far[1])
    limit = sys.maxsize if rounds is None else operator.index(rounds)
    done = _core.propagate(target, start._handle, A._handle, ring, priority, width, keep == "first", limit, hints)
    if report is not None:
        report.update(zip(("rounds", "edges", "converged"), done, strict=True))
    return out


def sweep(start: C, order: C, A: Matrix, semiring: Semiring, **rules: Unpack[Rules]) -> C:
    """Take the vertices by rising `order`, and add to each the terms of those before it: a triangular solve.

    `order` holds integers that fit int32. A vertex without an entry there takes no part.

    Examples
    --------
    >>> A = rig.Matrix.from_tuples([0, 0, 1], [1, 2, 2], 1, shape=(3, 3))
    >>> rig.sweep(rig.Vector.from_tuples([0], 1, size=3), rig.iota(3), A, rig.plus_times).to_numpy()
    array([1, 1, 2])
    """
    out, target, ring, _ = _traversal(start, A, semiring, rules)
    _objects.require(order, type(start), "order")
    turns = order.astype(np.int32) if order.dtype.kind in "iu" else None
    if turns is None or (turns.dtype != order.dtype and not turns.equals(order)):
        raise DomainMismatch("the order of a sweep holds integers that fit int32")
    _core.sweep(target, start._handle, turns._handle, A._handle, ring)
    return out


def peel(start: Vector, A: Matrix, semiring: Semiring, **rules: Unpack[Rules]) -> Vector:
    """Take the entries away from the lowest value up, and give each the level at which it went.

    An entry u that goes adds multiply(level, A[u, v]) to each entry v that is left. The monoid is on integers, and no
    term may raise a value. With degrees as the start and -1 as every term, the levels are the core numbers.

    Examples
    --------
    >>> path = rig.Matrix.from_tuples([0, 1, 1, 2], [1, 0, 2, 1], -1)
    >>> rig.peel(rig.asvector([1, 2, 1]), path, rig.plus_second).to_numpy()
    array([1, 1, 1])
    """
    _objects.require(start, _objects.Vector, "start")
    out, target, ring, _ = _traversal(start, A, semiring, rules)
    _core.peel(target, start._handle, A._handle, ring)
    return out
