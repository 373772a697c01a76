/* Part of GraphBLAS.h: the extensions' handles, enumerations and numbers. */
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */

typedef GrB_Scalar GxB_Scalar;
typedef struct GB_Context_opaque* GxB_Context;
typedef struct GB_IndexBinaryOp_opaque* GxB_IndexBinaryOp;
typedef struct GB_Iterator_opaque* GxB_Iterator;
typedef struct GB_SelectOp_opaque* GxB_SelectOp;

#define GxB_VERSION(major, minor, sub) (1000000ULL * (major) + 1000ULL * (minor) + (sub))
#define GxB_IMPLEMENTATION GxB_VERSION(GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB)
#define GxB_SPEC_MAJOR 2
#define GxB_SPEC_MINOR 1
#define GxB_SPEC_SUB 0
#define GxB_SPEC_VERSION GxB_VERSION(GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB)
#define GxB_SPEC_DATE "Dec 22, 2023"
#define GxB_SPEC_ABOUT "The GraphBLAS C API, version 2.1, of the GraphBLAS Forum.\n"
#ifdef __cplusplus
#define GxB_STDC_VERSION 199001L
#else
#define GxB_STDC_VERSION __STDC_VERSION__
#endif

#define GxB_INDEX_MAX (GrB_INDEX_MAX + 1)

/* As the count of a list of indices, these say that it holds a range: its first index, its last and its step. */
#define GxB_RANGE INT64_MAX
#define GxB_STRIDE (INT64_MAX - 1)
#define GxB_BACKWARDS (INT64_MAX - 2)
#define GxB_BEGIN 0
#define GxB_END 1
#define GxB_INC 2

/* Layouts. A sparsity control is a sum of them. */
#define GxB_HYPERSPARSE 1
#define GxB_SPARSE 2
#define GxB_BITMAP 4
#define GxB_FULL 8
#define GxB_ANY_SPARSITY 15
#define GxB_AUTO_SPARSITY GxB_ANY_SPARSITY
#define GxB_NBITMAP_SWITCH 8

#define GxB_NTHREADS 7086
#define GxB_CHUNK 7087
#define GxB_GPU_ID 7088
#define GxB_FAST_IMPORT 0

#define GxB_COMPRESSION_NONE (-1)
#define GxB_COMPRESSION_DEFAULT 0
#define GxB_COMPRESSION_LZ4 1000
#define GxB_COMPRESSION_LZ4HC 2000
#define GxB_COMPRESSION_ZSTD 3000

typedef enum { GxB_CONTEXT_NTHREADS = 7086, GxB_CONTEXT_CHUNK = 7087, GxB_CONTEXT_GPU_ID = 7088 } GxB_Context_Field;

typedef enum { GxB_NO_FORMAT = -1, GxB_BY_ROW = 0, GxB_BY_COL = 1 } GxB_Format_Value;

typedef enum { GxB_JIT_OFF = 0, GxB_JIT_PAUSE = 1, GxB_JIT_RUN = 2, GxB_JIT_LOAD = 3, GxB_JIT_ON = 4 } GxB_JIT_Control;

typedef enum {
  GxB_HYPER_SWITCH = 7000,
  GxB_BITMAP_SWITCH = 7001,
  GxB_FORMAT = 7002,
  GxB_MODE = 7003,
  GxB_LIBRARY_NAME = 7004,
  GxB_LIBRARY_VERSION = 7005,
  GxB_LIBRARY_DATE = 7006,
  GxB_LIBRARY_ABOUT = 7007,
  GxB_LIBRARY_URL = 7008,
  GxB_LIBRARY_LICENSE = 7009,
  GxB_LIBRARY_COMPILE_DATE = 7010,
  GxB_LIBRARY_COMPILE_TIME = 7011,
  GxB_API_VERSION = 7012,
  GxB_API_DATE = 7013,
  GxB_API_ABOUT = 7014,
  GxB_API_URL = 7015,
  GxB_COMPILER_VERSION = 7016,
  GxB_COMPILER_NAME = 7017,
  GxB_LIBRARY_OPENMP = 7018,
  GxB_BURBLE = 7019,
  GxB_PRINTF = 7020,
  GxB_FLUSH = 7021,
  GxB_MEMORY_POOL = 7022,
  GxB_PRINT_1BASED = 7023,
  GxB_JIT_C_COMPILER_NAME = 7024,
  GxB_JIT_C_COMPILER_FLAGS = 7025,
  GxB_JIT_C_LINKER_FLAGS = 7026,
  GxB_JIT_C_LIBRARIES = 7027,
  GxB_JIT_C_PREFACE = 7028,
  GxB_JIT_C_CONTROL = 7029,
  GxB_JIT_CACHE_PATH = 7030,
  GxB_JIT_C_CMAKE_LIBS = 7031,
  GxB_JIT_USE_CMAKE = 7032,
  GxB_JIT_ERROR_LOG = 7033,
  GxB_SPARSITY_STATUS = 7034,
  GxB_IS_HYPER = 7035,
  GxB_SPARSITY_CONTROL = 7036,
  GxB_MALLOC_FUNCTION = 7037,
  GxB_CALLOC_FUNCTION = 7038,
  GxB_REALLOC_FUNCTION = 7039,
  GxB_FREE_FUNCTION = 7040,
  GxB_HYPER_HASH = 7048,
  GxB_GLOBAL_NTHREADS = 7086,
  GxB_GLOBAL_CHUNK = 7087,
  GxB_GLOBAL_GPU_ID = 7088,
  GxB_JIT_CUDA_PREFACE = 7100
} GxB_Option_Field;

typedef enum {
  GxB_SILENT = 0,
  GxB_SUMMARY = 1,
  GxB_SHORT = 2,
  GxB_COMPLETE = 3,
  GxB_SHORT_VERBOSE = 4,
  GxB_COMPLETE_VERBOSE = 5
} GxB_Print_Level;

/* NOLINTEND(modernize-*, performance-enum-size) */
