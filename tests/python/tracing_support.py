"""Compares a traced function with the function itself on NumPy's scalars."""

import warnings

import numpy as np
from hypothesis import strategies as st

import rigblas as rig
from rigblas._dtypes import as_array

INTEGERS = [np.dtype(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = [np.dtype(name) for name in ("float16", "float32", "float64")]
COMPLEXES = [np.dtype("complex64"), np.dtype("complex128")]
REALS = [np.dtype(bool), *INTEGERS, *FLOATS]
TRANSCENDENTAL = [
    *(np.cbrt, np.exp, np.exp2, np.expm1, np.log, np.log2, np.log10, np.log1p, np.sin, np.cos, np.tan, np.sinh),
    *(np.cosh, np.tanh, np.arcsin, np.arccos, np.arctan, np.arcsinh, np.arccosh, np.arctanh),
]


def on_cpu(function, *arrays):
    """By the interpreter."""
    return applied(function, arrays, rig.Context.cpu())


def on_default(function, *arrays):
    """By the text, if the default context is the emulator or a GPU."""
    return applied(function, arrays, rig.Context())


def applied(function, arrays, context):
    return rig.apply(*(rig.asvector(as_array(array), context=context) for array in arrays), function).to_numpy()


def edge_values(dtype):
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind in "iu":
        info = np.iinfo(dtype)
        values = [info.min, info.min + 1, -7, -2, -1, 0, 1, 2, 3, 7, info.bits - 1, info.bits, info.max - 1, info.max]
        return np.array([value for value in values if value >= info.min], dtype)
    if dtype.kind == "c":
        parts = [0.0, -0.0, 1.0, -2.5, 0.1, 3.0, np.inf, -np.inf, np.nan]
        return np.array([complex(real, imag) for real in parts for imag in parts], dtype)
    info = np.finfo(dtype)
    sizes = [0, info.smallest_subnormal, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, 7, 100.25, info.max, np.inf]
    return np.array([*sizes, *(-float(size) for size in sizes), np.nan], dtype)


def all_pairs(*dtypes):
    """Arrays that hold every combination of the types' edge values."""
    return [grid.ravel() for grid in np.meshgrid(*map(edge_values, dtypes))]


def scalars(dtype):
    if dtype.kind == "b":
        drawn = st.booleans()
    elif dtype.kind in "iu":
        drawn = st.integers(int(np.iinfo(dtype).min), int(np.iinfo(dtype).max))
    else:
        drawn = st.floats(width=8 * dtype.itemsize)
    return st.one_of(st.sampled_from(list(edge_values(dtype))), drawn.map(dtype.type))


def call_quietly(function, *values):
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return function(*values)


def by_numpy(function, *arrays):
    """The function's own results, promoted as the paths of a traced one are."""
    results = call_quietly(lambda: [function(*values) for values in zip(*arrays, strict=True)])
    return call_quietly(np.array, results, np.result_type(*{(type(each)): each for each in results}.values()))


def assert_same(got, wanted, inputs, label="", ulps=0, zero_signs=True):
    """Bit for bit but for NaN's payload, unless `ulps` or `zero_signs` allows more."""
    assert got.dtype == wanted.dtype, f"{label} of {[str(array.dtype) for array in inputs]}"
    right = got == wanted
    if wanted.dtype.kind not in "biu":
        right |= np.isnan(got) & np.isnan(wanted)
        if ulps:
            info = np.finfo(wanted.dtype)
            near = call_quietly(lambda: abs(got - wanted) <= ulps * (info.eps * abs(wanted) + info.smallest_subnormal))
            right |= near & np.isfinite(wanted)
        if zero_signs and wanted.dtype.kind != "c":
            right &= (wanted != 0) | (np.signbit(got) == np.signbit(wanted))
    wrong = [([array[k] for array in inputs], got[k], wanted[k]) for k in np.flatnonzero(~right)[:3]]
    assert not wrong, f"{label}: inputs, result, NumPy's result: {wrong}"


def assert_like_numpy(function, *arrays, run=on_cpu, **tolerance):
    assert_same(run(function, *arrays), by_numpy(function, *arrays), arrays, function.__name__, **tolerance)
