"""Operators, monoids and semirings. They have no type until they meet their operands."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._dtypes import as_array, as_dtype, domain_of, dtype_of
from ._errors import DomainMismatch
from ._tracing import Traced

DType: TypeAlias = "np.dtype[Any]"
Types: TypeAlias = "tuple[np.dtype[Any], ...]"
OperatorLike: TypeAlias = "Operator | Monoid | Callable[..., Any]"

BOOL, INT64, FLOAT64 = np.dtype(bool), np.dtype(np.int64), np.dtype(np.float64)
_COMPARISONS = {"equal", "not_equal", "less", "less_equal", "greater", "greater_equal"}
_UNARY = {"identity", "one", "negate", "reciprocal", "abs", "logical_not", "bitwise_not"}


def common_type(*types: Any) -> DType:
    """NumPy's promotion of dtypes and Python's numbers. A struct goes only with itself."""
    if not any(getattr(kind, "names", None) for kind in types):
        return np.result_type(*types)
    if any(kind != types[0] for kind in types):
        raise DomainMismatch(f"values of {' and '.join(dict.fromkeys(map(str, types)))} have no common type")
    return as_dtype(types[0])


def as_seed(seed: int) -> int:
    """Any integer, as the library's 64 bits."""
    return operator.index(seed) % 2**64


def holds(dtype: DType, number: Any) -> bool:
    """Whether the type takes the number without more than rounding."""
    if dtype.kind in "biu":
        low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        return bool(not np.iscomplexobj(number) and low <= number <= high and number == int(number))
    return dtype.kind == "c" or not np.iscomplexobj(number)


def type_beside(dtype: DType, number: complex) -> DType:
    """The type that a Python number takes beside this one, as in NumPy; but it widens where NumPy would raise."""
    common = common_type(dtype, number)
    return common if type(number) is not int or holds(common, number) else common_type(common, np.asarray(number).dtype)


class Operator:
    """A built-in operator. It takes its type from its operands, unless one is given: ``rig.plus[np.float32]``."""

    def __init__(self, name: str, *parameters: int) -> None:
        self.name = name
        self._parameters = parameters
        self._dtype: DType | None = None
        self._bound: dict[Types, _core.Function] = {}
        self._monoids: dict[DType, _core.Monoid] = {}

    def __getitem__(self, dtype: Any) -> Operator:
        typed = copy.copy(self)
        typed._dtype = as_dtype(dtype)
        return typed

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_bound": {}, "_monoids": {}}

    def __repr__(self) -> str:
        parameters = "".join(f"({parameter})" for parameter in self._parameters)
        return f"rigblas.{self.name}{parameters}{'' if self._dtype is None else f'[{self._dtype}]'}"

    def bind(self, operands: Types) -> _core.Function:
        """The operator for operands of these types."""
        function = self._bound.get(operands)
        if function is None:
            arity = 1 if self._parameters or self.name in _UNARY else 2
            if len(operands) != arity:
                raise DomainMismatch(f"{self} takes {('one operand', 'two operands')[arity - 1]}, not {len(operands)}")
            try:
                function = self._bound[operands] = self._make(operands)
            except DomainMismatch as error:
                raise DomainMismatch(f"{self}: {error}") from None
        return function

    def _make(self, operands: Types) -> _core.Function:
        if self._dtype is None and self.name in _COMPARISONS and {x.kind for x in operands} == {"i", "u"}:
            return Traced(getattr(np, self.name)).bind(operands)  # No type holds both int64 and uint64.
        dtype = self._type_for(operands) if self._dtype is None else self._dtype
        return _core.builtin_function(_core.OpCode[self.name], domain_of(dtype))

    def _type_for(self, operands: Types) -> DType:
        if self.name in ("first", "second"):
            return operands[self.name == "second"]
        if self.name in ("firsti", "firstj", "secondi", "secondj"):
            return INT64
        if self.name.startswith("logical") or (self.name in ("one", "pair") and any(x.names for x in operands)):
            return BOOL
        common = common_type(*operands)
        return FLOAT64 if self.name == "divide" and common.kind in "biu" else common

    def sum_of(self, terms: DType) -> _core.Monoid:
        """The monoid that adds up terms of this type. `plus` counts bools."""
        add = self._monoids.get(terms)
        if add is None:
            dtype = INT64 if self.name == "plus" and terms == BOOL else terms
            add = self._monoids[terms] = _known_monoid(self.bind((dtype, dtype)), self)
        return add


