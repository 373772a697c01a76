"""Each operation against its definition, on dictionaries from positions to values."""

import functools
import itertools
import operator

import numpy as np
import pytest

import rigblas as rig


def entries(A):
    *lists, values = (part.tolist() for part in A.to_tuples())
    return dict(zip(zip(*lists, strict=True) if A.ndim == 2 else lists[0], values, strict=True))


def draw(rng, *shape, density=0.4, dtype=np.int64):
    where = np.nonzero(rng.random(shape) < density)
    values = rng.integers(-4, 5, len(where[0])).astype(dtype)
    if len(shape) == 2:
        return rig.Matrix.from_tuples(*where, values, shape)
    return rig.Vector.from_tuples(*where, values, *shape)


def summed(terms, add):
    sums = {}
    for place, term in terms:
        sums[place] = add(sums[place], term) if place in sums else term
    return sums


def product(A, B, add, multiply):
    pairs = itertools.product(entries(A).items(), entries(B).items())
    return summed((((i, j), multiply(a, b)) for ((i, k), a), ((m, j), b) in pairs if k == m), add)


SEMIRINGS = [
    (rig.plus_times, operator.add, operator.mul),
    (rig.semiring(rig.min, rig.minus), min, operator.sub),
    (
        rig.semiring(rig.monoid(lambda x, y: x if x > y else y, -99), lambda a, b: a - 2 * b),
        max,
        lambda a, b: a - 2 * b,
    ),
]


@pytest.mark.parametrize(("ring", "add", "multiply"), SEMIRINGS)
def test_products(rng, ring, add, multiply):
    A, B, u = draw(rng, 9, 7), draw(rng, 8, 7), draw(rng, 7)
    assert entries(rig.mxm(A, B.T, ring)) == product(A, B.T, add, multiply)
    column = rig.concatenate([[u]])
    for direction in ("push", "pull"):
        found = entries(rig.mxv(A, u, ring, direction=direction))
        assert found == {i: x for (i, _), x in product(A, column, add, multiply).items()}
        found = entries(rig.vxm(u, A.T, ring, direction=direction))
        assert found == {j: x for (_, j), x in product(column.T, A.T, add, multiply).items()}


@pytest.mark.parametrize("valued", [False, True])
@pytest.mark.parametrize("complement", [False, True])
@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("accum", [None, rig.minus])
def test_the_rules_of_the_output(rng, valued, complement, replace, accum):
    A, C, M = (draw(rng, 6, 6) for _ in range(3))
    old, new = entries(C), product(A, A, operator.add, operator.mul)
    marked = {(j, i) for (i, j), x in entries(M).items() if x or not valued}
    mask = M.T.values if valued else M.T.structure
    mask = ~mask if complement else mask
    allowed = {place: x for place, x in new.items() if (place in marked) != complement}
    assert entries(rig.mxm(A, A, mask=mask)) == allowed

    joined = new if accum is None else summed([*old.items(), *new.items()], operator.sub)
    wanted = {place: x for place, x in joined.items() if (place in marked) != complement}
    wanted |= {place: x for place, x in old.items() if (place in marked) == complement and not replace}
    assert rig.mxm(A, A, out=C, mask=mask, accum=accum, replace=replace) is C
    assert entries(C) == wanted


