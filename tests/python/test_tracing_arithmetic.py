"""The interpreter against NumPy: every operator and ufunc, on every type's edge values."""

import itertools
import math
import operator

import numpy as np
import pytest

import rigblas as rig
from rigblas._tracing import TraceError
from tracing_support import (
    COMPLEXES,
    FLOATS,
    INTEGERS,
    REALS,
    TRANSCENDENTAL,
    all_pairs,
    assert_like_numpy,
    assert_same,
    by_numpy,
    call_quietly,
    edge_values,
    on_cpu,
)

OPERATORS = [
    *(operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv, operator.mod),
    *(operator.lshift, operator.rshift, operator.and_, operator.or_, operator.xor),
    *(operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge),
]
EXACT = [
    *(np.negative, np.positive, np.absolute, np.fabs, np.sign, np.signbit, np.square, np.sqrt, np.floor, np.ceil),
    *(np.trunc, np.rint, np.isnan, np.isinf, np.isfinite, np.invert, np.conjugate, np.bitwise_count, np.copysign),
    *(np.fmod, np.gcd, np.lcm, np.heaviside, np.logical_not, np.logical_and, np.logical_or, np.logical_xor),
]
EXTREMA = [np.minimum, np.maximum, np.fmin, np.fmax]
ROUNDED = [
    *TRANSCENDENTAL,
    *(np.arctan2, np.hypot, np.deg2rad, np.rad2deg, np.radians, np.degrees, np.logaddexp, np.logaddexp2),
    np.float_power,
]


def check(function, *arrays, **tolerance):
    """Where NumPy refuses the types, so must tracing."""
    try:
        call_quietly(function, *(array[-1] for array in arrays))
    except (TypeError, OverflowError):
        with pytest.raises(TraceError):
            on_cpu(function, *arrays)
    else:
        assert_like_numpy(function, *arrays, **tolerance)


@pytest.mark.parametrize("function", OPERATORS, ids=lambda function: function.__name__)
def test_operators_on_every_pair_of_types(function):
    for dtypes in itertools.product(REALS, repeat=2):
        check(function, *all_pairs(*dtypes))


@pytest.mark.parametrize("function", OPERATORS, ids=lambda function: function.__name__)
@pytest.mark.parametrize("constant", [True, 3, -1, 300, 2**63, -(2**70), 0.1, np.int16(-5), np.float32(0.1)], ids=repr)
def test_operators_with_constants(function, constant):
    for dtype in REALS:
        check(lambda x: function(x, constant), edge_values(dtype))
        check(lambda x: function(constant, x), edge_values(dtype))


@pytest.mark.parametrize("ufunc", EXACT + EXTREMA + ROUNDED, ids=lambda ufunc: ufunc.__name__)
def test_ufuncs(ufunc):
    for dtype in REALS:
        check(ufunc, *all_pairs(*[dtype] * ufunc.nin), ulps=4 * (ufunc in ROUNDED), zero_signs=ufunc in EXACT)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_functions_of_floats(dtype):
    x, y = all_pairs(dtype, dtype)
    for function in (np.reciprocal, lambda x: np.modf(x)[0], lambda x: np.modf(x)[1], lambda x: x**2):
        assert_like_numpy(function, x)
    assert_like_numpy(operator.pow, x, y, ulps=2)
    assert_like_numpy(lambda x, y: np.isclose(x, y), x, y)
    if dtype != np.float16:
        assert_like_numpy(np.nextafter, x, y)


@pytest.mark.parametrize("dtype", INTEGERS, ids=str)
def test_powers_of_integers(dtype):
    x, y = all_pairs(dtype, dtype)
    assert_like_numpy(pow, x[y >= 0], y[y >= 0])
    assert_like_numpy(np.reciprocal, x[x != 0])


def test_negative_powers_of_integers_are_truncated():
    powers = on_cpu(pow, np.array([2, 1, -1, -1, 0, -5]), np.array([-1, -3, -3, -2, -1, -1]))
    assert powers.tolist() == [0, 1, -1, 1, 0, 0]


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS, ids=str)
def test_pythons_functions(dtype):
    x, y = all_pairs(dtype, dtype)
    for function in (min, max, lambda x, y: divmod(x, y)[0], lambda x, y: divmod(x, y)[1], lambda x, y: x and y):
        assert_like_numpy(function, x, y)
    assert_like_numpy(abs, x)
    small = x[abs(x.astype(np.float64)) < 120]
    for digits in (-1, 0, 1, 2):
        assert_like_numpy(lambda x, digits=digits: round(x, digits), small)


@pytest.mark.parametrize("whole", [round, math.floor, math.ceil])
def test_rounding_gives_a_weak_int(whole):
    x = np.array([-2.5, -0.4, 0.5, 1.5, 2.5, 99.9], np.float32)
    assert_like_numpy(whole, x)
    assert_like_numpy(lambda x: whole(x) * x, x)
    assert_like_numpy(lambda x: whole(x) / 4 + x, x)
    assert_like_numpy(lambda x: (whole(x) > 0) + (whole(x) > 1), x)
    assert_like_numpy(lambda x: whole(x) * 3 > np.int8(5), x)


