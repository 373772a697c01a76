"""Matrix and Vector."""

from __future__ import annotations

import operator
import sys
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np
import numpy.typing as npt

from . import _arrays, _catalogue, _convert, _core, _display, _elementwise, _indexing, _output, _products
from ._core import Context, Handle
from ._distributed import refuse
from ._dtypes import as_array, as_dtype, as_value, domain_of, dtype_of
from ._errors import DimensionMismatch, InvalidValue
from ._operators import DType, holds

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._operators import OperatorLike
    from ._output import Mask


class Container:
    """What Matrix and Vector have in common. Any number of threads may use one at once."""

    __slots__ = ("__weakref__", "_dtype", "_handle", "_names", "_vertices")
    _handle: Handle
    _dtype: DType
    _names: npt.NDArray[Any] | None
    _vertices: tuple[object, dict[Any, int]]  # Made on first use, for these names.
    ndim: ClassVar[int]
    __array_ufunc__ = None  # So that ``array @ A`` comes here.
    __iter__ = None  # Indexing gives None for an absent entry, which a loop should not see.

    @classmethod
    def _wrap(cls, handle: Handle, dtype: DType | None = None, names: npt.NDArray[Any] | None = None) -> Self:
        made = cls.__new__(cls)
        made._handle, made._dtype, made._names = handle, dtype_of(handle.domain) if dtype is None else dtype, names
        return made

    def _start(self, rows: int, columns: int, dtype: Any, context: Context | None) -> None:
        self._dtype, self._names = as_dtype(dtype), None
        size = _indexing.dimension(rows), _indexing.dimension(columns)
        self._handle = Handle(domain_of(self._dtype), self.ndim == 2, *size, _arrays.context_for(context))

    def _writable(self) -> Handle:
        if self._handle.transposed:
            raise InvalidValue("A.T is a read-only view: write to A, or to A.T.copy()")
        return self._handle

    @property
    def shape(self) -> tuple[int, ...]:
        """The dimensions, each up to 2**60."""
        return self._handle.shape()[2 - self.ndim :]

    @property
    def dtype(self) -> DType:
        """The type of the values."""
        return self._dtype

    @property
    def nvals(self) -> int:
        """The number of entries. A stored zero is one."""
        return self._handle.nvals()

    @property
    def context(self) -> Context:
        """Where the object lives and its operations run."""
        return self._handle.context

    @property
    def names(self) -> npt.NDArray[Any] | None:
        """A name for each vertex of a square matrix or a vector, or None. Results on the same vertices keep them."""
        names = self._names
        return names if names is not None and set(self.shape) == {len(names)} else None  # A may have been resized.

    @names.setter
    def names(self, names: Any) -> None:
        self._names = None if names is None else _convert.as_names(names, self.shape)

    def index_of(self, name: Any) -> int:
        """The vertex that has this name. Raises KeyError if none has."""
        names = self.names
        if names is None:
            raise KeyError(f"{name!r}: the {type(self).__name__} has no names")
        if getattr(self, "_vertices", (None,))[0] is not names:
            self._vertices = names, dict(zip(names.tolist(), range(len(names)), strict=True))
        return self._vertices[1][name]

    @property
    def structure(self) -> Mask:
        """The mask that allows the positions that have an entry."""
        return _output.Mask(self, valued=False)

    @property
    def values(self) -> Mask:
        """The mask that allows the positions whose entry is not zero."""
        return _output.Mask(self, valued=True)

    def copy(self) -> Self:
        """A copy, which shares memory until either side changes."""
        return self.to(self.context)

    def to(self, context: Context) -> Self:
        """A copy on another context. It goes through the host. A distributed object comes whole to every rank."""
        return self._wrap(self._handle.to(_arrays.context_for(context)), self._dtype, self._names)

    def astype(self, dtype: Any) -> Self:
        """A copy with values of another type. Integers wrap, and floats saturate into integers."""
        out, target = _output.output(type(self), as_dtype(dtype), self.context, None, self._names)
        _core.assign(target, self._handle, None, None, False)
        return cast("Self", out)

    def filled(self, fill: Any) -> Self:
        """A copy that has `fill` wherever this has no entry. The type widens if it cannot hold that."""
        full = self._wrap(Handle(self._handle.domain, self.ndim == 2, *self._handle.shape(), self.context))
        if not self._dtype.names and not holds(self._dtype, fill):
            full = full.astype(np.result_type(self._dtype, np.asarray(fill).dtype))
        _indexing.assign(full, fill)
        _indexing.assign(full, self, accum=_catalogue.second)
        full._names = self._names
        return full

    def _dense(self, fill: Any) -> Self:
        rows, columns = self._handle.shape()
        if self.nvals == rows * columns:
            return self
        if fill is None:
            raise InvalidValue(f"only {self.nvals} of {rows * columns} positions have an entry: pass fill, such as 0")
        return self.filled(fill)

    def clear(self) -> None:
        """Erase every entry."""
        self._writable().clear()

    def resize(self, *sizes: Any) -> None:
        """Change the dimensions, and drop the entries that lie outside."""
        shape = sizes[0] if len(sizes) == 1 and isinstance(sizes[0], tuple) else sizes
        if len(shape) != self.ndim:
            raise DimensionMismatch(f"a {type(self).__name__} cannot have the shape {shape}")
        self._writable().resize(*(1, *map(_indexing.dimension, shape))[-2:])
        self._names = self.names

    def wait(self) -> None:
        """Merge the lazy updates into the storage, and wait for the device."""
        self._handle.wait()

    def memory_bytes(self) -> int:
        """The memory held on this rank, with the cached transpose and plans."""
        return self._handle.memory_bytes()

    def drop_caches(self) -> None:
        """Free the cached transpose and plans."""
        self._handle.drop_caches()

    def erase_if(self, *arguments: Any) -> None:
        """Erase, lazily, the entries that ``select(self, *arguments)`` would keep. No other matrix is an operand."""
        self._writable()
        _core.erase_if(*_elementwise.mapping((self, *arguments))[1:])

    def equals(self, other: object) -> bool:
        """Whether the other has the same shape, entries at the same positions, and equal values. ``==`` asks this."""
        if not isinstance(other, Container) or (self.shape, self.nvals) != (other.shape, other.nvals):
            return False
        home = other.context if _core.is_distributed(other.context) else self.context
        return _elementwise.same_values(self.to(home), other.to(home))

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __getitem__(self, key: Any) -> Any:
        return _indexing.get_item(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        _indexing.set_item(self, key, value)

    def __delitem__(self, key: Any) -> None:
        _indexing.delete_item(self, key)

    def __contains__(self, position: Any) -> bool:
        """Whether there is an entry at this position."""
        return self._handle.get(*_indexing.position_of(self, position)) is not None

    def __matmul__(self, other: Any) -> Any:
        return _products.matmul(self, _convert.beside(other, self))

    def __rmatmul__(self, other: Any) -> Any:
        return _products.matmul(_convert.beside(other, self), self)

    def to_tuples(self) -> tuple[npt.NDArray[Any], ...]:
        """NumPy arrays of the rows, columns and values of the entries, in order; of a vector, indices and values."""
        return self._tuples(sys.maxsize)

    def local_tuples(self) -> tuple[npt.NDArray[Any], ...]:
        """As `to_tuples`, but only what this rank owns. No other rank takes part, unless this is a view ``A.T``."""
        return self._tuples(None)

    def _tuples(self, most: int | None) -> tuple[npt.NDArray[Any], ...]:
        rows, columns, values = _core.tuples_of(self._handle, most)
        return (rows.view(np.int64), columns.view(np.int64), values.view(self._dtype))[2 - self.ndim :]

    def _value(self, data: bytes | None) -> Any:
        return None if data is None else as_value(data, self._dtype)

    def to_numpy(self, fill: Any = None) -> npt.NDArray[Any]:
        """A dense array. `fill` stands where there is no entry, and is needed if there is such a place."""
        return _arrays.to_host(self._dense(fill)._handle)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> npt.NDArray[Any]:
        refuse(self.context, "numpy.asarray", "to_numpy() gives every rank the whole array")
        if copy is False:
            raise ValueError("this array is always a copy: numpy.from_dlpack gives a view")
        return np.asarray(self.to_numpy(), dtype)

    def to_torch(self, fill: Any = None) -> Any:
        """A tensor on the same device: dense for a vector or with `fill`, and otherwise in CSR."""
        return _convert.to_torch(self, fill)

    def to_cupy(self, fill: Any = None) -> Any:
        """A CuPy array: dense for a vector or with `fill`, and otherwise in CSR."""
        return _convert.to_cupy(self, fill)

    def to_pandas(self) -> Any:
        """The entries, under their names: a Series for a vector, and a DataFrame of edges for a matrix."""
        return _convert.to_pandas(self)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _arrays.device_of(self.context)

    def __dlpack__(self, *, stream: int | None = None, **options: Any) -> Any:
        """A read-only view of a full object as it is now. Later changes to the object do not reach it."""
        refuse(self.context, "DLPack")
        wanted = tuple(options.get("dl_device") or self.__dlpack_device__())
        if wanted[0] == _arrays.HOST and (options.get("copy") or self.context.device >= 0):
            return self.to_numpy().__dlpack__(**options)
        return _arrays.Export(_core.lend_dense(self._dense(None)._handle, False), self.context).__dlpack__(
            stream=stream, **options
        )

    def __reduce__(self) -> tuple[Any, ...]:
        refuse(self.context, "pickle")
        return _convert.unpickle, _convert.pickled(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _heading(self) -> str:
        return _display.heading(self)

    def __repr__(self) -> str:
        return _display.as_text(self)

    def _repr_html_(self) -> str:
        return _display.as_html(self)


class Matrix(Container):
    """A sparse matrix. An absent entry is not a zero.

    ``Matrix(shape, dtype)`` has no entries. ``A[i, j]`` is a value or None, and slices and lists of rows and columns
    give submatrices. ``A @ B`` multiplies with `plus_times`.

    Examples
    --------
    >>> A = rig.Matrix((2, 3), np.int64)
    >>> A[0, 2] = 7
    >>> A[0, 2], A[1, 1], A.T.shape
    (np.int64(7), None, (3, 2))
    """

    __slots__ = ()
    ndim = 2

    def __init__(self, shape: tuple[int, ...], dtype: Any = np.float64, context: Context | None = None) -> None:
        if not isinstance(shape, tuple | list) or len(shape) != 2:
            raise TypeError("Matrix takes a shape, (rows, columns). To convert an array, use rigblas.asmatrix")
        self._start(shape[0], shape[1], dtype, context)

    @classmethod
    def from_tuples(
        cls,
        rows: Any,
        columns: Any,
        values: Any,
        shape: tuple[int, ...] | None = None,
        *,
        dtype: Any = None,
        dup: OperatorLike | None = None,
        context: Context | None = None,
    ) -> Matrix:
        """Make the matrix with ``A[rows[k], columns[k]] = values[k]``.

        Parameters
        ----------
        rows, columns, values : array_like
            On the host or on a GPU. One value alone stands at every position, and is stored once. On a distributed
            context each rank brings tuples of its own, unless a list is a distributed Vector.
        shape : tuple of int, optional
            By default the smallest that holds the entries.
        dup : operator, optional
            Folds the values at one position, in the order given. Without it a position may be listed only once.

        Examples
        --------
        >>> rig.Matrix.from_tuples([0, 0], [1, 1], [2, 3], shape=(2, 2), dup=rig.plus)[0, 1]
        np.int64(5)
        """
        return _convert.from_tuples(cls, (rows, columns), values, shape, dtype, dup, context)

    @classmethod
    def full(cls, shape: tuple[int, ...], value: Any, dtype: Any = None, context: Context | None = None) -> Matrix:
        """One value, stored once, at every position."""
        return _indexing.assign(cls(shape, as_array(value).dtype if dtype is None else dtype, context), value)

    @property
    def T(self) -> Matrix:
        """The transpose, as a read-only view that costs nothing and follows changes to the matrix."""
        return self._wrap(self._handle.flipped(), self._dtype, self._names)

    def set(self, rows: Any, columns: Any, values: Any) -> None:
        """Set the entry at each (rows[k], columns[k]), lazily. Of two at one position the later wins."""
        _indexing.update(self, (rows, columns), values)

    def erase(self, rows: Any, columns: Any) -> None:
        """Erase the entry, if any, at each (rows[k], columns[k]), lazily."""
        _indexing.erase(self, (rows, columns))

    def to_scipy(self) -> Any:
        """A ``scipy.sparse.csr_array``, with the stored zeros."""
        return _convert.to_scipy(self)


class Vector(Container):
    """A sparse vector. To an operator it is a column: entry k lies at (k, 0).

    Examples
    --------
    >>> u = rig.Vector(4, np.float32)
    >>> u[1:3] = 0.5
    >>> u.to_numpy(fill=0)
    array([0. , 0.5, 0.5, 0. ], dtype=float32)
    """

    __slots__ = ()
    ndim = 1

    def __init__(self, size: int, dtype: Any = np.float64, context: Context | None = None) -> None:
        if not isinstance(size, int | np.integer):
            raise TypeError("Vector takes a size. To convert an array, use rigblas.asvector")
        self._start(1, operator.index(size), dtype, context)

    @classmethod
    def from_tuples(
        cls,
        indices: Any,
        values: Any,
        size: int | None = None,
        *,
        dtype: Any = None,
        dup: OperatorLike | None = None,
        context: Context | None = None,
    ) -> Vector:
        """Make the vector with ``u[indices[k]] = values[k]``, as `Matrix.from_tuples` makes a matrix."""
        return _convert.from_tuples(cls, (indices,), values, None if size is None else (size,), dtype, dup, context)

    @classmethod
    def full(cls, size: int, value: Any, dtype: Any = None, context: Context | None = None) -> Vector:
        """One value, stored once, at every position."""
        return _indexing.assign(cls(size, as_array(value).dtype if dtype is None else dtype, context), value)

    @property
    def size(self) -> int:
        """The number of positions."""
        return self._handle.shape()[1]

    def set(self, indices: Any, values: Any) -> None:
        """Set these entries, lazily. Of two at one index the later wins."""
        _indexing.update(self, (indices,), values)

    def erase(self, indices: Any) -> None:
        """Erase these entries, where there are any, lazily."""
        _indexing.erase(self, (indices,))


def require(operand: object, kind: type[Container], name: str) -> Handle:
    """The handle of an argument that a user gave."""
    if isinstance(operand, kind):
        return operand._handle
    wanted = "Matrix or Vector" if kind is Container else kind.__name__
    advice = "" if isinstance(operand, Container) else ": convert it with rigblas.asmatrix or rigblas.asvector"
    raise TypeError(f"{name} must be a rigblas.{wanted}, not {type(operand).__name__}{advice}")