class ByPosition(Operator):
    """Compares the row, column or diagonal of an entry with a number, or adds it to one."""

    def __init__(self, name: str, measure: str, op: str, k: int) -> None:
        super().__init__(name, k)
        self._rule = measure, op

    def _make(self, operands: Types) -> _core.Function:
        measure, op = self._rule
        dtype = self._dtype if self._dtype is not None else INT64 if op == "plus" else BOOL
        return _core.by_position(_core.Measure[measure], _core.OpCode[op], domain_of(dtype), *self._parameters)


class Random(Operator):
    """Draws a number from a seed and an entry's position."""

    def _make(self, operands: Types) -> _core.Function:
        dtype = FLOAT64 if self._dtype is None else self._dtype
        return _core.random_function(domain_of(dtype), *self._parameters)


def _known_monoid(function: _core.Function, given: object) -> _core.Monoid:
    if not function.is_monoid:
        raise DomainMismatch(
            f"{given} is not a built-in monoid, as rigblas.plus and rigblas.min are: "
            "give its identity with rigblas.monoid(op, identity)"
        )
    return _core.Monoid(function)


def as_operator(op: Any) -> Operator | Monoid | Traced:
    """Something that has `bind`."""
    if isinstance(op, Operator | Monoid | Traced):
        return op
    if not callable(op):
        raise TypeError(f"an operator is a function, or a built-in one such as rigblas.plus, and not {op!r}")
    return Traced(op)


def sum_of(op: Any, terms: DType) -> _core.Monoid:
    """The monoid, or a semiring's, for terms of this type."""
    add = op.add if isinstance(op, Semiring) else as_operator(op)
    if not isinstance(add, Traced):
        return add.sum_of(terms)
    return _known_monoid(add.bind((terms, terms)), add.name)


