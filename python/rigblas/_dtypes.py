"""Between NumPy's dtypes and the library's types."""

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
    """The dtype, in this machine's byte order, that a struct class or anything that NumPy takes stands for."""
    dtype: np.dtype[Any] = np.dtype(kind)
    return dtype if dtype.isnative else dtype.newbyteorder("=")


def domain_of(dtype: np.dtype[Any]) -> _core.Domain:
    """The one Domain of a dtype. Raises DomainMismatch for one that objects cannot hold."""
    if dtype not in _domains:
        if dtype.names:
            domain = _core.user_domain(dtype.itemsize, "Record", f"struct Record {{ char bytes[{dtype.itemsize}]; }};")
        elif dtype.name in _NAMES:
            domain = _core.builtin_domain(_NAMES.index(dtype.name))
        else:
            raise DomainMismatch(f"values cannot be of type {dtype}: use a number type or a rigblas.struct")
        _dtypes[_domains.setdefault(dtype, domain)] = dtype
    return _domains[dtype]


def dtype_of(domain: _core.Domain) -> np.dtype[Any]:
    """The dtype of any built-in Domain, or of one that domain_of gave."""
    if domain not in _dtypes:
        domain_of(np.dtype(next(name for code, name in enumerate(_NAMES) if _core.builtin_domain(code) is domain)))
    return _dtypes[domain]


def as_array(values: Any, dtype: np.dtype[Any] | None = None) -> npt.NDArray[Any]:
    """A value, or nested sequences or an array of them, structs too, as a C-contiguous array with zeroed padding."""
    first = values[0] if isinstance(values, list) and values else values
    if dtype is None and type(first) in _structs.classes.values():
        dtype = first.dtype
    given = np.asarray(values, dtype, order="C")
    if not given.dtype.names:
        return given.astype(as_dtype(given.dtype), copy=False)
    array = np.zeros(given.shape, given.dtype)
    for name in given.dtype.names:
        array[name] = given[name]
    return array


def as_value(data: bytes, dtype: np.dtype[Any]) -> Any:
    """The NumPy scalar, or the instance of a struct class, that has these bytes."""
    value = np.frombuffer(data, dtype)[0]
    return _structs.classes[dtype](*value) if dtype in _structs.classes else value
