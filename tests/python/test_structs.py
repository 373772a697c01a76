"""Structs as values, as dtypes, and in operations on the default context."""

import pickle

import numpy as np
import pytest

import rigblas as rig
from rigblas._dtypes import as_array, as_dtype, as_value, domain_of, dtype_of
from rigblas._errors import DomainMismatch
from tracing_support import call_quietly, on_cpu, on_default


@rig.struct
class Padded:
    flag: bool
    weight: np.float64
    code: np.int16 = 7


@rig.struct
class Nest:
    """Has a field of every kind."""

    tag: np.uint8
    inner: Padded
    wave: np.complex64
    half: np.float16
    grid: (np.int32, (2, 2))
    pair: (Padded, 2)


def nest(k):
    return Nest(k, Padded(True, k / 2), k * 1j, 0.1, [[k, 1], [2, 3]], [Padded(False, 1), Padded(True, k)])


def used_bytes(dtype):
    """Which bytes of a value belong to a field."""
    if dtype.shape:
        return np.tile(used_bytes(dtype.base), np.prod(dtype.shape))
    used = np.full(dtype.itemsize, not dtype.names)
    for inner, offset in (dtype.fields or {}).values():
        used[offset : offset + inner.itemsize] = used_bytes(inner)
    return used


def padding_of(array):
    return array.view(np.uint8).reshape(len(array), -1)[:, ~used_bytes(array.dtype)]


def test_a_value_casts_its_fields_and_never_changes():
    value = Padded(2, weight=1)
    assert [type(field) for field in value] == [np.bool_, np.float64, np.int16]
    assert repr(value) == "Padded(flag=True, weight=1.0, code=7)"
    assert (value.code, value["code"], value[2]) == (7, 7, 7)
    assert value._replace(code=8) == Padded(True, 1, 8) != value
    assert {value: 1}[Padded(True, 1.0)] == 1
    with pytest.raises(AttributeError):
        value.code = 8
    with pytest.raises(ValueError, match="read-only"):
        nest(1).grid[0, 0] = 5


def test_equality_is_that_of_the_fields():
    value = Padded(True, np.nan)
    assert value != value
    assert Padded(True, 0.0) == Padded(True, -0.0) == (True, 0, 7)
    assert nest(1) == nest(1) != nest(2)
    assert nest(1) != Padded(True, 1) != 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Padded(True),
        lambda: Padded(True, 1, 2, 3),
        lambda: Padded(True, 1, flag=False),
        lambda: Padded(True, 1, other=2),
        lambda: Padded(True, None),
        lambda: Padded(True, "1"),
        lambda: Padded(True, [1.0]),
        lambda: nest(1)._replace(inner=3),
        lambda: nest(1)._replace(inner=nest(1)),
        lambda: nest(1)._replace(grid=[1, 2, 3]),
        lambda: Padded(True, 1) + Padded(True, 1),
        lambda: np.float32(2) * Padded(True, 1),
    ],
)
def test_bad_values_are_refused(make):
    with pytest.raises(TypeError):
        make()


def define(name, fields, **members):
    return rig.struct(type(name, (), {"__annotations__": fields, **members}))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "no fields"),
        ({"text": str}, "cannot be of type"),
        ({"thing": object}, "cannot be of type"),
        ({"thing": 3.5}, "Bad.thing"),
        ({"nothing": (np.int8, 0), "some": int}, "empty array"),
        ({"_hidden": int}, "underscore"),
        ({"many": (np.float64, 129)}, "at most 1024 bytes"),
    ],
)
def test_bad_classes_are_refused(fields, cause):
    with pytest.raises(TypeError, match=cause):
        define("Bad", fields)


def test_annotations_in_quotes():
    single = np.float32  # noqa: F841
    made = rig.struct(type("Quoted", (), {"__annotations__": {"a": "single", "b": "Padded", "c": "i2"}}))
    assert made.dtype == np.dtype([("a", "f4"), ("b", Padded.dtype), ("c", "i2")], align=True)


def test_classes_with_the_same_fields_are_one_type():
    first, second = define("First", {"shared": int}), define("Second", {"shared": int})
    assert first(1) == second(1)
    assert isinstance(first(1), second)
    with pytest.raises(TypeError, match="same fields as Second"):
        define("Third", {"shared": int}, twice=lambda self: 2 * self.shared)


