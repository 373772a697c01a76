"""The package among threads, signals and processes."""

import copy
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import rigblas as rig


@rig.struct
class Span:
    low: np.int8
    high: np.float64


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120, check=True)


def test_importing_loads_no_cuda_and_no_optional_package():
    found = run("import rigblas, sys; print(open('/proc/self/maps').read(), *sys.modules)")
    assert not any(name in found.stdout for name in ("libcuda", "libnvrtc"))
    assert not {"scipy", "torch", "cupy", "pandas", "networkx", "matplotlib"} & set(found.stdout.split())
    assert found.stderr == ""


@pytest.mark.parametrize(
    "work",
    [
        lambda A, u: rig.propagate(u, A, rig.min_plus, out=u),  # A negative cycle.
        lambda A, u: rig.pagerank(A, tolerance=0, iterations=2**31 - 1),
    ],
)
def test_ctrl_c_ends_endless_work_and_other_threads_run_meanwhile(work):
    A, u = rig.from_edges([0, 1], [1, 0], [-1.0, -1.0]), rig.asvector([0.0, 0.0])
    launches, ended = A.context.counters().launches, threading.Event()

    def press():
        while A.context.counters().launches < launches + 8 and not ended.wait(0.01):
            pass
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts out ignoring it.
    thread = threading.Thread(target=press)
    with pytest.raises(KeyboardInterrupt):
        thread.start()
        work(A, u)
    ended.set()
    thread.join()
    assert (A @ u).to_numpy().tolist() == [0, 0]


def test_a_daemon_thread_may_be_in_a_call_at_exit():
    found = run(
        "import rigblas, threading\n"
        "u, begun = rigblas.iota(9, rigblas.Context.cpu()), threading.Event()\n"
        "def work():\n"
        "    while u.nvals: begun.set()\n"
        "threading.Thread(target=work, daemon=True).start(), begun.wait()"
    )
    assert found.stderr == ""


def test_threads_share_objects():
    u, v = rig.Vector.full(50, 0), rig.Vector.full(50, 0)

    def work(k):
        out, other = (u, v) if k % 2 else (v, u)
        rig.apply(other, rig.one, out=out, accum=rig.plus)
        return len(set(out.to_numpy()))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(400))) == {1}
    assert u[0] == v[49] == 200


def test_objects_and_operators_pickle():
    named = rig.from_edges(["a"], ["b"], np.float32([2]))
    for A in (named, named.T, rig.Vector(2**50, np.int8), rig.Matrix.full((1, 2), Span(1, 2.5))):
        for back in (pickle.loads(pickle.dumps(A)), copy.deepcopy(A)):
            assert (back, back.dtype, str(back.names)) == (A, A.dtype, str(A.names))
    scale = 3
    rings = [rig.min_plus, rig.plus_times[np.int8], rig.semiring(rig.monoid(max, -1), lambda a, b: a * scale - b)]
    for ring in rings:
        product = rig.mxm(named, named.T, ring)
        assert rig.mxm(named, named.T, pickle.loads(pickle.dumps(ring))) == product
    assert rig.select(named, pickle.loads(pickle.dumps(rig.triu(1)))) == named
    assert pickle.loads(pickle.dumps(rig.LinearOperator(named))).matvec([1, 1]).tolist() == [2, 0]


def test_a_stored_pickle_still_opens():
    """The file is never written again, since users' pickles name the same modules."""
    A, spans, built_in, traced = pickle.loads(Path(__file__).with_name("stored.pickle").read_bytes())
    assert (A.names.tolist(), A[0, 1], tuple(spans[1])) == (["a", "b"], 2.5, (1, 2.5))
    assert (rig.mxm(A, A.T, built_in)[0, 0], rig.mxm(A, A.T, traced)[0, 0]) == (5, 5)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(method):
    A = rig.generate_graph("kron:10")
    wanted = rig.triangle_count(A)
    with multiprocessing.get_context(method).Pool(1) as pool:
        if method == "fork" and A.context.device >= 0:
            with pytest.raises(rig.DeviceError, match="spawn"):
                pool.apply_async(eval, ["__import__('rigblas').iota(3).nvals"]).get(60)
        else:
            assert pool.apply_async(rig.triangle_count, [A]).get(60) == wanted


def test_memory_can_be_given_back():
    context = rig.Context()
    before = context.counters().bytes
    u = rig.iota(10**6)
    assert context.counters().bytes >= before + 8 * u.size
    del u
    rig.release_memory()
    assert context.counters().bytes <= before
