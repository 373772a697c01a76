"""Where objects live when they are given no context."""

import functools
import os
import sys
import warnings

from . import _core
from ._core import Context
from ._errors import DeviceError

# NVIDIA's wheels for CUDA 13 and 12.
_core.set_nvrtc_folders(
    [
        f"{folder or '.'}/nvidia/{part}/lib"
        for folder in sys.path
        if str(folder).isprintable()
        for part in ("cu13", "cuda_nvrtc")
    ]
)


def warn_of_idle_gpu(context: Context) -> None:
    """Warn if the context leaves a GPU unused though nothing asked for that."""
    if not context.is_gpu and os.environ.get("RIG_DEVICE") != "cpu" and _core.has_gpu():
        try:
            Context.gpu()
        except DeviceError as error:
            warnings.warn(f"rigblas runs on the CPU: {error}", RuntimeWarning, stacklevel=3)


@functools.cache
def default_context() -> Context:
    """Context(), with that warning."""
    context = Context()
    warn_of_idle_gpu(context)
    return context


def release_memory() -> None:
    """Give the memory that no object uses back to the system, so that PyTorch or CuPy can have it.

    This covers the default context and the CPU's. Any other has a method of this name.

    Examples
    --------
    >>> rig.release_memory()
    """
    for context in (default_context(), Context.cpu()):
        context.release_memory()
