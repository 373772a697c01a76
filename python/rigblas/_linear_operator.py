"""A matrix for the iterative solvers of SciPy and CuPy."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np

from . import _arrays, _core
from ._convert import asmatrix, asvector
from ._core import Context
from ._distributed import refuse
from ._errors import DimensionMismatch
from ._objects import Matrix


class LinearOperator:
    """A matrix that never changes, made ready for many products.

    SciPy's and CuPy's solvers take it as it is, and their ``aslinearoperator`` gives it transposes, sums and products.

    A product returns an array of the kind that it was given. CuPy's arrays stay on the GPU, and the host does not wait.

    Parameters
    ----------
    A : Matrix, or anything that `asmatrix` takes
    symmetric : bool
        A promise that A is its own transpose, which spares building that.

    Examples
    --------
    >>> import scipy.sparse.linalg
    >>> x, status = scipy.sparse.linalg.cg(rig.LinearOperator([[2.0, 1.0], [1.0, 3.0]]), np.array([3.0, 4.0]))
    >>> x.round(6), status
    (array([1., 1.]), 0)
    """

    ndim = 2

    def __init__(self, A: Any, *, symmetric: bool = False, context: Context | None = None) -> None:
        given = asmatrix(A, context=context)
        refuse(given.context, "LinearOperator", "multiply with mxv or @")
        self._matrix: Matrix = given.astype(np.float64) if given.dtype.kind in "biu" else given.copy()
        self._symmetric = symmetric
        self.shape = self._matrix.shape
        self.dtype = self._matrix.dtype
        is_real = self.dtype in (np.float32, np.float64)
        self._in_place = _core.LinearOperator(self._matrix._handle, symmetric) if is_real else None

    def __repr__(self) -> str:
        return f"<rigblas.LinearOperator of a {self._matrix._heading()}>"

    def __getstate__(self) -> tuple[Matrix, bool]:
        return self._matrix, self._symmetric

    def __setstate__(self, state: tuple[Matrix, bool]) -> None:
        self.__dict__ = LinearOperator(state[0], symmetric=state[1]).__dict__

    def matvec(self, x: Any) -> Any:
        """A x, for a vector or a matrix x."""
        with _arrays.on_device_of(x):
            return self._multiply(x, transposed=False)

    def rmatvec(self, x: Any) -> Any:
        """The same with A's conjugate transpose."""
        with _arrays.on_device_of(x):
            if self.dtype.kind != "c":
                return self._multiply(x, transposed=True)
            return self._multiply((x if hasattr(x, "conj") else np.asarray(x)).conj(), transposed=True).conj()

    matmat = dot = __matmul__ = matvec
    rmatmat = rmatvec

    def _multiply(self, x: Any, transposed: bool) -> Any:
        context, gpu = self._matrix.context, _arrays.gpu_of(x)
        is_tensor = _arrays.is_tensor(x)
        library = np if gpu is None or is_tensor else importlib.import_module("cupy")
        x = x if is_tensor else library.asarray(x)
        rows, columns = self.shape[::-1] if transposed else self.shape
        if x.ndim not in (1, 2) or x.shape[0] != columns:
            raise DimensionMismatch(f"an operator of shape {(rows, columns)} cannot take one of {tuple(x.shape)}")

        # Where x lies beside the matrix, the product reads it and writes y as they are.
        lies_beside = not is_tensor and context.device == (-1 if gpu is None else gpu)
        if self._in_place is not None and lies_beside and x.size == columns > 0 and x.dtype == self.dtype:
            x, y = library.ascontiguousarray(x), library.empty((rows, *x.shape[1:]), self.dtype)
            self._in_place.multiply(
                transposed, *((x, y) if gpu is None else (_arrays.capsule_of(a, context) for a in (x, y)))
            )
            if gpu is not None:
                _arrays.precede(context, library.cuda.get_current_stream().ptr)
            return y

        A = self._matrix.T if transposed and not self._symmetric else self._matrix
        y = A @ (asvector if x.ndim == 1 else asmatrix)(x, context=context)
        return (
            y.to_torch(fill=0).to(x.device) if is_tensor else y.to_numpy(fill=0) if gpu is None else y.to_cupy(fill=0)
        )
