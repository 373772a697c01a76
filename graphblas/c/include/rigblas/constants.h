/* Part of GraphBLAS.h: the enumerations, and the lists of types that the typed variants are made from. */
/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C. */

typedef enum {
  GrB_SUCCESS = 0,
  GrB_NO_VALUE = 1,
  GrB_UNINITIALIZED_OBJECT = -1,
  GrB_NULL_POINTER = -2,
  GrB_INVALID_VALUE = -3,
  GrB_INVALID_INDEX = -4,
  GrB_DOMAIN_MISMATCH = -5,
  GrB_DIMENSION_MISMATCH = -6,
  GrB_OUTPUT_NOT_EMPTY = -7,
  GrB_NOT_IMPLEMENTED = -8,
  GrB_ALREADY_SET = -9,
  GrB_PANIC = -101,
  GrB_OUT_OF_MEMORY = -102,
  GrB_INSUFFICIENT_SPACE = -103,
  GrB_INVALID_OBJECT = -104,
  GrB_INDEX_OUT_OF_BOUNDS = -105,
  GrB_EMPTY_OBJECT = -106,
#ifdef RIG_SUITESPARSE
  GxB_EXHAUSTED = 7089,
  GxB_JIT_ERROR = -1001,
#endif
} GrB_Info;

typedef enum {
  GrB_NONBLOCKING = 0,
  GrB_BLOCKING = 1,
#ifdef RIG_SUITESPARSE
  GxB_BLOCKING_GPU = 7098,
  GxB_NONBLOCKING_GPU = 7099,
#endif
} GrB_Mode;

typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;
typedef enum { GrB_CSR_FORMAT = 0, GrB_CSC_FORMAT = 1, GrB_COO_FORMAT = 2 } GrB_Format;
typedef enum { GrB_ROWMAJOR = 0, GrB_COLMAJOR = 1, GrB_BOTH = 2, GrB_UNKNOWN = 3 } GrB_Orientation;
typedef enum {
  GrB_OUTP = 0,
  GrB_MASK = 1,
  GrB_INP0 = 2,
  GrB_INP1 = 3,
#ifdef RIG_SUITESPARSE
  GxB_AxB_METHOD = 7090,
  GxB_SORT = 7091,
  GxB_COMPRESSION = 7092,
  GxB_IMPORT = 7093,
#endif
} GrB_Desc_Field;

typedef enum {
  GrB_DEFAULT = 0,
  GrB_REPLACE = 1,
  GrB_COMP = 2,
  GrB_TRAN = 3,
  GrB_STRUCTURE = 4,
  GrB_COMP_STRUCTURE = 6,
#ifdef RIG_SUITESPARSE
  GxB_DEFAULT = 0,
  GxB_SECURE_IMPORT = 7080,
  GxB_AxB_GUSTAVSON = 7081,
  GxB_AxB_DOT = 7083,
  GxB_AxB_HASH = 7084,
  GxB_AxB_SAXPY = 7085,
#endif
} GrB_Desc_Value;

typedef enum {
  GrB_OUTP_FIELD = 0,
  GrB_MASK_FIELD = 1,
  GrB_INP0_FIELD = 2,
  GrB_INP1_FIELD = 3,
  GrB_NAME = 10,
  GrB_LIBRARY_VER_MAJOR = 11,
  GrB_LIBRARY_VER_MINOR = 12,
  GrB_LIBRARY_VER_PATCH = 13,
  GrB_API_VER_MAJOR = 14,
  GrB_API_VER_MINOR = 15,
  GrB_API_VER_PATCH = 16,
  GrB_BLOCKING_MODE = 17,
  GrB_STORAGE_ORIENTATION_HINT = 100,
  GrB_EL_TYPE_CODE = 102,
  GrB_INP0_TYPE_CODE = 103,
  GrB_INP1_TYPE_CODE = 104,
  GrB_OUTP_TYPE_CODE = 105,
  GrB_EL_TYPE_STRING = 106,
  GrB_INP0_TYPE_STRING = 107,
  GrB_INP1_TYPE_STRING = 108,
  GrB_OUTP_TYPE_STRING = 109,
  GrB_SIZE = 110,
#ifdef RIG_SUITESPARSE
  GxB_JIT_C_NAME = 7041,
  GxB_JIT_C_DEFINITION = 7042,
  GxB_MONOID_IDENTITY = 7043,
  GxB_MONOID_TERMINAL = 7044,
  GxB_MONOID_OPERATOR = 7045,
  GxB_SEMIRING_MONOID = 7046,
  GxB_SEMIRING_MULTIPLY = 7047,
  GxB_THETA_TYPE_CODE = 7050,
  GxB_THETA_TYPE_STRING = 7051,
  GxB_THETA = 7052,
#endif
} GrB_Field;

