"""PyTorch's tensors as matrices and vectors, on the default context's device."""

import pytest

import rigblas as rig

torch = pytest.importorskip("torch")
DEVICE = "cuda" if rig.Context().device >= 0 else "cpu"
pytestmark = pytest.mark.filterwarnings("ignore:Sparse")


@pytest.mark.parametrize("dtype", [torch.bool, torch.int16, torch.half, torch.double, torch.cfloat])
def test_dense_tensors(dtype):
    dense = torch.arange(12, device=DEVICE).reshape(3, 4).to(dtype)
    for view in (dense, dense.T, dense[:, ::2], dense[:1].expand(5, 4), dense.conj(), dense[:0]):
        assert torch.equal(rig.asmatrix(view).to_torch(fill=0), view)


@pytest.mark.parametrize("layout", [torch.sparse_coo, torch.sparse_csr, torch.sparse_csc])
def test_sparse_tensors(layout):
    dense = torch.tensor([[0.0, 1, 0], [2, 0, 3]], device=DEVICE, requires_grad=True)
    A = rig.asmatrix(dense.to_sparse(layout=layout))
    assert A.nvals == 3
    assert torch.equal(A.to_torch().to_dense(), dense)
    assert torch.equal((A @ torch.ones(3, device=DEVICE)).to_torch(), dense.sum(1))
    assert torch.equal(rig.LinearOperator(A).matvec(torch.ones(3, device=DEVICE)), dense.sum(1))


def test_repeats_are_added_and_a_result_is_the_callers_own():
    u = rig.asvector(torch.sparse_coo_tensor([[1, 1, 0]], [1, 2, 5], (2,), device=DEVICE, check_invariants=True))
    u.to_torch().zero_()
    assert u.to_numpy().tolist() == [5, 3]


@pytest.mark.usefixtures("gpu")
def test_an_import_waits_for_a_side_stream():
    with torch.cuda.stream(torch.cuda.Stream()):
        for value in (1, 2):
            x = torch.zeros(1000, device=DEVICE)
            torch.cuda._sleep(200_000_000)
            x += value
            assert rig.reduce(rig.asvector(x)) == 1000 * value
