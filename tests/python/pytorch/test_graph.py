"""Making, moving and saving a Graph, and what the layers say to wrong arguments."""

import copy
import doctest
import io
import pickle
import subprocess
import sys

import pytest

torch = pytest.importorskip("torch")

import rigblas.torch  # noqa: E402
from rigblas.torch import Graph, edge_softmax, sddmm, spmm  # noqa: E402


def assert_same(graph, other):
    assert graph.shape == other.shape
    assert torch.equal(graph.edges().cpu(), other.edges().cpu())
    x = torch.arange(float(graph.shape[1]))
    assert torch.equal(spmm(graph, x.to(graph.device)).cpu(), spmm(other, x.to(other.device)).cpu())


@pytest.mark.parametrize("types", [(torch.int64, torch.int64), (torch.int32, torch.int32), (torch.int32, torch.int64)])
def test_it_keeps_its_own_copy_of_the_lists(device, types):
    pairs = torch.randint(40, (5000, 2), device=device)
    expected = pairs.T.clone()
    graph = Graph(pairs[:, 0].to(types[0]), pairs[:, 1].to(types[1]), shape=(40, 50))
    pairs.zero_()
    assert torch.equal(graph.edges(), expected)
    assert (graph.shape, graph.num_edges, graph.device) == ((40, 50), 5000, pairs.device)
    assert repr(graph) == f"<rigblas.torch.Graph 40x50, 5000 edges, on {pairs.device}>"


def test_bad_lists_are_refused(device):
    good = torch.tensor([0, 1, 1], device=device)
    with pytest.raises(IndexError, match=r"rows\[1\] is 2, but there are 2 rows"):
        Graph(2 * good, good, shape=(2, 5))
    with pytest.raises(IndexError, match=r"columns\[0\] is -1, but there are 5 columns"):
        Graph(good, good.int() - 1, shape=(2, 5))
    with pytest.raises(IndexError, match=r"columns\[1\] is 4294967296"):
        Graph(good, good << 32, shape=(2, 5))
    with pytest.raises(TypeError, match="rows must be a tensor, not list"):
        Graph([0, 1, 1], good, shape=(2, 2))
    with pytest.raises(TypeError, match=r"columns must be .* int32 or int64, not .*float32"):
        Graph(good, good.float(), shape=(2, 2))
    with pytest.raises(ValueError, match=r"shapes \(3,\) and \(2,\)"):
        Graph(good, good[1:], shape=(2, 2))
    with pytest.raises(ValueError, match="one CPU or CUDA device"):
        Graph(good, good.to("meta"), shape=(2, 2))
    for shape in 2, (2,), (2, 2.0):
        with pytest.raises(TypeError, match="shape must be two integers"):
            Graph(good, good, shape=shape)
    for shape in (-1, 2), (2, 2**31):
        with pytest.raises(ValueError, match="from 0 to 2"):
            Graph(good, good, shape=shape)


def test_bad_arguments_are_refused(random_graph, device):
    graph = random_graph()
    x, y, values = (torch.ones(shape, device=device) for shape in ((7, 4), (9, 4), (30,)))
    for error, message, call in [
        (TypeError, "graph must be a rigblas.torch.Graph, not Tensor", lambda: spmm(x, x)),
        (TypeError, "values must be a tensor, not str", lambda: spmm(graph, x, "max")),
        (TypeError, "x must be float32.* not torch.int64", lambda: spmm(graph, x.long())),
        (TypeError, "x must be dense", lambda: spmm(graph, x.to_sparse())),
        (TypeError, "x is torch.float32 but y is torch.float64", lambda: sddmm(graph, y, x.double())),
        (ValueError, "x is on meta but the graph is on " + device, lambda: spmm(graph, x.to("meta"))),
        (ValueError, r"has 7 columns, so x must .* not \(9, 4\)", lambda: spmm(graph, y)),
        (ValueError, r"not \(7, 2, 2\)", lambda: spmm(graph, x.view(7, 2, 2))),
        (ValueError, r"values must have the shape \(30,\), not \(29,\)", lambda: spmm(graph, x, values[1:])),
        (ValueError, "reduce must be .* not 'add'", lambda: spmm(graph, x, reduce="add")),
        (ValueError, "has 9 rows, so x must", lambda: sddmm(graph, x, y)),
        (ValueError, "x has 4 features but y has 3", lambda: sddmm(graph, y, x[:, 1:])),
        (ValueError, r"scores must .* not \(30, 1\)", lambda: edge_softmax(graph, values[:, None])),
        (ValueError, r"scores must .* not \(\)", lambda: edge_softmax(graph, values[0])),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_it_moves_between_devices(random_graph, device):
    graph = random_graph()
    assert graph.to(device) is graph
    for other in ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]:
        assert graph.to(other).device.type == other
        assert_same(graph.to(other), graph)


def test_it_is_copied_and_saved(random_graph, device):
    graph = random_graph()
    for twin in copy.copy(graph), copy.deepcopy(graph), pickle.loads(pickle.dumps(graph)):
        assert twin.device == graph.device
        assert_same(twin, graph)
    file = io.BytesIO()
    torch.save({"graph": graph}, file)
    loaded = torch.load(io.BytesIO(file.getvalue()), map_location="cpu", weights_only=True)["graph"]
    assert loaded.device.type == "cpu"
    assert_same(loaded, graph)


def test_rigblas_may_be_imported_before_pytorch():
    subprocess.run([sys.executable, "-c", "import rigblas, torch"], check=True)


def test_edges_that_were_not_loaded_are_refused(random_graph):
    state = random_graph().__getstate__()
    state["edges"].zero_()
    with pytest.raises(pickle.UnpicklingError, match="legacy format"):
        Graph.__new__(Graph).__setstate__(state)


def test_a_backward_pass_outlives_a_graph_from_inference_mode(random_graph, device):
    with torch.inference_mode():
        graph = random_graph()
        degrees = graph.edges()[1].bincount(minlength=7).tolist()
    x = torch.ones(7, device=device, requires_grad=True)
    loss = spmm(graph, x).sum()
    del graph
    loss.backward()
    assert x.grad.tolist() == degrees


@pytest.mark.parametrize("module", [rigblas.torch, rigblas.torch._graph, rigblas.torch._layers])
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(module, extraglobs={"torch": torch})
    assert tried > 0
    assert failed == 0
