"""NumPy's ufuncs of complex numbers, in terms of their parts."""

import math
from collections.abc import Callable

from .graph import Node
from .reals import is_finite, is_infinite, is_nan

Pair = tuple[Node, Node]


def _select(condition: Node, yes: Pair, no: Pair) -> Pair:
    return condition.select(yes[0], no[0]), condition.select(yes[1], no[1])


def _constant(real: float, imag: float, like: Pair) -> Pair:
    return like[0].like(real), like[0].like(imag)


def _is_zero(z: Pair) -> Node:
    return z[0].equals(0) & z[1].equals(0)


def _magnitude(z: Pair) -> Node:
    return z[0].call("hypot", z[1])


def _multiply(x: Pair, y: Pair) -> Pair:
    return x[0] * y[0] - x[1] * y[1], x[0] * y[1] + x[1] * y[0]


def _divide(x: Pair, y: Pair) -> Pair:
    """Smith's method, which scales by the larger part of y."""
    (a, b), (c, d) = x, y
    wide = abs(c) >= abs(d)
    larger, smaller = wide.select(c, d), wide.select(d, c)
    ratio = smaller / larger
    scale = a.like(1) / (larger + smaller * ratio)
    real, imag = _select(wide, (a + b * ratio, b - a * ratio), (a * ratio + b, b * ratio - a))
    return _select(_is_zero(y), (a / abs(c), b / abs(c)), (real * scale, imag * scale))


def _exp(z: Pair) -> Pair:
    a, b = z
    # In two factors, since the length may overflow where a part does not.
    root = (a * 0.5).call("exp")
    turned = root * b.call("cos") * root, b.equals(0).select(b, root * b.call("sin") * root)
    no_angle = (a < 0).select(a.like(0), a), (a < 0).select(a.like(0), a.like(math.nan))
    return _select(is_infinite(a) & ~is_finite(b), no_angle, turned)


def _scaled(z: Pair) -> tuple[Pair, Node]:
    """z / s^2, whose magnitude neither overflows nor is subnormal, and s."""
    size = abs(z[0]).call("fmax", abs(z[1]))
    s = (size > 2.0**100).select(size.like(2), (size < 2.0**-100).select(size.like(2.0**-30), size.like(1)))
    return (z[0] / (s * s), z[1] / (s * s)), s


def _log(z: Pair) -> Pair:
    scaled, s = _scaled(z)
    return _magnitude(scaled).call("log") + s.call("log") * 2, z[1].call("arctan2", z[0])


def _sqrt(z: Pair) -> Pair:
    a, b = z
    scaled, s = _scaled(z)
    larger = ((abs(scaled[0]) + _magnitude(scaled)) * 0.5).call("sqrt") * s
    smaller = _is_zero(z).select(larger, abs(b) / (larger * 2))
    real, imag = _select(is_infinite(b), (abs(b), b), _select(a < 0, (smaller, larger), (larger, smaller)))
    return real, imag.call("copysign", b)


def _power(x: Pair, y: Pair) -> Pair:
    of_zero = _select(y[0] > 0, _constant(0, 0, x), _constant(math.nan, math.nan, x))
    return _select(_is_zero(y), _constant(1, 0, x), _select(_is_zero(x), of_zero, _exp(_multiply(y, _log(x)))))


def whole_power(x: Pair, exponent: int) -> Pair:
    """By multiplying, as NumPy does for exponents below 100."""
    if exponent == 0:
        return _constant(1, 0, x)
    power, square = None, x
    for bit in reversed(f"{abs(exponent):b}"):
        if bit == "1":
            power = square if power is None else _multiply(power, square)
        square = _multiply(square, square)
    assert power is not None
    if exponent > 0:
        return _select(_is_zero(x), _constant(0, 0, x), power)
    return _select(_is_zero(x), _constant(math.nan, math.nan, x), _divide(_constant(1, 0, x), power))


COMPLEXES: dict[str, Callable[..., Node | Pair]] = {
    "add": lambda x, y: (x[0] + y[0], x[1] + y[1]),
    "subtract": lambda x, y: (x[0] - y[0], x[1] - y[1]),
    "multiply": _multiply,
    "divide": _divide,
    "power": _power,
    "negative": lambda z: (-z[0], -z[1]),
    "positive": lambda z: z,
    "conjugate": lambda z: (z[0], -z[1]),
    "square": lambda z: _multiply(z, z),
    "reciprocal": lambda z: _select(_is_zero(z), _constant(math.nan, math.nan, z), _divide(_constant(1, 0, z), z)),
    "absolute": _magnitude,
    "rint": lambda z: (z[0].call("rint"), z[1].call("rint")),
    "exp": _exp,
    "log": _log,
    "sqrt": _sqrt,
    "equal": lambda x, y: x[0].equals(y[0]) & x[1].equals(y[1]),
    "not_equal": lambda x, y: x[0].differs(y[0]) | x[1].differs(y[1]),
    "isnan": lambda z: is_nan(z[0]) | is_nan(z[1]),
    "isinf": lambda z: is_infinite(z[0]) | is_infinite(z[1]),
    "isfinite": lambda z: is_finite(z[0]) & is_finite(z[1]),
}
