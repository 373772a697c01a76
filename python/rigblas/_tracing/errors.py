"""Says why a function cannot be traced, and where."""

import linecache
from collections.abc import Iterable
from types import CodeType, FrameType

import numpy as np

from .. import _dtypes, _structs
from .._errors import Error

Line = tuple[CodeType, int]
_OURS = (__file__.rpartition("/")[0], _structs.__file__, _dtypes.__file__, f"{np.__path__[0]}/")


class TraceError(Error, TypeError):
    """A Python function cannot become an operator. The message gives the cause and the line.

    Examples
    --------
    >>> import math, rigblas as rig
    >>> try:
    ...     rig.apply(rig.asvector([4.0]), lambda x: math.sqrt(x))
    ... except rig.TraceError as error:
    ...     print("np.sqrt" in str(error))
    True
    """


def is_users(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(_OURS)


def last_users_line(frames: Iterable[tuple[FrameType, int]]) -> Line | None:
    lines = [(frame.f_code, number) for frame, number in frames if is_users(frame)]
    return lines[-1] if lines else None


def trace_error(name: str, cause: str, line: Line | None) -> TraceError:
    message = f"cannot trace {name}: {cause}"
    if line is not None:
        code, number = line
        message += f'\n  File "{code.co_filename}", line {number}, in {code.co_name}'
        if source := linecache.getline(code.co_filename, number).strip():
            message += f"\n    {source}"
    return TraceError(message)
