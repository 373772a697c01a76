"""Matrices and vectors from and to lists, and the sparse and dense arrays of SciPy, CuPy, PyTorch and pandas."""

from __future__ import annotations

import importlib
import math
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import numpy.typing as npt

from . import _arrays, _catalogue, _core, _indexing, _objects, _output, _reductions
from ._core import Context, Handle
from ._distributed import on_each_rank, refuse
from ._dtypes import as_array, as_dtype, domain_of
from ._errors import DimensionMismatch, DomainMismatch, InvalidValue
from ._operators import DType, Operator, as_operator

if TYPE_CHECKING:
    from ._objects import Container, Matrix, Vector
    from ._operators import OperatorLike

C = TypeVar("C", bound="Container")
_MOST_IN_CSR = 2**31 - 1


def asmatrix(array: Any, dtype: Any = None, context: Context | None = None) -> Matrix:
    """Copy a sparse or dense array of SciPy, NumPy, CuPy or PyTorch, or nested lists, into a Matrix.

    Every stored value becomes an entry, so a dense array's zeros do too. A sparse array's repeats are added.

    Parameters
    ----------
    array : array_like
        A Matrix that already has the type and context is returned as it is.
    dtype : dtype or struct class, optional
    context : Context, optional
        By default an array on a GPU stays there, without passing through the host. Others go to the default context.
        For a distributed one, every rank gives the same whole array, and keeps its part.

    Examples
    --------
    >>> import scipy.sparse
    >>> rig.asmatrix(scipy.sparse.eye_array(3)).nvals, rig.asmatrix(np.eye(3)).nvals
    (3, 9)
    """
    return _as_object(_objects.Matrix, array, dtype, context)


def asvector(array: Any, dtype: Any = None, context: Context | None = None) -> Vector:
    """Copy an array of one dimension into a Vector, as `asmatrix` copies one of two.

    Examples
    --------
    >>> rig.asvector([1, 0, 2]).nvals
    3
    """
    return _as_object(_objects.Vector, array, dtype, context)


def _as_object(kind: type[C], array: Any, dtype: Any, context: Context | None) -> C:
    wanted = None if dtype is None else as_dtype(dtype)
    is_sparse = hasattr(array, "tocoo") or (_arrays.is_tensor(array) and "sparse" in str(array.layout))
    if (is_sparse or isinstance(array, _objects.Container)) and array.ndim != kind.ndim:
        raise DimensionMismatch(f"a {kind.__name__} cannot be made of an array of shape {tuple(array.shape)}")
    if isinstance(array, kind):
        made = array
        if context is not None and context != array.context:
            refuse(array.context, "an operand on another context")
            made = array.to(context)
    elif is_sparse and isinstance(context, Context) and _core.is_distributed(context):
        made = _from_sparse(kind, array, wanted, Context.cpu()).to(context)
    elif is_sparse:
        made = _from_sparse(kind, array, wanted, context)
    else:
        made = kind._wrap(_arrays.copy_in(array, kind.ndim, wanted, _arrays.context_for(context, array)))
    return made if wanted is None or wanted == made.dtype else made.astype(wanted)


def _from_sparse(kind: type[C], array: Any, dtype: DType | None, context: Context | None) -> C:
    shape = tuple(array.shape)
    is_tensor = _arrays.is_tensor(array)
    form = str(array.layout).removeprefix("torch.sparse_") if is_tensor else array.format
    array = array.detach() if is_tensor else array
    if form not in ("csr", "csc") or kind.ndim == 1 or max(shape) >= _MOST_IN_CSR:
        coo = array.to_sparse_coo() if is_tensor else array.tocoo()
        lists = coo._indices() if is_tensor else (coo.row, coo.col)[-kind.ndim :]
        return from_tuples(
            kind, tuple(lists), coo._values() if is_tensor else coo.data, shape, dtype, _catalogue.plus, context
        )
    if not is_tensor:
        parts = array.indptr, array.indices[: array.nnz], array.data[: array.nnz]
    elif form == "csr":
        parts = array.crow_indices(), array.col_indices(), array.values()
    else:
        parts = array.ccol_indices(), array.row_indices(), array.values()
    context = _arrays.context_for(context, *parts)
    offsets, indices = (asvector(part, context=context) for part in parts[:2])
    values = asvector(parts[2], dtype, context)
    offsets, indices = (u if u.dtype == np.int32 else asvector(u, np.int64) for u in (offsets, indices))
    rows, columns = shape if form == "csr" else shape[::-1]
    add = _catalogue.plus.bind((values.dtype, values.dtype))
    return kind._wrap(
        _core.from_csr(offsets._handle, indices._handle, values._handle, rows, columns, form == "csc", add)
    )


