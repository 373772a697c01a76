"""The operators that PyTorch sees, each with its shapes and its derivative.

A graph reaches them as a tensor and some integers, so compiled code serves any graph. Every derivative is made of these
operators again, so it can be differentiated too. ``mean`` and ``winners`` say what each edge counts for, as
graphblas/layers/layers.hpp describes.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .. import _core
from ._arguments import on_graph, optional_view, view

_Gradients = tuple[Tensor | None, ...]
_Saved = Any  # What autograd carries to the backward pass. It takes any attribute.


def _empty_product(
    structure: Tensor,
    facts: Sequence[int],
    x: Tensor,
    values: Tensor | None,
    winners: Tensor | None,
    mean: bool,
    transposed: bool,
) -> Tensor:
    return x.new_empty((facts[1] if transposed else facts[0], x.shape[1]))


@torch.library.custom_op("rigblas::spmm", mutates_args=())
def spmm(
    structure: Tensor,
    facts: Sequence[int],
    x: Tensor,
    values: Tensor | None,
    winners: Tensor | None,
    mean: bool,
    transposed: bool,
) -> Tensor:
    """Return A x or A' x."""
    out = _empty_product(structure, facts, x, values, winners, mean, transposed)
    shares = _core.LayerShares(mean, optional_view(winners))
    _core.layer_spmm(*on_graph(structure, facts), shares, transposed, optional_view(values), view(x), view(out))
    return out


def _keep_for_spmm(ctx: _Saved, inputs: tuple[Any, ...], output: Tensor) -> None:
    structure, ctx.facts, x, values, winners, ctx.mean, ctx.transposed = inputs
    ctx.save_for_backward(structure, x if ctx.needs_input_grad[3] else None, values, winners)


def _spmm_backward(ctx: _Saved, gradient: Tensor) -> _Gradients:
    structure, x, values, winners = ctx.saved_tensors
    of_x = of_values = None
    if ctx.needs_input_grad[2]:
        of_x = spmm(structure, ctx.facts, gradient, values, winners, ctx.mean, not ctx.transposed)
    if ctx.needs_input_grad[3]:
        by_row, by_column = (x, gradient) if ctx.transposed else (gradient, x)
        of_values = sddmm(structure, ctx.facts, by_row, by_column, winners, ctx.mean, values.dtype)
    return None, None, of_x, of_values, None, None, None


spmm.register_fake(_empty_product)
spmm.register_autograd(_spmm_backward, setup_context=_keep_for_spmm)


def _empty_selection(
    structure: Tensor, facts: Sequence[int], x: Tensor, values: Tensor | None, greatest: bool
) -> tuple[Tensor, Tensor]:
    shape = facts[0], x.shape[1]
    return x.new_empty(shape), x.new_empty(shape, dtype=torch.int32)


@torch.library.custom_op("rigblas::select", mutates_args=())
def select(
    structure: Tensor, facts: Sequence[int], x: Tensor, values: Tensor | None, greatest: bool
) -> tuple[Tensor, Tensor]:
    """Return the greatest or least terms of A x, and the edges that gave them."""
    out, winners = _empty_selection(structure, facts, x, values, greatest)
    _core.layer_select(*on_graph(structure, facts), greatest, optional_view(values), view(x), view(out), view(winners))
    return out, winners