def test_a_struct_has_one_dtype_and_one_domain():
    packed = np.dtype([("flag", "?"), ("weight", ">f8"), ("code", "i2")])
    assert as_dtype(Padded) == np.dtype(Padded) == as_dtype(packed) == Padded.dtype
    assert Padded.dtype.itemsize == 24
    assert domain_of(packed) is domain_of(Padded.dtype)
    assert dtype_of(domain_of(packed)) == Padded.dtype


def test_arrays_have_zero_padding():
    dirty = np.full(3 * Nest.dtype.itemsize, 1, np.uint8).view(Nest.dtype)
    for values in (dirty, dirty[::2], [nest(1), nest(2)], (nest(1), nest(2))):
        array = as_array(values)
        assert array.dtype == Nest.dtype
        assert padding_of(array).size > 0
        assert not padding_of(array).any()
    assert as_value(as_array(nest(5)).tobytes(), Nest.dtype) == nest(5)
    assert as_array([[Padded(True, 1)] * 2] * 3).shape == (3, 2)
    assert as_array([(True, 2, 3)], Padded.dtype)[0] == as_array(Padded(True, 2, 3))


def test_a_struct_is_never_cast():
    for values, dtype in (
        (Padded(True, 1), np.dtype(float)),
        ([Padded(True, 1)], Nest.dtype),
        ([Padded(True, 1), nest(1)], None),
        (np.zeros(2, "?, f8, i2"), Padded.dtype),
    ):
        with pytest.raises(DomainMismatch):
            as_array(values, dtype)


def test_pickles():
    assert pickle.loads(pickle.dumps(Nest)) is Nest
    assert pickle.loads(pickle.dumps(nest(3))) == nest(3)
    local = define("Local", {"only_here": Padded})
    assert type(pickle.loads(pickle.dumps(local(Padded(True, 1))))) is local


def rework(x, k):
    if x.inner == Padded(True, 1) or x.pair[1].weight > k:
        return x._replace(tag=x.tag - 3, wave=x.wave * x.wave, inner=x.pair[0])
    grid = np.where(x.grid > 1, x.grid * k, -x.grid[0])
    return Nest(grid.sum() + x.grid[0] @ x.grid[:, 1], x.inner, k, x.half * 3, grid, x.pair[::-1])


@pytest.mark.parametrize("run", [on_cpu, on_default])
@pytest.mark.parametrize("count", [1, 9])
def test_nested_structs_in_a_traced_function(run, count):
    values, ks = [nest(k + 3) for k in range(count)] + [nest(2)] * (count > 1), np.full(count + (count > 1), 6)
    got = run(rework, values, ks)
    assert got.tobytes() == as_array(call_quietly(list, map(rework, values, ks))).tobytes()


def test_methods_and_ordering():
    @rig.struct
    class Dual:
        value: np.float64
        slope: np.float64

        def __mul__(self, other):
            return Dual(self.value * other.value, self.value * other.slope + self.slope * other.value)

        @property
        def is_flat(self):
            return self.slope == 0

    xs, ys = [Dual(2, 1), Dual(3, 0), Dual(2, 5)], [Dual(2, 3), Dual(1, 1), Dual(2, 4)]
    for function in (
        lambda x, y: y if x.is_flat else x * y,
        min,
        lambda x, y: np.where(x.slope > y.slope, x, y) if isinstance(x.slope, np.floating) else None,
    ):
        wanted = [Dual(*function(x, y)) for x, y in zip(xs, ys, strict=True)]
        assert on_cpu(function, xs, ys).tolist() == wanted


def test_a_record_dtype_with_any_names():
    names = ["class", "größe", "a b; }", "dtype", "_0", "\n#error"]
    records = np.array([(1, 2, 3, 4, 5, 6)] * 2, list(zip(names, ["i1", ">f8", "u2", "f4", "i8", "?"], strict=True)))
    got = on_default(lambda x: x._replace(größe=x["class"] + x["a b; }"] + x.dtype + x["_0"]), records)
    assert got.dtype.names == tuple(names)
    assert got.tolist() == [(1, 13, 3, 4, 5, True)] * 2
    assert not padding_of(got).any()


def test_a_class_whose_names_mean_something_in_cpp():
    made = define("struct }; é", {"template": np.int32, "int": np.int8, "名": np.float32})
    got = on_default(lambda k: made(k, k, k / 2), np.array([3]))
    assert got.tolist() == [(3, 3, 1.5)]
