/* Part of GraphBLAS.h: the extensions for types, operators, monoids and semirings. */
/* NOLINTBEGIN(bugprone-macro-parentheses, modernize-use-using): this is C, and the arguments are types. */

/* The predefined objects. The library defines them from these same tables, which read as the standard's do. */

/* clang-format off */
#define RIG_EACH_FLOAT(X, ...) X(_FP32, float, float, __VA_ARGS__) X(_FP64, double, double, __VA_ARGS__)
#define RIG_EACH_UNSIGNED(X, ...) \
  X(_UINT8, uint8_t, uint8_t, __VA_ARGS__) X(_UINT16, uint16_t, uint16_t, __VA_ARGS__) \
  X(_UINT32, uint32_t, uint32_t, __VA_ARGS__) X(_UINT64, uint64_t, uint64_t, __VA_ARGS__)
#define RIG_EACH_INEXACT(X, ...) RIG_EACH_FLOAT(X, __VA_ARGS__) RIG_EACH_COMPLEX(X, __VA_ARGS__)
#define RIG_EACH_BUT_BOOL(X, ...) RIG_EACH_NUMBER(X, __VA_ARGS__) RIG_EACH_COMPLEX(X, __VA_ARGS__)
#define RIG_EACH_OF_ALL(X, ...) RIG_EACH_BUILTIN(X, __VA_ARGS__) RIG_EACH_COMPLEX(X, __VA_ARGS__)

#define RIG_EXTRA_UNARY_OPS(X) \
  X(RIG_EACH_OF_ALL, GxB_ONE, one) X(RIG_EACH_OF_ALL, GxB_ABS, abs) X(RIG_EACH_BUILTIN, GxB_LNOT, logical_not) \
  X(RIG_EACH_COMPLEX, GxB_IDENTITY, identity) X(RIG_EACH_COMPLEX, GxB_AINV, negate) \
  X(RIG_EACH_COMPLEX, GxB_MINV, reciprocal) X(RIG_EACH_COMPLEX, GxB_CONJ, conj) X(RIG_EACH_COMPLEX, GxB_CARG, carg) \
  X(RIG_EACH_COMPLEX, GxB_CREAL, creal) X(RIG_EACH_COMPLEX, GxB_CIMAG, cimag) \
  X(RIG_EACH_INEXACT, GxB_SQRT, sqrt) X(RIG_EACH_INEXACT, GxB_SIGNUM, signum) \
  X(RIG_EACH_INEXACT, GxB_EXP, exp) X(RIG_EACH_INEXACT, GxB_EXP2, exp2) X(RIG_EACH_INEXACT, GxB_EXPM1, expm1) \
  X(RIG_EACH_INEXACT, GxB_LOG, log) X(RIG_EACH_INEXACT, GxB_LOG2, log2) X(RIG_EACH_INEXACT, GxB_LOG10, log10) \
  X(RIG_EACH_INEXACT, GxB_LOG1P, log1p) \
  X(RIG_EACH_INEXACT, GxB_SIN, sin) X(RIG_EACH_INEXACT, GxB_COS, cos) X(RIG_EACH_INEXACT, GxB_TAN, tan) \
  X(RIG_EACH_INEXACT, GxB_ASIN, asin) X(RIG_EACH_INEXACT, GxB_ACOS, acos) X(RIG_EACH_INEXACT, GxB_ATAN, atan) \
  X(RIG_EACH_INEXACT, GxB_SINH, sinh) X(RIG_EACH_INEXACT, GxB_COSH, cosh) X(RIG_EACH_INEXACT, GxB_TANH, tanh) \
  X(RIG_EACH_INEXACT, GxB_ASINH, asinh) X(RIG_EACH_INEXACT, GxB_ACOSH, acosh) X(RIG_EACH_INEXACT, GxB_ATANH, atanh) \
  X(RIG_EACH_INEXACT, GxB_CEIL, ceil) X(RIG_EACH_INEXACT, GxB_FLOOR, floor) X(RIG_EACH_INEXACT, GxB_ROUND, round) \
  X(RIG_EACH_INEXACT, GxB_TRUNC, trunc) X(RIG_EACH_INEXACT, GxB_ISINF, is_infinite) \
  X(RIG_EACH_INEXACT, GxB_ISNAN, is_nan) X(RIG_EACH_INEXACT, GxB_ISFINITE, is_finite) \
  X(RIG_EACH_FLOAT, GxB_LGAMMA, lgamma) X(RIG_EACH_FLOAT, GxB_TGAMMA, tgamma) X(RIG_EACH_FLOAT, GxB_CBRT, cbrt) \
  X(RIG_EACH_FLOAT, GxB_ERF, erf) X(RIG_EACH_FLOAT, GxB_ERFC, erfc) \
  X(RIG_EACH_FLOAT, GxB_FREXPX, frexpx) X(RIG_EACH_FLOAT, GxB_FREXPE, frexpe) \
  X(RIG_EACH_INDEX_TYPE, GxB_POSITIONI, positioni) X(RIG_EACH_INDEX_TYPE, GxB_POSITIONI1, positioni1) \
  X(RIG_EACH_INDEX_TYPE, GxB_POSITIONJ, positionj) X(RIG_EACH_INDEX_TYPE, GxB_POSITIONJ1, positionj1)

