/* Part of GraphBLAS.h: what the standard header and the one for SuiteSparse's programs share. */
/* NOLINTBEGIN(modernize-*): this is C. */

/* Programs written for other implementations count on getting these. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define GRB_VERSION 2
#define GRB_SUBVERSION 1
#define GrB_NULL NULL
#define GrB_INVALID_HANDLE NULL
#define GrB_INDEX_MAX ((UINT64_C(1) << 60) - 1)
#define GxB_MAX_NAME_LEN 128

typedef uint64_t GrB_Index;

typedef struct RIG_OPAQUE(Type) * GrB_Type;
typedef struct RIG_OPAQUE(UnaryOp) * GrB_UnaryOp;
typedef struct RIG_OPAQUE(BinaryOp) * GrB_BinaryOp;
typedef struct RIG_OPAQUE(IndexUnaryOp) * GrB_IndexUnaryOp;
typedef struct RIG_OPAQUE(Monoid) * GrB_Monoid;
typedef struct RIG_OPAQUE(Semiring) * GrB_Semiring;
typedef struct RIG_OPAQUE(Descriptor) * GrB_Descriptor;
typedef struct RIG_OPAQUE(Scalar) * GrB_Scalar;
typedef struct RIG_OPAQUE(Vector) * GrB_Vector;
typedef struct RIG_OPAQUE(Matrix) * GrB_Matrix;
typedef struct RIG_OPAQUE(Global) * GrB_Global;

typedef void (*GxB_unary_function)(void* z, const void* x);
typedef void (*GxB_binary_function)(void* z, const void* x, const void* y);
typedef void (*GxB_index_unary_function)(void* z, const void* x, GrB_Index i, GrB_Index j, const void* y);

#include "constants.h"
#include "functions.h"
#include "predefined.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */
