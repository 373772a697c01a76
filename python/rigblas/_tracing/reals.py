"""NumPy's ufuncs of real numbers, in terms of primitives. The inputs have been cast to the ufunc's loop."""

import math
from collections.abc import Callable

from .graph import BOOL, UINT64, Node

Rule = Callable[..., Node | tuple[Node, ...]]


def _primitives(names: str) -> dict[str, Rule]:
    return {name: lambda x, *others, name=name: x.call(name, *others) for name in names.split()}


def _same(x: Node) -> Node:
    return x


def is_nan(x: Node) -> Node:
    return x.differs(x)


def is_infinite(x: Node) -> Node:
    return abs(x).equals(math.inf)


def is_finite(x: Node) -> Node:
    return abs(x) < math.inf


def _sign(x: Node) -> Node:
    zero_or_nan = x.equals(0).select(x.like(0), x)
    return (x > 0).select(x.like(1), x if x.dtype.kind == "u" else (x < 0).select(x.like(-1), zero_or_nan))


def _log_of_sum(x: Node, y: Node, exponential: str, scale: float) -> Node:
    # Equal infinities have no difference.
    gap = x.equals(y).select(x.like(0), -abs(x - y))
    return (x > y).select(x, y) + gap.call(exponential).call("log1p") * scale


def _modf(x: Node) -> tuple[Node, Node]:
    whole = x.call("trunc")
    return is_infinite(x).select(x.like(0), x - whole).call("copysign", x), whole


def _lcm(x: Node, y: Node) -> Node:
    return abs(x.call("floor_divide", x.call("gcd", y))) * abs(y)


def _integer_reciprocal(x: Node) -> Node:
    return abs(x).equals(1).select(x, x.like(0))


def _comparison(compare: Callable[[Node, Node], Node], if_less: bool, if_greater: bool) -> Rule:
    def rule(x: Node, y: Node) -> Node:
        if x.dtype == y.dtype:
            return compare(x, y)
        # One is an int64, and the other a uint64.
        signed, if_negative = (x, if_less) if x.dtype.kind == "i" else (y, if_greater)
        return (signed < 0).select(x.graph.literal(if_negative, BOOL), compare(x.cast(UINT64), y.cast(UINT64)))

    return rule


COMPARISONS: dict[str, Rule] = {
    "equal": _comparison(Node.equals, if_less=False, if_greater=False),
    "not_equal": _comparison(Node.differs, if_less=True, if_greater=True),
    "less": _comparison(Node.__lt__, if_less=True, if_greater=False),
    "less_equal": _comparison(Node.__le__, if_less=True, if_greater=False),
    "greater": _comparison(Node.__gt__, if_less=False, if_greater=True),
    "greater_equal": _comparison(Node.__ge__, if_less=False, if_greater=True),
}
_WHOLE: dict[str, Rule] = {
    **dict.fromkeys(("floor", "ceil", "trunc"), _same),
    **dict.fromkeys(("isnan", "isinf"), lambda x: x.graph.literal(False, BOOL)),
    "isfinite": lambda x: x.graph.literal(True, BOOL),
}
_NUMBERS: dict[str, Rule] = {
    **_primitives("add subtract multiply floor_divide remainder fmod power negative absolute fmin fmax"),
    "positive": _same,
    "conjugate": _same,
    "square": lambda x: x * x,
    "sign": _sign,
    "divmod": lambda x, y: (x.call("floor_divide", y), x.call("remainder", y)),
}

BOOLS: dict[str, Rule] = {
    **COMPARISONS,
    **_WHOLE,
    **dict.fromkeys(("logical_or", "bitwise_or", "add", "maximum", "fmax"), Node.__or__),
    **dict.fromkeys(("logical_and", "bitwise_and", "multiply", "minimum", "fmin"), Node.__and__),
    **dict.fromkeys(("logical_xor", "bitwise_xor"), Node.differs),
    **dict.fromkeys(("logical_not", "invert"), Node.__invert__),
    **dict.fromkeys(("absolute", "positive"), _same),
}
INTEGERS: dict[str, Rule] = {
    **COMPARISONS,
    **_WHOLE,
    **_NUMBERS,
    **_primitives("bitwise_and bitwise_or bitwise_xor invert left_shift right_shift gcd bitwise_count"),
    "minimum": _NUMBERS["fmin"],
    "maximum": _NUMBERS["fmax"],
    "lcm": _lcm,
    "reciprocal": _integer_reciprocal,
}
FLOATS: dict[str, Rule] = {
    **COMPARISONS,
    **_NUMBERS,
    **_primitives(
        "divide sqrt cbrt exp exp2 expm1 log log2 log10 log1p floor ceil trunc rint hypot copysign nextafter"
    ),
    **_primitives("sin cos tan sinh cosh tanh arcsin arccos arctan arcsinh arccosh arctanh arctan2"),
    **dict.fromkeys(("deg2rad", "radians"), lambda x: x * (math.pi / 180)),
    **dict.fromkeys(("rad2deg", "degrees"), lambda x: x * (180 / math.pi)),
    "float_power": _NUMBERS["power"],
    "fabs": abs,
    "minimum": lambda x, y: ((x < y) | is_nan(x)).select(x, y),
    "maximum": lambda x, y: ((x > y) | is_nan(x)).select(x, y),
    "reciprocal": lambda x: x.like(1) / x,
    "isnan": is_nan,
    "isinf": is_infinite,
    "isfinite": is_finite,
    "signbit": lambda x: x.like(1).call("copysign", x) < 0,
    "heaviside": lambda x, y: x.equals(0).select(y, (x < 0).select(x.like(0), _sign(x))),
    "logaddexp": lambda x, y: _log_of_sum(x, y, "exp", 1),
    "logaddexp2": lambda x, y: _log_of_sum(x, y, "exp2", 1 / math.log(2)),
    "modf": _modf,
}