/* Groups of binary operators. Each calls X(types, name, ..., operator). */
#define RIG_CHOICES(X, types, name, ...) \
  X(types, name##_FIRST, __VA_ARGS__ first) X(types, name##_SECOND, __VA_ARGS__ second)
#define RIG_ARITHMETIC(X, types, name, ...) \
  X(types, name##_PLUS, __VA_ARGS__ plus) X(types, name##_MINUS, __VA_ARGS__ minus) \
  X(types, name##_TIMES, __VA_ARGS__ times) X(types, name##_DIV, __VA_ARGS__ divide)
#define RIG_REVERSED(X, types, name, ...) \
  X(types, name##_RMINUS, __VA_ARGS__ rminus) X(types, name##_RDIV, __VA_ARGS__ rdiv)
#define RIG_LOGICAL(X, types, name, ...) \
  X(types, name##_LOR, __VA_ARGS__ logical_or) X(types, name##_LAND, __VA_ARGS__ logical_and) \
  X(types, name##_LXOR, __VA_ARGS__ logical_xor)
#define RIG_TYPED_EQUALITY(X, types, name, ...) \
  X(types, name##_ISEQ, __VA_ARGS__ iseq) X(types, name##_ISNE, __VA_ARGS__ isne)
#define RIG_TYPED_ORDER(X, types, name, ...) \
  X(types, name##_ISGT, __VA_ARGS__ isgt) X(types, name##_ISGE, __VA_ARGS__ isge) \
  X(types, name##_ISLT, __VA_ARGS__ islt) X(types, name##_ISLE, __VA_ARGS__ isle)
#define RIG_POSITIONAL(X, types, name, ...) \
  X(types, name##_FIRSTI, __VA_ARGS__ firsti) X(types, name##_FIRSTI1, __VA_ARGS__ firsti1) \
  X(types, name##_FIRSTJ, __VA_ARGS__ firstj) X(types, name##_FIRSTJ1, __VA_ARGS__ firstj1) \
  X(types, name##_SECONDI, __VA_ARGS__ secondi) X(types, name##_SECONDI1, __VA_ARGS__ secondi1) \
  X(types, name##_SECONDJ, __VA_ARGS__ secondj) X(types, name##_SECONDJ1, __VA_ARGS__ secondj1)

#define RIG_EXTRA_BINARY_OPS(X) \
  RIG_CHOICES(X, RIG_EACH_COMPLEX, GxB, ) RIG_ARITHMETIC(X, RIG_EACH_COMPLEX, GxB, ) \
  X(RIG_EACH_COMPLEX, GxB_ONEB, pair) X(RIG_EACH_COMPLEX, GxB_EQ, equal) X(RIG_EACH_COMPLEX, GxB_NE, not_equal) \
  X(RIG_EACH_OF_ALL, GxB_PAIR, pair) X(RIG_EACH_OF_ALL, GxB_ANY, any) X(RIG_EACH_OF_ALL, GxB_POW, pow) \
  RIG_REVERSED(X, RIG_EACH_OF_ALL, GxB, ) RIG_TYPED_EQUALITY(X, RIG_EACH_OF_ALL, GxB, ) \
  RIG_TYPED_ORDER(X, RIG_EACH_BUILTIN, GxB, ) RIG_LOGICAL(X, RIG_EACH_BUILTIN, GxB, ) \
  X(RIG_EACH_FLOAT, GxB_ATAN2, atan2) X(RIG_EACH_FLOAT, GxB_HYPOT, hypot) X(RIG_EACH_FLOAT, GxB_FMOD, fmod) \
  X(RIG_EACH_FLOAT, GxB_REMAINDER, remainder) X(RIG_EACH_FLOAT, GxB_LDEXP, ldexp) \
  X(RIG_EACH_FLOAT, GxB_COPYSIGN, copysign) X(RIG_EACH_FLOAT, GxB_CMPLX, cmplx) \
  X(RIG_EACH_INTEGER, GxB_BGET, bget) X(RIG_EACH_INTEGER, GxB_BSET, bset) X(RIG_EACH_INTEGER, GxB_BCLR, bclr) \
  X(RIG_EACH_INTEGER, GxB_BSHIFT, bshift) RIG_POSITIONAL(X, RIG_EACH_INDEX_TYPE, GxB, )

#define RIG_EXTRA_VALUE_TESTS(X) X(RIG_EACH_COMPLEX, GxB_VALUEEQ, equal) X(RIG_EACH_COMPLEX, GxB_VALUENE, not_equal)

/* In these names the type comes before _MONOID. */
#define RIG_EXTRA_MONOIDS(X) \
  X(RIG_EACH_NUMBER, GxB_MIN, min) X(RIG_EACH_NUMBER, GxB_MAX, max) X(RIG_EACH_OF_ALL, GxB_ANY, any) \
  X(RIG_EACH_BUT_BOOL, GxB_PLUS, plus) X(RIG_EACH_BUT_BOOL, GxB_TIMES, times) RIG_LOGICAL(X, RIG_ONLY_BOOL, GxB, ) \
  X(RIG_ONLY_BOOL, GxB_LXNOR, logical_xnor) X(RIG_ONLY_BOOL, GxB_EQ, logical_xnor) \
  RIG_BITWISE(X, RIG_EACH_UNSIGNED, GxB, )
#define RIG_BITWISE(X, types, name, ...) \
  X(types, name##_BOR, __VA_ARGS__ bitwise_or) X(types, name##_BAND, __VA_ARGS__ bitwise_and) \
  X(types, name##_BXOR, __VA_ARGS__ bitwise_xor) X(types, name##_BXNOR, __VA_ARGS__ bitwise_xnor)

/* The multiplies that go with a monoid. `types` are those of its arithmetic. */
#define RIG_ON_NUMBERS(X, types, name, add) \
  RIG_CHOICES(X, types, name, add, ) X(types, name##_PAIR, add, pair) \
  RIG_ARITHMETIC(X, types, name, add, ) RIG_REVERSED(X, types, name, add, ) \
  X(RIG_EACH_NUMBER, name##_MIN, add, min) X(RIG_EACH_NUMBER, name##_MAX, add, max) \
  RIG_TYPED_EQUALITY(X, RIG_EACH_NUMBER, name, add, ) RIG_TYPED_ORDER(X, RIG_EACH_NUMBER, name, add, ) \
  RIG_LOGICAL(X, RIG_EACH_NUMBER, name, add, ) RIG_POSITIONAL(X, RIG_EACH_INDEX_TYPE, name, add, )
#define RIG_ON_BOOL(X, name, add) \
  RIG_CHOICES(X, RIG_ONLY_BOOL, name, add, ) X(RIG_ONLY_BOOL, name##_PAIR, add, pair) \
  RIG_LOGICAL(X, RIG_ONLY_BOOL, name, add, ) \
  X(RIG_EACH_BUILTIN, name##_EQ, add, equal) X(RIG_EACH_NUMBER, name##_NE, add, not_equal) \
  X(RIG_EACH_BUILTIN, name##_GT, add, greater) X(RIG_EACH_BUILTIN, name##_GE, add, greater_equal) \
  X(RIG_EACH_BUILTIN, name##_LT, add, less) X(RIG_EACH_BUILTIN, name##_LE, add, less_equal)
#define RIG_ON_BITS(X, name, add) RIG_BITWISE(X, RIG_EACH_UNSIGNED, name, add, )

#define RIG_EXTRA_SEMIRINGS(X) \
  RIG_ON_NUMBERS(X, RIG_EACH_NUMBER, GxB_MIN, min) RIG_ON_NUMBERS(X, RIG_EACH_NUMBER, GxB_MAX, max) \
  RIG_ON_NUMBERS(X, RIG_EACH_BUT_BOOL, GxB_PLUS, plus) RIG_ON_NUMBERS(X, RIG_EACH_BUT_BOOL, GxB_TIMES, times) \
  RIG_ON_NUMBERS(X, RIG_EACH_BUT_BOOL, GxB_ANY, any) RIG_ON_BOOL(X, GxB_ANY, any) \
  RIG_ON_BOOL(X, GxB_LOR, logical_or) RIG_ON_BOOL(X, GxB_LAND, logical_and) \
  RIG_ON_BOOL(X, GxB_LXOR, logical_xor) RIG_ON_BOOL(X, GxB_EQ, logical_xnor) \
  RIG_ON_BITS(X, GxB_BOR, bitwise_or) RIG_ON_BITS(X, GxB_BAND, bitwise_and) \
  RIG_ON_BITS(X, GxB_BXOR, bitwise_xor) RIG_ON_BITS(X, GxB_BXNOR, bitwise_xnor)

#define RIG_DECLARE_TYPED_MONOID(suffix, Value, Item, name) extern GrB_Monoid name##suffix##_MONOID;
#define RIG_DECLARE_EXTRA_MONOID(types, name, op) types(RIG_DECLARE_TYPED_MONOID, name)

RIG_EACH_COMPLEX(RIG_DECLARE_TYPED, GrB_Type, GxB)
RIG_EXTRA_UNARY_OPS(RIG_DECLARE_UNARY)
RIG_EXTRA_BINARY_OPS(RIG_DECLARE_BINARY)
RIG_EXTRA_VALUE_TESTS(RIG_DECLARE_INDEX_UNARY)
RIG_EXTRA_MONOIDS(RIG_DECLARE_EXTRA_MONOID)
RIG_EXTRA_SEMIRINGS(RIG_DECLARE_SEMIRING)

/* For build: of the values at one position, the last is kept. */
extern GrB_BinaryOp GxB_IGNORE_DUP;

extern GxB_SelectOp GxB_TRIL, GxB_TRIU, GxB_DIAG, GxB_OFFDIAG;
extern GxB_SelectOp GxB_NONZERO, GxB_EQ_ZERO, GxB_GT_ZERO, GxB_GE_ZERO, GxB_LT_ZERO, GxB_LE_ZERO;
extern GxB_SelectOp GxB_NE_THUNK, GxB_EQ_THUNK, GxB_GT_THUNK, GxB_GE_THUNK, GxB_LT_THUNK, GxB_LE_THUNK;

/* The standard's typed functions, for complex numbers. */

RIG_EACH_COMPLEX(RIG_DECLARE_ACCESS, GxB)
RIG_EACH_COMPLEX(RIG_DECLARE_FILL, GxB)
RIG_EACH_COMPLEX(RIG_DECLARE_BOUND, GrB_Vector, GxB_Vector)
RIG_EACH_COMPLEX(RIG_DECLARE_BOUND, GrB_Matrix, GxB_Matrix)
RIG_EACH_COMPLEX(RIG_DECLARE_SUM, GrB_Vector, GxB_Vector)
RIG_EACH_COMPLEX(RIG_DECLARE_SUM, GrB_Matrix, GxB_Matrix)

/* Monoids with a terminal value, at which a sum may stop. */

#define RIG_DECLARE_TERMINAL(suffix, Value, Item, unused) \
  GrB_Info GxB_Monoid_terminal_new##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, Value identity, Value terminal);
RIG_EACH_TYPE(RIG_DECLARE_TERMINAL, )
RIG_EACH_COMPLEX(RIG_DECLARE_TERMINAL, )

/* Operators that take both operands' indices, and a value theta that is bound when a GrB_BinaryOp is made of one. */

typedef void (*GxB_index_binary_function)(void* z, const void* x, GrB_Index ix, GrB_Index jx, const void* y,
                                          GrB_Index iy, GrB_Index jy, const void* theta);
GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp* op, GxB_index_binary_function function, GrB_Type z, GrB_Type x,
                               GrB_Type y, GrB_Type theta, const char* name, const char* text);
GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp* op, GxB_IndexBinaryOp indexed, GrB_Scalar theta);
RIG_DECLARE_OBJECT(GxB_IndexBinaryOp)
RIG_DECLARE_PROPERTIES(GxB_IndexBinaryOp)

/* What an object is made of. A type's name is its name in C, in at most GxB_MAX_NAME_LEN bytes. */

GrB_Info GxB_Type_size(size_t* size, GrB_Type type);
GrB_Info GxB_Type_name(char* name, GrB_Type object);
GrB_Info GxB_Type_from_name(GrB_Type* type, const char* name);
GrB_Info GxB_Scalar_type(GrB_Type* type, GrB_Scalar object);
GrB_Info GxB_Vector_type(GrB_Type* type, GrB_Vector object);
GrB_Info GxB_Matrix_type(GrB_Type* type, GrB_Matrix object);
GrB_Info GxB_UnaryOp_xtype(GrB_Type* type, GrB_UnaryOp object);
GrB_Info GxB_UnaryOp_ztype(GrB_Type* type, GrB_UnaryOp object);
GrB_Info GxB_BinaryOp_xtype(GrB_Type* type, GrB_BinaryOp object);
GrB_Info GxB_BinaryOp_ytype(GrB_Type* type, GrB_BinaryOp object);
GrB_Info GxB_BinaryOp_ztype(GrB_Type* type, GrB_BinaryOp object);
GrB_Info GxB_SelectOp_xtype(GrB_Type* type, GxB_SelectOp op);
GrB_Info GxB_SelectOp_ttype(GrB_Type* type, GxB_SelectOp op);
GrB_Info GxB_UnaryOp_xtype_name(char* name, GrB_UnaryOp object);
GrB_Info GxB_UnaryOp_ztype_name(char* name, GrB_UnaryOp object);
GrB_Info GxB_BinaryOp_xtype_name(char* name, GrB_BinaryOp object);
GrB_Info GxB_BinaryOp_ytype_name(char* name, GrB_BinaryOp object);
GrB_Info GxB_BinaryOp_ztype_name(char* name, GrB_BinaryOp object);
GrB_Info GxB_IndexUnaryOp_xtype_name(char* name, GrB_IndexUnaryOp object);
GrB_Info GxB_IndexUnaryOp_ytype_name(char* name, GrB_IndexUnaryOp object);
GrB_Info GxB_IndexUnaryOp_ztype_name(char* name, GrB_IndexUnaryOp object);
GrB_Info GxB_Monoid_operator(GrB_BinaryOp* op, GrB_Monoid monoid);
GrB_Info GxB_Monoid_identity(void* identity, GrB_Monoid monoid);
GrB_Info GxB_Monoid_terminal(bool* has_terminal, void* terminal, GrB_Monoid monoid);
GrB_Info GxB_Semiring_add(GrB_Monoid* add, GrB_Semiring semiring);
GrB_Info GxB_Semiring_multiply(GrB_BinaryOp* multiply, GrB_Semiring semiring);

/* The forerunners of the standard's functions. */

GrB_Info GxB_kron(RIG_OUTPUT(GrB_Matrix), GrB_BinaryOp op, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GxB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns);
GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size);
GrB_Info GxB_Scalar_new(GrB_Scalar* s, GrB_Type type);
GrB_Info GxB_Scalar_dup(GrB_Scalar* copy, GrB_Scalar s);
GrB_Info GxB_Scalar_clear(GrB_Scalar s);
GrB_Info GxB_Scalar_nvals(GrB_Index* count, GrB_Scalar s);
GrB_Info GxB_Scalar_free(GrB_Scalar* s);
GrB_Info GxB_Scalar_wait(GrB_Scalar* s);
GrB_Info GxB_Scalar_error(const char** message, GrB_Scalar s);
#define RIG_DECLARE_OLD_ACCESS(suffix, Value, Item, unused) \
  GrB_Info GxB_Scalar_setElement##suffix(GrB_Scalar s, Value x); \
  GrB_Info GxB_Scalar_extractElement##suffix(Item* x, GrB_Scalar s);
RIG_EACH_TYPE(RIG_DECLARE_OLD_ACCESS, )
#define RIG_DECLARE_OLD_OPERATIONS(kind, owner) \
  GrB_Info owner##_apply_BinaryOp1st(RIG_OUTPUT(kind), GrB_BinaryOp op, GrB_Scalar x, kind A, GrB_Descriptor desc); \
  GrB_Info owner##_apply_BinaryOp2nd(RIG_OUTPUT(kind), GrB_BinaryOp op, kind A, GrB_Scalar y, GrB_Descriptor desc); \
  GrB_Info owner##_select(RIG_OUTPUT(kind), GxB_SelectOp op, kind A, GrB_Scalar thunk, GrB_Descriptor desc);
RIG_DECLARE_OLD_OPERATIONS(GrB_Vector, GxB_Vector)
RIG_DECLARE_OLD_OPERATIONS(GrB_Matrix, GxB_Matrix)
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses, modernize-use-using) */
