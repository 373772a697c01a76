"""Puts python-graphblas on rigblas. Import it before ``graphblas``.

It loads the library that stands in for SuiteSparse:GraphBLAS 9.4 ahead of the real one, so that the binding which
python-graphblas uses finds every function there.

Raises
------
ImportError
    If python-graphblas has been imported already, or its binding is absent or is not for SuiteSparse 9.4.
"""

import ctypes
import importlib
import importlib.metadata
import sys
import warnings
from pathlib import Path

__all__: list[str] = []

_ADVICE = 'pip install "python-graphblas==2025.2.*" "suitesparse-graphblas==9.4.*"'


def _version_of(distribution: str) -> str | None:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return None


def _check_versions() -> None:
    binding = _version_of("suitesparse-graphblas")
    if binding is None or not binding.startswith("9.4."):
        found = "it is not installed" if binding is None else f"{binding} is installed"
        raise ImportError(f"rigblas.suitesparse needs version 9.4 of suitesparse-graphblas, but {found}: {_ADVICE}")
    client = _version_of("python-graphblas")
    if client is not None and not client.startswith("2025.2."):
        message = f"rigblas.suitesparse is tested with version 2025.2 of python-graphblas, not {client}: {_ADVICE}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)


def _take_over() -> None:
    for module in ("graphblas", "suitesparse_graphblas"):
        if module in sys.modules:
            raise ImportError(f"rigblas.suitesparse comes too late: import it before anything that imports {module}")
    _check_versions()
    ours = ctypes.CDLL(str(Path(__file__).with_name("libgraphblas.so.9")), mode=ctypes.RTLD_GLOBAL)
    binding = importlib.import_module("suitesparse_graphblas")
    if int(binding.ffi.cast("uintptr_t", binding.lib.GrB_ALL)) != ctypes.c_void_p.in_dll(ours, "GrB_ALL").value:
        raise ImportError("rigblas.suitesparse comes too late: this process has loaded another GraphBLAS library")


_take_over()
