"""What a callable is called, and what it takes."""

import functools
import inspect
from typing import Any, NamedTuple

import numpy as np

from .._core import Takes
from .errors import TraceError

MOST_OPERANDS = 8


class Counts(NamedTuple):
    """Of positional parameters. `most` is no more than an operation can give."""

    required: int
    most: int
    may_take_position: bool = True


def name_of(function: Any) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


def counts_of(function: Any) -> Counts:
    if isinstance(function, np.ufunc):
        return Counts(function.nin, function.nin, may_take_position=False)
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # As for the built-in min.
        return Counts(1, MOST_OPERANDS, may_take_position=False)
    positional = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    required = sum(each.default is each.empty for each in positional)
    most = MOST_OPERANDS if any(each.kind is each.VAR_POSITIONAL for each in parameters) else len(positional)
    return Counts(required, max(required, min(most, MOST_OPERANDS)), not inspect.isbuiltin(function))


def takes_of(name: str, counts: Counts, operands: int) -> Takes:
    """What the function gets after that many operands."""
    if counts.required <= operands <= counts.most:
        return Takes.nothing
    if counts.may_take_position and counts.required - operands in (1, 2):
        return Takes.place if counts.required == operands + 1 else Takes.row_and_column
    taken = counts.required if counts.required > operands else counts.most
    raise TraceError(
        f"{name} takes {taken} argument{'s' * (taken != 1)}, but the operation has {operands} "
        f"operand{'s' * (operands != 1)}"
        + ". After the operands it may take a Position, or a row and a column"
        * counts.may_take_position
    )