class Monoid:
    """An associative and commutative operator with its identity. `monoid` makes one."""

    def __init__(self, op: OperatorLike, identity: Any, terminal: Any = None) -> None:
        self.op: Operator | Monoid | Traced = as_operator(op.op if isinstance(op, Monoid) else op)
        self.identity = identity
        self.terminal = terminal
        value = as_array(identity)
        if value.ndim != 0:
            raise TypeError(f"an identity is one number or struct, not {identity!r}")
        self._dtype = None if type(identity) in (bool, int, float, complex) else value.dtype
        self._made: dict[DType, tuple[_core.Function, _core.Monoid]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_made": {}}

    def __repr__(self) -> str:
        return f"rigblas.monoid({_name_of(self.op)}, {self.identity!r})"

    def bind(self, operands: Types) -> _core.Function:
        """The operator alone."""
        return self.op.bind(operands) if self._dtype is None else self.sum_of(self._dtype).op

    def sum_of(self, terms: DType) -> _core.Monoid:
        """A struct or NumPy scalar as the identity settles the type. A Python number leaves it to the terms."""
        if self._dtype is None:
            dtype = type_beside(terms, self.identity)
            function = self.op.bind((dtype, dtype))
            dtype, given = dtype_of(function.result), dtype
            if dtype != given:
                dtype = dtype if isinstance(self.op, Operator) else common_type(dtype, given)
                function = self._closed(dtype)
        else:
            dtype, function = self._dtype, self._closed(self._dtype)
        made = self._made.get(dtype)
        if made is None or made[0] is not function:
            values = (None if x is None else as_array(x, dtype).tobytes() for x in (self.identity, self.terminal))
            if function.result is not domain_of(dtype):
                raise DomainMismatch(f"{self}: the operator does not return the identity's type, {dtype}")
            made = self._made[dtype] = function, _core.Monoid(function, *values)
        return made[1]

    def _closed(self, dtype: DType) -> _core.Function:
        return self.op.bind((dtype, dtype), dtype) if isinstance(self.op, Traced) else self.op.bind((dtype, dtype))


class Semiring:
    """A monoid that adds, and an operator that multiplies. `semiring` makes one.

    It takes its type from its operands, unless one is given: ``rig.plus_times[np.float32]``.
    """

    def __init__(self, add: OperatorLike, multiply: OperatorLike) -> None:
        self.add = as_operator(add)
        self.multiply = as_operator(multiply)
        self._is_fixed = isinstance(self.add, Operator) and isinstance(self.multiply, Operator)
        self._made: dict[Types, tuple[_core.Monoid, _core.Function, _core.Semiring, DType]] = {}

    def __getitem__(self, dtype: Any) -> Semiring:
        if not isinstance(self.add, Operator) or not isinstance(self.multiply, Operator):
            raise TypeError("only a semiring of built-in operators can be given a type")
        return Semiring(self.add[dtype], self.multiply[dtype])

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_made": {}}

    def __repr__(self) -> str:
        return f"rigblas.semiring({_name_of(self.add)}, {_name_of(self.multiply)})"

    def product_of(self, types: Types) -> tuple[_core.Semiring, DType]:
        """The semiring for operands of the first two types, and the type of its sums, which hold a third one too."""
        made = self._made.get(types)
        if made is None or not self._is_fixed:
            multiply = self.multiply.bind(types[:2])
            terms = dtype_of(multiply.result)
            # A count in a narrow type would overflow.
            if self._is_fixed and self._counts() and terms not in (np.float32, FLOAT64):
                terms = INT64
            add = sum_of(self.add, common_type(terms, *types[2:]))
            if made is None or made[0] is not add or made[1] is not multiply:
                made = self._made[types] = add, multiply, _core.Semiring(add, multiply), dtype_of(add.op.result)
        return made[2], made[3]

    def _counts(self) -> bool:
        return (repr(self.add), repr(self.multiply)) == ("rigblas.plus", "rigblas.pair")


def _name_of(op: Operator | Monoid | Traced) -> str:
    return op.name if isinstance(op, Traced) else repr(op)


def product_of(ring: Any, *types: DType) -> tuple[_core.Semiring, DType]:
    """Semiring.product_of, for an argument that a user gave."""
    if not isinstance(ring, Semiring):
        raise TypeError(f"a product needs a semiring, such as rigblas.plus_times, and not {ring!r}")
    return ring.product_of(types)


def monoid(op: OperatorLike, identity: Any, terminal: Any = None) -> Monoid:
    """Make a monoid of an associative and commutative operator, which the library does not check.

    Parameters
    ----------
    op : function or Operator
    identity : number or struct
        A struct or a NumPy scalar settles the monoid's type. With a Python number it follows the terms.
    terminal : number or struct, optional
        A value that no term changes, at which a sum may stop.

    Examples
    --------
    >>> norm = rig.monoid(np.hypot, 0.0)
    >>> rig.reduce(rig.asvector([3.0, 4.0]), norm)
    np.float64(5.0)
    """
    return Monoid(op, identity, terminal)


def semiring(add: OperatorLike, multiply: OperatorLike) -> Semiring:
    """Make a semiring. `multiply` need not commute, and may take a position as a third argument.

    Examples
    --------
    >>> farthest = rig.semiring(rig.max, lambda a, x: abs(a - x))
    >>> rig.mxv(rig.asmatrix([[1, 5], [2, 2]]), rig.asvector([2, 1]), farthest).to_numpy()
    array([4, 1])
    """
    return Semiring(add, multiply)
