"""Turns an expression into one of the library's operators."""

from collections.abc import Sequence
from functools import lru_cache

from .. import _core
from .._core import InstructionKind as Kind
from .._core import OpCode, Takes
from .._dtypes import domain_of, real_fields
from .expressions import Expression
from .graph import DType, Instruction, Node, list_instructions

# The built-in operator that is this primitive of the operands in order, and the one for the other order.
_BUILTINS: dict[str, tuple[OpCode, OpCode | None]] = {
    "add": (OpCode.plus, OpCode.plus),
    "multiply": (OpCode.times, OpCode.times),
    "subtract": (OpCode.minus, None),
    "divide": (OpCode.divide, None),
    "fmin": (OpCode.min, OpCode.min),
    "fmax": (OpCode.max, OpCode.max),
    "less": (OpCode.less, OpCode.greater),
    "less_equal": (OpCode.less_equal, OpCode.greater_equal),
    "negative": (OpCode.negate, None),
    "absolute": (OpCode.abs, None),
    "invert": (OpCode.bitwise_not, None),
    "logical_not": (OpCode.logical_not, None),
    **{
        name: (OpCode[name], OpCode[name])
        for name in ("equal", "not_equal", "logical_or", "logical_and", "bitwise_or", "bitwise_and", "bitwise_xor")
    },
}


def _builtin_of(output: Node, operands: Sequence[DType]) -> tuple[OpCode, DType] | None:
    """The built-in operator, and its type, that gives this output for all inputs."""

    def is_operand(node: Node) -> bool:
        return node.kind == Kind.operand and node.dtype == operands[node.detail[0]]

    if is_operand(output):
        if len(operands) == 1:
            return OpCode.identity, output.dtype
        return OpCode.second if output.detail[0] else OpCode.first, output.dtype
    call = output.inputs[0] if output.kind == Kind.select else output
    if call.kind != Kind.call or not all(map(is_operand, call.inputs)):
        return None
    order = [node.detail[0] for node in call.inputs]
    if sorted(order) != list(range(len(operands))):
        return None
    code = None
    if call is output:
        code = _BUILTINS.get(call.detail, (None, None))[order[0]]
    elif call.detail in ("less", "less_equal") and output.dtype.kind in "iu":  # For floats, NaN makes a difference.
        code = {call.inputs: OpCode.min, call.inputs[::-1]: OpCode.max}.get(output.inputs[1:])
    return None if code is None else (code, call.inputs[0].dtype)


@lru_cache(maxsize=256)
def _builtin_function(code: OpCode, dtype: DType) -> _core.Function:
    return _core.builtin_function(code, domain_of(dtype))


@lru_cache(maxsize=256)
def _expression_function(
    result: DType,
    operands: tuple[DType, ...],
    read: int,
    takes: Takes,
    instructions: tuple[Instruction, ...],
    outputs: tuple[tuple[int, int], ...],
) -> _core.Function:
    return _core.expression_function(
        domain_of(result), list(map(domain_of, operands)), read, takes, instructions, outputs
    )


def function_of(expression: Expression, operands: tuple[DType, ...], takes: Takes) -> _core.Function:
    """Equal expressions give the same object."""
    result = expression.result
    if len(operands) <= 2 and not result.names and result.kind != "c":
        builtin = _builtin_of(expression.outputs[0], operands)
        if builtin is not None:
            return _builtin_function(*builtin)
    instructions, places = list_instructions(expression.outputs)
    read = sum({1 << inputs[0] for kind, _, inputs, _, _ in instructions if kind == Kind.operand})
    if not any(kind == Kind.position for kind, *_ in instructions):
        takes = Takes.nothing
    outputs = tuple(zip(places, (offset for _, offset in real_fields(result)), strict=True))
    return _expression_function(result, operands, read, takes, instructions, outputs)
