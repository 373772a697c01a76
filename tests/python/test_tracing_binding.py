"""What Traced.bind gives: for which callables, when it traces again, and when the result is a built-in operator."""

import functools
import operator
import threading
import types

import numpy as np
import pytest

import rigblas as rig
from rigblas import _core, _tracing
from rigblas._dtypes import dtype_of
from rigblas._tracing import Traced
from tracing_support import FLOATS, INTEGERS, all_pairs, assert_like_numpy, on_cpu

F8, I8 = np.dtype(np.float64), np.dtype(np.int64)
X = np.array([1.0, 2.0])
scale = 2.0


@pytest.fixture
def traces(monkeypatch):
    """Gets an item for each tracing."""
    names, trace = [], _tracing.trace_expression
    monkeypatch.setattr(_tracing, "trace_expression", lambda *given: names.append(given[0].name) or trace(*given))
    return names


def scaled(x):
    return x * scale


def test_a_fresh_lambda_with_the_same_captures_is_not_traced_again(traces):
    def above(limit, weights):
        return Traced(lambda x: np.sqrt(scaled(x)) * weights[1] > abs(limit)).bind((F8,))

    first = above(3.5, [1, 2.0])
    assert above(3.5, [1, 2.0]) is first
    assert len(traces) == 1
    assert above(4.5, [1, 2.0]) is not first
    assert above(3.5, [1, 2.0]) is first
    assert len(traces) == 2


def test_a_global_that_a_helper_reads_is_followed(monkeypatch):
    def function(x):
        return (lambda y: scaled(y) + 1)(x)

    assert on_cpu(function, X).tolist() == [3, 5]
    monkeypatch.setitem(globals(), "scale", 10.0)
    assert on_cpu(function, X).tolist() == [11, 21]
    monkeypatch.setitem(globals(), "scaled", lambda x: -x)
    assert on_cpu(function, X).tolist() == [0, -1]


def test_a_shadowed_builtin_is_noticed(monkeypatch):
    def function(x):
        return abs(x)

    assert on_cpu(function, X).tolist() == [1, 2]
    monkeypatch.setitem(globals(), "abs", lambda x: x + 1)
    assert on_cpu(function, X).tolist() == [2, 3]


def test_equal_numbers_that_act_differently_are_told_apart():
    x = np.array([-0.0, 3.0])
    for array in (x, x.astype(np.int8), x.astype(bool)):
        for number in (1, 1.0, True, np.float32(1), np.int16(1), 1 + 0j, 0.0, -0.0, np.nan):
            assert_like_numpy(lambda x, number=number: x + number, array)


class Settings:
    factor = 2

    def times(self, x):
        return x * self.factor

    __call__ = times


def changing_captures():
    """Functions that multiply by 2, each with what makes it multiply by 5."""
    number = 2

    def set_number():
        nonlocal number
        number = 5

    yield (lambda x: x * number), set_number
    for box in ([2], {0: 2}, np.array([2]), np.full(10_000, 2), [2] * 10_000):
        yield (lambda x, box=box: x * box[0]), functools.partial(box.__setitem__, 0, 5)
    nested = ({"k": [2]},)
    yield (lambda x: x * nested[0]["k"][0]), lambda: nested[0]["k"].insert(0, 5)
    for make in (Settings, lambda: types.ModuleType("settings"), lambda: lambda: 0, lambda: type("Class", (), {})):
        for reach in (lambda o: lambda x: x * o.factor, lambda o: lambda x: x * (o if x > 0 else Settings).factor):
            owner = make()
            owner.factor = 2
            yield reach(owner), functools.partial(setattr, owner, "factor", 5)
    for reach in (lambda o: o, lambda o: o.times, lambda o: functools.partial(Settings.times, o)):
        owner = Settings()
        yield reach(owner), functools.partial(setattr, owner, "factor", 5)

    def with_defaults(x, factor=2, *, other=1):
        return x * factor * other

    yield with_defaults, lambda: setattr(with_defaults, "__defaults__", (5,))
    with_defaults.__defaults__ = (2,)
    yield with_defaults, lambda: with_defaults.__kwdefaults__.update(other=2.5)
    partial = functools.partial(lambda x, factor: x * factor, factor=2)
    yield partial, lambda: partial.keywords.update(factor=5)


def test_every_kind_of_capture_is_followed():
    for function, change in changing_captures():
        traced = Traced(function)
        assert on_cpu(function, X).tolist() == [2, 4]
        assert traced.bind((F8,)) is traced.bind((F8,))
        change()
        assert on_cpu(function, X).tolist() == [5, 10]


