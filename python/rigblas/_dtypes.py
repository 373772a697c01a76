"""Between NumPy's dtypes and the library's types."""

import importlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core, _structs
from ._errors import DomainMismatch

# In the order of TypeCode. The last three are those of the package ml_dtypes.
_NAMES = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float32", "float64"),
    *("complex64", "complex128", "float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"),
)
_domains: dict[np.dtype[Any], _core.Domain] = {}
_dtypes: dict[_core.Domain, np.dtype[Any]] = {}


def as_dtype(kind: Any) -> np.dtype[Any]:
    """The dtype, in this machine's byte order, that a struct class or anything that NumPy takes stands for.

    A record dtype is laid out as a C compiler would.
    """
    dtype: np.dtype[Any] = np.dtype(kind)
    if dtype.names or dtype.shape:
        return _aligned(dtype)
    return dtype if dtype.isnative else dtype.newbyteorder("=")


@lru_cache(maxsize=256)
def _aligned(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.shape:
        inner = as_dtype(dtype.base)
        return np.dtype((inner.base, dtype.shape + inner.shape))
    return np.dtype([(name, as_dtype(dtype[name])) for name in dtype.names or ()], align=True)


@lru_cache(maxsize=64)
def code_of(dtype: np.dtype[Any]) -> int:
    """The TypeCode of a number type. Raises DomainMismatch for any other."""
    if dtype.name not in _NAMES:
        raise DomainMismatch(f"values cannot be of type {dtype}: use a number type or a rigblas.struct")
    return _NAMES.index(dtype.name)


def part_of(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The type of the parts of a complex number."""
    return np.dtype(np.float32 if dtype.itemsize == 8 else np.float64)


def real_fields(dtype: np.dtype[Any], offset: int = 0) -> Iterator[tuple[np.dtype[Any], int]]:
    """The type and offset of each real number in a value, in order."""
    if dtype.shape:
        if dtype.itemsize == 0:
            raise DomainMismatch(f"a field cannot be an empty array, as {dtype} is")
        for start in range(offset, offset + dtype.itemsize, dtype.base.itemsize):
            yield from real_fields(dtype.base, start)
    elif dtype.names and dtype.fields:
        for name in dtype.names:
            yield from real_fields(dtype[name], offset + dtype.fields[name][1])
    elif dtype.kind == "c":
        code_of(dtype)
        yield from ((part_of(dtype), offset), (part_of(dtype), offset + dtype.itemsize // 2))
    else:
        yield dtype, offset


def _record_domain(dtype: np.dtype[Any]) -> _core.Domain:
    if dtype.itemsize > _core.LARGEST_RECORD:
        raise DomainMismatch(
            f"a struct has at most {_core.LARGEST_RECORD} bytes, since kernels keep values in registers and "
            f"parameters, but {dtype} has {dtype.itemsize}"
        )
    domain = _core.record_domain(dtype.itemsize, [(code_of(real), offset) for real, offset in real_fields(dtype)])
    # A name may hold surrogates, which UTF-8 cannot.
    name = _structs.classes[dtype].__name__ if dtype in _structs.classes else str(dtype.descr)
    domain.name = name.encode(errors="backslashreplace").decode()
    return domain


def domain_of(dtype: np.dtype[Any]) -> _core.Domain:
    """The one Domain of a dtype. Raises DomainMismatch for one that objects cannot hold."""
    domain = _domains.get(dtype)
    if domain is None:
        usual = as_dtype(dtype)
        if usual not in _domains:
            made = _record_domain(usual) if usual.names else _core.builtin_domain(code_of(usual))
            _dtypes[made] = usual
            _domains.setdefault(usual, made)
        domain = _domains[dtype] = _domains[usual]
    return domain


def dtype_of(domain: _core.Domain) -> np.dtype[Any]:
    """The dtype of any built-in Domain, or of one that domain_of gave."""
    if domain not in _dtypes:
        name = next(name for code, name in enumerate(_NAMES) if _core.builtin_domain(code) is domain)
        domain_of(np.dtype(getattr(importlib.import_module("ml_dtypes"), name) if name in _NAMES[-3:] else name))
    return _dtypes[domain]


def _with_lists(value: Any, dtype: np.dtype[Any]) -> Any:
    """NumPy takes an array of structs only as a list."""
    if not dtype.base.names:
        return value
    if dtype.shape:
        return [_with_lists(item, np.dtype((dtype.base, dtype.shape[1:]))) for item in value]
    return tuple(_with_lists(field, dtype[k]) for k, field in enumerate(value))


def _with_structs_checked(values: Any, dtype: np.dtype[Any] | None) -> tuple[Any, np.dtype[Any] | None]:
    """The values and their dtype for NumPy, which takes a struct for a mere tuple, and a tuple for a record."""
    if isinstance(type(values), _structs.StructType):
        if dtype is not None and values._dtype != dtype:
            raise DomainMismatch(f"{values!r} cannot be cast to {domain_of(dtype).name or dtype}")
        is_flat = not (values._nested or values._inner_dtypes)
        return values if is_flat else _with_lists(values, values._dtype), values._dtype
    first = values
    while type(first) in (list, tuple) and first:
        first = first[0]
    if not isinstance(type(first), _structs.StructType):
        return values, dtype
    if type(values) is tuple and dtype is not None and dtype != first._dtype:
        return values, dtype  # A record whose first field is a struct.
    items = []
    for value in values:
        item, dtype = _with_structs_checked(value, dtype)
        items.append(item)
    return items, dtype


def _copy_fields(target: npt.NDArray[Any], source: npt.NDArray[Any]) -> None:
    """Assigning whole records may copy their padding."""
    if not target.dtype.names:
        target[...] = source
        return
    for name in target.dtype.names:
        _copy_fields(target[name], source[name])


def _has_records(values: Any) -> bool:
    """NumPy would put a number into every field."""
    if isinstance(values, list):
        return all(map(_has_records, values))
    return isinstance(values, tuple) or np.asarray(values).dtype.names is not None


def as_array(values: Any, dtype: np.dtype[Any] | None = None) -> npt.NDArray[Any]:
    """A value, or nested sequences or an array of them, structs too, as a C-contiguous array with zeroed padding."""
    if isinstance(values, list | tuple):
        values, dtype = _with_structs_checked(values, dtype)
    elif (
        dtype is not None and isinstance(values, np.ndarray | np.void) and values.dtype.names not in (None, dtype.names)
    ):
        raise DomainMismatch(f"values of {values.dtype} cannot be cast to {domain_of(dtype).name or dtype}")
    if dtype is not None and dtype.names and not _has_records(values):
        raise DomainMismatch(f"a number cannot be cast to {domain_of(dtype).name}")
    given = np.asarray(values, dtype, order="C")
    if not given.dtype.names:
        return given.astype(as_dtype(given.dtype), copy=False)
    array = np.zeros(given.shape, as_dtype(given.dtype))
    _copy_fields(array, given)
    return array


def as_value(data: bytes, dtype: np.dtype[Any]) -> Any:
    """The NumPy scalar, or the instance of a struct class, that has these bytes."""
    value = np.frombuffer(data, dtype)[0]
    return _structs.classes[dtype](*value) if dtype in _structs.classes else value
