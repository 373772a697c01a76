"""Users' value types."""

import typing
from collections import namedtuple
from typing import Any

import numpy as np


def struct(cls: type[Any]) -> type[Any]:
    """Make a class of annotated fields a value type."""
    from ._dtypes import as_dtype

    fields = typing.get_type_hints(cls)
    made: Any = namedtuple(cls.__name__, fields, module=cls.__module__)  # type: ignore[misc]
    made.dtype = np.dtype([(name, as_dtype(kind)) for name, kind in fields.items()], align=True)
    classes[made.dtype] = made
    return typing.cast("type[Any]", made)


classes: dict[np.dtype[Any], Any] = {}
