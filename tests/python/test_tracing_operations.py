"""Traced operators in the library's operations, on the default context."""

import itertools

import numpy as np
import pytest

import rigblas as rig
from rigblas._dtypes import as_array

DENSE = np.random.default_rng(1).integers(1, 4, (9, 9)) * (np.random.default_rng(2).random((9, 9)) < 0.6)
ENTRIES = [(i, k, DENSE[i, k]) for i, k in zip(*np.nonzero(DENSE), strict=True)]


@rig.struct
class Ways:
    length: np.float32
    count: np.int64


def shorter(x, y):
    if x.length == y.length:
        return Ways(x.length, x.count + y.count)
    return x if x.length < y.length else y


def matrix():
    return rig.Matrix.from_tuples(*map(np.array, zip(*ENTRIES, strict=True)), shape=DENSE.shape)


def product(add, multiply, values):
    """What mxv gives, by the functions themselves."""
    sums = {}
    for i, k, a in ENTRIES:
        term = multiply(a, values[k])
        sums[i] = add(sums[i], term) if i in sums else term
    return [sums[i] for i in range(len(DENSE))]


def test_a_semiring_on_structs():
    def extend(edge, ways):
        return Ways(ways.length + edge, ways.count)

    start = [Ways(k % 2, k + 1) for k in range(9)]
    semiring = rig.semiring(rig.monoid(shorter, Ways(np.inf, 0)), extend)
    got = rig.mxv(matrix(), rig.asvector(start), semiring).to_numpy()
    assert got.tobytes() == as_array(product(shorter, extend, start)).tobytes()


def test_state_in_both_the_monoid_and_the_multiply():
    def add(x, y):
        return (x + y) % 11

    def multiply(a, x):
        return (a * x * np.int8(3) + 2) % 11

    start = np.arange(9)
    got = rig.mxv(matrix(), rig.asvector(start), rig.semiring(rig.monoid(add, 0), multiply))
    assert got.to_numpy().tolist() == product(add, multiply, start)


@pytest.mark.parametrize("width", [1, 2, 3, 100])
def test_the_cpu_sums_rows_of_any_length(width):
    lengths = [*range(12), 0, 255, 256, 257, 1500, *[1] * 300, *[0] * 300, 31]
    row = rig.struct(type("Row", (), {"__annotations__": {"cells": (np.int64, width)}}))
    rows = np.repeat(np.arange(len(lengths)), lengths)
    cells = np.random.default_rng(4).integers(-(2**40), 2**40, (len(rows), width))
    columns = np.concatenate([np.arange(length) for length in lengths])
    A = rig.Matrix.from_tuples(rows, columns, cells.view(row.dtype).ravel(), context=rig.Context.cpu())
    add = rig.monoid(lambda x, y: row(x.cells + y.cells), row(0))
    indices, sums = rig.reduce_rows(A, add).to_tuples()
    assert np.array_equal(sums["cells"], [cells[rows == i].sum(axis=0) for i in indices])
    assert indices.tolist() == np.flatnonzero(lengths).tolist()
    assert rig.reduce(A, add) == row(cells.sum(axis=0))


def test_a_monoid_that_ignores_an_operand():
    u = rig.asvector(np.full(5, 3))
    for either in (rig.monoid(lambda x, y: x, 0), rig.monoid(lambda x, y: abs(y), 0)):
        assert rig.reduce(u, either) == 3
        assert rig.ewise_add(u, u, either).equals(u)


def test_positions():
    semiring = rig.semiring(rig.plus, lambda a, x, at: 100 * at.row + at.inner)
    wanted = [sum(100 * i + k for i, k, _ in ENTRIES if i == row) for row in range(9)]
    assert rig.mxv(matrix(), rig.asvector(np.ones(9)), semiring).to_numpy().tolist() == wanted
    got = rig.apply(matrix(), lambda a, row, column: a + 10 * row + 100 * column)
    assert got.to_tuples()[2].tolist() == [a + 10 * i + 100 * k for i, k, a in ENTRIES]


def test_new_numbers_compile_nothing():
    x = np.arange(-5.0, 6.0)
    u = rig.asvector(x)

    def run(low, high, factor):
        def function(x):
            return x * factor if low < x < high else (low if x <= low else high)

        assert rig.apply(u, function).to_numpy().tolist() == list(map(function, x))

    run(-1.5, 2.5, 3)
    loaded = rig.Context().counters().compilations
    # Numbers that no earlier run has left in the cache on disk, and some that are equal by chance.
    for numbers in itertools.product((0, 1, np.random.default_rng().random()), repeat=3):
        run(*numbers)
    assert rig.Context().counters().compilations == loaded


def test_more_numbers_than_the_state_has_room_for():
    x = np.linspace(-1, 1, 7)
    coefficients = np.random.default_rng(3).random(100).tolist()

    def polynomial(x):
        total = 0
        for coefficient in coefficients:
            total = total * x + coefficient
        return total

    assert np.array_equal(rig.apply(rig.asvector(x), polynomial).to_numpy(), polynomial(x))


@pytest.mark.parametrize("length", [20, 128])
def test_structs_above_128_bytes_stay_on_the_device(length):
    wide = rig.struct(type("Wide", (), {"__annotations__": {"parts": (np.int64, length)}}))
    steps = np.arange(length)

    def add(x, y):
        return wide(x.parts + y.parts)

    def multiply(a, x):
        return wide(a + steps * x)

    A, u = matrix(), rig.asvector(np.arange(9))
    assert A.nvals == len(ENTRIES)
    before = rig.Context().counters()
    w = rig.mxv(A, u, rig.semiring(rig.monoid(add, wide(0)), multiply))
    after = rig.Context().counters()
    assert after.read_back_bytes - before.read_back_bytes < 9 * 8  # The host would need u.
    assert w.to_numpy().tobytes() == as_array(product(add, multiply, np.arange(9))).tobytes()
