"""A Traced pickles as its expression, which takes its types later."""

import functools
import math
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest

import rigblas as rig
from rigblas._tracing import Traced
from tracing_support import all_pairs, assert_same, on_cpu

F8 = np.dtype(np.float64)


@rig.struct
class Ray:
    depth: np.float32
    direction: (np.float32, 2)


def copy_of(function):
    return pickle.loads(pickle.dumps(Traced(function)))


def unpacking(x, y):
    whole, rest = divmod(x, y)
    return whole if 0 < rest <= 2 or not y else -rest


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: 2 * x - y / 3,
        lambda x, y=5: min(x, y, 1) if x != y else np.hypot(x, np.float32(2) * y),
        lambda *values: np.clip(sum(values), 0, a_max=3).real,
        lambda x, y: np.float32(x) + y.astype(np.float32) + round(x, 1) + math.floor(np.sign(y)),
        lambda x, y: x if x.dtype == np.int16 else y,
        functools.partial(lambda k, x, y: np.where(x > k, x, y), 2),
        unpacking,
        np.maximum,
        min,
    ],
)
def test_a_copy_gives_the_same_for_any_types(function):
    copy = pickle.loads(pickle.dumps(copy_of(function)))
    assert copy.name == Traced(function).name
    for dtype in (np.int16, np.float64):
        arrays = all_pairs(dtype, dtype)
        assert_same(on_cpu(copy, *arrays), on_cpu(function, *arrays), arrays)
    assert copy.bind((F8, F8)) is copy.bind((F8, F8))


def test_structs_in_a_copy():
    def turned(ray, k):
        if ray == Ray(0, [0, 0]) or Ray(k, [k, 1]) == Ray(2, [2, 1]):
            return ray._replace(depth=k)
        return Ray(ray.depth + k, [ray.direction[1], -ray["direction"][:1].sum()])

    rays, ks = [Ray(0, [0, 0]), Ray(1, [2, 3]), Ray(1, [2, 3])], np.array([7, 8, 2])
    assert on_cpu(copy_of(lambda ray, k: turned(ray, k)), rays, ks).tobytes() == on_cpu(turned, rays, ks).tobytes()


def test_captures_are_frozen_and_need_not_pickle():
    settings = {"lock": threading.Lock(), "factor": 2}
    copy = copy_of(lambda x: x * settings["factor"])
    settings["factor"] = 3
    assert on_cpu(copy, np.array([4])).tolist() == [8]


def total(ray):
    return sum(ray.direction)


def test_what_depends_on_types_pickles_by_reference_or_not_at_all():
    assert copy_of(total).function is total
    for function in (lambda ray: total(ray), lambda x: x if isinstance(x, np.integer) else -x):
        with pytest.raises(pickle.PicklingError, match="top level of a module"):
            copy_of(function)


def test_another_process_needs_neither_the_function_nor_the_struct():
    @rig.struct
    class Local:
        doubled: np.int32
        flag: bool = True

    program = (
        "import pickle, sys, numpy as np, rigblas as rig\n"
        "traced, value = pickle.load(sys.stdin.buffer)\n"
        "u = rig.apply(rig.asvector(np.array([4, -1]), context=rig.Context.cpu()), traced)\n"
        "print(u[0], u[1] == value)"
    )
    data = pickle.dumps((Traced(lambda x: Local(2 * x) if x > 0 else Local(0, False)), Local(0, False)))
    done = subprocess.run([sys.executable, "-c", program], input=data, capture_output=True, check=True)
    assert done.stdout.decode().strip() == "Local(doubled=8, flag=True) True"
