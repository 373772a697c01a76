"""The package on a distributed context. Every rank runs this file, under tests/mpi/check."""

from __future__ import annotations

import copy
import doctest
import itertools
import pickle
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import scipy.sparse
from mpi4py import MPI

import rigblas as rig

ROOT = Path(__file__).resolve().parents[2]
WORLD = MPI.COMM_WORLD
CLUSTER = rig.distributed(WORLD)
CPU = rig.Context.cpu()
RANK, RANKS = CLUSTER.rank, CLUSTER.ranks
SIZE = 32

Call = Callable[[rig.Matrix, rig.Vector], Any]


def operands(context: rig.Context) -> tuple[rig.Matrix, rig.Vector]:
    A = rig.apply(rig.generate_graph("urand:5:3", context), lambda _, i, j: 1.0 + (3 * i + j) % 7)
    A.names = [f"v{k}" for k in range(SIZE)]
    return A, rig.asvector(np.arange(SIZE) * 5 % 11 + 1.0, context=context)


def plain(found: Any) -> list[Any]:
    """A result as a list of things that NumPy can compare."""
    if isinstance(found, rig.Matrix | rig.Vector):
        return [found.shape, *found.to_tuples(), np.array(found.names, str)]
    if isinstance(found, tuple | list):
        return [part for item in found for part in plain(item)]
    return [found.toarray() if scipy.sparse.issparse(found) else np.asarray(found)]


def changed(A: rig.Matrix | rig.Vector, change: Callable[[Any], object]) -> Any:
    change(A)
    return A


def sample(context: rig.Context) -> Any:
    return rig.asmatrix(scipy.sparse.random_array((9, 7), density=0.4, format="csr", rng=1), context=context)


