"""What the package's tests and the examples in its docstrings share. They run on the default context."""

import os

import numpy as np
import pytest

import rigblas as rig

os.environ["MPLBACKEND"] = "agg"


def pytest_sessionstart():
    try:
        rig.Context()
    except rig.DeviceError as error:
        print(f"skipped: the Python tests on a GPU: {error}")
        pytest.exit("there is no GPU", returncode=77)


def pytest_terminal_summary(terminalreporter):
    """The line that tests/run adds up."""
    context = rig.Context()
    backend = "gpu" if context.device >= 0 else "emulator" if context.is_gpu else "cpu"
    count = {kind: len(terminalreporter.stats.get(kind, ())) for kind in ("passed", "failed", "error", "skipped")}
    failed = count["failed"] + count["error"]
    terminalreporter.write_line(
        f"tally: {backend} {count['passed']} passed, {failed} failed, {count['skipped']} skipped"
    )


@pytest.fixture
def rng():
    return np.random.default_rng(int(os.environ.get("RIG_TEST_SEED", "0")))


@pytest.fixture
def gpu():
    if rig.Context().device < 0:
        pytest.skip("there is no GPU")
    return rig.Context()
