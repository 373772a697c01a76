"""The layers that users call: they check their arguments, and choose an operator."""

from typing import Literal

import torch
from torch import Tensor

from . import _operators
from ._graph import Graph

_FLOATS = torch.float32, torch.float64, torch.float16, torch.bfloat16


def _check(layer: str, graph: Graph, name: str, tensor: Tensor, each: Literal["rows", "columns", "edges"]) -> None:
    """Require features for each of the graph's rows or columns, or one value for each of its edges."""
    if not isinstance(graph, Graph):
        raise TypeError(f"{layer}: graph must be a rigblas.torch.Graph, not {type(graph).__name__}")
    if not isinstance(tensor, Tensor):
        raise TypeError(f"{layer}: {name} must be a tensor, not {type(tensor).__name__}")
    if tensor.dtype not in _FLOATS:
        raise TypeError(f"{layer}: {name} must be float32, float64, float16 or bfloat16, not {tensor.dtype}")
    if tensor.layout != torch.strided:
        raise TypeError(f"{layer}: {name} must be dense, not {tensor.layout}")
    if tensor.device != graph.device:
        raise ValueError(f"{layer}: {name} is on {tensor.device} but the graph is on {graph.device}; see Graph.to")
    count = graph.num_edges if each == "edges" else graph.shape[0 if each == "rows" else 1]
    if not 1 <= tensor.ndim <= (1 if each == "edges" else 2) or tensor.shape[0] != count:
        wanted = f"({count},)" if each == "edges" else f"({count},) or ({count}, features)"
        raise ValueError(
            f"{layer}: the graph has {count} {each}, so {name} must have the shape {wanted}, not {tuple(tensor.shape)}"
        )


def _as_matrix(features: Tensor) -> Tensor:
    return features.unsqueeze(1) if features.ndim == 1 else features


def spmm(
    graph: Graph, x: Tensor, values: Tensor | None = None, reduce: Literal["sum", "mean", "max", "min"] = "sum"
) -> Tensor:
    """Combine, in each row ``i``, the terms ``values[e] * x[j]`` of its edges ``e = (i, j)``.

    Parameters
    ----------
    graph : Graph
    x : Tensor
        One value, or a row of features, for each column of the graph.
    values : Tensor, optional
        One for each edge, of any floating type; ones if left out.
    reduce : {"sum", "mean", "max", "min"}
        A mean divides by the row's number of edges. Of equal maxima or minima, the earliest edge gets the whole
        gradient. A NaN among the terms gives NaN.

    Returns
    -------
    Tensor
        Like ``x``, for each row of the graph. A row without edges gives zeros.

    Examples
    --------
    >>> graph = Graph(torch.tensor([0, 2, 0]), torch.tensor([1, 0, 0]), shape=(3, 2))
    >>> spmm(graph, torch.tensor([1.0, 10.0]), values=torch.tensor([2.0, 3.0, 4.0]))
    tensor([24.,  0.,  3.])
    >>> spmm(graph, torch.tensor([1.0, 10.0]), reduce="max")
    tensor([10.,  0.,  1.])
    """
    _check("spmm", graph, "x", x, "columns")
    if values is not None:
        _check("spmm", graph, "values", values, "edges")
    out: Tensor
    if reduce in ("sum", "mean"):
        out = _operators.spmm(graph._structure, graph._facts, _as_matrix(x), values, None, reduce == "mean", False)
    elif reduce in ("max", "min"):
        out, _ = _operators.select(graph._structure, graph._facts, _as_matrix(x), values, reduce == "max")
    else:
        raise ValueError(f"spmm: reduce must be 'sum', 'mean', 'max' or 'min', not {reduce!r}")
    return out.squeeze(1) if x.ndim == 1 else out


def sddmm(graph: Graph, x: Tensor, y: Tensor) -> Tensor:
    """Return the dot product of ``x[i]`` and ``y[j]`` for each edge ``(i, j)``.

    Parameters
    ----------
    graph : Graph
    x, y : Tensor
        Equally many features for each row of the graph, and for each column. They have one type; under autocast they
        are promoted to one.

    Examples
    --------
    >>> graph = Graph(torch.tensor([1, 0]), torch.tensor([0, 0]), shape=(2, 1))
    >>> sddmm(graph, torch.tensor([[1.0, 2.0], [3.0, 4.0]]), torch.tensor([[1.0, 10.0]]))
    tensor([43., 21.])
    """
    _check("sddmm", graph, "x", x, "rows")
    _check("sddmm", graph, "y", y, "columns")
    x, y = _as_matrix(x), _as_matrix(y)
    if x.shape[1] != y.shape[1]:
        raise ValueError(f"sddmm: x has {x.shape[1]} features but y has {y.shape[1]}")
    if x.dtype != y.dtype and not torch.is_autocast_enabled(x.device.type):
        raise TypeError(f"sddmm: x is {x.dtype} but y is {y.dtype}")
    dtype = torch.promote_types(x.dtype, y.dtype)
    dots: Tensor = _operators.sddmm(graph._structure, graph._facts, x.to(dtype), y.to(dtype), None, False, dtype)
    return dots


def edge_softmax(graph: Graph, scores: Tensor) -> Tensor:
    """Return the softmax of the edges' scores within each row.

    Parameters
    ----------
    graph : Graph
    scores : Tensor
        One for each edge, however large. Minus infinity masks an edge: its weight is 0, even if its whole row is
        masked. A NaN or plus infinity makes its row NaN.

    Returns
    -------
    Tensor
        Like ``scores``; under autocast at least float32, since the weights of a long row are tiny.

    Examples
    --------
    >>> graph = Graph(torch.tensor([0, 1, 0]), torch.tensor([0, 0, 1]), shape=(2, 2))
    >>> edge_softmax(graph, torch.tensor([1000.0, -5.0, 1000.0]))
    tensor([0.5000, 1.0000, 0.5000])
    """
    _check("edge_softmax", graph, "scores", scores, "edges")
    if torch.is_autocast_enabled(scores.device.type):
        scores = scores.to(torch.promote_types(scores.dtype, torch.float32))
    weights: Tensor = _operators.edge_softmax(graph._structure, graph._facts, scores)
    return weights
