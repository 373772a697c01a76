/* What the parts of the C program share. Each prints what it finds; it asserts nothing itself. */
#pragma once

#include <GraphBLAS.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Prints a call and its code. */
#define SAY(call) say(#call, (int)(call))
/* The same, and then its output. */
#define SHOW(output, call)  \
  (say(#call, (int)(call)), \
   _Generic((output), GrB_Scalar: show_scalar, GrB_Vector: show_vector, GrB_Matrix: show_matrix)(output))
#define MUST(call) must(call, #call)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

void say(const char* call, int result);
void must(GrB_Info info, const char* call);

/* From entries such as "1 . 3; . 5 6". They last until free_all. */
GrB_Matrix matrix(GrB_Type type, const char* entries);
GrB_Vector vector(GrB_Type type, const char* entries);
GrB_Scalar scalar(GrB_Type type, const char* entry);
void free_all(void);

void show_matrix(GrB_Matrix A);
void show_vector(GrB_Vector v);
void show_scalar(GrB_Scalar s);

void containers(void);
void operations(void);
void predefined(void);
void properties(void);
void operators_by_pointer(void);
void operators_by_text(void);
void long_sums(void);
void sizes(void);
void only_rigblas(void);
void bad_text(void);
void departures(void);