typedef enum {
  GrB_UDT_CODE = 0,
  GrB_BOOL_CODE = 1,
  GrB_INT8_CODE = 2,
  GrB_UINT8_CODE = 3,
  GrB_INT16_CODE = 4,
  GrB_UINT16_CODE = 5,
  GrB_INT32_CODE = 6,
  GrB_UINT32_CODE = 7,
  GrB_INT64_CODE = 8,
  GrB_UINT64_CODE = 9,
  GrB_FP32_CODE = 10,
  GrB_FP64_CODE = 11,
#ifdef RIG_SUITESPARSE
  GxB_FC32_CODE = 7070,
  GxB_FC64_CODE = 7071,
#endif
} GrB_Type_Code;

/* Each list calls X(suffix, type of a value as an argument, type of an array's item, ...). */
/* clang-format off */
#define RIG_EACH_INDEX_TYPE(X, ...) X(_INT32, int32_t, int32_t, __VA_ARGS__) X(_INT64, int64_t, int64_t, __VA_ARGS__)
#define RIG_EACH_INTEGER(X, ...) \
  X(_INT8, int8_t, int8_t, __VA_ARGS__) X(_INT16, int16_t, int16_t, __VA_ARGS__) RIG_EACH_INDEX_TYPE(X, __VA_ARGS__) \
  X(_UINT8, uint8_t, uint8_t, __VA_ARGS__) X(_UINT16, uint16_t, uint16_t, __VA_ARGS__) \
  X(_UINT32, uint32_t, uint32_t, __VA_ARGS__) X(_UINT64, uint64_t, uint64_t, __VA_ARGS__)
#define RIG_EACH_NUMBER(X, ...) \
  RIG_EACH_INTEGER(X, __VA_ARGS__) X(_FP32, float, float, __VA_ARGS__) X(_FP64, double, double, __VA_ARGS__)
#define RIG_ONLY_BOOL(X, ...) X(_BOOL, bool, bool, __VA_ARGS__)
#define RIG_EACH_BUILTIN(X, ...) RIG_ONLY_BOOL(X, __VA_ARGS__) RIG_EACH_NUMBER(X, __VA_ARGS__)
#define RIG_EACH_TYPE(X, ...) RIG_EACH_BUILTIN(X, __VA_ARGS__) X(_UDT, const void*, void, __VA_ARGS__)
#ifdef RIG_SUITESPARSE
#define RIG_EACH_COMPLEX(X, ...) X(_FC32, GxB_FC32_t, GxB_FC32_t, __VA_ARGS__) X(_FC64, GxB_FC64_t, GxB_FC64_t, __VA_ARGS__)
#endif

/* X(kind) for each kind of object that is made and freed. */
#define RIG_EACH_OBJECT(X) \
  X(GrB_Type) X(GrB_UnaryOp) X(GrB_BinaryOp) X(GrB_IndexUnaryOp) X(GrB_Monoid) X(GrB_Semiring) X(GrB_Descriptor) \
  X(GrB_Scalar) X(GrB_Vector) X(GrB_Matrix)
/* clang-format on */
/* NOLINTEND(modernize-use-using, performance-enum-size) */
