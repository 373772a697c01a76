"""CuPy's arrays, which need a GPU."""

import numpy as np
import pytest

import rigblas as rig

cupy = pytest.importorskip("cupy")
sparse = pytest.importorskip("cupyx.scipy.sparse")
linalg = pytest.importorskip("cupyx.scipy.sparse.linalg")
pytestmark = pytest.mark.usefixtures("gpu")


def keep_busy():
    """Holds the current stream up, so that work which does not wait for it comes too early."""
    text = 'extern "C" __global__ void spin() { for (long end = clock64() + 200000000; clock64() < end;) {} }'
    cupy.RawKernel(text, "spin")((1,), (1,), ())


@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_sparse_arrays_stay_on_the_device(gpu, form):
    S = sparse.random(3000, 2000, 0.01, form, np.float32, random_state=1)
    before = gpu.counters().read_back_bytes
    back = rig.asmatrix(S).to_cupy()
    assert gpu.counters().read_back_bytes - before < 1000
    assert cupy.array_equal(back.toarray(), S.toarray())


def test_dense_arrays_of_any_layout():
    dense = cupy.arange(24).reshape(4, 6)
    for view in (dense, dense.T, dense[::-1, ::2], dense > 5, dense * 1j, dense[:0]):
        assert cupy.array_equal(cupy.from_dlpack(rig.asmatrix(view)), view)
        assert np.array_equal(rig.asmatrix(view, context=rig.Context.cpu()).to_numpy(), view.get())
    assert rig.asvector(dense[0])[cupy.array([5, 1])].to_numpy().tolist() == [5, 1]


@pytest.mark.parametrize("stream", ["null", "own"])
def test_an_import_waits_for_its_producer(stream):
    with cupy.cuda.Stream.null if stream == "null" else cupy.cuda.Stream(non_blocking=True):
        for value in (1, 2):
            x = cupy.zeros(1000)
            keep_busy()
            x += value
            assert rig.reduce(rig.asvector(x)) == 1000 * value


@pytest.mark.parametrize("stream", ["null", "own"])
def test_a_consumer_waits_for_an_export(stream):
    ours = cupy.cuda.Stream(non_blocking=True)
    u = rig.iota(1000, rig.Context.create(stream=ours))
    for value in (1, 2, 3):
        with ours:
            keep_busy()
        u = rig.apply(u, 1, rig.plus)
        with cupy.cuda.Stream.null if stream == "null" else cupy.cuda.Stream(non_blocking=True):
            assert int(cupy.from_dlpack(u)[0]) == value


def test_an_export_outlasts_its_reader():
    for value in (1.0, 2.0):
        with cupy.cuda.Stream(non_blocking=True):
            view = cupy.from_dlpack(rig.asvector(np.full(1000, value)))
            keep_busy()
            copy = view.copy()
            del view
            others = [rig.asvector(np.zeros(1000)) for _ in range(4)]
            assert (float(copy.sum()), len(others)) == (1000 * value, 4)


def test_cupy_solves_with_a_linear_operator(gpu):
    S = sparse.diags([-1.0, 4.0, -1.0], [-1, 0, 1], shape=(5000, 5000), format="csr")
    A, b = rig.LinearOperator(S, symmetric=True), cupy.linspace(0, 1, 5000)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        cupy.cuda.Device().synchronize()
        A.matvec(b)
        before = gpu.counters().read_backs
        x, status = linalg.cg(A, b, rtol=1e-9)
        assert (status, gpu.counters().read_backs) == (0, before)
        stream.synchronize()
    assert cupy.allclose(S @ x, b, atol=1e-4)
    assert cupy.allclose(A.matvec(b.astype(np.float32)), S @ b, atol=1e-5)
    assert np.allclose(A.matvec(b.get()), (S @ b).get())
