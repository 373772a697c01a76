"""Times graph layers, forward and backward, against the best way in PyTorch alone, and checks that the answers agree.

The targets are for an H100 at the default size. PyTorch's maximum then needs 47 GB.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from rigblas.torch import Graph, edge_softmax, sddmm, spmm

Layer = Callable[[Tensor], Tensor]
TARGETS = {"sum": "7 ms", "max": "15 ms in 2 GB", "attention": "30 ms in 2.5 GB"}


@dataclass
class Measured:
    """The times and the memory of one layer, with its answers."""

    first_ms: float
    ms: float
    gigabytes: float | None
    out: Tensor
    gradient: Tensor

    def __str__(self) -> str:
        return f"{self.ms:.2f} ms" + ("" if self.gigabytes is None else f" in {self.gigabytes:.2f} GB")


def skewed_edges(n: int, degree: int, device: str) -> tuple[Tensor, Tensor]:
    """Both ends of an edge are n * u^2 for uniform u, renumbered at random; repeats are merged."""
    torch.manual_seed(1)
    ends = torch.randperm(n, device=device)[(torch.rand(2, n * degree, device=device).double() ** 2 * n).long()]
    keys = torch.unique(ends[0] * n + ends[1])
    return keys // n, keys % n


def now() -> float:
    """Return the time in milliseconds, once the device is idle."""
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter() * 1e3


def measure(layer: Layer, features: Tensor) -> Measured:
    """Run five times. The memory is the peak above the inputs, and all of ours comes from PyTorch's allocator."""
    x = features.detach().requires_grad_()
    if x.is_cuda:
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated() if x.is_cuda else 0
    times = []
    for _ in range(5):
        start = now()
        torch.autograd.backward(layer(x).square().sum())
        times.append(now() - start)
    gigabytes = (torch.cuda.max_memory_allocated() - before) / 1e9 if x.is_cuda else None
    out = layer(x)
    (gradient,) = torch.autograd.grad(out.square().sum(), x)
    return Measured(times[0], statistics.median(times[1:]), gigabytes, out.detach(), gradient)


def our_layers(graph: Graph) -> dict[str, Layer]:
    """Return the layers by name."""
    return {
        "sum": lambda x: spmm(graph, x),
        "max": lambda x: spmm(graph, x, reduce="max"),
        "attention": lambda x: spmm(graph, x, edge_softmax(graph, sddmm(graph, x, x) / x.shape[1] ** 0.5)),
    }


def their_layers(rows: Tensor, columns: Tensor, n: int, compiled: bool) -> dict[str, Layer]:
    """Return the same by torch.sparse, and where that has none by gathers."""
    ones = torch.ones(len(rows), device=rows.device)
    matrix = torch.sparse_coo_tensor(torch.stack([rows, columns]), ones, (n, n), check_invariants=False).to_sparse_csr()

    def greatest(x: Tensor) -> Tensor:
        index = rows[:, None].expand(-1, x.shape[1])
        return torch.zeros_like(x).scatter_reduce(0, index, x[columns], "amax", include_self=False)

    def attention(x: Tensor) -> Tensor:
        scores = (x[rows] * x[columns]).sum(1) / x.shape[1] ** 0.5
        tops = x.new_zeros(n).scatter_reduce(0, rows, scores.detach(), "amax", include_self=False)
        weights = (scores - tops[rows]).exp()
        weights = weights / x.new_zeros(n).index_add(0, rows, weights)[rows]
        return torch.zeros_like(x).index_add(0, rows, weights[:, None] * x[columns])

    return {"sum": matrix.matmul, "max": greatest, "attention": torch.compile(attention) if compiled else attention}


def check(name: str, ours: Measured, theirs: Measured) -> None:
    """Exit unless the answers agree. A few gradients of a maximum may not, since PyTorch shares one among ties."""
    for found, wanted, may_tie in (ours.out, theirs.out, False), (ours.gradient, theirs.gradient, name == "max"):
        close = torch.isclose(found, wanted, rtol=1e-3, atol=1e-3 * float(wanted.abs().mean()))
        if (wrong := int((~close).sum())) > (1e-6 * close.numel() if may_tie else 0):
            raise SystemExit(f"{name}: {wrong} of {close.numel()} numbers differ from PyTorch's")


def main() -> None:
    """Print a line for each layer, and another for the same edges in a random order."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vertices", type=int, default=1 << 20)
    parser.add_argument("--degree", type=int, default=32)
    parser.add_argument("--width", type=int, default=64)
    parser.add_argument("--no-compile", action="store_true", help="leave PyTorch's attention uncompiled")
    options = parser.parse_args()
    n, device = options.vertices, "cuda" if torch.cuda.is_available() else "cpu"
    rows, columns = skewed_edges(n, options.degree, device)
    x = torch.randn(n, options.width, device=device)
    order = torch.randperm(len(rows), device=device)
    shuffled = Graph(rows[order], columns[order], shape=(n, n))
    start = now()
    graph = Graph(rows, columns, shape=(n, n))
    print(f"{graph}, made in {now() - start:.1f} ms; {options.width} features")

    for name, theirs in their_layers(rows, columns, n, not options.no_compile).items():
        baseline = measure(theirs, x)
        print(f"{name}: PyTorch {baseline}; target {TARGETS[name]}")
        for label, each in ("sorted", graph), ("shuffled", shuffled):
            ours = measure(our_layers(each)[name], x)
            check(name, ours, baseline)
            ratio = baseline.ms / ours.ms
            print(f"  {label} edges: {ours}, {ratio:.1f} times as fast; first call {ours.first_ms:.0f} ms")


if __name__ == "__main__":
    main()
