"""rigblas.suitesparse. Each test needs a process of its own, and python-graphblas: scripts/check-python-graphblas."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(importlib.util.find_spec("rigblas").origin).parent
BINDING = Path(importlib.util.find_spec("suitesparse_graphblas").origin).with_name("_graphblas.abi3.so")


def run(program, **environment):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


def succeeds(program, **environment):
    done = run(program, **environment)
    assert done.returncode == 0, done.stderr
    return done


def symbols(option, library):
    listing = subprocess.check_output(["nm", "--dynamic", "--format=just-symbols", option, library], text=True)
    return {name for name in listing.split() if re.match("G[rx]?B_", name)}


def test_the_binding_finds_every_symbol_in_ours():
    """It would take one that we lacked from SuiteSparse's library, which knows nothing of our objects."""
    wanted = symbols("--undefined-only", BINDING)
    assert len(wanted) > 3000
    assert wanted - symbols("--defined-only", PACKAGE / "libgraphblas.so.9") == set()


def test_the_manual_runs_on_rigblas():
    manual = (Path(__file__).parents[3] / "docs/suitesparse.md").read_text()
    done = succeeds(re.search(r"```py\n(.*?)```", manual, re.DOTALL)[1], RIG_TRACE="1")
    assert "rigblas" in done.stdout
    assert "rigblas: mxm on " in done.stderr


@pytest.mark.parametrize("module", ["graphblas", "suitesparse_graphblas"])
def test_it_says_when_it_comes_too_late(module):
    assert "ImportError: rigblas.suitesparse comes too late" in run(f"import {module}, rigblas.suitesparse").stderr


def test_it_says_when_another_library_was_loaded_first():
    theirs = next(BINDING.parent.with_suffix(".libs").glob("libgraphblas*"))
    errors = run("import rigblas.suitesparse", LD_PRELOAD=str(theirs)).stderr
    assert "has loaded another GraphBLAS library" in errors


@pytest.mark.parametrize(
    ("name", "version", "kind"),
    [("suitesparse_graphblas", "10.0.1.0", "ImportError"), ("python_graphblas", "2024.2.0", "RuntimeWarning")],
)
def test_it_says_when_the_versions_do_not_fit(tmp_path, name, version, kind):
    folder = tmp_path / f"{name}-{version}.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
    errors = run(f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import rigblas.suitesparse").stderr
    assert re.search(f"{kind}: .*{version}.*pip install", errors)


def test_a_blob_of_suitesparse_is_refused_by_name(tmp_path):
    path = str(tmp_path / "blob")
    succeeds(f"import graphblas as gb; gb.Matrix.from_coo([0], [1], [2]).ss.serialize().tofile({path!r})")
    reading = f"import rigblas.suitesparse, graphblas as gb; gb.Matrix.ss.deserialize(open({path!r}, 'rb').read())"
    assert "SuiteSparse" in run(reading).stderr.splitlines()[-1]


def test_equal_values_do_not_make_an_import_iso():
    """python-graphblas would scan it wrongly."""
    succeeds(
        """
import rigblas.suitesparse
import graphblas as gb

assert list(gb.Vector.from_dense([7, 7, 7]).ss.scan().to_dense()) == [7, 14, 21]
assert list(gb.Vector.from_dense([5, 1, 2]).ss.scan(gb.monoid.max).to_dense()) == [5, 5, 5]
A = gb.Matrix.ss.import_csr(nrows=1, ncols=3, indptr=[0, 2], col_indices=[0, 2], values=[5, 5])
assert list(A.ss.scan().to_coo()[2]) == [5, 10]
"""
    )


def test_graphblas_algorithms_agrees_with_networkx():
    done = succeeds(
        """
import rigblas.suitesparse
import graphblas_algorithms as ga, networkx as nx, pytest

for graph in nx.karate_club_graph(), nx.gnm_random_graph(500, 3000, seed=1), nx.path_graph(40):
    ours = ga.Graph.from_networkx(graph)
    assert ours.vector_to_dict(ga.pagerank(ours)) == pytest.approx(nx.pagerank(graph, weight=None), abs=1e-5)
    assert ours.vector_to_dict(ga.triangles(ours), fill_value=0) == nx.triangles(graph)
    assert ours.vector_to_dict(ga.single_source_shortest_path_length(ours, 0)) == nx.shortest_path_length(graph, 0)
    layers = [ours.vector_to_set(layer) for layer in ga.bfs_layers(ours, [0])]
    assert layers == [set(layer) for layer in nx.bfs_layers(graph, [0])]
""",
        RIG_TRACE="1",
    )
    assert "rigblas: vxm on " in done.stderr
