"""Graph layers for PyTorch, with gradients, on CPU and CUDA tensors.

Examples
--------
>>> import torch
>>> from rigblas.torch import Graph, edge_softmax, sddmm, spmm
>>> graph = Graph(torch.tensor([0, 0, 1]), torch.tensor([0, 1, 1]), shape=(2, 2))
>>> x = torch.ones(2, 4)
>>> spmm(graph, x, values=edge_softmax(graph, sddmm(graph, x, x))).shape
torch.Size([2, 4])
"""

from ._graph import Graph
from ._layers import edge_softmax, sddmm, spmm

__all__ = ["Graph", "edge_softmax", "sddmm", "spmm"]