def beside(operand: Any, other: Container) -> Container:
    """An operand of ``@``, on the other one's context."""
    if isinstance(operand, _objects.Container):
        return operand
    return (asvector if np.ndim(operand) == 1 else asmatrix)(operand, context=other.context)


def one_value(value: Any, dtype: DType | None) -> npt.NDArray[Any] | None:
    """An array without dimensions if this is one number or struct, and None if it is a list of them."""
    if type(value) in (bool, int, float, complex) and (dtype is None or not dtype.names):
        return np.asarray(value, dtype)
    if isinstance(value, list | range) or getattr(value, "ndim", 0) > 0 or hasattr(value, "to_pylist"):
        return None
    if value is None or callable(value) or isinstance(value, Operator | _output.Mask):
        raise DomainMismatch(f"{value!r} stands where a value should. An operator comes last, and del erases an entry")
    array = as_array(value.item() if _arrays.gpu_of(value) is not None or _arrays.is_tensor(value) else value, dtype)
    return array if array.ndim == 0 else None


def scalar_of(value: npt.NDArray[Any], context: Context) -> Handle:
    """One value, for an operation to read."""
    return Handle.scalar(domain_of(value.dtype), value.tobytes(), context)


def _size_for(indices: Vector, context: Context) -> int:
    """The least dimension that holds the indices of every rank."""
    size = max(int(_reductions.reduce(indices, _catalogue.max)) + 1, 0)
    if indices.context == context:
        return size
    sizes = _objects.Vector.from_tuples([context.rank], [size], context.ranks, context=context)
    return int(_reductions.reduce(sizes, _catalogue.max))


def from_tuples(
    kind: type[C],
    lists: tuple[Any, ...],
    values: Any,
    shape: tuple[int, ...] | None,
    dtype: Any,
    dup: OperatorLike | None,
    context: Context | None,
) -> C:
    """Matrix.from_tuples or Vector.from_tuples."""
    context = _arrays.context_for(context, *lists, values)
    dtype = None if dtype is None else as_dtype(dtype)
    home = _arrays.context_of_lists(context, *lists, values)
    indices, single = on_each_rank(
        context,
        "from_tuples",
        lambda: ([_indexing.index_vector(given, home) for given in lists], one_value(values, dtype)),
    )
    if shape is None:
        shape = tuple(_size_for(given, context) for given in indices)
    rows, columns = (None, *(given._handle for given in indices))[-2:]
    make: Any = kind
    if single is not None and dup is None:
        made: C = make(shape if kind.ndim == 2 else shape[0], single.dtype, context)
        made._handle.build_pattern(rows, columns, single.tobytes())
        return made
    if single is not None:
        values = _objects.Vector.full(indices[0].size, single, context=home)
    listed = on_each_rank(context, "from_tuples", lambda: asvector(values, dtype, home))
    made = make(shape if kind.ndim == 2 else shape[0], listed.dtype, context)
    fold = None if dup is None else as_operator(dup).bind((listed.dtype, listed.dtype))
    made._handle.build(rows, columns, listed._handle, fold)
    return made


def pickled(A: Container) -> tuple[Any, ...]:
    """The arguments of `unpickle`. A full object needs no indices."""
    A = A.copy()
    arrays = (A.to_numpy(),) if A.nvals == math.prod(A.shape) > 0 else A.to_tuples()
    return type(A), A.shape, arrays, A._value(bytes(A.dtype.itemsize)), A.names


