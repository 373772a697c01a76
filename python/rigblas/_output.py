"""The rules by which a result reaches its output, which every operation takes as keywords."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _core, _objects
from ._core import Context, Handle
from ._dtypes import domain_of
from ._errors import DimensionMismatch, InvalidValue
from ._operators import DType, as_operator

if TYPE_CHECKING:
    from ._objects import Container
    from ._operators import OperatorLike


class Mask:
    """The positions that an operation may write: ``M.structure`` or ``M.values``. ``~mask`` allows the others."""

    __slots__ = ("_complement", "_of", "_valued")

    def __init__(self, of: Container, valued: bool, complement: bool = False) -> None:
        self._of, self._valued, self._complement = of, valued, complement

    def __invert__(self) -> Mask:
        return Mask(self._of, self._valued, not self._complement)

    def __repr__(self) -> str:
        return f"<rigblas.Mask {'~' * self._complement}{self._of._heading()}.{('structure', 'values')[self._valued]}>"


class Rules(TypedDict, total=False):
    """``out(mask, accum, replace) = result``. Without `out` the result is a new object."""

    out: Container | None
    mask: Mask | None
    accum: OperatorLike | None
    replace: bool


class ProductRules(Rules, total=False):
    """The same with hints, none of which changes the mathematical result."""

    method: Literal["auto", "dot", "saxpy"]
    direction: Literal["auto", "push", "pull"]
    repeatable: bool
    workspace_limit: int


def choice(enumeration: Any, name: str, given: str) -> Any:
    """The member of one of the binding's enumerations that an argument names."""
    if given not in enumeration.__members__:
        raise InvalidValue(f"{name} is {given!r}, but must be one of {', '.join(map(repr, enumeration.__members__))}")
    return enumeration[given]


_NO_HINTS = _core.Descriptor(_core.Method.auto, _core.Direction.auto, False, 0)


def take_hints(rules: Any) -> _core.Descriptor:
    """Remove the hints from ProductRules."""
    if rules.keys() <= Rules.__optional_keys__:
        return _NO_HINTS
    return _core.Descriptor(
        choice(_core.Method, "method", rules.pop("method", "auto")),
        choice(_core.Direction, "direction", rules.pop("direction", "auto")),
        bool(rules.pop("repeatable", False)),
        rules.pop("workspace_limit", 0),
    )


def output(
    kind: type[Container], dtype: DType, context: Context, rules: Any, names: Any = None
) -> tuple[Any, _core.Target]:
    """The object that takes a result, and its Target. A new one gets the names."""
    if not rules:
        out = kind._wrap(Handle(domain_of(dtype), kind is _objects.Matrix, 1, 0, context), dtype, names)
        return out, _core.Target(out._handle, True, None, False, False, None, False)
    for keyword in rules.keys() - Rules.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {keyword!r}")
    given, mask, accum = rules.get("out"), rules.get("mask"), rules.get("accum")
    if given is None:
        if accum is not None:
            raise InvalidValue("accum needs an object to add to: pass out")
        out = output(kind, dtype, context, None, names)[0]
    elif not isinstance(given, _objects.Container):
        raise TypeError(f"out is a rigblas.{kind.__name__}, not {type(given).__name__}")
    elif not isinstance(given, kind):
        raise DimensionMismatch(f"out is a {type(given).__name__}, but the result is a {kind.__name__}")
    else:
        out = given
    if mask is not None and not isinstance(mask, Mask):
        raise TypeError("a mask is M.structure, M.values, or ~ before either")
    return out, _core.Target(
        out._writable(),
        given is None,
        None if mask is None else mask._of._handle,
        mask is not None and mask._valued,
        mask is not None and mask._complement,
        None if accum is None else as_operator(accum).bind((out._dtype, dtype)),
        bool(rules.get("replace")),
    )