SAME: dict[str, Call] = {
    "to_numpy": lambda A, u: (A.to_numpy(fill=0), A.T.to_numpy(fill=-1), u.to_numpy()),
    "to_scipy": lambda A, u: A.to_scipy(),
    "to_pandas": lambda A, u: A.to_pandas().to_numpy(str),
    "copies": lambda A, u: (copy.copy(A), copy.deepcopy(u), A.T.copy(), A.astype(np.int8), A.to(CPU)),
    "equals": lambda A, u: (A.equals(A.T), A.equals(A.to(CPU)), A.to(CPU) == A, u == u[::-1]),
    "asmatrix": lambda A, u: (sample(A.context), rig.asmatrix(np.eye(5), context=A.context)),
    "entries": lambda A, u: (u[5], u[-1], [(3, j) in A for j in range(SIZE)], A.nvals),
    "subscripts": lambda A, u: (A[3], A[:, 4], A[2:20:3, [7, -1, 0]], u[[9, 1]], u[np.arange(SIZE) % 3 == 0]),
    "assign": lambda A, u: rig.assign(A, np.ones((2, 3)), [1, 30], slice(4, 7), accum=rig.plus),
    "set": lambda A, u: changed(A, lambda A: (A.set([0, 31], [1, 2], [8, 9]), A.erase(0, 1), A.set(5, 5, 2))),
    "set from vectors": lambda A, u: changed(u, lambda u: u.set(rig.iota(4, u.context), [4, 3, 2, 1])),
    "delete": lambda A, u: changed(A, lambda A: (A.__delitem__(slice(3, 20)), A.erase_if(2.0, rig.less))),
    "resize": lambda A, u: changed(A, lambda A: A.resize(10, 40)),
    "from vectors": lambda A, u: rig.Vector.from_tuples(u.astype(np.int64), 1, dup=rig.plus),
    "products": lambda A, u: (A @ u, u @ A, A @ A.T, A @ np.ones(SIZE), A @ np.ones((SIZE, 2))),
    "own semiring": lambda A, u: rig.mxv(A, u, rig.semiring(rig.min, lambda a, x: a * x + 1), mask=~A[0].structure),
    "positions": lambda A, u: [
        multiply(left, right, rig.semiring(rig.plus, where))
        for where in (rig.firsti, rig.firstj, rig.secondi, rig.secondj)
        for full in [rig.asmatrix(np.ones((SIZE, SIZE)), context=A.context)]
        for multiply, left, right in [(rig.mxv, A, u), (rig.vxm, u, A)]
        + [(rig.mxm, *pair) for pair in itertools.product((A, A.T, full), repeat=2)]
    ],
    "positions under a mask": lambda A, u: [
        rig.mxm(X, X, rig.semiring(rig.plus, where), mask=A.structure)
        for where in (rig.firsti, rig.firstj, rig.secondj)
        for X in (A, rig.asmatrix(np.ones((SIZE, SIZE)), context=A.context))
    ],
    "reduce_product": lambda A, u: rig.reduce_product(A.structure, A, A),
    "element-wise": lambda A, u: (rig.ewise_union(A, 1, A.T, 2, rig.minus), rig.apply(A, rig.by_column(u), rig.plus)),
    "reductions": lambda A, u: (rig.reduce(A), rig.reduce_columns(A, rig.max), rig.scatter(u, [0, 2] * 16, 3)),
    "rows": lambda A, u: (rig.top_k(A, 2), rig.argmax_rows(A), rig.scan_rows(A), rig.sample_rows(A, [4, 30], 2)),
    "lists": lambda A, u: (rig.indices_of(A), rig.values_of(A), rig.diagonal(u, 1), rig.split(A, [9, 23], [SIZE])),
    "propagate": lambda A, u: rig.propagate(u, A, rig.min_plus),
    "bfs": lambda A, u: rig.bfs(A, A.index_of("v3")).levels,
    "shortest_paths": lambda A, u: rig.shortest_paths(A, 3).distances,
    "pagerank": lambda A, u: rig.pagerank(A, iterations=5, personalization={"v1": 1, "v30": 3}).scores,
    "structure": lambda A, u: (rig.connected_components(A), rig.triangle_count(A), rig.core_numbers(A)),
    "concatenate": lambda A, u: (rig.concatenate([[A, u]]), rig.block_diagonal([A, A])),
    "sort_order": lambda A, u: rig.sort_order(u),
    "scan": lambda A, u: rig.scan(u),
    "top_k": lambda A, u: rig.top_k(u, 3),
    "distances_from": lambda A, u: rig.distances_from(A, [3, 30]),
    "random_walks": lambda A, u: rig.random_walks(A, [3, 30], 3),
    "closeness": lambda A, u: rig.closeness(A, [3, 30]),
    "eigenvector_centrality": lambda A, u: rig.eigenvector_centrality(A, iterations=3),
    "katz": lambda A, u: rig.katz(A, iterations=3),
    "hits": lambda A, u: rig.hits(A, iterations=3),
    "strong_components": lambda A, u: rig.strong_components(rig.select(A, 3.0, rig.less)),
    "local_clustering": lambda A, u: rig.local_clustering(A),
    "k_truss": lambda A, u: rig.k_truss(A),
    "jaccard": lambda A, u: rig.jaccard(A),
    "similar_vertices": lambda A, u: rig.similar_vertices(A, [3, 30]),
    "label_propagation": lambda A, u: rig.label_propagation(A, iterations=2),
    "louvain": lambda A, u: rig.louvain(A),
}

SAME_OR_REFUSED: dict[str, Call] = {
    "kronecker": lambda A, u: rig.kronecker(A, A[:2, :2]),
    "mxm_numeric": lambda A, u: rig.mxm_numeric(rig.mxm_symbolic(A, A), A, A),
    "sweep": lambda A, u: rig.sweep(u, rig.iota(SIZE, u.context), A, rig.min_plus),
    "betweenness": lambda A, u: rig.betweenness(A, [3, 30]),
}

REFUSED: dict[str, Call] = {
    "asarray": lambda A, u: np.asarray(u),
    "dlpack": lambda A, u: np.from_dlpack(u),
    "pickle": lambda A, u: pickle.dumps(A),
    "from_edges": lambda A, u: rig.from_edges(["ann"], ["bo"], context=A.context),
    "write_matrix": lambda A, u: rig.write_matrix("never.mtx", A),
    "save": lambda A, u: rig.save("never.rig", u),
    "LinearOperator": lambda A, u: rig.LinearOperator(A.astype(complex)),
    "a subscript elsewhere": lambda A, u: rig.iota(SIZE, CPU)[u.astype(np.int64)],
    "a personalization elsewhere": lambda A, u: rig.pagerank(operands(CPU)[0], personalization=u),
}


