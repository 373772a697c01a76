"""Times the package's calls: their fixed cost, traced semirings, the CPU against SuiteSparse, and the import.

The times of C++ and of SuiteSparse come from `scripts/benchmark --only tiny --only c_api --json FILE`, on this machine.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import rigblas as rig

Call = Callable[[], Any]
Rows = list[dict[str, Any]]


def median_ms(call: Call, context: rig.Context, runs: int, warming: int = 1) -> float:
    """The device is idle before and after each call. Freeing the result is not timed."""
    times = []
    for _ in range(warming + runs):
        context.synchronize()
        start = time.perf_counter()
        result = call()
        context.synchronize()
        times.append(time.perf_counter() - start)
        del result
    return statistics.median(times[warming:]) * 1e3


def show(case: str, ms: float, peer: str, peer_ms: float, target: str, met: bool) -> None:
    print(f"| {case} | {ms:.4g} | {peer} | {peer_ms:.4g} | {target} | {'met' if met else '**missed**'} |", flush=True)


def with_random_values(A: Any) -> Any:
    return rig.apply(rig.apply(A, rig.random_uniform(1)[np.float32]), 0.5, rig.plus)


def tiny_calls(context: rig.Context) -> dict[str, Call]:
    """Those of benchmarks/tiny.cpp."""
    A, x = with_random_values(rig.generate_graph("road:10", context)), with_random_values(rig.iota(100, context))
    few, y, z = rig.Vector.from_tuples([3, 14, 15], np.float32(2), 100, context=context), x.copy(), x.copy()
    return {
        "mxv": lambda: rig.mxv(A, x, rig.plus_times),
        "masked vxm": lambda: rig.vxm(few, A, rig.plus_times, out=y, mask=~few.structure, replace=True),
        "ewise_add of vectors": lambda: rig.ewise_add(x, few, rig.plus),
        "masked assignment": lambda: rig.assign(z, 7.0, mask=few.structure),
        "reduce": lambda: rig.reduce(x, rig.plus),
        "apply": lambda: rig.apply(A, rig.reciprocal),
        "select": lambda: rig.select(A, rig.tril()),
        "mxm": lambda: rig.mxm(A, A, rig.plus_times),
    }


def measure_tiny(rows: Rows) -> None:
    in_cpp = {row["operation"]: row["ms"] for row in rows if row.get("group") == "tiny"}
    expected = tiny_calls(rig.Context.cpu())
    for name, call in tiny_calls(rig.Context()).items():
        ms, peer_ms = median_ms(call, rig.Context(), 1001, 100), in_cpp[f"Tiny {name}"]
        found, wanted = (x.to_numpy(fill=0) if hasattr(x, "to_numpy") else x for x in (call(), expected[name]()))
        np.testing.assert_allclose(found, wanted, rtol=1e-5)
        show(f"Tiny {name}", ms, "C++", peer_ms, "0.01 ms more", ms - peer_ms <= 0.01)


def measure_traced(inputs: list[str]) -> None:
    """Neither function is one that tracing could replace by a built-in operator."""
    scale = 1.0
    rings = {
        "plus-times": (rig.plus_times, rig.monoid(lambda x, y: x * scale + y, 0.0), lambda a, x: a * x * scale),
        "min-plus": (rig.min_plus, rig.monoid(lambda x, y: x if x < y else y, np.inf), lambda a, x: a + x * scale),
    }
    for name in inputs:
        A = with_random_values(rig.generate_graph(name))
        x = with_random_values(rig.iota(A.shape[1]))
        for label, (built_in, add, multiply) in rings.items():
            calls = [partial(rig.mxv, A, x, ring) for ring in (rig.semiring(add, multiply), built_in)]
            ms, peer_ms = (median_ms(call, A.context, 41, warming=100) for call in calls)
            np.testing.assert_allclose(calls[0]().to_numpy(fill=0), calls[1]().to_numpy(fill=0), rtol=1e-3)
            show(f"Traced {label} mxv, {name}", ms, "the built-in", peer_ms, "10% more", ms <= 1.1 * peer_ms)


def cpu_calls(name: str, dtype: Any) -> dict[str, Call]:
    """Those of benchmarks/c_api.cpp, on the same values."""
    cpu = rig.Context.cpu()
    G = rig.generate_graph(name, cpu)
    (rows, columns, _), n = G.to_tuples(), G.shape[0]
    values = (((np.arange(max(len(rows), n)) * 2654435761 >> 16) % 16) - 7).astype(dtype)
    A = rig.Matrix.from_tuples(rows, columns, values[: len(rows)], G.shape, context=cpu)
    columns[::2] = (columns[::2] + 3) % n
    B = rig.Matrix.from_tuples(rows, columns, values[: len(rows)], G.shape, dup=rig.first, context=cpu)
    u, v = rig.asvector(values[:n], context=cpu), rig.asvector(values[::-1][:n], context=cpu)
    ring, add = (rig.plus_times, rig.plus) if dtype == np.int64 else (rig.min_plus, rig.min)
    return {
        "mxv": lambda: rig.mxv(A, u, ring),
        "reduce rows": lambda: rig.reduce_rows(A, add),
        "reduce": lambda: rig.reduce(A, add),
        "eWiseAdd of matrices": lambda: rig.ewise_add(A, B, add),
        "eWiseAdd of full vectors": lambda: rig.ewise_add(u, v, add),
        "apply": lambda: rig.apply(A, rig.abs),
        "select": lambda: rig.select(A, 0, rig.greater),
        "GrB_TRIL": lambda: rig.select(A, rig.tril()),
        "mxm": lambda: rig.mxm(A, A, ring),
        "masked mxm": lambda: rig.mxm(A, A.T, ring, mask=A.structure),
    }


def finished(call: Call) -> Any:
    result = call()
    if isinstance(result, rig.Matrix | rig.Vector):
        result.wait()
    return result


def measure_cpu(rows: Rows) -> None:
    ratios, made_for, calls = [], None, {}
    for row in (row for row in rows if row.get("group") == "c_api"):
        operation, op, kind = row["operation"].removeprefix("C API ").split(", ")
        if made_for != (row["input"], kind):
            made_for, calls = (row["input"], kind), cpu_calls(row["input"], np.int64 if kind == "INT64" else np.float32)
        ms = median_ms(partial(finished, calls.get(op) or calls[operation]), rig.Context.cpu(), 5)
        ratios.append(row["peer_ms"] / ms)
        show(
            f"CPU {operation}, {op}, {kind}, {row['input']}",
            ms,
            "SuiteSparse",
            row["peer_ms"],
            "0.4x",
            ratios[-1] >= 0.4,
        )
    if ratios:
        print(f"\nAgainst SuiteSparse: mean {statistics.geometric_mean(ratios):.3g}x, worst {min(ratios):.3g}x")


def measure_import() -> None:
    ms, peer_ms = (
        median_ms(partial(subprocess.run, [sys.executable, "-c", f"import {name}"], check=True), rig.Context.cpu(), 9)
        for name in ("rigblas", "numpy")
    )
    show("import rigblas", ms, "import numpy", peer_ms, "100 ms more", ms - peer_ms <= 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="the rows of the C++ benchmark")
    parser.add_argument("inputs", nargs="*", default=["kron:22", "urand:22:32", "road:4096", "mesh:128"])
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.json.read_text().splitlines()]
    print(f"{rig.Context()}\n\n| Case | ms | Peer | Peer, ms | Target | Verdict |\n|---|--:|---|--:|---|---|")
    measure_import()
    measure_tiny(rows)
    measure_traced(arguments.inputs)
    measure_cpu(rows)


if __name__ == "__main__":
    main()
