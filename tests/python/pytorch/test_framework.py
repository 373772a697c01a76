"""The layers under PyTorch's checkers, compiler, autocast, streams and CUDA graphs."""

import runpy
from pathlib import Path

import pytest

torch = pytest.importorskip("torch")

from rigblas.torch import Graph, _arguments, edge_softmax, sddmm, spmm  # noqa: E402


def leaves(device, *shapes, dtype=torch.float64):
    return [torch.randn(shape, dtype=dtype, device=device, requires_grad=True) for shape in shapes]


def network(graph, x):
    weights = edge_softmax(graph, sddmm(graph, x, x))
    return spmm(graph, x, weights) + spmm(graph, x, reduce="max") + spmm(graph, x[:, 0], reduce="mean")[:, None]


def with_gradient(layer, graph, x):
    x = x.detach().requires_grad_()
    out = layer(graph, x)
    return out.detach(), *torch.autograd.grad(out.square().sum(), x)


@pytest.mark.parametrize("layer", ["sum", "mean", "max", "min", "sddmm", "edge_softmax"])
def test_first_and_second_derivatives(random_graph, device, layer):
    graph = random_graph((5, 4), 9)
    x, y, values = leaves(device, (4, 2), (5, 2), 9)
    function, inputs = {
        "sddmm": (lambda *ends: sddmm(graph, *ends), (y, x)),
        "edge_softmax": (lambda scores: edge_softmax(graph, scores), (values,)),
    }.get(layer, (lambda x, values: spmm(graph, x, values, layer), (x, values)))
    assert torch.autograd.gradcheck(function, inputs)
    assert torch.autograd.gradgradcheck(function, inputs)


def test_forward_mode_is_refused(random_graph, device):
    graph, x = random_graph(), torch.ones(7, device=device)
    with pytest.raises(NotImplementedError, match="forward-mode"):
        torch.func.jvp(lambda x: spmm(graph, x), (x,), (x,))
    out = spmm(graph, x.requires_grad_())
    forward_ad = torch.autograd.forward_ad
    with forward_ad.dual_level(), pytest.raises(NotImplementedError, match="forward-mode"):
        out.backward(forward_ad.make_dual(torch.ones_like(out), torch.ones_like(out)))


@pytest.mark.parametrize("name", ["spmm", "select", "sddmm", "edge_softmax", "row_totals"])
def test_opcheck(random_graph, device, name):
    graph = random_graph()
    x, y, values = leaves(device, (7, 3), (9, 3), 30, dtype=torch.float32)
    winners = torch.ops.rigblas.select(graph._structure, graph._facts, x, values, True)[1]
    cases = {
        "spmm": [(x, None, None, False, False), (y, values, None, True, True), (y, values, winners, False, True)],
        "select": [(x, None, True), (x, values, False)],
        "sddmm": [(y, x, None, True, torch.float64), (y, x, winners, False, torch.float32)],
    }.get(name, [(values,)])
    for arguments in cases:
        results = torch.library.opcheck(getattr(torch.ops.rigblas, name), (graph._structure, graph._facts, *arguments))
        assert set(results.values()) == {"SUCCESS"}


def test_compiled_layers_agree(random_graph, device):
    torch.compiler.reset()
    graph, x = random_graph((20, 20), 90), torch.randn(6, 20, device=device).T
    compiled = torch.compile(network, fullgraph=True)
    torch.testing.assert_close(with_gradient(compiled, graph, x), with_gradient(network, graph, x))


def test_compiled_code_serves_graphs_of_any_size(random_graph, device):
    torch.compiler.reset()
    compiled = torch.compile(network, fullgraph=True, backend="aot_eager")
    for step, size in enumerate(range(20, 80, 10)):
        graph, x = random_graph((size, size), 7 * size), torch.randn(size, 4, device=device)
        with torch.compiler.set_stance("default" if step < 2 else "fail_on_recompile"):
            torch.testing.assert_close(with_gradient(compiled, graph, x), with_gradient(network, graph, x))


def test_a_graph_is_made_between_compiled_parts(random_graph, device):
    graph, x = random_graph((9, 9)), torch.randn(9, 4, device=device)
    compiled = torch.compile(lambda edges, x: network(Graph(*edges, shape=(9, 9)), x), backend="aot_eager")
    torch.testing.assert_close(compiled(graph.edges(), x), network(graph, x))


def test_autocast(random_graph, device):
    graph, x = random_graph((9, 9)), torch.randn(9, 8, device=device)
    linear = torch.nn.Linear(8, 8, device=device)

    def step(narrow):
        with torch.autocast(device, torch.bfloat16, enabled=narrow):
            h = linear(x)
            weights = edge_softmax(graph, sddmm(graph, h, h) / 8)
            out = spmm(graph, h, weights * sddmm(graph, h, x))
        assert (weights.dtype, out.dtype) == (torch.float32, torch.bfloat16 if narrow else torch.float32)
        return torch.autograd.grad(out.sum(), linear.weight)[0]

    assert (step(True) - step(False)).norm() < 0.03 * step(False).norm()


def test_layers_neither_wait_nor_use_our_pool(random_graph, device):
    context = _arguments.context_for(torch.empty(0, device=device).device)
    allocations = context.counters().allocations
    graph = random_graph((50, 50), 900)
    before = context.counters()
    with_gradient(network, graph, torch.randn(50, 8, device=device))
    after = context.counters()
    assert after.launches > before.launches
    assert (after.read_backs, after.allocations) == (before.read_backs, allocations)


def test_a_failure_to_allocate_scratch_reaches_the_caller(random_graph, device, monkeypatch):
    graph, x = random_graph(), torch.ones(7, 4, device=device)

    def refuse(*arguments, **options):
        raise torch.OutOfMemoryError("no room")

    with monkeypatch.context() as patch, pytest.raises(torch.OutOfMemoryError, match="no room"):
        patch.setattr(torch, "empty", refuse)
        spmm(graph, x, reduce="max")
    assert spmm(graph, x, reduce="max").max() == 1


@pytest.mark.parametrize("on_side", [False, True])
def test_work_is_queued_on_the_current_stream(cuda, on_side):
    graph = Graph(*torch.randint(500, (2, 9000), device=cuda), shape=(500, 500))
    x = torch.randn(500, 8, device=cuda)
    expected = with_gradient(network, graph, x)
    late = torch.zeros_like(x)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream() if on_side else torch.cuda.default_stream()):
        with_gradient(network, graph, late)  # Loading kernels may wait.
        torch.cuda._sleep(1_000_000_000)
        found = with_gradient(network, graph, late.copy_(x))
        size = graph._structure.shape
    del graph
    torch.zeros(size, dtype=torch.int64, device=cuda)  # It would get the graph's memory, were that free.
    torch.cuda.synchronize()
    torch.testing.assert_close(found, expected, rtol=0, atol=0)


def test_a_cuda_graph_replays_both_passes(cuda):
    graph = Graph(*torch.randint(500, (2, 9000), device=cuda), shape=(500, 500))
    x = torch.randn(500, 8, device=cuda)
    with_gradient(network, graph, x)
    captured = torch.cuda.CUDAGraph()
    with torch.cuda.graph(captured):
        found = with_gradient(network, graph, x)
    x.normal_()
    captured.replay()
    torch.testing.assert_close(found, with_gradient(network, graph, x), rtol=0, atol=0)


def test_the_example_learns():
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples/python/graph_attention.py"))
    alone, with_graph = example["main"](vertices=400, epochs=30)
    assert with_graph > max(alone + 0.1, 0.7)
