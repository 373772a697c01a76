"""Arrays, tables and files, in and out."""

import decimal
import gc

import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg

import rigblas as rig

NUMBERS = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"]


@pytest.mark.parametrize("dtype", [*NUMBERS, ">i4"])
def test_dense_arrays_of_any_type_and_layout(rng, dtype):
    dense = rng.integers(3, size=(4, 6)).astype(dtype)
    for view in (dense, dense.T, dense[::-1, ::2], np.broadcast_to(dense[0], (3, 6)), dense[:0], dense[:, :0]):
        found = rig.asmatrix(view).to_numpy()
        assert np.array_equal(found, view)
        assert found.dtype == view.dtype.newbyteorder("=")
        assert found.flags.writeable


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "bsr", "lil", "dok", "dia"])
@pytest.mark.parametrize("kind", [scipy.sparse.coo_array, scipy.sparse.coo_matrix])
def test_every_format_of_scipy(rng, form, kind):
    S = kind(scipy.sparse.random_array((7, 9), density=0.3, rng=rng)).asformat(form)
    back = rig.asmatrix(S).to_scipy()
    assert np.array_equal(back.toarray(), S.toarray())
    assert back.indices.dtype == np.int32


def test_repeats_are_added_exactly_and_zeros_stay():
    S = scipy.sparse.csr_array((np.array([2**60, 1, 0]), [1, 1, 0], [0, 3, 3]), shape=(2, 2))
    for given in (S, S.tocoo()):
        A = rig.asmatrix(given)
        assert (A[0, 1], A[0, 0], A.nvals) == (2**60 + 1, 0, 2)
    assert rig.asmatrix(scipy.sparse.coo_array((np.uint8([200, 200]), ([0, 0], [0, 0]))), float)[0, 0] == 400
    assert rig.asmatrix(scipy.sparse.csr_array((3, 0))).to_scipy().shape == (3, 0)
    assert rig.asvector(scipy.sparse.coo_array([0, 2])).nvals == 1


def test_a_damaged_sparse_array_is_refused():
    S = scipy.sparse.eye_array(3, format="csr")
    S.indices[1] = 7
    with pytest.raises(IndexError, match="7"):
        rig.asmatrix(S)


def test_nothing_is_shared_with_the_caller():
    given = np.arange(3.0)
    u = rig.asvector(given, context=rig.Context.cpu())
    given[0] = 9
    view, copy = np.from_dlpack(u), u.to_numpy()
    copy[1] = 9
    u[2] = 7
    assert u.to_numpy().tolist() == [0, 1, 7]
    del u
    gc.collect()
    assert view.tolist() == [0, 1, 2]
    assert not view.flags.writeable


def test_a_fill_that_the_type_cannot_hold_widens_it():
    u = rig.Vector.from_tuples([0], [1], size=2, dtype=np.uint8)
    assert u.to_numpy(fill=np.inf).tolist() == [1, np.inf]
    assert u.to_numpy(fill=-1).tolist() == [1, -1]
    assert u.to_numpy(fill=0).dtype == np.uint8


def test_huge_dimensions():
    A = rig.Matrix.from_tuples([2**59], [3], [1.5], shape=(2**60, 2**60))
    assert (A @ A.T)[2**59, 2**59] == 2.25
    assert "1.5" in repr(A)
    with pytest.raises((ValueError, MemoryError)):
        A.to_numpy(fill=0)


@pytest.mark.parametrize("dtype", ["f4", "f8", "c16", "i4"])
def test_scipy_solves_with_a_linear_operator(rng, dtype):
    S = scipy.sparse.diags_array([-1, 5, -2], offsets=[-1, 0, 1], shape=(30, 30), dtype=dtype).tocsr()
    S = S * (1 + 1j) if dtype == "c16" else S
    A = rig.LinearOperator(S)
    b = rng.random(30).astype(A.dtype)
    assert np.allclose(S @ scipy.sparse.linalg.gmres(A, b, rtol=1e-6)[0], b, atol=1e-4)
    assert np.allclose(S @ scipy.sparse.linalg.lsqr(A, b)[0], b, atol=1e-4)
    for x in (b, b[:, None], b.astype(complex), np.stack([b, 2 * b], axis=1)):
        assert np.allclose(A.matvec(x), S @ x, atol=1e-5)
        assert np.allclose(A.rmatvec(x), S.conj().T @ x, atol=1e-5)


