"""Tensors, streams and scratch memory as the core takes them."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.autograd import forward_ad

from .. import _core

_LEGACY_STREAM = 1  # PyTorch calls it 0, which asks the core for a new stream.


def context_for(device: torch.device) -> _core.Context:
    """Return the context that queues its work where PyTorch now does."""
    if device.type == "cpu":
        return _core.Context.cpu()
    return _core.context_on_stream(device.index, torch.cuda.current_stream(device).cuda_stream or _LEGACY_STREAM)


def site(device: torch.device) -> _core.LayerSite:
    """Return the place for one call, whose scratch memory goes back to PyTorch's allocator with it."""
    held: list[Tensor] = []

    def allocate(size: int) -> int:
        held.append(torch.empty(size, dtype=torch.uint8, device=device))
        return held[-1].data_ptr()

    return _core.LayerSite(context_for(device), allocate)


def view(tensor: Tensor) -> _core.LayerTensor:
    """Describe a vector or a matrix, which the caller keeps alive."""
    if tensor.ndim == 1:
        return _core.LayerTensor(tensor.data_ptr(), str(tensor.dtype), tensor.shape[0], 1, tensor.stride(0), 1)
    return _core.LayerTensor(tensor.data_ptr(), str(tensor.dtype), *tensor.shape, *tensor.stride())


def optional_view(tensor: Tensor | None) -> _core.LayerTensor | None:
    """Describe a tensor, if there is one."""
    return None if tensor is None else view(tensor)


def on_graph(structure: Tensor, facts: Sequence[int]) -> tuple[_core.LayerSite, _core.LayerGraph]:
    """Return the first two arguments of every layer."""
    # PyTorch takes a custom operator's tangent for zero, and hides from it whether its inputs have any.
    if forward_ad._current_level >= 0:
        raise NotImplementedError("rigblas.torch cannot be used during forward-mode differentiation")
    if structure.is_cuda:
        # A Graph hides this tensor, so its user cannot say which other streams still read it.
        structure.record_stream(torch.cuda.current_stream(structure.device))
    return site(structure.device), _core.LayerGraph(view(structure), facts)
