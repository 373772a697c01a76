"""Other libraries' dense arrays as full objects, and back. Device data goes by DLPack, and stays on the device."""

from __future__ import annotations

import contextlib
import sys
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core
from ._contexts import default_context
from ._core import Context, Handle
from ._dtypes import as_array, domain_of, dtype_of
from ._errors import DimensionMismatch
from ._operators import DType

# DLPack's numbers for kinds of memory and for CUDA's legacy stream.
HOST, CUDA, _MANAGED = 1, 2, 13
_LEGACY_STREAM = 1


def is_tensor(array: object) -> bool:
    """Whether it is PyTorch's, without importing that."""
    return isinstance(array, getattr(sys.modules.get("torch"), "Tensor", ()))


def gpu_of(array: Any) -> int | None:
    """The number of the GPU that an array lies on."""
    if is_tensor(array):
        return int(array.device.index) if array.is_cuda else None
    if not hasattr(array, "__dlpack_device__") or hasattr(array, "to_pylist") or isinstance(array, np.ndarray):
        return None  # Arrow's arrays have the method, but it raises for most of their types.
    kind, number = array.__dlpack_device__()
    return int(number) if kind in (CUDA, _MANAGED) else None


def context_for(context: Context | None, *arrays: object) -> Context:
    """The one given; or that of the first array that is ours or lies on a GPU; or the default."""
    if context is not None:
        if not isinstance(context, Context):
            raise TypeError(f"a context is a rigblas.Context, such as Context.cpu(), and not {context!r}")
        return context
    for array in arrays:
        if isinstance(own := getattr(array, "context", None), Context):
            return own
        if (number := gpu_of(array)) is not None:
            return Context.gpu(number)
    return default_context()


def context_of_lists(context: Context, *lists: object) -> Context:
    """Where the lists of entries for an object go. Those that one rank alone brings stay on its host."""
    is_shared = any(getattr(given, "context", None) == context for given in lists)
    return Context.cpu() if _core.is_distributed(context) and not is_shared else context


def capsule_of(array: Any, context: Context) -> Any:
    """The array in row-major order, ready on the context's stream."""
    with on_device_of(array):
        if is_tensor(array):
            array = array.detach().resolve_conj().resolve_neg().contiguous()
        elif hasattr(array, "flags") and not array.flags.c_contiguous:
            array = array.copy(order="C")
        return array.__dlpack__(stream=context.stream if context.device >= 0 else None)


def on_device_of(array: Any) -> Any:
    """Makes the array's GPU the current one of PyTorch or CuPy, whose current stream is that device's."""
    if is_tensor(array):
        return sys.modules["torch"].cuda.device_of(array)
    is_cupys = isinstance(array, getattr(sys.modules.get("cupy"), "ndarray", ()))
    return sys.modules["cupy"].cuda.Device(array.device.id) if is_cupys else contextlib.nullcontext()


def copy_in(array: Any, ndim: int, dtype: DType | None, context: Context) -> Handle:
    """A full object with the array's values. Only values on the host take the dtype."""
    number = gpu_of(array)
    lies_there = context.device == number and not _core.is_distributed(context)
    home = Context.cpu() if number is None else context if lies_there else Context.gpu(number)
    if number is not None or is_tensor(array):
        shape, domain, source = tuple(array.shape), None, capsule_of(array, home)
    else:
        if isinstance(array, np.ndarray) and hasattr(array, "filled"):
            raise TypeError("a masked array has no value at its masked places: pass array.filled(value)")
        values = np.require(as_array(array, dtype), requirements=["A", "C"])
        shape, domain, source = values.shape, domain_of(values.dtype), values.reshape(-1).view(np.uint8)
        if context.ranks > 1 and not values.dtype.names:  # A struct may be padded.
            _core.agree_on(context, "the copy of an array", source)
    if len(shape) != ndim:
        raise DimensionMismatch(f"an array of {ndim} dimension{'s' * (ndim - 1)} is needed, but the shape is {shape}")
    handle = _core.copy_of(source, domain, ndim == 2, shape[0] if ndim == 2 else 1, shape[-1], home)
    return handle if home == context else handle.to(context)


def to_host(handle: Handle) -> npt.NDArray[Any]:
    """A full object's values, in an array of the caller's own."""
    data = np.from_dlpack(_core.lend_dense(handle.to(Context.cpu()), True))
    rows, columns = handle.shape()
    values = np.empty((rows, columns) if handle.is_matrix else columns, dtype_of(handle.domain))
    values.reshape(-1).view(np.uint8)[:] = data.reshape(-1)
    return values


class Export:
    """A read-only array of ours, which tells its consumer's stream when it is ready."""

    def __init__(self, lent: Any, context: Context) -> None:
        self._lent = lent
        self._context = context

    def __dlpack_device__(self) -> tuple[int, int]:
        return device_of(self._context)

    def __dlpack__(self, *, stream: int | None = None, **options: Any) -> Any:
        if stream != -1:
            precede(self._context, stream)
        return self._lent.__dlpack__(**options)


def device_of(context: Context) -> tuple[int, int]:
    """As DLPack has it."""
    return (HOST, 0) if context.device < 0 else (CUDA, context.device)


def precede(context: Context, stream: int | None) -> None:
    """Make another library's stream wait for the context's work so far."""
    _core.precede(context, stream or _LEGACY_STREAM)
