/* The GraphBLAS C API, version 2.1, as rigblas implements it. docs/c-api.md says how to link and what is supported. */
#ifndef RIG_GRAPHBLAS_H
#define RIG_GRAPHBLAS_H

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

typedef struct GrB_Type_opaque* GrB_Type;
typedef struct GrB_UnaryOp_opaque* GrB_UnaryOp;
typedef struct GrB_BinaryOp_opaque* GrB_BinaryOp;
typedef struct GrB_IndexUnaryOp_opaque* GrB_IndexUnaryOp;
typedef struct GrB_Monoid_opaque* GrB_Monoid;
typedef struct GrB_Semiring_opaque* GrB_Semiring;
typedef struct GrB_Descriptor_opaque* GrB_Descriptor;
typedef struct GrB_Scalar_opaque* GrB_Scalar;
typedef struct GrB_Vector_opaque* GrB_Vector;
typedef struct GrB_Matrix_opaque* GrB_Matrix;
typedef struct GrB_Global_opaque* GrB_Global;

typedef void (*GxB_unary_function)(void* z, const void* x);
typedef void (*GxB_binary_function)(void* z, const void* x, const void* y);
typedef void (*GxB_index_unary_function)(void* z, const void* x, GrB_Index i, GrB_Index j, const void* y);

#include "rigblas/constants.h"
#include "rigblas/functions.h"
#include "rigblas/predefined.h"

/* Writes to standard output: at level 1 a summary, at 2 also the first entries, from 3 on all of them. */
#define GxB_print(object, level) rigblas_print(object, #object, level)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#else
#include "rigblas/generic.h"
#endif

/* NOLINTEND(modernize-*) */
#endif