def compare(call: Call) -> None:
    for found, wanted in zip(plain(call(*operands(CLUSTER))), plain(call(*operands(CPU))), strict=True):
        is_real = np.asarray(wanted).dtype.kind == "f"
        (np.testing.assert_allclose if is_real else np.testing.assert_array_equal)(found, wanted)


@pytest.mark.parametrize("name", SAME)
def test_the_answer_is_that_of_one_device(name: str) -> None:
    compare(SAME[name])


@pytest.mark.parametrize("name", SAME_OR_REFUSED)
def test_the_rest_is_right_or_says_that_it_is_not_distributed(name: str) -> None:
    try:
        compare(SAME_OR_REFUSED[name])
    except rig.InvalidValue as error:
        if "not distributed" not in str(error):
            raise


@pytest.mark.parametrize("name", REFUSED)
def test_nothing_gathers_unasked(name: str) -> None:
    with pytest.raises(rig.InvalidValue, match="not distributed"):
        REFUSED[name](*operands(CLUSTER))


def test_the_context_and_its_counter() -> None:
    assert (RANK, RANKS, CPU.rank, CPU.ranks) == (WORLD.rank, WORLD.size, 0, 1)
    A, u = operands(CLUSTER)
    before = CLUSTER.counters().sent_bytes
    A @ u
    assert CLUSTER.counters().sent_bytes > before > CPU.counters().sent_bytes == 0


def test_each_rank_brings_tuples_of_its_own() -> None:
    A = rig.Matrix.from_tuples([0] * RANK, range(RANK), [1] * RANK, dtype=int, dup=rig.plus, context=CLUSTER)
    assert A.to_numpy().tolist() == [list(range(RANKS - 1, 0, -1))]
    u = rig.Vector.from_tuples([RANKS - 1 - RANK], True, context=CLUSTER).astype(int)
    u.set([RANK], [10 + RANK])
    u.erase([0] if RANK == 1 else [])
    assert u.to_numpy(fill=0).tolist() == [0, *range(11, 10 + RANKS)]


def test_local_tuples_are_the_parts_of_the_whole() -> None:
    A, u = operands(CLUSTER)
    for whole in (A, A.T, u):
        parts = WORLD.allgather(whole.local_tuples())
        assert all(0 < len(part[0]) < whole.nvals for part in parts)
        np.testing.assert_array_equal(np.concatenate(parts, axis=1), whole.to_tuples())
    np.testing.assert_array_equal(A.to(CPU).local_tuples(), A.to_tuples())


