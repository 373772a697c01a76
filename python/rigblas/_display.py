"""Objects as text, as HTML and as pictures. Each brings only a bounded part to the host."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core, _elementwise, _indexing, _objects, _reductions
from ._dtypes import as_value
from ._errors import InvalidValue

if TYPE_CHECKING:
    from ._objects import Container, Matrix

_SHOWN_ENTRIES = 10
_LONGEST_CELL = 60
_MOST_LABELS = 40


def _printable(item: object) -> str:
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(item)[: _LONGEST_CELL + 1])
    return text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "..."


def heading(A: Container) -> str:
    """Its kind, shape, type and place. One rank may print alone, so it asks no other."""
    example = as_value(bytes(A.dtype.itemsize), A.dtype)
    kind = A.dtype if isinstance(example, np.generic) else type(example).__name__
    count = A._handle.local_nvals()
    entries = f"{count:,} {'entry' if count == 1 else 'entries'}"
    if _core.is_distributed(A.context):
        entries = f"distributed, with {entries} on rank {A.context.rank}"
    return f"{type(A).__name__} {' x '.join(map(str, A.shape))} of {kind}, {entries}, on {A.context.name}"


def _table(A: Container) -> list[list[str]]:
    """The headings, the first entries, and a row that counts the rest."""
    if _core.is_distributed(A.context):
        return []
    *lists, values = A._tuples(_SHOWN_ENTRIES)
    labels = lists if A.names is None else [A.names[vertices] for vertices in lists]
    shown = [as_value(value.tobytes(), A.dtype) for value in values]
    rows = [list(map(_printable, row)) for row in zip(*labels, shown, strict=True)]
    if A.nvals > len(rows):
        rows.append(["..."] * A.ndim + [f"{A.nvals - len(rows):,} more"])
    return [["row", "column", "value"] if A.ndim == 2 else ["index", "value"], *rows] if rows else []


def as_text(A: Container) -> str:
    """``repr(A)``."""
    table = _table(A)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  " + "  ".join(map(str.rjust, row, widths)) for row in table]
    return "\n".join([f"<rigblas.{heading(A)}>", *lines])


def as_html(A: Container) -> str:
    """What a notebook shows. The classes keep MathJax from reading a name as a formula."""
    escape = importlib.import_module("html").escape
    rows = "".join(
        "<tr>" + "".join(f"<{'td' if k else 'th'}>{escape(cell)}</{'td' if k else 'th'}>" for cell in row) + "</tr>"
        for k, row in enumerate(_table(A))
    )
    caption = f"<caption>{escape(heading(A))}</caption>"
    return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{rows}</table>'


def spy(A: Matrix, ax: Any = None, *, pixels: int = 512) -> Any:
    """Plot where the entries lie, with matplotlib, and return the axes.

    A matrix with more than `pixels` rows or columns is counted in blocks, on its device. Darker blocks hold more.

    Examples
    --------
    >>> rig.spy(rig.generate_graph("kron:10")).get_xlim()
    (np.float64(-0.5), np.float64(1023.5))
    """
    _objects.require(A, _objects.Matrix, "A")
    if not 1 <= pixels <= 8192:
        raise InvalidValue(f"pixels is from 1 to 8192, not {pixels}")
    rows, columns = (max(size, 1) for size in A.shape)
    height, width = -(-rows // pixels), -(-columns // pixels)
    down, across = -(-rows // height), -(-columns // width)
    blocks = _indexing.values_of(_elementwise.apply(A, lambda _, i, j: i // height * across + j // width))
    ones = _objects.Vector.full(blocks.size, 1, context=A.context)
    counts = _reductions.scatter(ones, blocks, down * across).to_numpy(fill=0).reshape(down, across)

    ax = importlib.import_module("matplotlib.pyplot").gca() if ax is None else ax
    # The scale starts below 1, so that a single entry shows.
    norm = importlib.import_module("matplotlib.colors").LogNorm(1 / max(counts.max(), 2), max(counts.max(), 1))
    extent = (-0.5, across * width - 0.5, down * height - 0.5, -0.5)
    aspect = "equal" if max(rows, columns) <= 10 * min(rows, columns) else "auto"
    ax.imshow(np.ma.masked_equal(counts, 0), "Blues", norm, aspect=aspect, interpolation="nearest", extent=extent)
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), title=f"{A.nvals:,} entries")
    if A.names is not None and rows <= _MOST_LABELS:
        labels = list(map(_printable, A.names))
        ax.set_xticks(range(len(labels)), labels, rotation=90, parse_math=False)
        ax.set_yticks(range(len(labels)), labels, parse_math=False)
    return ax
