"""Devices and graphs for the tests of rigblas.torch. Each file skips itself where PyTorch is missing."""

import pytest

import rigblas

try:
    import torch
except ImportError:
    torch = None


@pytest.fixture(autouse=True)
def _seeded_and_emulated(monkeypatch):
    """In the package that is built on the kernel emulator, CPU tensors go through the GPU's kernels."""
    torch.manual_seed(1)
    context = rigblas.Context()
    if context.is_gpu and context.device < 0:
        monkeypatch.setattr("rigblas.torch._arguments.context_for", lambda device: context)


@pytest.fixture
def cuda():
    if not torch.cuda.is_available():
        pytest.skip("PyTorch has no GPU")
    return "cuda"


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    return "cpu" if request.param == "cpu" else request.getfixturevalue("cuda")


@pytest.fixture
def random_graph(device):
    """Make shuffled edges with parallel ones. A skewed graph has empty rows and columns, and a hub among each."""
    from rigblas.torch import Graph

    def make(shape=(9, 7), edges=30, skewed=True):
        lists = []
        for size in shape:
            indices = torch.randint(size - 2, (edges,)) + 1 if skewed else torch.arange(edges) % size
            if skewed:
                indices[: edges // 3] = size // 2
            lists.append(indices[torch.randperm(edges)].to(device))
        return Graph(*lists, shape=shape)

    return make
