"""GraphBLAS on NVIDIA GPUs, or on the CPU, with types and semirings written in Python.

>>> A = rig.from_edges(["ann", "bo"], ["bo", "cy"])
>>> rig.bfs(A, source=A.index_of("ann")).levels.to_pandas().to_dict()
{'ann': 0, 'bo': 1, 'cy': 2}
"""

from . import _core
from ._algorithms import (
    betweenness,
    bfs,
    closeness,
    connected_components,
    core_numbers,
    distances_from,
    eigenvector_centrality,
    hits,
    jaccard,
    k_truss,
    katz,
    label_propagation,
    leiden,
    local_clustering,
    louvain,
    pagerank,
    random_walks,
    shortest_paths,
    similar_vertices,
    strong_components,
    triangle_count,
)
from ._catalogue import (
    abs,
    and_or,
    any,
    any_first,
    any_pair,
    any_second,
    any_secondi,
    bitwise_and,
    bitwise_not,
    bitwise_or,
    bitwise_xnor,
    bitwise_xor,
    column_gt,
    column_index,
    column_le,
    diag,
    diag_index,
    divide,
    equal,
    first,
    firsti,
    firstj,
    greater,
    greater_equal,
    identity,
    less,
    less_equal,
    logical_and,
    logical_not,
    logical_or,
    logical_xnor,
    logical_xor,
    max,
    max_first,
    max_min,
    max_plus,
    max_second,
    max_times,
    min,
    min_first,
    min_max,
    min_plus,
    min_second,
    min_secondi,
    min_times,
    minus,
    negate,
    not_equal,
    offdiag,
    one,
    or_and,
    pair,
    plus,
    plus_first,
    plus_min,
    plus_pair,
    plus_second,
    plus_times,
    random_uniform,
    reciprocal,
    row_gt,
    row_index,
    row_le,
    second,
    secondi,
    secondj,
    times,
    tril,
    triu,
    xnor_or,
    xor_and,
)
from ._contexts import release_memory
from ._convert import asmatrix, asvector
from ._core import Context, set_trace
from ._display import spy
from ._distributed import distributed
from ._edges import from_edges
from ._elementwise import apply, by_column, by_row, ewise_add, ewise_mult, ewise_union, select
from ._errors import (
    CompileError,
    DeviceError,
    DimensionMismatch,
    DomainMismatch,
    Error,
    FileError,
    IndexOutOfBounds,
    InvalidValue,
    OutOfMemory,
    ParseError,
)
from ._files import generate_graph, load, read_matrix, save, write_matrix
from ._indexing import (
    assign,
    block_diagonal,
    concatenate,
    diagonal,
    extract,
    indices_of,
    iota,
    sort_order,
    split,
    values_of,
)
from ._linear_operator import LinearOperator
from ._objects import Matrix, Vector
from ._operators import Monoid, Operator, Semiring, monoid, semiring
from ._output import Mask
from ._products import kronecker, mxm, mxm_numeric, mxm_symbolic, mxv, plan_mxv, reduce_product, vxm
from ._reductions import (
    argmax_rows,
    argmin_rows,
    reduce,
    reduce_columns,
    reduce_rows,
    sample_rows,
    scan,
    scan_rows,
    scatter,
    top_k,
)
from ._structs import struct
from ._tracing import TraceError
from ._traversals import peel, propagate, sweep

__version__ = _core.version()

# fmt: off
__all__ = [
    "CompileError", "Context", "DeviceError", "DimensionMismatch", "DomainMismatch", "Error", "FileError",
    "IndexOutOfBounds", "InvalidValue", "LinearOperator", "Mask", "Matrix", "Monoid", "Operator", "OutOfMemory",
    "ParseError", "Semiring", "TraceError", "Vector", "abs", "and_or", "any", "any_first", "any_pair", "any_second",
    "any_secondi", "apply", "argmax_rows", "argmin_rows", "asmatrix", "assign", "asvector", "betweenness", "bfs",
    "bitwise_and", "bitwise_not", "bitwise_or", "bitwise_xnor", "bitwise_xor", "block_diagonal", "by_column", "by_row",
    "closeness", "column_gt", "column_index", "column_le", "concatenate", "connected_components", "core_numbers",
    "diag", "diag_index", "diagonal", "distances_from", "distributed", "divide", "eigenvector_centrality", "equal",
    "ewise_add", "ewise_mult", "ewise_union", "extract", "first", "firsti", "firstj", "from_edges", "generate_graph",
    "greater", "greater_equal", "hits", "identity", "indices_of", "iota", "jaccard", "k_truss", "katz", "kronecker",
    "label_propagation", "leiden", "less", "less_equal", "load", "local_clustering", "logical_and", "logical_not",
    "logical_or", "logical_xnor", "logical_xor", "louvain", "max", "max_first", "max_min", "max_plus", "max_second",
    "max_times", "min", "min_first", "min_max", "min_plus", "min_second", "min_secondi", "min_times", "minus", "monoid",
    "mxm", "mxm_numeric", "mxm_symbolic", "mxv", "negate", "not_equal", "offdiag", "one", "or_and", "pagerank", "pair",
    "peel", "plan_mxv", "plus", "plus_first", "plus_min", "plus_pair", "plus_second", "plus_times", "propagate",
    "random_uniform", "random_walks", "read_matrix", "reciprocal", "reduce", "reduce_columns", "reduce_product",
    "reduce_rows", "release_memory", "row_gt", "row_index", "row_le", "sample_rows", "save", "scan", "scan_rows",
    "scatter", "second", "secondi", "secondj", "select", "semiring", "set_trace", "shortest_paths", "similar_vertices",
    "sort_order", "split", "spy", "strong_components", "struct", "sweep", "times", "top_k", "triangle_count", "tril",
    "triu", "values_of", "vxm", "write_matrix", "xnor_or", "xor_and",
]
# fmt: on