@pytest.mark.parametrize("dtype", REALS, ids=str)
def test_where_and_clip(dtype):
    x, y = all_pairs(dtype, np.float32)
    for function in (
        lambda x, y: np.where(x, x, y),
        lambda x, y: np.where(y > 1, x, 2),
        lambda x, y: np.where(y > 1, 0.5, x),
        lambda x, y: np.where(x, 1, 0),
        lambda x, y: np.clip(x, 1, 5),
        lambda x, y: np.clip(x, -1000, 1000),
        lambda x, y: np.clip(x, None, 2.5),
        lambda x, y: x.clip(y, 3),
    ):
        assert_same(
            on_cpu(function, x, y), by_numpy(lambda x, y, f=function: f(x, y)[()], x, y), (x, y), zero_signs=False
        )


@pytest.mark.filterwarnings("ignore::numpy.exceptions.ComplexWarning")
def test_casts_between_all_types():
    for source, target in itertools.product(REALS + COMPLEXES, repeat=2):
        x = edge_values(source)
        if source.kind in "fc" and target.kind in "iu":  # NumPy defines no others.
            x = x[(x.real >= 0) & (x.real < 120)]
        assert_like_numpy(lambda x, target=target: x.astype(target), x)
        assert_like_numpy(lambda x, cast=target.type: cast(x), x)


def test_floats_saturate_into_integers():
    x = np.array([np.nan, np.inf, -np.inf, 300.0, -1.9])
    assert on_cpu(lambda x: np.int8(x), x).tolist() == [0, 127, -128, 127, -1]


@pytest.mark.parametrize("dtype", COMPLEXES, ids=str)
def test_complex_numbers(dtype):
    x, y = all_pairs(dtype, dtype)
    for function in (operator.add, operator.sub, operator.mul, operator.truediv, operator.eq, operator.ne):
        assert_like_numpy(function, x, y, ulps=2)
    z = edge_values(dtype)
    for function in (np.negative, np.conj, np.real, np.imag, np.isnan, np.isinf, np.isfinite, np.rint):
        assert_like_numpy(function, z)
    for function in (abs, np.angle, np.sqrt, np.exp, np.log):
        assert_like_numpy(function, z, ulps=8)
    finite = np.isfinite(x) & np.isfinite(y)
    assert_like_numpy(operator.pow, x[finite], y[finite], ulps=64)
    for function in (np.square, np.reciprocal, lambda z: z**3, lambda z: z**-2, lambda z: z**0, lambda z: z**0.5):
        assert_like_numpy(function, z[np.isfinite(z)], ulps=8)
    assert_like_numpy(lambda z: z.real + 1j * z.conjugate().imag if z else z, z[np.isfinite(z)])


@pytest.mark.parametrize("dtype", COMPLEXES, ids=str)
def test_complex_functions_of_huge_and_tiny_numbers(dtype):
    info = np.finfo(dtype)
    sizes = [float(info.max), -float(info.max), float(info.smallest_subnormal), 2.0]
    z = np.array([complex(real, imag) for real in sizes for imag in sizes], dtype)
    for function in (np.sqrt, np.log):
        assert_like_numpy(function, z, ulps=8)


@pytest.mark.parametrize("name", ["bfloat16", "float8_e4m3fn", "float8_e5m2"])
def test_the_floats_of_ml_dtypes(name):
    dtype = np.dtype(getattr(pytest.importorskip("ml_dtypes"), name))
    values = np.array([0, -0.0, 0.1, 1, -1.5, 3, 16, 240, 448, -448, 57344, np.inf, np.nan], np.float32).astype(dtype)
    x, y = (grid.ravel() for grid in np.meshgrid(values, values))
    for function in (operator.add, operator.mul, operator.truediv, operator.lt, min, lambda x, y: np.sqrt(x) - y):
        assert_like_numpy(function, x, y)


@pytest.mark.parametrize("count", [1, 2, 255, 256, 257, 1000])
def test_blocks_of_any_length_with_many_values_held(count):
    def spread(x):
        terms = [x * k for k in range(1, 150)]
        return sum(terms) ^ sum(term * term for term in reversed(terms))

    x = np.arange(count) * 7919
    assert np.array_equal(on_cpu(spread, x), spread(x))


def test_a_branch_that_is_not_taken_does_no_harm():
    x, y = all_pairs(np.int64, np.int64)
    assert_like_numpy(lambda x, y: x // y + x % y + (1 << y) + x**y if 0 < y < 8 else x, x, y)


def test_eight_operands():
    vectors = [rig.asvector(np.full(3, k, dtype), context=rig.Context.cpu()) for k, dtype in enumerate(INTEGERS)]
    assert rig.apply(*vectors, lambda *values: sum(values)).to_numpy().tolist() == [28.0] * 3
