"""Random functions on random values: the interpreter and the text against the function itself."""

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

import rigblas as rig
from rigblas._dtypes import as_array
from rigblas._structs import class_of
from tracing_support import (
    COMPLEXES,
    FLOATS,
    INTEGERS,
    REALS,
    TRANSCENDENTAL,
    all_pairs,
    assert_same,
    by_numpy,
    call_quietly,
    edge_values,
    on_cpu,
    on_default,
    scalars,
)

needs_kernels = pytest.mark.skipif(rig.Context() == rig.Context.cpu(), reason="needs the emulator or a GPU")
UNHURRIED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck), "print_blob": True}

# Each gives the same bits everywhere. Adding 0 removes the sign of a zero, which NumPy leaves open for np.minimum.
BINARY = ["+", "-", "*", "/", "//", "%", "<<", ">>", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="]
FORMS = [
    *(f"({{}} {symbol} {{}})" for symbol in BINARY),
    *("(-{})", "(~{})", "abs({})", "np.sqrt({})", "np.floor({})", "np.float32({})", "np.isnan({})", "np.sign({})"),
    *("(np.minimum({}, {}) + 0)", "np.where({}, {}, {})", "np.bool_(not {})"),
    *(
        "np.bool_({} < {} <= {})",
        "np.float64(min({}, {}))",
        "np.float32({} if {} else {})",
        "np.float16({} and {} or {})",
    ),
]
LEAVES = st.sampled_from(["x", "y", "x", "y", "np.int8(3)", "np.float32(0.1)", "(x + 1)", "(2.5 * y)", "(y // 2)"])


def compound(parts):
    return st.sampled_from(FORMS).flatmap(
        lambda form: st.tuples(*[parts] * form.count("{}")).map(lambda p: form.format(*p))
    )


SOURCES = st.recursive(LEAVES, compound, max_leaves=5)


def compiled(source):
    function = eval(f"lambda x, y: {source}", {"np": np})
    function.__name__ = source
    return function


def results_of(function, x, y):
    """None where NumPy has no such operation for some path's types."""
    try:
        return by_numpy(function, x, y)
    except TypeError:
        return None


def traced_results(run, function, x, y):
    try:
        return run(function, x, y)
    except TypeError as error:
        # Tracing takes paths that no value takes. Only NumPy's refusal of a type on one of those is no failure.
        if not isinstance(error.__cause__, TypeError) or "every branch" not in str(error):
            raise
        return None


@st.composite
def operands(draw):
    dtypes = draw(st.tuples(*[st.sampled_from(REALS)] * 2))
    pairs = draw(st.lists(st.tuples(*map(scalars, dtypes)), min_size=1, max_size=12))
    return [np.array(column, dtype) for column, dtype in zip(zip(*pairs, strict=True), dtypes, strict=True)]


@settings(max_examples=400, **UNHURRIED)
@given(SOURCES, operands())
def test_the_interpreter_on_random_functions(source, arrays):
    function = compiled(source)
    wanted = results_of(function, *arrays)
    assume(wanted is not None)
    got = traced_results(on_cpu, function, *arrays)
    assume(got is not None)
    assert_same(got, wanted, arrays, source)


def check_in_one_kernel(cases):
    """Each case is a function, its two arrays, and a tolerance. Their operands and results are fields of structs."""
    count = max(len(x) for _, x, _, _ in cases)
    dtypes = list(dict.fromkeys((x.dtype, y.dtype, x.tobytes(), y.tobytes()) for _, x, y, _ in cases))
    left, right = (np.zeros(count, [(f"f{k}", each[side]) for k, each in enumerate(dtypes)]) for side in (0, 1))
    calls, wanted = [], []
    for function, x, y, _ in cases:
        name = f"f{dtypes.index((x.dtype, y.dtype, x.tobytes(), y.tobytes()))}"
        left[name], right[name] = np.resize(x, count), np.resize(y, count)
        calls.append((function, name))
        wanted.append(by_numpy(function, x, y))
    results = class_of(np.dtype([(f"r{k}", each.dtype) for k, each in enumerate(wanted)], align=True))

    def everything(x, y):
        return results(*(function(x[name], y[name]) for function, name in calls))

    got = on_default(everything, as_array(left), as_array(right))
    for k, (function, x, y, tolerance) in enumerate(cases):
        assert_same(got[f"r{k}"][: len(x)], wanted[k], (x, y), function.__name__, **tolerance)


def cases_of(sources, x, y, **tolerance):
    return [(compiled(source), x, y, tolerance) for source in sources]


def branches(source):
    return sum(map(source.count, (" if ", " and ", " or ", "not ", "min(", " <= ")))


@needs_kernels
@settings(max_examples=5, derandomize=True, phases=[Phase.generate], **UNHURRIED)  # Each example is a compilation.
@given(st.lists(st.tuples(SOURCES, operands()), min_size=40, max_size=40))
def test_the_text_of_random_functions(drawn):
    cases, forks = [(compiled("x"), *drawn[0][1], {})], 0
    for source, (x, y) in drawn:
        function = compiled(source)
        # The paths of all the functions multiply.
        if forks + branches(source) > 5 or results_of(function, x, y) is None:
            continue
        if traced_results(on_cpu, function, x, y) is not None:
            cases.append((function, x, y, {}))
            forks += branches(source)
    check_in_one_kernel(cases)


@needs_kernels
def test_the_text_of_every_primitive_on_integers():
    sources = [f"x {symbol} y" for symbol in BINARY] + ["-x", "~x", "abs(x)", "x ** (y & 127)", "np.bitwise_count(x)"]
    sources += [f"np.{name}(x, y)" for name in ("fmod", "gcd", "lcm", "minimum", "maximum")]
    cases = [case for dtype in INTEGERS for case in cases_of(sources, *all_pairs(dtype, dtype))]
    cases += cases_of(["x < y", "y <= x", "x == y"], *all_pairs(np.int64, np.uint64))
    cases += cases_of(["x + y", "x * y", "x ^ y", "~x", "x < y", "x >= y"], *all_pairs(bool, bool))
    check_in_one_kernel(cases)


@needs_kernels
@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_the_text_of_every_primitive_on_floats(dtype):
    exact = [f"x {symbol} y" for symbol in BINARY if symbol not in ("<<", ">>", "&", "|", "^")]
    exact += ["-x", "abs(x)", "x ** 2", "np.fmod(x, y)", "np.copysign(x, y)", "np.where(x, y, 2)"]
    exact += ["x * y - y * x", "x * y + 0.3"]  # Neither may be fused.
    exact += [f"np.{name}(x)" for name in ["sqrt", "floor", "ceil", "trunc", "rint", "isinf"]]
    exact += ["np.nextafter(x, y)"] * (dtype != np.float16)
    exact += [f"np.clip(np.fmax(abs(x), 0), 0, 99).astype('{target}')" for target in REALS]
    x, y = all_pairs(dtype, dtype)
    check_in_one_kernel(
        cases_of(exact, x, y)
        + cases_of([f"np.{name}(x, y)" for name in ("fmin", "fmax", "minimum", "maximum")], x, y, zero_signs=False)
        + cases_of([f"np.{ufunc.__name__}(x)" for ufunc in TRANSCENDENTAL], x, y, ulps=8)
        + cases_of(["x ** y", "np.hypot(x, y)", "np.arctan2(x, y)"], x, y, ulps=8)
    )


@needs_kernels
@pytest.mark.parametrize("dtype", COMPLEXES, ids=str)
def test_the_text_on_complex_operands(dtype):
    def function(x, y):
        return x / y if x != y else np.sqrt(x)

    x, y = all_pairs(dtype, dtype)
    assert_same(on_default(function, x, y), by_numpy(function, x, y), (x, y), ulps=8)


@needs_kernels
def test_the_text_on_narrow_operands():
    ml_dtypes = pytest.importorskip("ml_dtypes")
    x = call_quietly(edge_values(np.float16).astype, ml_dtypes.bfloat16)
    y = call_quietly(x[::-1].astype, ml_dtypes.float8_e4m3fn)

    def function(x, y):
        return (y * y).astype(x.dtype) + x if x > 0 else x.dtype.type(0.3)

    assert_same(on_default(function, x, y), by_numpy(function, x, y), (x, y))
