"""The NetworkX backend "rigblas". NetworkX loads it: pass ``backend="rigblas"``, or set its backend priority.

>>> import networkx as nx
>>> nx.core_number(nx.path_graph("abc"), backend="rigblas")
{'a': 1, 'b': 1, 'c': 1}
"""

from . import (  # noqa: F401  (Importing a module lists its functions.)
    _betweenness,
    _centrality,
    _clustering,
    _communities,
    _components,
    _cores,
    _distances,
    _paths,
    _spectral,
)
from ._dispatch import ALGORITHMS, can_run, convert_from_nx, convert_to_nx, should_run
from ._suite import on_start_tests

__all__ = ["can_run", "convert_from_nx", "convert_to_nx", "on_start_tests", "should_run"]

# NetworkX looks each function up by its name.
globals().update({name: entry.function for name, entry in ALGORITHMS.items()})
