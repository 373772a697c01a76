"""The examples in the docstrings, the manual and examples/python all run."""

import doctest
import importlib
import pkgutil
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import rigblas as rig

ROOT = Path(__file__).resolve().parents[2]
MODULES = ["rigblas"] + [found.name for found in pkgutil.walk_packages(rig.__path__, "rigblas.", onerror=str)]
MODULES.remove("rigblas.suitesparse")  # It changes the process, so graphblas_suite tests it.
MODULES.remove("rigblas._distributed")  # It starts MPI, so tests/mpi runs it, and the pages that use mpi4py.
BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PROGRAMS = {
    page.name: program
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if (program := "".join(BLOCK.findall(page.read_text()))) and "mpi4py" not in program
}


def need_packages(text):
    for package in ("torch", "pandas", "networkx", "matplotlib", "cupy"):
        if re.search(rf"(import|from) (rigblas\.)?{package}\b", text):
            pytest.importorskip(package)


def test_every_public_name_is_listed_and_described():
    public = {name for name, item in vars(rig).items() if name[0] != "_" and not isinstance(item, type(rig))}
    assert public == set(rig.__all__)
    assert all(getattr(rig, name).__doc__ for name in public)


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name, tmp_path):
    need_packages("import matplotlib" if name == "rigblas._display" else f"import {name}")
    names = {"np": np, "rig": rig, "folder": tmp_path, "__name__": "__main__"}
    assert doctest.testmod(importlib.import_module(name), extraglobs=names).failed == 0


@pytest.mark.parametrize("page", PROGRAMS)
def test_the_manual(page, tmp_path, monkeypatch):
    program = PROGRAMS[page]
    need_packages(program)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.py").write_text(program)
    assert runpy.run_path("page.py", run_name="__main__")


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/python/*.py")), ids=lambda path: path.name)
def test_the_examples(example, capsys, monkeypatch):
    need_packages(example.read_text())
    monkeypatch.setattr("sys.argv", [str(example)])
    runpy.run_path(str(example), run_name="__main__")
    assert capsys.readouterr().out