@pytest.mark.parametrize("kind", ["object", "str", "category", "arrow", "dictionary", "list"])
def test_columns_of_names(kind):
    pd, pa = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    column = {
        "arrow": lambda items: pa.chunked_array([items[:1], items[1:]]),
        "dictionary": lambda items: pa.array(items).dictionary_encode(),
        "list": list,
    }.get(kind, lambda items: pd.Series(items, dtype=kind, index=[7, 3, 5]))
    A = rig.from_edges(column(["007", "Zoë", "007"]), column(["Zoë", "7", "Zoë"]), pa.array([1, 2, 4]))
    assert A.to_pandas().to_numpy().tolist() == [["007", "Zoë", 5], ["Zoë", "7", 2]]
    assert rig.top_k(rig.pagerank(A).scores, 1).to_pandas().index.tolist() == ["7"]
    with pytest.raises(ValueError, match="targets has no value in row 1"):
        rig.from_edges(column(["a", "b", "c"]), column(["a", None, "c"]))


def test_columns_of_ids():
    pd = pytest.importorskip("pandas")
    A = rig.from_edges(np.uint64([2**63 + 1, 5]), np.int64([5, 5]), [1.0, 2.0], directed=False)
    assert sorted(A.names.tolist()) == [5, 2**63 + 1]
    assert rig.reduce(A) == 4
    assert rig.from_edges(pd.array([30, -1], "Int64"), [20, 30]).names.tolist() == [-1, 20, 30]
    assert rig.from_edges([], []).shape == (0, 0)
    with pytest.raises(ValueError, match="row 0"):
        rig.from_edges(pd.array([None, 1], "Int64"), [2, 3])


def test_columns_of_other_things():
    times = np.array(["2020-01-01", "2021-01-01", "2022-01-01"], "M8[ns]")
    assert list(rig.from_edges(times[:2], times[1:].astype("M8[us]")).names) == list(times)
    assert rig.from_edges([np.uint64(2**60 + 1), 2**60], [5, 6]).shape == (4, 4)
    assert rig.from_edges([(0, 0), (0, 1)], [(0, 1), (1, 1)]).index_of((0, 1)) == 1
    assert rig.from_edges([0, 0], [1, 1], np.int8([100, 100]))[0, 1] == 200
    assert rig.from_edges([0], [1], [decimal.Decimal("1.5")])[0, 1] == 1.5
    with pytest.raises(ValueError, match="weights has no value in row 1"):
        rig.from_edges([0, 1], [1, 0], [1.0, np.nan])


def test_a_personalization_goes_by_name():
    A = rig.from_edges(["a", "b"], ["b", "c"])
    assert rig.pagerank(A, personalization={"c": 1, "a": 0}, weighted=np.False_).scores.to_numpy().tolist() == [0, 0, 1]


@rig.struct
class Mark:
    flag: np.int8
    score: np.float64


def test_files_keep_values_and_names(tmp_path):
    path = tmp_path / "größe.rig"
    for A in (rig.from_edges(["b", "a"], ["a", "c"], np.float32([1, 2])), rig.from_edges([10], [1]), rig.iota(3)):
        rig.save(path, A)
        loaded = rig.load(path)
        assert (loaded, loaded.dtype, str(loaded.names)) == (A, A.dtype, str(A.names))
    marks = rig.Vector.full(2, Mark(1, 0.5))
    rig.save(path, marks)
    assert rig.load(path, Mark) == marks
    with pytest.raises(ValueError, match="struct Mark"):
        rig.load(path)


def test_bad_files(tmp_path):
    with pytest.raises(FileNotFoundError):
        rig.read_matrix(tmp_path / "absent")
    (tmp_path / "bad.mtx").write_bytes(b"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 \xff\n")
    with pytest.raises(rig.ParseError, match=r"bad\.mtx:3"):
        rig.read_matrix(tmp_path / "bad.mtx")
    with pytest.raises(OSError, match="absent"):
        rig.save(tmp_path / "absent" / "A.rig", rig.iota(1))


def test_names_stay_text():
    pytest.importorskip("matplotlib")
    A = rig.from_edges(["<script>alert(1)</script>"], ["\x1b[2J$\\x$"])
    assert "<script>" not in A._repr_html_()
    assert "&lt;script&gt;" in A._repr_html_()
    assert "\x1b" not in repr(A)
    ax = rig.spy(A)
    ax.figure.canvas.draw()
    assert ax.images[-1].get_array().filled(0).tolist() == [[0, 1], [0, 0]]


def test_a_large_object_is_shown_in_part():
    pytest.importorskip("matplotlib")
    A = rig.generate_graph("urand:9:8")
    assert len(repr(A).splitlines()) == 13
    assert rig.spy(A, pixels=50).images[-1].get_array().sum() == A.nvals
