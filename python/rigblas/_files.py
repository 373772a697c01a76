"""Files, and generated graphs."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core
from ._arrays import context_for
from ._core import Context
from ._dtypes import as_dtype, as_value, domain_of
from ._errors import DomainMismatch, InvalidValue
from ._objects import Container, Matrix, Vector, require
from ._operators import DType
from ._output import choice

PathLike: TypeAlias = "str | os.PathLike[str]"


def _encoded(path: PathLike) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise InvalidValue("a path cannot hold a null byte")
    return encoded


def _existing(path: PathLike, context: Context) -> bytes:
    """Raises FileNotFoundError and its like. "-" is standard input. Ranks must fail together, in the library."""
    if os.fspath(path) != "-" and not _core.is_distributed(context):
        Path(os.fsdecode(path)).stat()
    return _encoded(path)


def _loaded(handle: _core.Handle, names: Any, notes: list[str]) -> Any:
    for note in notes:
        warnings.warn(note, stacklevel=3)
    loaded = (Matrix if handle.is_matrix else Vector)._wrap(handle)
    if names is not None and len(set(loaded.shape)) == 1:
        with contextlib.suppress(OverflowError):  # Ids from 2**63 on stay Python's integers.
            names = np.array(names, np.int64) if isinstance(names[0], int) else names
        loaded.names = names
    return loaded


def _struct_name(dtype: DType | None) -> str:
    if dtype is None or not dtype.names:
        return ""
    value = as_value(bytes(dtype.itemsize), dtype)
    return "" if isinstance(value, np.void) else type(value).__name__


def _listed_names(A: Container) -> list[int] | list[str] | None:
    """A file holds rising ids, or text."""
    if A.names is None:
        return None
    names = A.names.tolist()
    if all(type(name) is int and abs(name) < 2**63 for name in names) and names == sorted(set(names)):
        return list(map(int, names))
    return [str(name).encode().decode() for name in names]  # It raises for text that UTF-8 cannot hold.


def read_matrix(
    path: PathLike,
    dtype: Any = None,
    *,
    context: Context | None = None,
    pattern: bool = False,
    duplicates: Literal["sum", "min", "max"] = "sum",
    names: Literal["auto", "numbers", "text", "indices"] = "auto",
    format: str = "auto",
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip_lines: int = 0,
    columns: Sequence[int | str] = (),
    comments: str | None = None,
    vertices: PathLike | None = None,
    encoding: str = "",
    more_files: Sequence[PathLike] = (),
    balance: bool = False,
) -> Matrix:
    """Read Matrix Market, an edge list, or any other format of the `rigblas` tool, plain or gzip.

    What is not given is found out from the file, and guesses that may be wrong come as warnings. The matrix keeps the
    vertices' `names`. The keywords are the tool's options, which is how messages spell them.

    Parameters
    ----------
    dtype : dtype, optional
        By default bool for a file without values, and otherwise a type of 64 bits that holds them.
    columns : sequence of int or str
        Those of source, target and perhaps weight: by heading, or by number from 1.
    more_files : sequence of paths
        They are read after the first, as if joined to it.
    balance : bool
        Whether a distributed context may renumber the vertices, where the file's order would leave its ranks uneven.
        The matrix then always has `names`, those of the file, by which to find a vertex.

    Examples
    --------
    >>> _ = (folder / "edges.csv").write_text("ann,bo,2.5\\n")
    >>> A = rig.read_matrix(folder / "edges.csv", header=False)
    >>> A.names.tolist(), A[0, 1]
    (['ann', 'bo'], np.float64(2.5))
    """
    options = _core.ReadOptions()
    options.pattern, options.header, options.skip_lines = pattern, header, skip_lines
    options.comments, options.encoding, options.vertices = comments, encoding, os.fspath(vertices or "")
    if isinstance(more_files, str):
        raise TypeError("more_files is a list of paths, and not one path")
    options.more_files, options.keep_order = [os.fspath(more) for more in more_files], not balance
    options.duplicates = choice(_core.Duplicates, "duplicates", duplicates)
    options.names = choice(_core.Names, "names", names)
    options.format = choice(_core.Format, "format", format)
    for name, character in (("delimiter", delimiter), ("decimal", decimal)):
        if character is not None:
            if len(character.encode()) != 1:
                raise InvalidValue(f"{name} is one ASCII character, not {character!r}")
            setattr(options, name, character)
    if any(isinstance(column, str) for column in columns):
        options.column_names = columns.split(",") if isinstance(columns, str) else list(map(str, columns))
    else:
        options.columns = list(map(int, columns))
    if dtype is not None and as_dtype(dtype).names:
        raise DomainMismatch("read_matrix reads numbers: a struct comes back with load")
    domain = None if dtype is None else domain_of(as_dtype(dtype))
    context = context_for(context)
    matrix: Matrix = _loaded(*_core.read(_existing(path, context), domain, options, context))
    return matrix


def write_matrix(path: PathLike, A: Matrix) -> None:
    """Write Matrix Market. Names are listed in comments, for people; `save` keeps them for programs.

    Examples
    --------
    >>> rig.write_matrix(folder / "A.mtx", rig.asmatrix([[1, 2]]))
    >>> rig.read_matrix(folder / "A.mtx").to_numpy()
    array([[1, 2]])
    """
    _core.write_matrix(_encoded(path), require(A, Matrix, "A"), _listed_names(A))


def save(path: PathLike, A: Container) -> None:
    """Write a matrix or vector of any type, bit for bit. An old file stays until the new one is whole.

    Names are kept: as integers if they rise, and otherwise as text.

    Examples
    --------
    >>> rig.save(folder / "u.rig", rig.asvector([1.5, 2.5]))
    >>> rig.load(folder / "u.rig").to_numpy()
    array([1.5, 2.5])
    """
    _core.save(_encoded(path), require(A, Container, "A"), _listed_names(A), _struct_name(A.dtype))


def load(path: PathLike, dtype: Any = None, *, context: Context | None = None) -> Any:
    """Read the Matrix or Vector that `save` wrote, in Python or in C++. A struct's class must be given as `dtype`."""
    wanted = None if dtype is None else as_dtype(dtype)
    domain = None if wanted is None else domain_of(wanted)
    context = context_for(context)
    return _loaded(*_core.load(_existing(path, context), domain, _struct_name(wanted), context))


def generate_graph(name: str, context: Context | None = None) -> Matrix:
    """A symmetric graph: "kron:SCALE", "urand:SCALE:DEGREE", "road:SIDE" or "mesh:SIDE". A name always gives the same.

    Examples
    --------
    >>> rig.generate_graph("kron:8").shape
    (256, 256)
    """
    return Matrix._wrap(_core.generate_graph(name, context_for(context)))
