/* Part of GraphBLAS.h: the predefined objects. The library defines them from these same tables. */

extern const GrB_Index* GrB_ALL;
extern GrB_Global GrB_GLOBAL;

/* clang-format off */

/* X(types, name, rigblas's operator): GrB_PLUS stands for GrB_PLUS_BOOL, GrB_PLUS_INT8 and so on. */
#define RIG_UNARY_OPS(X) \
  X(RIG_EACH_BUILTIN, GrB_IDENTITY, identity) X(RIG_EACH_BUILTIN, GrB_AINV, negate) \
  X(RIG_EACH_BUILTIN, GrB_MINV, reciprocal) X(RIG_EACH_BUILTIN, GrB_ABS, abs) X(RIG_EACH_INTEGER, GrB_BNOT, bitwise_not)

#define RIG_BINARY_OPS(X) \
  X(RIG_EACH_BUILTIN, GrB_FIRST, first) X(RIG_EACH_BUILTIN, GrB_SECOND, second) X(RIG_EACH_BUILTIN, GrB_ONEB, pair) \
  X(RIG_EACH_BUILTIN, GrB_MIN, min) X(RIG_EACH_BUILTIN, GrB_MAX, max) \
  X(RIG_EACH_BUILTIN, GrB_PLUS, plus) X(RIG_EACH_BUILTIN, GrB_MINUS, minus) \
  X(RIG_EACH_BUILTIN, GrB_TIMES, times) X(RIG_EACH_BUILTIN, GrB_DIV, divide) \
  X(RIG_EACH_BUILTIN, GrB_EQ, equal) X(RIG_EACH_BUILTIN, GrB_NE, not_equal) \
  X(RIG_EACH_BUILTIN, GrB_GT, greater) X(RIG_EACH_BUILTIN, GrB_GE, greater_equal) \
  X(RIG_EACH_BUILTIN, GrB_LT, less) X(RIG_EACH_BUILTIN, GrB_LE, less_equal) \
  X(RIG_EACH_INTEGER, GrB_BOR, bitwise_or) X(RIG_EACH_INTEGER, GrB_BAND, bitwise_and) \
  X(RIG_EACH_INTEGER, GrB_BXOR, bitwise_xor) X(RIG_EACH_INTEGER, GrB_BXNOR, bitwise_xnor)

#define RIG_VALUE_TESTS(X) \
  X(RIG_EACH_BUILTIN, GrB_VALUEEQ, equal) X(RIG_EACH_BUILTIN, GrB_VALUENE, not_equal) \
  X(RIG_EACH_BUILTIN, GrB_VALUEGT, greater) X(RIG_EACH_BUILTIN, GrB_VALUEGE, greater_equal) \
  X(RIG_EACH_BUILTIN, GrB_VALUELT, less) X(RIG_EACH_BUILTIN, GrB_VALUELE, less_equal)

#define RIG_INDEX_OPS(X) \
  X(RIG_EACH_INDEX_TYPE, GrB_ROWINDEX, row) X(RIG_EACH_INDEX_TYPE, GrB_COLINDEX, column) \
  X(RIG_EACH_INDEX_TYPE, GrB_DIAGINDEX, diagonal)

#define RIG_MONOIDS(X) \
  X(RIG_EACH_NUMBER, GrB_PLUS_MONOID, plus) X(RIG_EACH_NUMBER, GrB_TIMES_MONOID, times) \
  X(RIG_EACH_NUMBER, GrB_MIN_MONOID, min) X(RIG_EACH_NUMBER, GrB_MAX_MONOID, max) \
  X(RIG_ONLY_BOOL, GrB_LOR_MONOID, logical_or) X(RIG_ONLY_BOOL, GrB_LAND_MONOID, logical_and) \
  X(RIG_ONLY_BOOL, GrB_LXOR_MONOID, logical_xor) X(RIG_ONLY_BOOL, GrB_LXNOR_MONOID, logical_xnor)