@pytest.mark.parametrize(("suffix", "first"), [(".mtx", 1), (".txt", 0)])
def test_a_file_is_renumbered_only_on_request(tmp_path: Path, suffix: str, first: int) -> None:
    size, path = 3000, WORLD.bcast(tmp_path) / f"uneven{suffix}"
    edges = [(i, (i + step) % size) for i in range(size) for step in range(1, 100 if i < size // 3 else 2)]
    if RANK == 0:
        heading = f"%%MatrixMarket matrix coordinate pattern general\n{size} {size} {len(edges)}\n" * first
        path.write_text(heading + "".join(f"{i + first} {j + first}\n" for i, j in edges))
    WORLD.Barrier()
    A = rig.read_matrix(path, context=CLUSTER)
    assert A.names is None
    assert A.equals(rig.read_matrix(path, context=CPU))
    even = rig.read_matrix(path, context=CLUSTER, balance=True)
    assert len(even.local_tuples()[0]) < 1.2 * len(edges) / RANKS
    assert {tuple(edge) for edge in (even.to_pandas()[["source", "target"]] - first).to_numpy()} == set(edges)


def test_many_files_are_one_graph(tmp_path: Path) -> None:
    paths = WORLD.allgather(tmp_path / "part.txt")
    paths[RANK].write_text(f"{RANK} {RANK + 1}\n")
    WORLD.Barrier()
    A = rig.read_matrix(paths[0], more_files=paths[1:], context=CLUSTER)
    np.testing.assert_array_equal(A.to_numpy(fill=False), np.eye(RANKS + 1, k=1))
    with pytest.raises(rig.ParseError, match="absent"):
        rig.read_matrix(paths[0].with_name("absent"), context=CLUSTER)


def test_one_rank_may_print_alone() -> None:
    A, _ = operands(CLUSTER)
    if RANK == 1:
        for text in (repr(A), A._repr_html_(), repr(A.structure)):
            assert f"distributed, with {len(A.local_tuples()[0])} entries on rank 1" in text
    A.wait()


def test_an_error_on_one_rank_is_raised_on_all() -> None:
    _, u = operands(CLUSTER)
    before = u.copy()
    with pytest.raises(rig.IndexOutOfBounds, match="99"):
        u.set([99 if RANK == 1 else 0], [1.0])
    with pytest.raises(rig.InvalidValue, match="calls do not match"):
        u.wait() if RANK == 0 else u[0]
    assert u == before


BAD_ON_RANK_ONE: dict[str, tuple[type[Exception], Callable[[rig.Vector, bool], Any]]] = {
    "get": (rig.IndexOutOfBounds, lambda u, bad: u[99 if bad else RANK]),
    "delete": (rig.IndexOutOfBounds, lambda u, bad: u.__delitem__(99 if bad else RANK)),
    "one value": (rig.DimensionMismatch, lambda u, bad: u.__setitem__(RANK, [1, 2] if bad else 1)),
    "set": (rig.DomainMismatch, lambda u, bad: u.set([0.5 if bad else RANK], [1.0])),
    "erase": (rig.DomainMismatch, lambda u, bad: u.erase([0.5 if bad else RANK])),
    "values": (
        OverflowError,
        lambda u, bad: rig.Vector.from_tuples([RANK], [999 if bad else 1], 9, dtype=np.int8, context=CLUSTER),
    ),
    "another list": (rig.InvalidValue, lambda u, bad: u[[1 if bad else 0]]),
    "another array": (rig.InvalidValue, lambda u, bad: rig.asvector([0.5, float(bad)], context=CLUSTER)),
}


@pytest.mark.parametrize("name", BAD_ON_RANK_ONE)
def test_bad_data_on_one_rank_is_the_same_error_on_all(name: str) -> None:
    kind, call = BAD_ON_RANK_ONE[name]
    _, u = operands(CLUSTER)
    before = u.copy()
    with pytest.raises(kind, match="rank 1") as raised:
        call(u, RANK == 1)
    assert len(set(WORLD.allgather(str(raised.value)))) == 1
    assert u == before


def test_a_memory_limit_and_repeatable_results() -> None:
    tight = rig.distributed(WORLD, memory_limit=1 << 16 if RANK == 1 else 0, repeatable=True)
    with pytest.raises(rig.OutOfMemory, match="on rank 1"):
        rig.generate_graph("kron:12", tight)
    graphs = [rig.generate_graph("mesh:3", where) for where in (tight, rig.Context.create(-1, repeatable=True))]
    assert rig.bfs(graphs[0], parents=True).parents == rig.bfs(graphs[1], parents=True).parents
    with pytest.raises(rig.InvalidValue, match="other arguments"):
        rig.distributed(WORLD, repeatable=RANK == 1)


def test_tensors_and_arrays_on_a_device() -> None:
    pytest.importorskip("torch")
    compare(lambda A, u: (u.to_torch().cpu().numpy(), A.to_torch().to_dense().cpu().numpy()))
    compare(lambda A, u: A @ rig.asvector(u.to_torch(), context=A.context))
    if CLUSTER.device >= 0:
        pytest.importorskip("cupy")
        compare(lambda A, u: (u.to_cupy().get(), A.to_cupy().get()))


def test_a_communicator_of_some_ranks() -> None:
    half = WORLD.Split(RANK % 2)
    context = rig.distributed(half)
    half.Free()
    assert (context.rank, rig.reduce(rig.iota(5, context))) == (RANK // 2, 10)
    with pytest.raises(rig.InvalidValue, match="COMM_NULL"):
        rig.distributed(half)
    with pytest.raises(TypeError, match="mpi4py communicator"):
        rig.distributed(0)


def test_the_binding_links_no_mpi() -> None:
    needed = subprocess.run(["ldd", rig._core.__file__], capture_output=True, text=True, check=True).stdout
    assert "libstdc++" in needed
    assert not re.search(r"^\s*lib(mpi|nccl)", needed, re.MULTILINE)


def test_the_documents(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    assert doctest.testmod(rig._distributed, extraglobs={"rig": rig}).failed == 0
    monkeypatch.chdir(WORLD.bcast(tmp_path))
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        program = "".join(re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE))
        if "mpi4py" in program:
            exec(program, {"__name__": "__main__"})
