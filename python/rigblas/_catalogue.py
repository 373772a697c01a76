"""The built-in operators and semirings, by their names in C++."""

from operator import index

from ._operators import ByPosition, Operator, Random, Semiring, as_seed

identity = Operator("identity")
one = Operator("one")
negate = Operator("negate")
reciprocal = Operator("reciprocal")
abs = Operator("abs")
logical_not = Operator("logical_not")
bitwise_not = Operator("bitwise_not")

first = Operator("first")
second = Operator("second")
pair = Operator("pair")
any = Operator("any")
plus = Operator("plus")
minus = Operator("minus")
times = Operator("times")
divide = Operator("divide")
min = Operator("min")
max = Operator("max")
logical_or = Operator("logical_or")
logical_and = Operator("logical_and")
logical_xor = Operator("logical_xor")
logical_xnor = Operator("logical_xnor")
bitwise_or = Operator("bitwise_or")
bitwise_and = Operator("bitwise_and")
bitwise_xor = Operator("bitwise_xor")
bitwise_xnor = Operator("bitwise_xnor")
equal = Operator("equal")
not_equal = Operator("not_equal")
less = Operator("less")
less_equal = Operator("less_equal")
greater = Operator("greater")
greater_equal = Operator("greater_equal")
firsti = Operator("firsti")
firstj = Operator("firstj")
secondi = Operator("secondi")
secondj = Operator("secondj")

plus_times = Semiring(plus, times)
plus_min = Semiring(plus, min)
plus_first = Semiring(plus, first)
plus_second = Semiring(plus, second)
plus_pair = Semiring(plus, pair)
min_plus = Semiring(min, plus)
min_times = Semiring(min, times)
min_max = Semiring(min, max)
min_first = Semiring(min, first)
min_second = Semiring(min, second)
min_secondi = Semiring(min, secondi)
max_plus = Semiring(max, plus)
max_times = Semiring(max, times)
max_min = Semiring(max, min)
max_first = Semiring(max, first)
max_second = Semiring(max, second)
any_pair = Semiring(any, pair)
any_first = Semiring(any, first)
any_second = Semiring(any, second)
any_secondi = Semiring(any, secondi)
or_and = Semiring(logical_or, logical_and)
and_or = Semiring(logical_and, logical_or)
xor_and = Semiring(logical_xor, logical_and)
xnor_or = Semiring(logical_xnor, logical_or)


def tril(k: int = 0) -> Operator:
    """For `select`: the entries on and below diagonal k."""
    return ByPosition("tril", "diagonal", "less_equal", index(k))


def triu(k: int = 0) -> Operator:
    """For `select`: the entries on and above diagonal k."""
    return ByPosition("triu", "diagonal", "greater_equal", index(k))


def diag(k: int = 0) -> Operator:
    """For `select`: the entries on diagonal k."""
    return ByPosition("diag", "diagonal", "equal", index(k))


def offdiag(k: int = 0) -> Operator:
    """For `select`: the entries off diagonal k."""
    return ByPosition("offdiag", "diagonal", "not_equal", index(k))


def row_le(k: int) -> Operator:
    """For `select`: the entries in rows up to k."""
    return ByPosition("row_le", "row", "less_equal", index(k))


def row_gt(k: int) -> Operator:
    """For `select`: the entries in rows after k."""
    return ByPosition("row_gt", "row", "greater", index(k))


def column_le(k: int) -> Operator:
    """For `select`: the entries in columns up to k."""
    return ByPosition("column_le", "column", "less_equal", index(k))


def column_gt(k: int) -> Operator:
    """For `select`: the entries in columns after k."""
    return ByPosition("column_gt", "column", "greater", index(k))


def row_index(k: int = 0) -> Operator:
    """For `apply`: row + k."""
    return ByPosition("row_index", "row", "plus", index(k))


def column_index(k: int = 0) -> Operator:
    """For `apply`: column + k."""
    return ByPosition("column_index", "column", "plus", index(k))


def diag_index(k: int = 0) -> Operator:
    """For `apply`: column - row + k."""
    return ByPosition("diag_index", "diagonal", "plus", index(k))


def random_uniform(seed: int = 0) -> Operator:
    """For `apply`: a float from 0 up to 1 that depends only on the seed and the position, on every device.

    ``random_uniform(seed)[np.int32]`` draws from the whole range of that type.

    Examples
    --------
    >>> rig.apply(rig.iota(3), rig.random_uniform(7)).to_numpy().max() < 1
    np.True_
    """
    return Random("random_uniform", as_seed(seed))