def test_the_methods_of_an_operand_are_followed(monkeypatch):
    @rig.struct
    class Gauge:
        reading: np.float64

        def shown(self):
            return scaled(self.reading)

    @rig.struct
    class Panel:
        gauge: Gauge

    def function(panel):
        return panel.gauge.shown()

    panels = [Panel(Gauge(3))]
    assert on_cpu(function, panels).tolist() == [6]
    monkeypatch.setitem(globals(), "scale", 10.0)
    assert on_cpu(function, panels).tolist() == [30]
    Gauge.shown = lambda self: -self.reading
    assert on_cpu(function, panels).tolist() == [-3]


def test_a_recursive_helper_is_guarded(traces):
    def power(x, n):
        return x if n == 1 else x * power(x, n - 1)

    for _ in range(2):
        assert on_cpu(lambda x: power(x, 3), X).tolist() == [1, 8]
    assert len(traces) == 1


@pytest.mark.parametrize(
    "function", [operator.add, min, pow, np.hypot, functools.partial(max, 2.5), lambda *both: sum(both)]
)
def test_any_callable(function):
    assert_like_numpy(lambda x, y: function(x, y), X, X + 2)
    assert on_cpu(function, X, X + 2).tolist() == [function(x, x + 2) for x in X]


def test_a_scalar_type_is_a_cast():
    assert on_cpu(np.float32, X).dtype == np.float32
    assert on_cpu(bool, X - 1).tolist() == [False, True]


def test_casts_are_traced_in_helpers_and_under_other_names():
    single = np.float32

    def helper(x, kind=np.int16):
        return kind(x) if isinstance(x, np.float32) and x.dtype == np.float32 else None

    assert_like_numpy(lambda x: helper(single(x) / np.float32(0.3)) + np.iinfo(np.int8).max, X)


@pytest.mark.parametrize(
    ("function", "read"),
    [
        (lambda x, y: x + 1, [True, False]),
        (lambda x, y: y, [False, True]),
        (lambda x, y: 1, [False, False]),
        (lambda x, y: x * 2 if y else x * 3, [True, True]),
        (lambda x, y, row, column: row + column, [False, False]),
    ],
)
def test_operands_that_are_not_used_are_not_read(function, read):
    assert _core.operands_read(Traced(function).bind((F8, I8))) == read


def test_each_path_is_cast_to_a_given_result():
    assert dtype_of(Traced(lambda x, y: x / y).bind((I8, I8), I8).result) == I8
    assert dtype_of(Traced(lambda x: x if x > 0 else 0.5).bind((I8,)).result) == F8


SAME_AS_BUILTINS = [
    *(operator.add, operator.mul, operator.sub, operator.lt, operator.ge, operator.eq, np.fmin, np.fmax),
    *(lambda x, y: y + x, lambda x, y: y * x, lambda x, y: y < x, lambda x, y: x, lambda x, y: y),
]
ONLY_FOR_INTEGERS = [min, max, np.minimum, lambda x, y: x if x <= y else y, lambda x, y: x if x > y else y]


@pytest.mark.parametrize("dtype", [*INTEGERS, *FLOATS[1:]], ids=str)
def test_a_function_becomes_a_builtin_only_if_all_results_are_the_same(dtype):
    def check(function, is_builtin):
        assert _core.is_builtin(Traced(function).bind((dtype, dtype))) == is_builtin
        assert_like_numpy(function, *all_pairs(dtype, dtype), zero_signs=False)

    for function in SAME_AS_BUILTINS:
        check(function, is_builtin=True)
    for function in ONLY_FOR_INTEGERS:
        check(function, is_builtin=dtype.kind != "f")
    check(operator.truediv, is_builtin=dtype.kind == "f")
    for function in (operator.floordiv, lambda x, y: y - x, lambda x, y: x + x, lambda x, y: x + y + 0):
        check(function, is_builtin=False)


@pytest.mark.parametrize("function", [lambda x, y: x or y, lambda x, y: x and y, operator.add, operator.xor])
def test_logic_on_bools_becomes_a_builtin_monoid(function):
    assert Traced(function).bind((np.dtype(bool),) * 2, np.dtype(bool)).is_monoid
    assert_like_numpy(function, *all_pairs(bool, bool))


def test_threads_trace_and_interpret_at_once():
    x = np.arange(5000.0)
    right = []

    def work(k):
        for n in range(20):
            got = on_cpu(lambda x, n=n: x * k if x > n else -x, x)
            right.append(np.array_equal(got, np.where(x > n, x * k, -x)))

    threads = [threading.Thread(target=work, args=(k,)) for k in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert right == [True] * 80
