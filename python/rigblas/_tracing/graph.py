"""The typed expression: real numbers, and the primitives of graphblas/dynamic/expression that join them."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from .._core import InstructionKind as Kind
from .._dtypes import code_of

DType = np.dtype[Any]
Instruction = tuple[Kind, int, tuple[int, ...], int, str]

BOOL, INT64, UINT64 = np.dtype(np.bool_), np.dtype(np.int64), np.dtype(np.uint64)
FLOAT32, FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)
_TESTS = frozenset(("equal", "not_equal", "less", "less_equal"))
# The library's casts to these types saturate. From these magnitudes on, those of ml_dtypes give NaN or infinity.
_OVERFLOWS: dict[str, tuple[float, float]] = {
    "float8_e4m3fn": (np.nextafter(464, 465), np.nan),
    "float8_e5m2": (61440, np.inf),
}


def is_narrow(dtype: DType) -> bool:
    """Whether it is a float whose arithmetic is done in float32."""
    return dtype.itemsize < 4 and dtype.kind not in "biu"


class Node:
    """One real number. Equal computations are one node. A Python number beside a node becomes a literal of its type."""

    __slots__ = ("detail", "dtype", "graph", "inputs", "kind")

    def __init__(self, graph: "Graph", kind: Kind, dtype: DType, inputs: tuple["Node", ...], detail: Any) -> None:
        self.graph: Graph = graph
        self.kind, self.dtype, self.inputs = kind, dtype, inputs
        self.detail = (
            detail  # A primitive's name, a constant's bytes, or the numbers of an operand's field or position.
        )

    def like(self, value: "Node | float") -> "Node":
        return value if isinstance(value, Node) else self.graph.literal(value, self.dtype)

    def call(self, primitive: str, *others: "Node | float") -> "Node":
        inputs = (self, *map(self.like, others))
        return self.graph.node(Kind.call, BOOL if primitive in _TESTS else self.dtype, inputs, primitive)

    def cast(self, dtype: DType) -> "Node":
        if dtype == self.dtype:
            return self
        cast = self.graph.node(Kind.cast, dtype, (self,), None)
        if dtype.itemsize > 1 or dtype.name not in _OVERFLOWS:
            return cast
        limit, beyond = _OVERFLOWS[dtype.name]
        wide = self.cast(FLOAT64)
        return (wide >= limit).select(cast.like(beyond), (wide <= -limit).select(cast.like(-beyond), cast))

    def select(self, yes: "Node", no: "Node") -> "Node":
        """`yes` where this is true, and else `no`."""
        if yes is no:
            return yes
        if yes.dtype == BOOL:
            true, false = self.like(True), self.like(False)
            if yes in (self, true):
                return self if no in (self, false) else self | no
            if no in (self, false):
                return self & yes
            if yes is false and no is true:
                return ~self
        return self.graph.node(Kind.select, yes.dtype, (self, yes, no), None)

    def equals(self, other: "Node | float") -> "Node":
        return self.call("equal", other)

    def differs(self, other: "Node | float") -> "Node":
        return self.call("not_equal", other)

    def __add__(self, other: "Node | float") -> "Node":
        return self.call("add", other)

    def __sub__(self, other: "Node | float") -> "Node":
        return self.call("subtract", other)

    def __mul__(self, other: "Node | float") -> "Node":
        return self.call("multiply", other)

    def __truediv__(self, other: "Node | float") -> "Node":
        return self.call("divide", other)

    def __neg__(self) -> "Node":
        return self.call("negative")

    def __abs__(self) -> "Node":
        return self.call("absolute")

    def __lt__(self, other: "Node | float") -> "Node":
        return self.call("less", other)

    def __le__(self, other: "Node | float") -> "Node":
        return self.call("less_equal", other)

    def __gt__(self, other: "Node | float") -> "Node":
        return self.like(other) < self

    def __ge__(self, other: "Node | float") -> "Node":
        return self.like(other) <= self

    def __and__(self, other: "Node") -> "Node":
        return self.call("logical_and", other)

    def __or__(self, other: "Node") -> "Node":
        return self.call("logical_or", other)

    def __invert__(self) -> "Node":
        return self.call("logical_not")


class Graph:
    def __init__(self) -> None:
        self.nodes: dict[Hashable, Node] = {}

    def node(self, kind: Kind, dtype: DType, inputs: tuple[Node, ...], detail: Any, site: Hashable = None) -> Node:
        key = (kind, dtype, inputs, detail, site)
        node = self.nodes.get(key)
        if node is None:
            node = self.nodes[key] = Node(self, kind, dtype, inputs, detail)
        return node

    def literal(self, value: float, dtype: DType) -> Node:
        return self.node(Kind.literal, dtype, (), np.asarray(value, dtype).tobytes())

    def number(self, value: np.generic, site: Hashable) -> Node:
        """A user's number. Those of different sites stay apart, so that the text does not depend on their values."""
        if value.dtype == BOOL:
            return self.literal(bool(value), BOOL)
        return self.node(Kind.number, value.dtype, (), value.tobytes(), site)


def list_instructions(outputs: Sequence[Node]) -> tuple[tuple[Instruction, ...], list[int]]:
    """What the outputs need, depth first so that few values are held at once; and the outputs' places in that."""
    places: dict[Node, int] = {}
    instructions: list[Instruction] = []
    waiting = list(reversed(outputs))
    while waiting:
        node = waiting[-1]
        if missing := [each for each in reversed(node.inputs) if each not in places]:
            # Constants and operands come last, just before their use.
            waiting += sorted(missing, key=lambda each: bool(each.inputs))
        elif waiting.pop() not in places:
            places[node] = len(instructions)
            detail = node.detail
            inputs = detail if isinstance(detail, tuple) else tuple(places[each] for each in node.inputs)
            bits = int.from_bytes(detail, "little") if isinstance(detail, bytes) else 0
            instructions.append(
                (node.kind, code_of(node.dtype), inputs, bits, detail if isinstance(detail, str) else "")
            )
    return tuple(instructions), [places[node] for node in outputs]
