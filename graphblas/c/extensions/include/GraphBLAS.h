/* rigblas, standing in for SuiteSparse:GraphBLAS 9.4: the GraphBLAS C API 2.1 with that library's extensions.
   docs/suitesparse.md says how to link and what is supported. */
#ifndef GRAPHBLAS_H
#define GRAPHBLAS_H
/* NOLINTBEGIN(modernize-*): this is C. */

/* The release whose interface this is. Build scripts read these lines. GxB_LIBRARY_ABOUT has rigblas's own version. */
#define GxB_SUITESPARSE_GRAPHBLAS
#define GxB_IMPLEMENTATION_MAJOR 9
#define GxB_IMPLEMENTATION_MINOR 4
#define GxB_IMPLEMENTATION_SUB 5
#define GxB_IMPLEMENTATION_NAME "rigblas, standing in for SuiteSparse:GraphBLAS"
#define GxB_IMPLEMENTATION_DATE "rigblas, for the interface of Feb 20, 2025"
#define GxB_IMPLEMENTATION_ABOUT \
  "rigblas: GraphBLAS on NVIDIA GPUs.\nIt has the interface of SuiteSparse:GraphBLAS 9.4, and none of its code.\n"
#define GxB_IMPLEMENTATION_LICENSE "rigblas is licensed under the Apache License, Version 2.0.\n"

#include <complex.h>
#define GxB_HAVE_COMPLEX_C99
__extension__ typedef float _Complex GxB_FC32_t;
__extension__ typedef double _Complex GxB_FC64_t;
#ifdef __cplusplus
#define GxB_CMPLXF(real, imaginary) (__extension__ GxB_FC32_t{(float)(real), (float)(imaginary)})
#define GxB_CMPLX(real, imaginary) (__extension__ GxB_FC64_t{(double)(real), (double)(imaginary)})
#else
#define GxB_CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))
#define GxB_CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#endif

#define RIG_SUITESPARSE
#define RIG_OPAQUE(kind) GB_##kind##_opaque
#include "rigblas/standard.h"
#include "rigblas/suitesparse/constants.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#include "rigblas/suitesparse/algebra.h"
#include "rigblas/suitesparse/arrays.h"
#include "rigblas/suitesparse/iterators.h"
#include "rigblas/suitesparse/operations.h"
#include "rigblas/suitesparse/options.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#else
#include "rigblas/generic.h"
#include "rigblas/suitesparse/generic.h"
#endif

/* NOLINTEND(modernize-*) */
#endif