def _keep_for_select(ctx: _Saved, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    out, winners = output
    ctx.set_materialize_grads(False)  # Or the winners would get one, of zeros.
    _keep_for_spmm(ctx, (*inputs[:4], winners, False, False), out)


def _select_backward(ctx: _Saved, gradient: Tensor | None, _of_winners: None) -> _Gradients:
    return (None,) * 5 if gradient is None else _spmm_backward(ctx, gradient)[:5]


select.register_fake(_empty_selection)
select.register_autograd(_select_backward, setup_context=_keep_for_select)


def _empty_dots(
    structure: Tensor,
    facts: Sequence[int],
    x: Tensor,
    y: Tensor,
    winners: Tensor | None,
    mean: bool,
    dtype: torch.dtype,
) -> Tensor:
    return x.new_empty((facts[2],), dtype=dtype)


@torch.library.custom_op("rigblas::sddmm", mutates_args=())
def sddmm(
    structure: Tensor,
    facts: Sequence[int],
    x: Tensor,
    y: Tensor,
    winners: Tensor | None,
    mean: bool,
    dtype: torch.dtype,
) -> Tensor:
    """Return the dot product of each edge's two ends."""
    out = _empty_dots(structure, facts, x, y, winners, mean, dtype)
    shares = _core.LayerShares(mean, optional_view(winners))
    _core.layer_sddmm(*on_graph(structure, facts), shares, view(x), view(y), view(out))
    return out


def _keep_for_sddmm(ctx: _Saved, inputs: tuple[Any, ...], output: Tensor) -> None:
    structure, ctx.facts, x, y, winners, ctx.mean, _ = inputs
    ctx.save_for_backward(structure, x, y, winners)


def _sddmm_backward(ctx: _Saved, gradient: Tensor) -> _Gradients:
    structure, x, y, winners = ctx.saved_tensors
    of_x = spmm(structure, ctx.facts, y, gradient, winners, ctx.mean, False) if ctx.needs_input_grad[2] else None
    of_y = spmm(structure, ctx.facts, x, gradient, winners, ctx.mean, True) if ctx.needs_input_grad[3] else None
    return None, None, of_x, of_y, None, None, None


sddmm.register_fake(_empty_dots)
sddmm.register_autograd(_sddmm_backward, setup_context=_keep_for_sddmm)


def _empty_values(structure: Tensor, facts: Sequence[int], values: Tensor) -> Tensor:
    return values.new_empty(values.shape)


@torch.library.custom_op("rigblas::row_totals", mutates_args=())
def row_totals(structure: Tensor, facts: Sequence[int], values: Tensor) -> Tensor:
    """Return for each edge the sum of the values in its row. It is its own transpose."""
    out = _empty_values(structure, facts, values)
    _core.layer_row_totals(*on_graph(structure, facts), view(values), view(out))
    return out


def _keep_for_totals(ctx: _Saved, inputs: tuple[Any, ...], output: Tensor) -> None:
    structure, ctx.facts, _ = inputs
    ctx.save_for_backward(structure)


def _totals_backward(ctx: _Saved, gradient: Tensor) -> _Gradients:
    return None, None, row_totals(ctx.saved_tensors[0], ctx.facts, gradient)


row_totals.register_fake(_empty_values)
row_totals.register_autograd(_totals_backward, setup_context=_keep_for_totals)


@torch.library.custom_op("rigblas::edge_softmax", mutates_args=())
def edge_softmax(structure: Tensor, facts: Sequence[int], values: Tensor) -> Tensor:
    """Return the softmax of each row's values."""
    out = _empty_values(structure, facts, values)
    _core.layer_softmax(*on_graph(structure, facts), view(values), view(out))
    return out


def _keep_for_softmax(ctx: _Saved, inputs: tuple[Any, ...], output: Tensor) -> None:
    structure, ctx.facts, _ = inputs
    ctx.save_for_backward(structure, output)


def _softmax_backward(ctx: _Saved, gradient: Tensor) -> _Gradients:
    structure, weights = ctx.saved_tensors
    weights = weights.to(torch.promote_types(weights.dtype, torch.float32))
    weighted = weights * gradient
    of_scores = torch.addcmul(weighted, weights, row_totals(structure, ctx.facts, weighted), value=-1)
    return None, None, of_scores.to(gradient.dtype)


edge_softmax.register_fake(_empty_values)
edge_softmax.register_autograd(_softmax_backward, setup_context=_keep_for_softmax)
