"""Operations that move entries without changing them, and ``A[...]``."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numpy as np

from . import _arrays, _catalogue, _convert, _core, _elementwise, _objects, _output
from ._core import Context, Handle
from ._distributed import on_each_rank
from ._dtypes import as_array, domain_of
from ._errors import DimensionMismatch, DomainMismatch, IndexOutOfBounds, InvalidValue
from ._operators import BOOL, INT64, DType, common_type, type_beside

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._objects import Container, Matrix, Vector
    from ._output import Rules

C = TypeVar("C", bound="Container")
#: As the binding has them: all, one, a range or a list.
Indices: TypeAlias = "int | tuple[int, int, int] | Handle | None"


def dimension(size: int) -> int:
    """A size that a user gave."""
    if not 0 <= operator.index(size) <= 2**60:
        raise InvalidValue(f"a dimension is from 0 to 2**60, not {size}")
    return int(size)


def index_vector(indices: Any, context: Context) -> Vector:
    """A list of integers, from the host or a device."""
    if isinstance(indices, list | tuple | range) and not indices:
        indices = np.empty(0, np.int64)
    listed = _convert.asvector(indices, context=context)
    if listed.dtype.kind not in "iu" and listed.size > 0:
        raise DomainMismatch(f"indices must be integers, not {listed.dtype}")
    return _convert.asvector(listed, INT64)


def indices_in(key: Any, size: int, context: Context) -> Indices:
    """What a subscript names, as in NumPy: a negative index counts from the end, and bools choose."""
    if key is None or key is Ellipsis:
        return None
    if isinstance(key, slice):
        begin, end, step = key.indices(size)
        return None if key == slice(None) else (begin, end, max(-size - 1, min(step, size + 1)))
    if isinstance(key, int | np.integer) or getattr(key, "ndim", None) == 0:
        if not -size <= operator.index(key) < size:
            raise IndexOutOfBounds(f"index {key} is outside a dimension of {size}")
        return int(key) % size
    if isinstance(key, _output.Mask):
        raise DomainMismatch("a mask is no index: pass it to an operation as mask=")
    if isinstance(key, float | str):
        raise DomainMismatch(f"an index must be an integer, not {key!r}; index_of finds a name's")
    listed = _convert.asvector(key, context=context) if not isinstance(key, list) or key else index_vector(key, context)
    if listed.dtype == BOOL:
        if listed.size != size:
            raise IndexOutOfBounds(f"{listed.size} bools cannot choose from a dimension of {size}")
        return indices_of(_elementwise.select(listed, _catalogue.identity))._handle
    if not isinstance(key, _objects.Vector) and _arrays.gpu_of(key) is None and listed.dtype.kind == "i":
        on_host = np.asarray(key)
        if on_host.min(initial=0) < 0:
            listed = index_vector(
                np.where((on_host < 0) & (on_host >= -size), on_host + np.int64(size), on_host), context
            )
    return index_vector(listed, context)._handle


def _region(A: Container, keys: tuple[Any, ...]) -> tuple[Indices, Indices]:
    if not keys:
        return None, None
    if len(keys) > A.ndim:
        raise IndexOutOfBounds(f"a {type(A).__name__} cannot take {len(keys)} indices")
    context, pairs = A.context, itertools.zip_longest(keys, A.shape)
    found = on_each_rank(context, "a subscript", lambda: [indices_in(key, size, context) for key, size in pairs])
    return (found[0], found[1]) if A.ndim == 2 else (None, found[0])


def _single(A: Container, region: tuple[Indices, Indices]) -> tuple[int, int] | None:
    row, column = region if A.ndim == 2 else (0, region[1])
    return (row, column) if isinstance(row, int) and isinstance(column, int) else None


def _keys(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def position_of(A: Container, key: Any) -> tuple[int, int]:
    """The row and column that a subscript of integers names."""
    position = _single(A, _region(A, _keys(key)))
    if position is None:
        raise TypeError(f"{key!r} is not one position")
    return position


def get_item(A: Container, key: Any) -> Any:
    """``A[key]``."""
    region = _region(A, _keys(key))
    position = _single(A, region)
    return _extract(A, region, None) if position is None else A._value(A._handle.get(*position))


def set_item(C: Container, key: Any, value: Any) -> None:
    """``C[key] = value``."""
    region = _region(C, _keys(key))
    position = _single(C, region)
    if position is None:
        _assign(C, value, region, False, {})
        return
    C._writable().set(*position, on_each_rank(C.context, "set", lambda: _bytes_of_one(value, C.dtype)))


def _bytes_of_one(value: Any, dtype: DType) -> bytes:
    single = _convert.one_value(value, dtype)
    if single is None:
        raise DimensionMismatch("one position takes one value")
    return single.tobytes()


def delete_item(C: Container, key: Any) -> None:
    """``del C[key]``."""
    region = _region(C, _keys(key))
    position = _single(C, region)
    if position is not None:
        C._writable().set(*position, None)
        return
    nothing = _extract(C, region, None)
    nothing.clear()
    _assign(C, nothing, region, False, {})


def _listed(C: Container, lists: tuple[Any, ...], home: Context) -> tuple[Handle | None, Handle]:
    if all(isinstance(index, int | np.integer) for index in lists):
        lists = tuple([index] for index in lists)
    indices = [index_vector(given, home)._handle for given in lists]
    return indices[0] if C.ndim == 2 else None, indices[-1]


def update(C: Container, lists: tuple[Any, ...], values: Any) -> None:
    """``C.set(*lists, values)``."""
    home = _arrays.context_of_lists(C.context, *lists, values)

    def converted() -> tuple[Handle | None, Handle, Handle]:
        rows, columns = _listed(C, lists, home)
        single = _convert.one_value(values, C.dtype)
        listed = values if single is None else _objects.Vector.full(columns.shape()[1], single, context=home)
        return rows, columns, _convert.asvector(listed, C.dtype, home)._handle

    C._writable().update(*on_each_rank(C.context, "set", converted))


def erase(C: Container, lists: tuple[Any, ...]) -> None:
    """``C.erase(*lists)``."""
    home = _arrays.context_of_lists(C.context, *lists)
    C._writable().update(*on_each_rank(C.context, "erase", lambda: _listed(C, lists, home)), None)


def _extract(A: Container, region: tuple[Indices, Indices], rules: Any) -> Any:
    is_matrix = A.ndim == 2 and not any(isinstance(indices, int) for indices in region)
    names = A._names if all(indices is None or isinstance(indices, int) for indices in region) else None
    out, target = _output.output(_objects.Matrix if is_matrix else _objects.Vector, A.dtype, A.context, rules, names)
    _core.extract(target, A._handle, *region)
    return out


def extract(A: Container, *indices: Any, **rules: Unpack[Rules]) -> Any:
    """``A[rows, columns]`` or ``u[indices]`` with the output's rules: entry (a, b) is ``A[rows[a], columns[b]]``.

    Examples
    --------
    >>> rig.extract(rig.asmatrix([[1, 2], [3, 4]]), [1, 0], [0]).to_numpy()
    array([[3],
           [1]])
    """
    _objects.require(A, _objects.Container, "A")
    region = _region(A, indices)
    if _single(A, region) is not None:
        raise InvalidValue("extract gives a matrix or vector: read one entry with A[i, j]")
    return _extract(A, region, rules)


def _assign(C: Container, value: Any, region: tuple[Indices, Indices], mask_covers_region: bool, rules: Any) -> None:
    # Before an accumulator a value keeps its own type.
    dtype: Any = C.dtype
    if rules.get("accum") is not None and not dtype.names:
        dtype = type_beside(dtype, value) if type(value) in (bool, int, float, complex) else None
    single = _convert.one_value(value, dtype)
    rules["out"] = C
    if single is None:
        given = _convert.beside(as_array(value, dtype) if isinstance(value, list | tuple) else value, C)
        target = _output.output(type(C), given.dtype, C.context, rules)[1]
        _core.assign(target, given._handle, *region, mask_covers_region)
    else:
        target = _output.output(type(C), single.dtype, C.context, rules)[1]
        _core.assign_value(target, domain_of(single.dtype), single.tobytes(), *region, mask_covers_region)


def assign(
    out: C,
    value: Any,
    *indices: Any,
    mask: _output.Mask | None = None,
    accum: Any = None,
    replace: bool = False,
    mask_covers_region: bool = False,
) -> C:
    """``out[rows, columns] = value`` with the output's rules. Without indices it writes all of `out`, and returns it.

    Parameters
    ----------
    value : Matrix, Vector, array, number or struct
    mask_covers_region : bool
        Whether the mask has the region's shape, and `replace` reaches only the region.

    Examples
    --------
    >>> level = rig.Vector(3, np.int64)
    >>> rig.assign(level, 5, mask=rig.asvector([True, False, True]).values).to_numpy(fill=0)
    array([5, 0, 5])
    """
    _objects.require(out, _objects.Container, "out")
    _assign(out, value, _region(out, indices), mask_covers_region, {"mask": mask, "accum": accum, "replace": replace})
    return out


def diagonal(A: Container, k: int = 0, **rules: Unpack[Rules]) -> Any:
    """Diagonal k of a matrix as a vector, or the square matrix that has a vector there.

    Examples
    --------
    >>> rig.diagonal(rig.asmatrix([[1, 2], [3, 4]])).to_numpy()
    array([1, 4])
    """
    handle = _objects.require(A, _objects.Container, "A")
    names = None if k else A._names
    out, target = _output.output(_objects.Vector if A.ndim == 2 else _objects.Matrix, A.dtype, A.context, rules, names)
    _core.diagonal(target, handle, operator.index(k))
    return out


def iota(size: int, context: Context | None = None, **rules: Unpack[Rules]) -> Vector:
    """The full vector 0, 1, ..., size - 1.

    Examples
    --------
    >>> rig.iota(3).to_numpy()
    array([0, 1, 2])
    """
    out, target = _output.output(_objects.Vector, INT64, _arrays.context_for(context, rules.get("out")), rules)
    _core.iota(target, dimension(size))
    return cast("Vector", out)


def indices_of(A: Container, **rules: Unpack[Rules]) -> Vector:
    """The indices of a vector's entries, or the columns of a matrix's, as a full vector on the device.

    Examples
    --------
    >>> rig.indices_of(rig.Vector.from_tuples([4, 2], [0.5, 1.5])).to_numpy()
    array([2, 4])
    """
    handle = _objects.require(A, _objects.Container, "A")
    out, target = _output.output(_objects.Vector, INT64, A.context, rules)
    _core.indices_of(target, handle)
    return cast("Vector", out)


def values_of(A: Container, **rules: Unpack[Rules]) -> Vector:
    """The values of the entries, in the order of `indices_of`.

    Examples
    --------
    >>> rig.values_of(rig.Vector.from_tuples([4, 2], [0.5, 1.5])).to_numpy()
    array([1.5, 0.5])
    """
    handle = _objects.require(A, _objects.Container, "A")
    out, target = _output.output(_objects.Vector, A.dtype, A.context, rules)
    _core.values_of(target, handle)
    return cast("Vector", out)


def sort_order(u: Vector, **rules: Unpack[Rules]) -> Vector:
    """The indices of the entries by rising value. Ties keep their order, and NaN comes last.

    Examples
    --------
    >>> rig.sort_order(rig.asvector([3, 1, 2])).to_numpy()
    array([1, 2, 0])
    """
    handle = _objects.require(u, _objects.Vector, "u")
    out, target = _output.output(_objects.Vector, INT64, u.context, rules)
    _core.sort_order(target, handle)
    return cast("Vector", out)


def _tiles(tiles: Sequence[Container], rules: Any) -> tuple[Matrix, _core.Target, list[Handle]]:
    if not tiles:
        raise InvalidValue("there are no tiles")
    for tile in tiles:
        _objects.require(tile, _objects.Container, "a tile")
    dtype = common_type(*{tile.dtype for tile in tiles})
    out, target = _output.output(_objects.Matrix, dtype, tiles[0].context, rules)
    return out, target, [(tile if tile.dtype == dtype else tile.astype(dtype))._handle for tile in tiles]


def concatenate(tiles: Sequence[Sequence[Container]], **rules: Unpack[Rules]) -> Matrix:
    """The matrix of these rows of tiles. A vector among them is a column.

    Examples
    --------
    >>> u = rig.asvector([1, 2])
    >>> rig.concatenate([[u, u], [u, u]]).shape
    (4, 2)
    """
    if any(isinstance(row, _objects.Container) or len(row) != len(tiles[0]) for row in tiles):
        raise InvalidValue("tiles is a list of rows of equal length, such as [[A, B]] or [[A], [B]]")
    out, target, handles = _tiles([tile for row in tiles for tile in row], rules)
    _core.concatenate(target, handles, len(tiles), len(tiles[0]))
    return out


def block_diagonal(tiles: Sequence[Container], **rules: Unpack[Rules]) -> Matrix:
    """The matrix that has each tile below and to the right of the one before.

    Examples
    --------
    >>> rig.block_diagonal([rig.asmatrix([[1]]), rig.asmatrix([[2]])]).to_numpy(fill=0)
    array([[1, 0],
           [0, 2]])
    """
    out, target, handles = _tiles(list(tiles), rules)
    _core.block_diagonal(target, handles)
    return out


def split(A: Matrix, row_counts: Sequence[int], column_counts: Sequence[int]) -> list[list[Matrix]]:
    """The rows of tiles, with these numbers of rows and of columns, that `concatenate` would make A of.

    Examples
    --------
    >>> [[left, right]] = rig.split(rig.asmatrix([[1, 2, 3]]), [1], [2, 1])
    >>> right.to_numpy()
    array([[3]])
    """
    _objects.require(A, _objects.Matrix, "A")
    cuts = []
    for name, size, counts in zip(("rows", "columns"), A.shape, (row_counts, column_counts), strict=True):
        _core.check_split(name, size, list(map(operator.index, counts)))
        cuts.append([slice(*ends) for ends in itertools.pairwise(itertools.accumulate(counts, initial=0))])
    return [[A[rows, columns] for columns in cuts[1]] for rows in cuts[0]]