def test_elementwise(rng):
    A, B = draw(rng, 6, 5), draw(rng, 6, 5)
    a, b = entries(A), entries(B)
    assert entries(rig.ewise_add(A, B, rig.minus)) == summed([*a.items(), *b.items()], operator.sub)
    assert entries(rig.ewise_mult(A, B, rig.less)) == {p: a[p] < b[p] for p in a.keys() & b.keys()}
    assert entries(rig.ewise_union(A, 0.5, B, 7, rig.minus)) == {p: a.get(p, 0.5) - b.get(p, 7) for p in a | b}
    assert entries(rig.apply(A, lambda x, i, j: x + 10 * i - j)) == {(i, j): x + 10 * i - j for (i, j), x in a.items()}
    assert entries(rig.apply(A, rig.diag_index(1))) == {(i, j): j - i + 1 for i, j in a}
    assert entries(rig.select(A, rig.triu(1))) == {(i, j): x for (i, j), x in a.items() if j > i}
    u, v = draw(rng, 6, density=0.8), rig.iota(5)
    found = entries(rig.apply(A, rig.by_row(u), rig.by_column(v), lambda x, r, c: x - 10 * r + 100 * c))
    assert found == {(i, j): x - 10 * u[i] + 100 * j for (i, j), x in a.items() if i in u}
    assert found
    assert entries(rig.select(A, rig.by_column(v), rig.less)) == {(i, j): x for (i, j), x in a.items() if x < j}
    A.erase_if(0, rig.less)
    assert entries(A) == {p: x for p, x in a.items() if x >= 0}
    K = rig.kronecker(A, B, rig.minus)
    pairs = itertools.product(entries(A).items(), b.items())
    assert entries(K) == {(6 * i + k, 5 * j + m): x - y for ((i, j), x), ((k, m), y) in pairs}


def test_operators_take_their_type_from_the_operands():
    def of(dtype):
        return rig.asvector([1, 1], dtype)

    assert rig.ewise_add(of("i1"), of("f4"), rig.plus).dtype == np.float32
    assert rig.apply(of("f4"), 2.5, rig.times).dtype == np.float32
    assert rig.apply(of("i4"), 2, rig.divide)[0] == 0.5
    assert rig.apply(of("i4"), 2, rig.divide[np.int32])[0] == 0
    assert rig.reduce(of(bool), rig.plus) == 2
    wide = rig.Matrix.full((1, 300), 1, np.int8)
    assert rig.mxm(wide, wide.T, rig.plus_pair)[0, 0] == 300
    assert rig.mxm(wide, wide.T, rig.plus_times[np.int32])[0, 0] == 300
    assert rig.reduce(rig.asvector([3, 4]), rig.monoid(np.hypot, 0)) == 5
    assert rig.reduce(rig.Vector(3, np.int8), rig.min) == 127


def test_no_value_is_narrowed_on_the_way():
    assert rig.apply(rig.asvector([1], "f4"), 0.1, rig.plus[np.float64])[0] == 1.1
    small = rig.asvector([1, 200], np.uint8)
    assert (rig.select(small, -1, rig.greater).nvals, rig.select(small, 1000, rig.less).nvals) == (2, 2)
    assert rig.reduce(small, rig.monoid(max, -1)) == 200
    assert rig.asvector([2**63 - 1]) != rig.asvector([2**63])
    lone = rig.ewise_add(rig.Vector.from_tuples([0], 5, 2), rig.Vector.from_tuples([1], 2.5), rig.first)
    assert lone.to_numpy().tolist() == [5, 2.5]
    assert rig.propagate(rig.Vector.from_tuples([0], 7.5, 2), rig.from_edges([0], [1]), rig.max_second)[0] == 7.5
    assert rig.Vector.from_tuples([0], [2**53 + 1], dup=rig.monoid(max, -np.inf))[0] == 2**53 + 1


@pytest.mark.parametrize("monoid", [rig.plus, rig.monoid(lambda x, y: x + y + 0 * x, 0)])
def test_sums(rng, monoid):
    A = draw(rng, 7, 90)
    a = entries(A)
    assert rig.reduce(A, monoid) == sum(a.values())
    assert entries(rig.reduce_rows(A, monoid)) == summed(((i, x) for (i, _), x in a.items()), operator.add)
    assert entries(rig.reduce_columns(A, monoid)) == summed(((j, x) for (_, j), x in a.items()), operator.add)
    running = np.cumsum(A.to_numpy(fill=0), axis=1)
    assert entries(rig.scan_rows(A, monoid)) == {p: running[p] for p in a}
    targets = rng.integers(5, size=90)
    found = entries(rig.scatter(A[0], targets, 5, monoid))
    assert found == summed(((targets[j], x) for j, x in entries(A[0]).items()), operator.add)


