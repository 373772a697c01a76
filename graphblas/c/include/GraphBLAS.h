/* The GraphBLAS C API, version 2.1, as rigblas implements it. docs/c-api.md says how to link and what is supported. */
#ifndef RIG_GRAPHBLAS_H
#define RIG_GRAPHBLAS_H

#define RIG_OPAQUE(kind) GrB_##kind##_opaque
#include "rigblas/standard.h"

/* Writes to standard output: at level 1 a summary, at 2 also the first entries, from 3 on all of them. */
#define GxB_print(object, level) rigblas_print(object, #object, level)

#ifndef __cplusplus
#include "rigblas/generic.h"
#endif

#endif
