"""A pytest plugin that counts the tests of NetworkX's suite in which the backend answers a call, and wants 900.

An error that NetworkX would raise too is an answer. A declined call is none, and only tests that pass are counted.
"""

import functools
from collections import Counter

import pytest

WANTED = 900
answered = set()
tests_by_function = Counter()
reached = set()


def noting(name, function):
    @functools.wraps(function)
    def call(*args, **kwargs):
        is_declined = False
        try:
            return function(*args, **kwargs)
        except NotImplementedError:
            is_declined = True
            raise
        finally:
            if not is_declined:
                answered.add(name)

    return call


def pytest_collection_finish():
    # NetworkX and rigblas are imported here, after pytest has had its chance to rewrite their assertions.
    import rigblas.networkx as backend

    for name, algorithm in backend.ALGORITHMS.items():
        setattr(backend, name, noting(name, algorithm.function))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    answered.clear()
    try:
        return (yield)
    finally:
        item.user_properties.append(("rigblas", sorted(answered)))  # These travel from xdist's workers.


def pytest_runtest_logreport(report):
    functions = dict(report.user_properties).get("rigblas")
    if functions and report.when == "call" and report.passed:
        reached.add(report.nodeid)
        tests_by_function.update(functions)


def pytest_sessionfinish(session):
    if len(reached) < WANTED and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(
        f"{len(reached)} tests reached {len(tests_by_function)} functions of rigblas; {WANTED} are wanted"
    )
