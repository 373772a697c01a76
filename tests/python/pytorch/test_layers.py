"""Values and gradients, against the same layers written with gathers in double precision on the CPU."""

import math

import pytest

torch = pytest.importorskip("torch")

from rigblas.torch import Graph, edge_softmax, sddmm, spmm  # noqa: E402

REDUCTIONS = ["sum", "mean", "max", "min"]
TOLERANCES = {torch.float32: 2e-5, torch.float64: 1e-12, torch.float16: 2e-3, torch.bfloat16: 2e-2}
every_type = pytest.mark.parametrize("dtype", TOLERANCES, ids=str)
every_reduction = pytest.mark.parametrize("reduce", REDUCTIONS)


def plain_spmm(graph, x, values=None, reduce="sum"):
    rows, columns = graph.edges().cpu()
    terms = x[columns] if values is None else values[:, None] * x[columns]
    zeros = x.new_zeros(graph.shape[0], x.shape[1])
    if reduce in ("sum", "mean"):
        degrees = rows.bincount(minlength=graph.shape[0]).clamp(min=1)
        return zeros.index_add(0, rows, terms) / (degrees[:, None] if reduce == "mean" else 1)
    index = rows[:, None].expand_as(terms)
    best = zeros.scatter_reduce(0, index, terms, "a" + reduce, include_self=False)
    reaching = torch.where(terms == best[rows], torch.arange(len(rows))[:, None], len(rows))
    first = torch.full(zeros.shape, len(rows)).scatter_reduce(0, index, reaching, "amin")
    return torch.cat([terms, x.new_zeros(1, x.shape[1])]).gather(0, first)


def plain_sddmm(graph, x, y):
    rows, columns = graph.edges().cpu()
    return (x[rows] * y[columns]).sum(1)


def plain_softmax(graph, scores):
    rows = graph.edges()[0].cpu()
    return scores.exp() / scores.new_zeros(graph.shape[0]).index_add(0, rows, scores.exp())[rows]


def eighths(graph, *shape, dtype=torch.float32):
    """Numbers whose products are exact, so that ties are the same in every precision. Many of them tie."""
    return (torch.randint(-24, 25, shape) / 8).to(graph.device, dtype)


def agree(layer, plain, graph, *inputs, gradient=None, **options):
    ours = [tensor.detach().requires_grad_() for tensor in inputs]
    theirs = [tensor.detach().cpu().double().requires_grad_() for tensor in inputs]
    out, expected = layer(graph, *ours, **options), plain(graph, *theirs, **options)
    if gradient is None:
        gradient = eighths(graph, *out.shape, dtype=out.dtype)
    found = out, *torch.autograd.grad(out, ours, gradient)
    wanted = expected, *torch.autograd.grad(expected, theirs, gradient.cpu().double())
    for result, answer, like in zip(found, wanted, (inputs[0], *inputs), strict=True):
        assert (result.dtype, result.device) == (like.dtype, like.device)
        tolerance = max(TOLERANCES[like.dtype], TOLERANCES[inputs[0].dtype])
        scale = float(answer.detach().square().mean().sqrt()) if answer.numel() else 0
        torch.testing.assert_close(result.cpu().double(), answer, rtol=tolerance, atol=tolerance * scale)


@every_type
@every_reduction
@pytest.mark.parametrize("skewed", [False, True])
def test_spmm(random_graph, dtype, reduce, skewed):
    graph = random_graph((300, 170), 4000, skewed)
    for width in 1, 7, 72:
        x = eighths(graph, 170, width, dtype=dtype)
        agree(spmm, plain_spmm, graph, x, reduce=reduce)
        agree(spmm, plain_spmm, graph, x, eighths(graph, 4000, dtype=dtype), reduce=reduce)


@every_type
@pytest.mark.parametrize("skewed", [False, True])
def test_sddmm_and_softmax(random_graph, dtype, skewed):
    graph = random_graph((300, 170), 4000, skewed)
    for width in 1, 7, 16, 72:
        agree(sddmm, plain_sddmm, graph, *(eighths(graph, size, width, dtype=dtype) for size in graph.shape))
    agree(edge_softmax, plain_softmax, graph, eighths(graph, 4000, dtype=dtype))


@every_reduction
def test_a_large_graph_on_a_gpu(cuda, reduce):
    rows, columns = (torch.rand(2, 600_000, device=cuda) ** 6 * 20_000).long()
    graph = Graph(rows, columns, shape=(20_001, 20_001))
    x, values = eighths(graph, 20_001, 16), eighths(graph, 600_000)
    agree(spmm, plain_spmm, graph, x, values, reduce=reduce)
    agree(sddmm, plain_sddmm, graph, x, x.flip(0))
    agree(edge_softmax, plain_softmax, graph, values)


@every_reduction
def test_values_may_have_another_type(random_graph, reduce):
    graph = random_graph()
    for of_x, of_values in (torch.bfloat16, torch.float32), (torch.float32, torch.float64):
        x, values = eighths(graph, 7, 8, dtype=of_x), eighths(graph, 30, dtype=of_values)
        agree(spmm, plain_spmm, graph, x, values, reduce=reduce)


