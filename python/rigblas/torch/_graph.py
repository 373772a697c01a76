"""The graph that the layers take."""

from __future__ import annotations

import operator
import pickle
from typing import Any

import torch
from torch import Tensor

from .. import _core
from ._arguments import on_graph, site, view


def _check_lists(rows: Tensor, columns: Tensor) -> None:
    for name, indices in ("rows", rows), ("columns", columns):
        if not isinstance(indices, Tensor):
            raise TypeError(f"Graph: {name} must be a tensor, not {type(indices).__name__}")
        if indices.dtype not in (torch.int32, torch.int64) or indices.layout != torch.strided:
            raise TypeError(f"Graph: {name} must be dense, of int32 or int64, not {indices.layout}, {indices.dtype}")
    if rows.ndim != 1 or rows.shape != columns.shape:
        raise ValueError(
            f"Graph: rows and columns must be vectors of one length, but have the shapes {tuple(rows.shape)} and "
            f"{tuple(columns.shape)}"
        )
    if rows.device != columns.device or rows.device.type not in ("cpu", "cuda"):
        raise ValueError(
            f"Graph: rows and columns must be on one CPU or CUDA device, but are on {rows.device} and {columns.device}"
        )


class Graph:
    """A list of edges that never changes, checked once and sorted both by row and by column.

    Making one waits for the device. It keeps about 21 bytes an edge, and no reference to the lists.

    Parameters
    ----------
    rows, columns : Tensor
        The ends of each edge, as int32 or int64, on the device that the graph is to be on. Row ``i`` gathers from its
        columns, so rows are the targets of messages. Edges come in any order, and parallel ones stay apart. Every
        tensor with a value for each edge has the order of these lists.
    shape : tuple of int
        The numbers of rows and of columns. They, and the number of edges, are below 2**31.

    Raises
    ------
    IndexError
        If an index is negative or outside the shape.

    Examples
    --------
    >>> Graph(torch.tensor([1, 0, 1]), torch.tensor([2, 0, 2]), shape=(2, 3))
    <rigblas.torch.Graph 2x3, 3 edges, on cpu>
    """

    def __init__(self, rows: Tensor, columns: Tensor, shape: tuple[int, int]) -> None:
        self._build(rows, columns, shape)

    @torch.compiler.disable  # type: ignore[untyped-decorator]
    def _build(self, rows: Tensor, columns: Tensor, shape: tuple[int, int]) -> None:
        _check_lists(rows, columns)
        try:
            row_count, column_count = map(operator.index, shape)
        except (TypeError, ValueError):
            raise TypeError(f"Graph: shape must be two integers, not {shape!r}") from None
        rows, columns = rows.contiguous(), columns.contiguous()
        size = _core.layer_structure_size(row_count, column_count, len(rows))
        with torch.inference_mode(False):  # A graph that was made for evaluation may be trained on too.
            self._structure = torch.empty(size, dtype=torch.int64, device=rows.device)
        self._facts = _core.layer_build(
            site(rows.device), view(rows), view(columns), row_count, column_count, view(self._structure)
        )

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._facts[0], self._facts[1]

    @property
    def num_edges(self) -> int:
        """The number of edges, parallel ones included."""
        return self._facts[2]

    @property
    def device(self) -> torch.device:
        """Where the graph is, and where the tensors that go with it must be."""
        return self._structure.device

    @torch.compiler.disable  # type: ignore[untyped-decorator]
    def edges(self) -> Tensor:
        """Return the rows and the columns that the graph was made from, as one 2 x ``num_edges`` tensor of int64.

        Examples
        --------
        >>> rows, columns = Graph(torch.tensor([1, 0]), torch.tensor([2, 0]), shape=(2, 3)).edges()
        >>> columns
        tensor([2, 0])
        """
        lists = torch.empty(2, self.num_edges, dtype=torch.int64, device=self.device)
        _core.layer_edges(*on_graph(self._structure, self._facts), view(lists[0]), view(lists[1]))
        return lists

    def to(self, device: torch.device | str | int) -> Graph:
        """Return the graph on that device: this one if it is there already, and otherwise a new one.

        Examples
        --------
        >>> graph = Graph(torch.tensor([0]), torch.tensor([0]), shape=(1, 1))
        >>> graph.to("cpu") is graph
        True
        """
        if torch.empty(0, device=device).device == self.device:
            return self
        rows, columns = self.edges().to(device)
        return Graph(rows, columns, self.shape)

    def __repr__(self) -> str:
        return f"<rigblas.torch.Graph {self.shape[0]}x{self.shape[1]}, {self.num_edges} edges, on {self.device}>"

    def __deepcopy__(self, memo: dict[int, object]) -> Graph:
        return self

    def __getstate__(self) -> dict[str, Any]:
        edges = self.edges().int()
        return {"edges": edges, "shape": self.shape, "sum": int(edges.sum())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # PyTorch's format from before 1.6 fills tensors only after everything has been unpickled.
        if int(state["edges"].sum()) != state["sum"]:
            raise pickle.UnpicklingError("Graph: its edges are damaged, or were saved in PyTorch's legacy format")
        self._build(*state["edges"], state["shape"])


# Loading one checks its edges, and runs no other code.
torch.serialization.add_safe_globals([Graph])
