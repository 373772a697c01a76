"""Times three python-graphblas programs on rigblas and on SuiteSparse, and checks that the answers agree.

Each library gets a process of its own, and each program a new copy of the matrix, which has no caches yet.
"""

import argparse
import importlib
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

SLOW_SECONDS = 10  # Such a call is not repeated.
LATER_CALLS = 5


def bfs(gb: Any, A: Any, source: int) -> float:
    """The sum of the levels."""
    levels = gb.Vector("INT32", A.nrows)
    frontier = gb.Vector.from_coo([source], True, size=A.nrows)
    depth = 0
    while frontier.nvals > 0:
        levels(frontier.S) << depth
        frontier(~levels.S, replace=True) << gb.semiring.any_pair[bool](frontier @ A)
        depth += 1
    return float(levels.reduce(gb.monoid.plus["INT64"]).new().value)


def pagerank(gb: Any, A: Any, _source: int) -> float:
    """The highest rank after 20 iterations. The graph is symmetric, so its rows serve as columns."""
    damping = 0.85
    degree = A.reduce_rowwise(gb.monoid.plus["FP32"]).new()
    rank = gb.Vector.from_scalar(1 / A.nrows, A.nrows, "FP32")
    for _ in range(20):
        share = (rank / degree).new()
        share *= np.float32(damping)
        rank[:] = (1 - damping) / A.nrows
        rank(gb.binary.plus) << gb.semiring.plus_second["FP32"](A @ share)
    return float(rank.reduce(gb.monoid.max).new().value)


def triangles(gb: Any, A: Any, _source: int) -> float:
    """Their number. With the vertices in order of degree, no row of U is long."""
    order = A.reduce_rowwise(gb.monoid.plus["INT32"]).new().ss.sort(values=False)[1].to_coo(indices=False)[1]
    U = gb.select.triu(A[order, order].new(), 1).new()
    return float(gb.semiring.plus_pair["INT64"](U @ U.T).new(mask=U.S).reduce_scalar().new().value)


PROGRAMS: list[Callable[[Any, Any, int], float]] = [bfs, pagerank, triangles]


def measure(library: str, folder: Path) -> None:
    """Prints a line for each program: its answer, and the milliseconds of its first call and of later ones."""
    if library == "rigblas":
        importlib.import_module("rigblas.suitesparse")
    gb = importlib.import_module("graphblas")
    offsets, columns = np.load(folder / "offsets.npy"), np.load(folder / "columns.npy")
    size = len(offsets) - 1
    source = int(np.argmax(np.diff(offsets)[size // 2 :] >= 3)) + size // 2
    for program in PROGRAMS:
        A = gb.Matrix.from_csr(offsets, columns, True, ncols=size)
        A.wait()
        times: list[float] = []
        while len(times) <= LATER_CALLS and sum(times) < 1000 * SLOW_SECONDS:
            start = time.perf_counter()
            answer = program(gb, A, source)
            times.append(1000 * (time.perf_counter() - start))
        print(json.dumps([answer, times[0], statistics.median(times[1:] or times)]), flush=True)


def compare(graph: str, folder: Path) -> None:
    matrix = importlib.import_module("rigblas").generate_graph(graph).to_scipy()
    np.save(folder / "offsets.npy", matrix.indptr.astype(np.uint64))
    np.save(folder / "columns.npy", matrix.indices.astype(np.uint64))
    ours, theirs = (
        map(json.loads, subprocess.check_output([sys.executable, __file__, "--measure", library, folder]).splitlines())
        for library in ("rigblas", "suitesparse")
    )
    print("| Program | rigblas, first | Later | SuiteSparse, first | Later | Times as fast |")
    for program, (found, *mine), (expected, *other) in zip(PROGRAMS, ours, theirs, strict=True):
        if not math.isclose(found, expected, rel_tol=1e-3 if program is pagerank else 0):
            sys.exit(f"{program.__name__} gives {found} on rigblas, but {expected} on SuiteSparse")
        print("|", " | ".join([program.__name__, *(f"{x:.4g}" for x in [*mine, *other, other[1] / mine[1]])]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", nargs="?", default="kron:22")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.measure[0], Path(arguments.measure[1]))
        return
    with tempfile.TemporaryDirectory() as folder:
        compare(arguments.graph, Path(folder))


if __name__ == "__main__":
    main()