LAYOUTS = {
    "transposed": lambda graph, n: eighths(graph, 8, n).T,
    "sliced": lambda graph, n: eighths(graph, 2 * n, 11)[1::2, 1:9],
    "one head": lambda graph, n: eighths(graph, n, 3, 8)[:, 1],
    "every other": lambda graph, n: eighths(graph, n, 16)[:, ::2],
    "one row": lambda graph, n: eighths(graph, 1, 8).expand(n, 8),
    "one column": lambda graph, n: eighths(graph, n, 1).expand(n, 8),
    "one number": lambda graph, n: eighths(graph, 1, 1).expand(n, 8),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("edges", [12, 400])
def test_inputs_and_gradients_with_any_strides(random_graph, layout, edges):
    graph = random_graph(edges=edges)
    by_row, by_column, by_edge = (LAYOUTS[layout](graph, n) for n in (9, 7, edges))
    for reduce in REDUCTIONS:
        agree(spmm, plain_spmm, graph, by_column, by_edge[:, 0], gradient=by_row, reduce=reduce)
    agree(sddmm, plain_sddmm, graph, by_row, by_column, gradient=by_edge[:, 1])
    agree(edge_softmax, plain_softmax, graph, by_edge[:, 0])


def test_vectors_are_one_feature(random_graph):
    graph = random_graph()
    x, y, values = eighths(graph, 7), eighths(graph, 9), eighths(graph, 30)
    for reduce in REDUCTIONS:
        agree(spmm, lambda g, x, v, reduce: plain_spmm(g, x[:, None], v, reduce)[:, 0], graph, x, values, reduce=reduce)
    agree(sddmm, lambda g, y, x: plain_sddmm(g, y[:, None], x[:, None]), graph, y, x)


@pytest.mark.parametrize(
    ("shape", "edges", "width"), [((3, 2), 0, 4), ((0, 2), 0, 4), ((3, 0), 0, 4), ((0, 0), 0, 0), ((3, 2), 5, 0)]
)
def test_nothing_to_sum_gives_zeros(device, shape, edges, width):
    graph = Graph(*torch.zeros(2, edges, dtype=torch.int64, device=device), shape=shape)
    y, x, values = eighths(graph, shape[0], width), eighths(graph, shape[1], width), eighths(graph, edges)
    for reduce in REDUCTIONS:
        agree(spmm, plain_spmm, graph, x, values, reduce=reduce)
    agree(sddmm, plain_sddmm, graph, y, x)
    agree(edge_softmax, plain_softmax, graph, values)


@pytest.mark.parametrize("reduce", ["max", "min"])
def test_the_earliest_edge_wins_a_tie(device, reduce):
    graph = Graph(*torch.tensor([[0, 0, 0, 0], [2, 0, 2, 1]], device=device), shape=(1, 3))
    x, values = (torch.ones(size, device=device, requires_grad=True) for size in (3, 4))
    spmm(graph, x, values, reduce).backward()
    assert x.grad.tolist() == [0, 0, 1]
    assert values.grad.tolist() == [1, 0, 0, 0]


@every_type
def test_infinities_and_nans_in_a_maximum(device, dtype):
    rows, columns = torch.tensor([[0, 1, 1, 2, 2, 2, 3, 3], [0, 0, 1, 1, 2, 3, 1, 3]], device=device)
    graph = Graph(rows, columns, shape=(5, 4))
    x = torch.tensor([-math.inf, -2, math.nan, math.inf], device=device, dtype=dtype, requires_grad=True)
    expected = x.new_tensor([-math.inf, -2, math.nan, math.inf, 0])
    torch.testing.assert_close(spmm(graph, x, reduce="max"), expected, equal_nan=True)
    torch.testing.assert_close(spmm(graph, -x, reduce="min"), -expected, equal_nan=True)
    spmm(graph, x, reduce="max").backward(x.new_tensor([1, 2, 3, math.inf, math.nan]))
    assert x.grad.tolist() == [1, 2, 3, math.inf]


@every_type
def test_extreme_scores(device, dtype):
    most = torch.finfo(dtype).max
    scores = [[most, most], [-most, -most], [most, -most], [-math.inf, 3], [-math.inf, -math.inf]]
    weights = [[0.5, 0.5], [0.5, 0.5], [1, 0], [0, 1], [0, 0]]
    scores += [[math.nan, 1], [math.inf, 1], [math.nan, -math.inf]]
    rows = torch.arange(16, device=device) // 2
    graph = Graph(rows, torch.zeros_like(rows), shape=(8, 1))
    given = torch.tensor(scores, dtype=dtype, device=device, requires_grad=True)
    out = edge_softmax(graph, given.flatten()).view(8, 2)
    assert out[:5].tolist() == weights
    assert out[5:].isnan().all()
    out[:, 0].sum().backward()
    assert given.grad[:5].tolist() == [[0.25, -0.25], [0.25, -0.25], [0, 0], [0, 0], [0, 0]]


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=str)
def test_narrow_floats_are_summed_in_float(device, dtype):
    graph = Graph(*torch.zeros(2, 8192, dtype=torch.int32, device=device), shape=(1, 1))
    x = torch.ones(1, 8, dtype=dtype, device=device)
    assert (spmm(graph, x) == 8192).all()
    assert (spmm(graph, 64 * x, reduce="mean") == 64).all()  # The sum is too large for a half.
    assert (edge_softmax(graph, x.new_zeros(8192)) == 2**-13).all()


def test_results_repeat_bit_for_bit(random_graph, device):
    graph = random_graph((300, 300), 4000)
    x = torch.randn(300, 8, device=device, requires_grad=True)

    def gradient():
        weights = edge_softmax(graph, sddmm(graph, x, x))
        return torch.autograd.grad((spmm(graph, x, weights) + spmm(graph, x, weights, "max")).square().sum(), x)[0]

    assert torch.equal(gradient(), gradient())
