"""A pytest plugin that runs python-graphblas's own tests on rigblas. docs/suitesparse.md has the same two lists."""

import pytest

import rigblas.suitesparse  # noqa: F401

WANTED = 600

# Each must fail, so that one which comes to pass is taken off.
DIFFERENCES = {
    "test_matrix.py::test_ss_import_export[methods0-False]": "it imports a bitmap with too few values",
    "test_matrix.py::test_ss_import_export[methods1-False]": "it imports a bitmap with too few values",
    "test_recorder.py::test_record_failed_call": "it fills a vector of size 2^55",
    "test_ss_utils.py::test_vector_head[True]": "it wants a vector that was built of equal values to be iso",
    "test_vector.py::test_ss_sort": "it sorts by pair, which is no order",
}

CRASHES_ON_SUITESPARSE_TOO = {"test_vector.py::test_udt"}


def pytest_addoption(parser):
    """Without the options of its repository, the suite would choose its settings at random."""
    parser.addoption("--randomly", action="store_true")
    parser.addoption("--runslow", action="store_true")


def pytest_collection_modifyitems(items):
    for item in items:
        name = f"{item.path.name}::{item.name}"
        if name in DIFFERENCES:
            item.add_marker(pytest.mark.xfail(reason=DIFFERENCES[name], strict=True))
        if name in CRASHES_ON_SUITESPARSE_TOO:
            item.add_marker(pytest.mark.skip(reason="it crashes on SuiteSparse too"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    is_whole_run = not hasattr(session.config, "workerinput") and not session.config.option.keyword
    if is_whole_run and len(reporter.stats.get("passed", ())) < WANTED:
        reporter.write_line(f"\nfewer than {WANTED} tests passed")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