def unpickle(kind: type[C], shape: tuple[int, ...], arrays: tuple[Any, ...], example: Any, names: Any) -> C:
    """Restore an object on the default context. Pickles name this function. `example` brings a struct's class."""
    *lists, values = arrays
    dtype = as_array(example).dtype
    made = (
        from_tuples(kind, tuple(lists), values, shape, dtype, None, None)
        if lists
        else _as_object(kind, values, dtype, None)
    )
    made.names = names
    return made


def as_names(names: Any, shape: tuple[int, ...]) -> npt.NDArray[Any]:
    """A read-only array of integers or of objects."""
    array = np.array(names) if getattr(names, "dtype", None) in (np.int64, np.uint64) else np.fromiter(names, object)
    if set(shape) != {len(array)}:
        raise DimensionMismatch(f"{len(array)} names do not fit the shape {shape}")
    array.flags.writeable = False
    return array


def _compressed(A: Container) -> list[_arrays.Export]:
    return [_arrays.Export(part, A.context) for part in _core.lend_csr(A._handle)]


def to_scipy(A: Matrix) -> Any:
    """Matrix.to_scipy. The indices have 32 bits where they can, which many of SciPy's functions need."""
    sparse = importlib.import_module("scipy.sparse")
    A = A.to(Context.cpu())
    if max(A.shape) > _MOST_IN_CSR:
        rows, columns, values = A.to_tuples()
        return sparse.csr_array((values, (rows, columns)), shape=A.shape)
    offsets, indices, values = map(np.from_dlpack, _compressed(A))
    index = np.int32 if len(values) <= _MOST_IN_CSR else np.int64
    return sparse.csr_array((values.copy(), indices.astype(index), offsets.astype(index)), shape=A.shape)


def _on_one_device(A: Container) -> Container:
    """A copy, which of a distributed object is the whole of it on this rank's device."""
    if not _core.is_distributed(A.context):
        return A.copy()
    return A.to(Context.cpu() if A.context.device < 0 else Context.gpu(A.context.device))


def to_torch(A: Container, fill: Any) -> Any:
    """Container.to_torch."""
    torch = importlib.import_module("torch")
    A = _on_one_device(A)
    if A.ndim == 1 or fill is not None:
        return torch.from_dlpack(A._dense(fill)).clone()
    offsets, indices, values = map(torch.from_dlpack, _compressed(A))
    return torch.sparse_csr_tensor(offsets.clone(), indices.long(), values.clone(), A.shape, check_invariants=False)


def to_cupy(A: Container, fill: Any) -> Any:
    """Container.to_cupy."""
    cupy, sparse = importlib.import_module("cupy"), importlib.import_module("cupyx.scipy.sparse")
    A = _on_one_device(A) if A.context.is_gpu else A.to(Context.gpu(cupy.cuda.Device().id))
    with cupy.cuda.Device(A.context.device):
        if A.ndim == 1 or fill is not None:
            return cupy.from_dlpack(A._dense(fill)).copy()
        if A.nvals > _MOST_IN_CSR:
            raise InvalidValue(f"CuPy's matrices hold fewer than 2**31 entries, and this has {A.nvals}")
        offsets, indices, values = map(cupy.from_dlpack, _compressed(A))
        return sparse.csr_matrix((values.copy(), indices.copy(), offsets.astype(np.int32)), shape=A.shape)


def to_pandas(A: Container) -> Any:
    """Container.to_pandas. A struct's fields become columns."""
    pandas = importlib.import_module("pandas")
    *lists, values = A.to_tuples()
    labels = lists if A.names is None else [A.names[vertices] for vertices in lists]
    if A.ndim == 1:
        index = pandas.Index(labels[0], tupleize_cols=False)
        return (pandas.DataFrame if A.dtype.names else pandas.Series)(values, index=index)
    fields = pandas.DataFrame(values if A.dtype.names else {"weight": values})
    return pandas.concat([pandas.DataFrame({"source": labels[0], "target": labels[1]}), fields], axis=1)
