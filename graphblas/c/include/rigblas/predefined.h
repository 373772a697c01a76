/* Part of GraphBLAS.h: the predefined objects. The library defines them from these same tables. */

extern const GrB_Index* GrB_ALL;
extern GrB_Global GrB_GLOBAL;

/* clang-format off */

/* X(types, name, rigblas's operator): GrB_PLUS stands for GrB_PLUS_BOOL, GrB_PLUS_INT8 and so on. */
#define RIG_UNARY_OPS(X) \
  X(RIG_EACH_BUILTIN, GrB_IDENTITY, Identity) X(RIG_EACH_BUILTIN, GrB_AINV, Negate) \
  X(RIG_EACH_BUILTIN, GrB_MINV, Reciprocal) X(RIG_EACH_BUILTIN, GrB_ABS, Abs) X(RIG_EACH_INTEGER, GrB_BNOT, BitwiseNot)

#define RIG_BINARY_OPS(X) \
  X(RIG_EACH_BUILTIN, GrB_FIRST, First) X(RIG_EACH_BUILTIN, GrB_SECOND, Second) X(RIG_EACH_BUILTIN, GrB_ONEB, Pair) \
  X(RIG_EACH_BUILTIN, GrB_MIN, Min) X(RIG_EACH_BUILTIN, GrB_MAX, Max) \
  X(RIG_EACH_BUILTIN, GrB_PLUS, Plus) X(RIG_EACH_BUILTIN, GrB_MINUS, Minus) \
  X(RIG_EACH_BUILTIN, GrB_TIMES, Times) X(RIG_EACH_BUILTIN, GrB_DIV, Divide) \
  X(RIG_EACH_BUILTIN, GrB_EQ, Equal) X(RIG_EACH_BUILTIN, GrB_NE, NotEqual) \
  X(RIG_EACH_BUILTIN, GrB_GT, Greater) X(RIG_EACH_BUILTIN, GrB_GE, GreaterEqual) \
  X(RIG_EACH_BUILTIN, GrB_LT, Less) X(RIG_EACH_BUILTIN, GrB_LE, LessEqual) \
  X(RIG_EACH_INTEGER, GrB_BOR, BitwiseOr) X(RIG_EACH_INTEGER, GrB_BAND, BitwiseAnd) \
  X(RIG_EACH_INTEGER, GrB_BXOR, BitwiseXor) X(RIG_EACH_INTEGER, GrB_BXNOR, BitwiseXnor)

#define RIG_VALUE_TESTS(X) \
  X(RIG_EACH_BUILTIN, GrB_VALUEEQ, Equal) X(RIG_EACH_BUILTIN, GrB_VALUENE, NotEqual) \
  X(RIG_EACH_BUILTIN, GrB_VALUEGT, Greater) X(RIG_EACH_BUILTIN, GrB_VALUEGE, GreaterEqual) \
  X(RIG_EACH_BUILTIN, GrB_VALUELT, Less) X(RIG_EACH_BUILTIN, GrB_VALUELE, LessEqual)

#define RIG_INDEX_OPS(X) \
  X(RIG_EACH_INDEX_TYPE, GrB_ROWINDEX, RowNumber) X(RIG_EACH_INDEX_TYPE, GrB_COLINDEX, ColumnNumber) \
  X(RIG_EACH_INDEX_TYPE, GrB_DIAGINDEX, DiagonalNumber)

#define RIG_MONOIDS(X) \
  X(RIG_EACH_NUMBER, GrB_PLUS_MONOID, Plus) X(RIG_EACH_NUMBER, GrB_TIMES_MONOID, Times) \
  X(RIG_EACH_NUMBER, GrB_MIN_MONOID, Min) X(RIG_EACH_NUMBER, GrB_MAX_MONOID, Max) \
  X(RIG_ONLY_BOOL, GrB_LOR_MONOID, LogicalOr) X(RIG_ONLY_BOOL, GrB_LAND_MONOID, LogicalAnd) \
  X(RIG_ONLY_BOOL, GrB_LXOR_MONOID, LogicalXor) X(RIG_ONLY_BOOL, GrB_LXNOR_MONOID, LogicalXnor)

/* X(types, name, monoid, multiply) */
#define RIG_SEMIRINGS(X) \
  X(RIG_EACH_NUMBER, GrB_PLUS_TIMES_SEMIRING, Plus, Times) X(RIG_EACH_NUMBER, GrB_PLUS_MIN_SEMIRING, Plus, Min) \
  X(RIG_EACH_NUMBER, GrB_MIN_PLUS_SEMIRING, Min, Plus) X(RIG_EACH_NUMBER, GrB_MAX_PLUS_SEMIRING, Max, Plus) \
  X(RIG_EACH_NUMBER, GrB_MIN_TIMES_SEMIRING, Min, Times) X(RIG_EACH_NUMBER, GrB_MAX_TIMES_SEMIRING, Max, Times) \
  X(RIG_EACH_NUMBER, GrB_MIN_MAX_SEMIRING, Min, Max) X(RIG_EACH_NUMBER, GrB_MAX_MIN_SEMIRING, Max, Min) \
  X(RIG_EACH_NUMBER, GrB_MIN_FIRST_SEMIRING, Min, First) X(RIG_EACH_NUMBER, GrB_MAX_FIRST_SEMIRING, Max, First) \
  X(RIG_EACH_NUMBER, GrB_MIN_SECOND_SEMIRING, Min, Second) X(RIG_EACH_NUMBER, GrB_MAX_SECOND_SEMIRING, Max, Second) \
  X(RIG_ONLY_BOOL, GrB_LOR_LAND_SEMIRING, LogicalOr, LogicalAnd) \
  X(RIG_ONLY_BOOL, GrB_LAND_LOR_SEMIRING, LogicalAnd, LogicalOr) \
  X(RIG_ONLY_BOOL, GrB_LXOR_LAND_SEMIRING, LogicalXor, LogicalAnd) \
  X(RIG_ONLY_BOOL, GrB_LXNOR_LOR_SEMIRING, LogicalXnor, LogicalOr)

/* X(name, measure of a position, comparison with the thunk) */
#define RIG_POSITION_TESTS(X) \
  X(GrB_TRIL, DiagonalNumber, LessEqual) X(GrB_TRIU, DiagonalNumber, GreaterEqual) \
  X(GrB_DIAG, DiagonalNumber, Equal) X(GrB_OFFDIAG, DiagonalNumber, NotEqual) \
  X(GrB_ROWLE, RowNumber, LessEqual) X(GrB_ROWGT, RowNumber, Greater) \
  X(GrB_COLLE, ColumnNumber, LessEqual) X(GrB_COLGT, ColumnNumber, Greater)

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