@pytest.mark.parametrize(("order", "key"), [(rig.greater, operator.neg), (lambda x, y: abs(x) < abs(y), abs)])
def test_the_first_entries_of_each_row(rng, order, key):
    A = draw(rng, 6, 30, dtype=np.float32)
    A[0, 0] = np.nan
    ranked = [sorted(entries(A[i]).items(), key=lambda e: (np.isnan(e[1]), key(e[1]), e[0])) for i in range(6)]
    assert entries(rig.top_k(A, 3, order)) == {(i, j): x for i in range(6) for j, x in ranked[i][:3]}
    assert entries(rig.argmax_rows(A, order)) == {i: ranked[i][0][0] for i in range(6)}


def test_samples_and_random_values(rng):
    A = draw(rng, 4, 50)
    sample = rig.sample_rows(A, [2, 2], 5, seed=1)
    assert sample.nvals == 10
    assert all(A[2, j] == x for (_, j), x in entries(sample).items())
    assert sample[0] != sample[1]
    weights = rig.asmatrix([[0.0, 1.0, 0.0]])
    assert entries(rig.sample_rows(weights, [0], 2, weighted=True)) == {(0, 1): 1}
    drawn = rig.apply(rig.iota(2000), rig.random_uniform(3))
    assert drawn == rig.apply(rig.iota(2000, rig.Context.cpu()), rig.random_uniform(3))
    assert abs(drawn.to_numpy().mean() - 0.5) < 0.05


def test_indexing_follows_numpy(rng):
    dense = rng.integers(9, size=(6, 7))
    A = rig.asmatrix(dense)
    keys = [2, -1, slice(None), slice(1, None, 2), slice(None, None, -1), slice(3, 3), [4, -1, 4], [], np.uint8([1])]
    for rows, columns in itertools.product(keys, keys):
        assert np.array_equal(np.asarray(A[rows, columns]), dense[rows][..., columns])
    chosen = dense[:, 0] > 3
    assert np.array_equal(A[chosen].to_numpy(), dense[chosen])
    for key, value in [
        ((0, 1), 20),
        ((slice(1, 3), 2), 21),
        ((4,), np.arange(7)),
        ((slice(2), slice(2)), [[1, 2], [3, 4]]),
    ]:
        A[key] = dense[key] = value
    assert np.array_equal(A.to_numpy(), dense)
    del A[1:, :]
    del A[0, 0]
    assert entries(A) == {(0, j): dense[0, j] for j in range(1, 7)}
    assert A[0, 0] is None
    assert (0, 1) in A


def test_lazy_updates_compact_nothing(rng):
    context = rig.Context.create(rig.Context().device)
    A = draw(rng, 200, 200, density=0.05).to(context)
    wanted, before = entries(A), A.copy()
    A.set([0, 1, 0], [5, 6, 5], [1, 2, 3])
    A.erase(*next(iter(wanted)))
    compactions = context.counters().compactions
    sums = A @ np.ones(200, np.int64)
    assert context.counters().compactions == compactions
    assert entries(before) == wanted
    del wanted[next(iter(wanted))]
    wanted |= {(0, 5): 3, (1, 6): 2}
    assert entries(A) == wanted
    assert rig.reduce(sums) == sum(wanted.values())


def test_tiles_and_plans(rng):
    A = draw(rng, 6, 7)
    assert rig.concatenate(rig.split(A, [2, 4], [3, 0, 4])) == A
    assert rig.block_diagonal([A, A.T])[6:, 7:] == A.T
    plan = rig.mxm_symbolic(A, A.T)
    doubled = rig.apply(A, 2, rig.times)
    assert rig.mxm_numeric(plan, doubled, A.T) == doubled @ A.T
    M = draw(rng, 6, 6)
    assert rig.reduce_product(M.structure, A, A.T) == rig.reduce(rig.mxm(A, A.T, mask=M.structure))


