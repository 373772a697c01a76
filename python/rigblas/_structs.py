"""Users' value types. A struct is an aligned record dtype, and a class of immutable values that goes with it."""

import copyreg
import inspect
import operator
import pickle
import sys
from collections.abc import Callable, Mapping
from functools import reduce
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_options: bool) -> Callable[[Any], Any]:
        return lambda decorator: decorator


_T = TypeVar("_T")
_NOT_MEMBERS = {  # What Python puts in any class.
    *("__module__", "__qualname__", "__doc__", "__dict__", "__weakref__", "__slots__", "__firstlineno__"),
    *("__annotations__", "__annotate__", "__annotate_func__", "__annotations_cache__", "__static_attributes__"),
}

# Structs with the same fields are one type, as their dtypes are. This has the class that was defined last.
classes: dict[np.dtype[Any], "StructType"] = {}
_record_classes: dict[np.dtype[Any], "StructType"] = {}


class Symbolic:
    """What a field holds in place of a number while a function is traced."""

    __slots__ = ()

    def _converted(self, dtype: np.dtype[Any]) -> Any:
        raise NotImplementedError

    def _gathered(self, items: list[Any]) -> Any:
        """An array field of these items, among which this is."""
        raise NotImplementedError


class StructType(type):
    """The class of struct classes."""

    _dtype: np.dtype[Any]
    _fields: tuple[str, ...]
    _defaults: dict[str, Any]
    _nested: dict[str, "StructType"]  # The classes that fields were declared with.
    _inner_dtypes: list[np.dtype[Any]]  # Of the structs among the other fields.
    _members: dict[str, Any]  # The user's methods and constants, on which a traced function may depend.

    @property
    def dtype(cls) -> np.dtype[Any]:
        return cls._dtype

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(type(value), StructType) and (cls is Struct or value._dtype == cls._dtype)

    def __setattr__(cls, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        cls._members[name] = value

    def __delattr__(cls, name: str) -> None:
        super().__delattr__(name)
        cls._members.pop(name, None)


class Struct(tuple[Any, ...], metaclass=StructType):
    """A tuple of fields, each of which has been cast to its type."""

    __slots__ = ()
    _dtype: ClassVar[np.dtype[Any]]
    _fields: ClassVar[tuple[str, ...]]

    def __new__(cls, /, *values: Any, **named: Any) -> "Struct":
        fields = cls._fields
        if named or len(values) != len(fields):
            rest = fields[len(values) :]
            given = {**cls._defaults, **named}
            if len(values) > len(fields) or not named.keys() <= set(rest) <= given.keys():
                raise TypeError(f"{cls.__name__} takes one value for each of its fields: {', '.join(fields)}")
            values += tuple(given[name] for name in rest)
        pairs = zip(fields, values, strict=True)
        return tuple.__new__(cls, [convert(value, cls._dtype[name], cls._nested.get(name)) for name, value in pairs])

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._dtype

    def _replace(self, /, **changes: Any) -> "Struct":
        """A copy in which those fields have other values."""
        return type(self)(**{**dict(zip(self._fields, self, strict=True)), **changes})

    def __getitem__(self, key: Any) -> Any:
        if type(key) is str:
            if key not in self._fields:
                raise KeyError(f"{type(self).__name__} has no field {key!r}")
            key = self._fields.index(key)
        return tuple.__getitem__(self, key)

    def __eq__(self, other: Any) -> bool:
        if type(other) is not tuple and not _is_value_of(self._dtype, other):
            return NotImplemented if not isinstance(other, Struct) else False
        if len(other) != len(self):
            return False
        same = ((x == y, self._dtype[k].shape) for k, (x, y) in enumerate(zip(self, other, strict=True)))
        # With `&`, a traced function branches once and not for each field.
        return bool(reduce(operator.and_, (np.all(each) if shape else each for each, shape in same)))

    def __ne__(self, other: Any) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __add__(self, other: Any) -> Any:
        raise TypeError(f"{type(self).__name__} has no arithmetic: work on its fields, or give the class the method")

    __mul__ = __rmul__ = __add__
    __array_ufunc__ = None  # Or NumPy would take it for an array of its fields.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!s}" for name, value in zip(self._fields, self, strict=True))
        return f"{type(self).__name__}({fields})"


def _is_value_of(dtype: np.dtype[Any], value: Any) -> bool:
    if isinstance(value, Struct):
        return value._dtype == dtype
    return type(value) in (np.void, np.record) and value.dtype.names == dtype.names


def convert(value: Any, dtype: np.dtype[Any], cls: StructType | None = None) -> Any:
    """The value as a field of that dtype holds it. `cls` is the class for a struct."""
    if isinstance(value, Symbolic):
        return value._converted(dtype)
    if dtype.shape:
        if not isinstance(value, tuple | list | np.ndarray) or isinstance(value, Struct):
            value = [value] * dtype.shape[0]
        return convert_items(value, dtype, cls)
    if dtype.names:
        cls = cls or class_of(dtype)
        if type(value) is not tuple and not _is_value_of(dtype, value):
            raise TypeError(f"{value!r} is not a {cls.__name__}")
        return value if type(value) is cls else cls(*value)
    if isinstance(value, str | bytes | None) or np.ndim(value) != 0:
        raise TypeError(f"{value!r} is not a number, so it cannot be a {dtype}")
    return np.asarray(value, dtype)[()]


def convert_items(values: Any, dtype: np.dtype[Any], cls: StructType | None = None) -> Any:
    """A sequence as an array field: a read-only array of numbers, or a tuple of structs."""
    if len(values) != dtype.shape[0]:
        raise TypeError(f"a field of {dtype.shape[0]} items cannot take {len(values)}")
    inner = np.dtype((dtype.base, dtype.shape[1:]))
    items = [convert(item, inner, cls) for item in values]
    if dtype.base.names:
        return tuple(items)
    for item in items:
        if isinstance(item, Symbolic):
            return item._gathered(items)
    array = np.array(items, dtype.base)
    array.flags.writeable = False
    return array


def class_of(dtype: np.dtype[Any]) -> StructType:
    """The struct class of an aligned record dtype. One is made for a dtype that has none."""
    cls = classes.get(dtype) or _record_classes.get(dtype)
    return cls or _record_classes.setdefault(dtype, _make_class("Record", dtype, {"__module__": __name__}, {}, {}))


def _make_class(
    name: str,
    dtype: np.dtype[Any],
    attributes: Mapping[str, Any],
    defaults: dict[str, Any],
    nested: dict[str, StructType],
) -> StructType:
    fields = dtype.names or ()
    members = {key: value for key, value in attributes.items() if key not in _NOT_MEMBERS and key not in fields}
    namespace = {key: attributes[key] for key in ("__module__", "__qualname__", "__doc__") if key in attributes}
    namespace |= members
    for k, field in enumerate(fields):
        if not field.startswith("_"):
            namespace[field] = property(lambda self, k=k: tuple.__getitem__(self, k))  # type: ignore[misc]
    namespace |= {"__slots__": (), "__match_args__": fields, "_dtype": dtype, "_fields": fields}
    namespace["_inner_dtypes"] = [dtype[each].base for each in fields if dtype[each].base.names and each not in nested]
    return StructType(name, (Struct,), namespace | {"_defaults": defaults, "_nested": nested, "_members": members})


def _register(cls: StructType) -> StructType:
    known = classes.get(cls._dtype, cls)
    if (known._members or cls._members) and known.__name__ != cls.__name__:
        raise TypeError(
            f"{cls.__name__} has the same fields as {known.__name__}, so they would be one type and share their "
            "methods: rename a field"
        )
    classes[cls._dtype] = cls
    return cls


def _evaluated(annotation: Any, scope: dict[str, Any], local: Mapping[str, Any]) -> Any:
    """What an annotation in quotes, or under `from __future__ import annotations`, stands for."""
    try:
        return eval(annotation, scope, local) if isinstance(annotation, str) else annotation
    except NameError:
        return annotation  # It may be NumPy's name of a type.


@dataclass_transform(frozen_default=True)
def struct(cls: type[_T]) -> type[_T]:
    """Make a class of annotated fields a type of values, for matrices, vectors and operators.

    Parameters
    ----------
    cls : type
        Each field is annotated with a number type, another struct, or ``(type, length)`` for an array. It may have a
        default. Methods are kept, and traced functions can call them. All fields take at most 1024 bytes.

    Returns
    -------
    type
        A class of immutable values, which behave like named tuples and cast their fields. Its ``dtype`` is an aligned
        record dtype. Classes with the same fields are one type.

    Examples
    --------
    >>> import numpy as np, rigblas as rig
    >>> @rig.struct
    ... class Routes:
    ...     length: np.float32
    ...     count: np.int64 = 1
    >>> Routes(2.5)
    Routes(length=2.5, count=1)
    >>> Routes.dtype.itemsize
    16
    """
    from ._dtypes import as_dtype, domain_of

    if not isinstance(cls, type) or cls.__bases__ != (object,):
        raise TypeError(f"rigblas.struct takes a class without a base class, not {cls!r}")
    caller = sys._getframe(1)
    fields, nested = [], {}
    for name, annotation in inspect.get_annotations(cls).items():
        if name.startswith("_"):
            raise TypeError(f"{cls.__name__}.{name}: a field's name cannot start with an underscore")
        kind = _evaluated(annotation, caller.f_globals, caller.f_locals)
        try:
            fields.append((name, as_dtype(kind)))
        except (TypeError, ValueError) as error:
            raise TypeError(f"{cls.__name__}.{name}: {kind!r} is not a number type or a struct") from error
        if isinstance(base := kind[0] if isinstance(kind, tuple) else kind, StructType):
            nested[name] = base
    if not fields:
        raise TypeError(f"{cls.__name__} has no fields: annotate them, as in `length: np.float32`")
    if reserved := {"__init__", "__new__", "__post_init__"} & vars(cls).keys():
        raise TypeError(f"{cls.__name__} cannot have {min(reserved)}: kernels make values without calling it")
    dtype = np.dtype(fields, align=True)
    domain = domain_of(dtype)
    defaults = {name: convert(vars(cls)[name], kind, nested.get(name)) for name, kind in fields if name in vars(cls)}
    attributes = {**vars(cls), "__qualname__": cls.__qualname__}
    made: Any = _register(_make_class(cls.__name__, dtype, attributes, defaults, nested))
    domain.name = cls.__name__
    return made  # type: ignore[no-any-return]


def _restore_class(
    name: str, dtype: np.dtype[Any], defaults: dict[str, Any], nested: dict[str, StructType], has_members: bool
) -> StructType:
    """The class that this process has for these fields, or else a new one."""
    if dtype in classes:
        return classes[dtype]
    if has_members:
        raise pickle.UnpicklingError(f"the struct {name} has methods, so define it at the top level of a module")
    return _register(_make_class(name, dtype, {"__module__": __name__}, defaults, nested))


def _reduce_class(cls: StructType) -> Any:
    """By reference where another process can import it. That one's __main__ may be another program."""
    found: Any = sys.modules.get(cls.__module__)
    for name in cls.__qualname__.split("."):
        found = getattr(found, name, None)
    if found is cls and (cls.__module__ != "__main__" or cls._members):
        return cls.__qualname__
    if _record_classes.get(cls._dtype) is cls:
        return class_of, (cls._dtype,)
    return _restore_class, (cls.__name__, cls._dtype, cls._defaults, cls._nested, bool(cls._members))


copyreg.pickle(StructType, _reduce_class)
