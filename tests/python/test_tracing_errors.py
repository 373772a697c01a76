"""What cannot be traced gets an error that names the cause and the line."""

import cmath
import itertools
import math
from math import exp

import numpy as np
import pytest

import rigblas as rig
from rigblas._tracing import Traced, TraceError
from tracing_support import assert_like_numpy

F8, I8 = np.dtype(np.float64), np.dtype(np.int64)
TABLE = np.arange(4)


@rig.struct
class Span:
    low: np.float32
    high: np.float32


def message_of(function, *operands, result=None):
    with pytest.raises(TraceError) as caught:
        Traced(function).bind(operands or (I8,), result)
    assert isinstance(caught.value, TypeError)
    return str(caught.value)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda x: math.sqrt(x), "write np.sqrt"),
        (lambda x: math.acos(np.sqrt(x)), "write np.arccos"),
        (lambda x: exp(x), "write np.exp"),
        (lambda x: cmath.phase(x), "write np.angle"),
        (lambda x: math.erf(x), "math.erf takes only plain numbers"),
        (lambda x: float(x), "x.astype(np.float64)"),
        (lambda x: int(x), "x.astype(np.int64)"),
        (lambda x: complex(x, 1), "x + 1j * y"),
        (lambda x: x.dtype.type(x + 1), "x.astype(np.int64)"),
        (lambda x: [1, 2][x], "cannot index a list"),
        (lambda x: TABLE[x], "cannot index a list or an array"),
        (lambda x: TABLE[np.int32(x)], "cannot index a list or an array"),
        (lambda x: sum(range(x)), "the length of a range"),
        (lambda x: {1: 2}[x], "looked up in a dict"),
        (lambda x: x in {1, 2}, "x in (a, b)"),
        (lambda x: np.max([x, 1]), "cannot make an array"),
        (lambda x: np.sinc(x), "np.sinc cannot be traced"),
        (lambda x: np.spacing(x), "np.spacing cannot be traced"),
        (lambda x: np.add(x, 1, dtype=np.int8), "without keywords"),
        (lambda x: np.frompyfunc(abs, 1, 1)(x), "not one of NumPy's own"),
        (lambda x: x**-1, "negative powers"),
        (lambda x: pow(x, 2, 5), "modulus"),
        (lambda x: np.int8(x) + 1000, "1000 out of bounds for int8"),
        (lambda x: np.uint8(x) if x else -1, "-1 out of bounds for uint8"),
        (lambda x: x + "a", "TypeError"),
        (lambda x: x.length, "no attribute 'length'"),
        (lambda x: (x, x), "returns a tuple"),
        (lambda x: "a", "returns a str"),
        (lambda x: Span(x), "low, high"),
        (lambda x, y: x + y, "got a Position"),
    ],
)
def test_the_cause_and_the_line_are_named(function, cause):
    message = message_of(function)
    assert cause in message.splitlines()[0]
    assert f'File "{__file__}", line {function.__code__.co_firstlineno}, in <lambda>' in message


def test_a_function_of_math_itself():
    assert "write np.sqrt" in message_of(math.sqrt)


def test_the_line_is_that_of_the_innermost_helper():
    def helper(x):
        return math.log(x)

    assert message_of(lambda x: helper(x) + 1).endswith("in helper\n    return math.log(x)")


def test_a_refusal_cannot_be_caught():
    def forgiving(x):
        try:
            return math.sqrt(x)
        except TypeError:
            return 0.0

    assert "np.sqrt" in message_of(forgiving)


def test_a_path_without_a_value():
    def partial(x):
        if x > 0:
            return x
        if x < 0:
            return None
        return 0

    message = message_of(partial)
    assert "returns None on some path" in message
    assert message.endswith("return None")


def test_paths_of_different_types():
    def mixed(x):
        if x > 0:
            return Span(x, x)
        return x + 1

    assert "returns a number here, but a Span on another path" in message_of(mixed)
    assert message_of(mixed).endswith("return x + 1")
    assert "returns a Span here, but must return a number" in message_of(mixed, result=I8)
    assert "returns a number here, but must return a Span" in message_of(abs, result=Span.dtype)


def test_raising_on_one_path():
    def checked(x):
        if x < 0:
            raise ValueError("negative")
        return x

    assert "ValueError: negative (every branch is traced" in message_of(checked)


def halving(x):
    while x > 1:
        x = x // 2
    return x


def breaking(x):
    while True:
        if x < 1:
            return x
        x = x // 2


def stuck(x):
    while x > 0:
        pass


def recursive(x):
    return 1 if x < 1 else x * recursive(x - 1)


@pytest.mark.parametrize("function", [halving, breaking, stuck, recursive])
def test_loops_that_depend_on_values(function):
    message = message_of(function)
    assert "length depends on a value" in message
    assert f"in {function.__name__}\n" in message


def test_the_paths_are_capped():
    def ones(x, bits):
        return sum(1 for k in range(bits) if x >> k & 1)

    assert_like_numpy(lambda x: ones(x, 10), np.arange(1030))
    assert "more than 1024 ways" in message_of(lambda x: ones(x, 11))


def test_a_repeated_question_is_no_new_branch():
    assert_like_numpy(lambda x: sum(k for k in range(40) if x), np.arange(3))


def test_a_function_that_is_not_repeatable():
    counter = itertools.count()
    assert "took another way" in message_of(lambda x: 1 if x > next(counter) else 0)


def test_a_value_from_another_tracing():
    kept = []
    Traced(lambda x: kept.append(x) or x).bind((I8,))
    assert "kept" in message_of(lambda x: x + kept[0])
    assert "kept" in message_of(lambda x: kept[0])


@pytest.mark.parametrize(
    ("function", "operands", "cause"),
    [
        (lambda x: x, 2, "takes 1 argument, but the operation has 2 operands"),
        (lambda a, b, c, d: a, 1, "takes 4 arguments, but the operation has 1 operand"),
        (np.add, 1, "add takes 2 arguments"),
    ],
)
def test_a_wrong_number_of_parameters(function, operands, cause):
    assert cause in message_of(function, *[F8] * operands)
