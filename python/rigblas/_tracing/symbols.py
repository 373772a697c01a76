"""What every stand-in for a value shares: Python's operators, and the refusal to be a plain number."""

import math
import operator
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from .._structs import Symbolic
from .captures import reads_of
from .paths import Explorer

_BINARY: dict[str, tuple[Callable[..., Any], np.ufunc]] = {
    "add": (operator.add, np.add),
    "sub": (operator.sub, np.subtract),
    "mul": (operator.mul, np.multiply),
    "matmul": (operator.matmul, np.matmul),
    "truediv": (operator.truediv, np.divide),
    "floordiv": (operator.floordiv, np.floor_divide),
    "mod": (operator.mod, np.remainder),
    "divmod": (divmod, np.divmod),
    "pow": (operator.pow, np.power),
    "lshift": (operator.lshift, np.left_shift),
    "rshift": (operator.rshift, np.right_shift),
    "and": (operator.and_, np.bitwise_and),
    "or": (operator.or_, np.bitwise_or),
    "xor": (operator.xor, np.bitwise_xor),
}
_UNREFLECTED: dict[str, tuple[Callable[..., Any], np.ufunc]] = {
    "eq": (operator.eq, np.equal),
    "ne": (operator.ne, np.not_equal),
    "lt": (operator.lt, np.less),
    "le": (operator.le, np.less_equal),
    "gt": (operator.gt, np.greater),
    "ge": (operator.ge, np.greater_equal),
    "neg": (operator.neg, np.negative),
    "pos": (operator.pos, np.positive),
    "abs": (abs, np.absolute),
    "invert": (operator.invert, np.invert),
}
UFUNC_OF = dict((*_BINARY.values(), *_UNREFLECTED.values()))
_NUMPYS_NAMES = {"pow": "power", "atan2": "arctan2", "phase": "angle"} | {
    f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
}


def advice_on_math(function: Any) -> str | None:
    """What to write for a function of the modules math and cmath."""
    module = getattr(function, "__module__", None) if type(function) is type(math.sqrt) else None
    if module not in ("math", "cmath") or function in (math.floor, math.ceil, math.trunc):
        return None
    name = _NUMPYS_NAMES.get(function.__name__, function.__name__)
    advice = f"write np.{name}" if hasattr(np, name) else "write it with NumPy's functions"
    return f"{module}.{function.__name__} takes only plain numbers: {advice}"


def _advice_at(frame: FrameType) -> str:
    """On the functions of math that the current line names."""
    scope = {**frame.f_globals, **frame.f_locals}
    found = []
    for name, attributes, line in reads_of(frame.f_code).mentions:
        if line == frame.f_lineno and len(attributes) <= 1:
            value = scope.get(name)
            is_member = bool(attributes) and type(value) is type(math)
            found.append(advice_on_math(getattr(value, attributes[0], None) if is_member else value))
    return "; ".join(dict.fromkeys(filter(None, found)))


class Symbol(Symbolic):
    """Stands for a value that only a kernel will know."""

    __slots__ = ("_explorer",)
    _explorer: Explorer

    def _operate(self, function: Callable[..., Any], *operands: Any) -> Any:
        """Applies one of Python's operators, a key of UFUNC_OF."""
        raise NotImplementedError

    def _refuse_number(self, otherwise: str) -> NoReturn:
        frame = self._explorer.users_frame()
        self._explorer.refuse((frame and _advice_at(frame)) or otherwise, needed_a_number=True)

    def __float__(self) -> NoReturn:
        self._refuse_number("float(x) needs a value that only the kernel knows: write x.astype(np.float64)")

    def __int__(self) -> NoReturn:
        self._refuse_number("int(x) needs a value that only the kernel knows: write x.astype(np.int64)")

    def __complex__(self) -> NoReturn:
        self._refuse_number("complex(x, y) needs values that only the kernel knows: write x + 1j * y")

    def __index__(self) -> NoReturn:
        self._refuse_number(
            "a value that only the kernel knows cannot index a list or an array, or be the length of a range: choose "
            "with `if` or np.where"
        )

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        cast = f"x.astype(np.{dtype})" if dtype is not None else "x.astype(dtype)"
        self._refuse_number(f"NumPy cannot make an array or a scalar of a traced value: to cast it, write {cast}")

    def __hash__(self) -> NoReturn:
        self._explorer.refuse(
            "a value that only the kernel knows cannot be looked up in a dict, a set or a cache: choose with `if`, or "
            "write `x in (a, b)`"
        )


def _define_operator(name: str, function: Callable[..., Any], reflected: bool = False) -> None:
    def method(self: Symbol, *others: Any) -> Any:
        if len(others) > 1:
            self._explorer.refuse("NumPy's numbers have no pow with a modulus: write x ** y % m")
        return self._operate(function, *others, self) if reflected else self._operate(function, self, *others)

    setattr(Symbol, f"__{name}__", method)


for _name, (_function, _) in (_BINARY | _UNREFLECTED).items():
    _define_operator(_name, _function)
    if _name in _BINARY:
        _define_operator(f"r{_name}", _function, reflected=True)