def test_traversals(rng):
    A = rig.apply(draw(rng, 40, 40, density=0.08), rig.abs)
    start, report = rig.Vector.from_tuples([0], 0, size=40), {}
    wanted = rig.shortest_paths(A, 0).distances
    assert rig.propagate(start, A, rig.min_plus, near_far=(lambda x: x, 2), report=report) == wanted
    assert report["converged"]

    L = rig.select(A, rig.triu(1))
    paths = rig.sweep(
        rig.Vector.full(40, 1), rig.iota(40), L, rig.semiring(rig.plus, lambda sent, edge: 2 * sent - edge)
    )
    wanted = functools.reduce(
        lambda w, j: [*w, 1 + sum(2 * w[i] - x for i, x in entries(L[:, j]).items())], range(40), []
    )
    assert paths.to_numpy().tolist() == wanted

    G = rig.ewise_add(L, L.T, rig.first)
    degrees = rig.mxv(G, rig.Vector.full(40, 1), rig.plus_pair).filled(0)
    assert rig.peel(degrees, G, rig.semiring(rig.plus, lambda level, edge: -1)) == rig.core_numbers(G)


@rig.struct
class Pair:
    x: np.int32
    y: np.float64


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "mxv: ", lambda A, u: rig.mxv(A, u[:1])),
        (TypeError, "asvector", lambda A, u: rig.mxv(A, np.ones(2))),
        (TypeError, "semiring", lambda A, u: rig.mxv(A, u, rig.plus)),
        (TypeError, "M.structure", lambda A, u: rig.mxv(A, u, mask=u)),
        (TypeError, "'mak'", lambda A, u: rig.mxv(A, u, mak=u)),
        (ValueError, "pass out", lambda A, u: rig.mxv(A, u, accum=rig.plus)),
        (ValueError, "'push'", lambda A, u: rig.mxv(A, u, direction="up")),
        (ValueError, "is a Matrix", lambda A, u: rig.mxv(A, u, out=A)),
        (ValueError, "mask", lambda A, u: rig.mxv(A, u, mask=A.structure)),
        (ValueError, "read-only", lambda A, u: rig.mxm(A, A, out=A.T)),
        (ValueError, "contexts", lambda A, u: A @ u.to(rig.Context.create(-1))),
        (ValueError, "by_row", lambda A, u: rig.apply(A, u, rig.plus)),
        (ValueError, "ewise_add", lambda A, u: rig.ewise_add(A, u, rig.plus)),
        (TypeError, "two operands", lambda A, u: rig.apply(A, rig.plus)),
        (TypeError, "identity", lambda A, u: rig.reduce(A, rig.minus)),
        (TypeError, "does not exist", lambda A, u: rig.reduce(A.astype(complex), rig.min)),
        (TypeError, "cast", lambda A, u: rig.apply(u, lambda x: Pair(1, x), out=u)),
        (TypeError, "cast", lambda A, u: rig.Vector.full(2, Pair(1, 2)).astype(float)),
        (TypeError, "real", lambda A, u: rig.louvain(A.astype(complex))),
        (TypeError, "position", lambda A, u: rig.mxv(A, u, out=u, accum=rig.firsti)),
        (ValueError, "by_row", lambda A, u: A.erase_if(A.T, rig.greater)),
        (TypeError, "comes last", lambda A, u: rig.select(u, rig.greater, 1)),
        (TypeError, "del erases", lambda A, u: u.set([0], None)),
        (TypeError, "number cannot", lambda A, u: rig.asvector([1.0], Pair)),
        (TypeError, "mask=", lambda A, u: A[A.values]),
        (IndexError, "outside", lambda A, u: A[2, 0]),
        (IndexError, "2", lambda A, u: A[[0, 2], :]),
        (TypeError, "integers", lambda A, u: u[[0.5]]),
        (TypeError, "index_of", lambda A, u: rig.bfs(A, "ann")),
        (TypeError, "unsupported", lambda A, u: A + A),
        (ValueError, "twice|more than once", lambda A, u: rig.Vector.from_tuples([0, 0], [1, 2])),
        (ValueError, "fill", lambda A, u: rig.Vector(2).to_numpy()),
        (MemoryError, "", lambda A, u: rig.iota(10**6, rig.Context.create(-1, memory_limit=1000))),
    ],
)
def test_mistakes_are_named_and_change_nothing(error, words, call):
    A, u = rig.asmatrix([[1.0, 2.0], [3.0, 4.0]]), rig.asvector([5.0, 6.0])
    with pytest.raises(error, match=words or None):
        call(A, u)
    assert (A.to_numpy().tolist(), u.to_numpy().tolist()) == ([[1, 2], [3, 4]], [5, 6])
