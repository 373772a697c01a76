"""The tests of NetworkX's own suite that expect more than its documentation promises."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from typing import Any

#: Each reason, with the ends of the names of the tests that fail for it.
KNOWN_DIFFERENCES: dict[str, tuple[str, ...]] = {
    "Louvain finds other communities for the same seed": (
        "test_louvain.py::test_karate_club_partition",
        "test_louvain.py::test_none_weight_param",
        "test_louvain.py::test_threshold",
        "test_louvain.py::test_undirected_selfloops",
    ),
    "strong components come in another order": ("TestStronglyConnected::test_condensation_mapping_and_members",),
    "sums of floats differ in their last bits": ("TestBipartiteCentrality::test_betweenness_centrality",),
}


def on_start_tests(items: Iterable[Any]) -> None:
    """Mark these among pytest's items as expected to fail."""
    pytest = importlib.import_module("pytest")
    for item in items:
        for reason, names in KNOWN_DIFFERENCES.items():
            if item.nodeid.endswith(names):
                item.add_marker(pytest.mark.xfail(reason=reason))