/* X(types, name, monoid, multiply) */
#define RIG_SEMIRINGS(X) \
  X(RIG_EACH_NUMBER, GrB_PLUS_TIMES_SEMIRING, plus, times) X(RIG_EACH_NUMBER, GrB_PLUS_MIN_SEMIRING, plus, min) \
  X(RIG_EACH_NUMBER, GrB_MIN_PLUS_SEMIRING, min, plus) X(RIG_EACH_NUMBER, GrB_MAX_PLUS_SEMIRING, max, plus) \
  X(RIG_EACH_NUMBER, GrB_MIN_TIMES_SEMIRING, min, times) X(RIG_EACH_NUMBER, GrB_MAX_TIMES_SEMIRING, max, times) \
  X(RIG_EACH_NUMBER, GrB_MIN_MAX_SEMIRING, min, max) X(RIG_EACH_NUMBER, GrB_MAX_MIN_SEMIRING, max, min) \
  X(RIG_EACH_NUMBER, GrB_MIN_FIRST_SEMIRING, min, first) X(RIG_EACH_NUMBER, GrB_MAX_FIRST_SEMIRING, max, first) \
  X(RIG_EACH_NUMBER, GrB_MIN_SECOND_SEMIRING, min, second) X(RIG_EACH_NUMBER, GrB_MAX_SECOND_SEMIRING, max, second) \
  X(RIG_ONLY_BOOL, GrB_LOR_LAND_SEMIRING, logical_or, logical_and) \
  X(RIG_ONLY_BOOL, GrB_LAND_LOR_SEMIRING, logical_and, logical_or) \
  X(RIG_ONLY_BOOL, GrB_LXOR_LAND_SEMIRING, logical_xor, logical_and) \
  X(RIG_ONLY_BOOL, GrB_LXNOR_LOR_SEMIRING, logical_xnor, logical_or)

/* X(name, measure of a position, comparison with the thunk) */
#define RIG_POSITION_TESTS(X) \
  X(GrB_TRIL, diagonal, less_equal) X(GrB_TRIU, diagonal, greater_equal) \
  X(GrB_DIAG, diagonal, equal) X(GrB_OFFDIAG, diagonal, not_equal) \
  X(GrB_ROWLE, row, less_equal) X(GrB_ROWGT, row, greater) \
  X(GrB_COLLE, column, less_equal) X(GrB_COLGT, column, greater)

/* R: replace. S: structural mask. C: complemented mask. T0, T1: transpose the first, the second input. */
#define RIG_TRANSPOSING(X, name) X(name##T0) X(name##T1) X(name##T0T1)
#define RIG_PERHAPS_TRANSPOSING(X, name) X(name) RIG_TRANSPOSING(X, name)
#define RIG_DESCRIPTORS(X) \
  RIG_TRANSPOSING(X, GrB_DESC_) RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_C) \
  RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_S) RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_SC) \
  RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_R) RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_RC) \
  RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_RS) RIG_PERHAPS_TRANSPOSING(X, GrB_DESC_RSC)

#define RIG_DECLARE_TYPED(suffix, Value, Item, kind, name) extern kind name##suffix;
#define RIG_DECLARE_UNARY(types, name, op) types(RIG_DECLARE_TYPED, GrB_UnaryOp, name)
#define RIG_DECLARE_BINARY(types, name, op) types(RIG_DECLARE_TYPED, GrB_BinaryOp, name)
#define RIG_DECLARE_INDEX_UNARY(types, name, op) types(RIG_DECLARE_TYPED, GrB_IndexUnaryOp, name)
#define RIG_DECLARE_MONOID(types, name, op) types(RIG_DECLARE_TYPED, GrB_Monoid, name)
#define RIG_DECLARE_SEMIRING(types, name, add, multiply) types(RIG_DECLARE_TYPED, GrB_Semiring, name)
#define RIG_DECLARE_POSITION_TEST(name, measure, comparison) extern GrB_IndexUnaryOp name;
#define RIG_DECLARE_DESCRIPTOR(name) extern GrB_Descriptor name;

RIG_EACH_BUILTIN(RIG_DECLARE_TYPED, GrB_Type, GrB)
RIG_UNARY_OPS(RIG_DECLARE_UNARY)
RIG_BINARY_OPS(RIG_DECLARE_BINARY)
RIG_VALUE_TESTS(RIG_DECLARE_INDEX_UNARY)
RIG_INDEX_OPS(RIG_DECLARE_INDEX_UNARY)
RIG_MONOIDS(RIG_DECLARE_MONOID)
RIG_SEMIRINGS(RIG_DECLARE_SEMIRING)
RIG_POSITION_TESTS(RIG_DECLARE_POSITION_TEST)
RIG_DESCRIPTORS(RIG_DECLARE_DESCRIPTOR)
extern GrB_UnaryOp GrB_LNOT;
extern GrB_BinaryOp GrB_LOR, GrB_LAND, GrB_LXOR, GrB_LXNOR;

/* clang-format on */
