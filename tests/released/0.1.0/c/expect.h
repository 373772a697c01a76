/* Checks, and a notation for small objects: rows end in ';', and '.' stands where there is no entry. */
#pragma once

#include <GraphBLAS.h>

#define EXPECT(...) expect(__FILE__, __LINE__, (__VA_ARGS__), #__VA_ARGS__)
#define OK(...) EXPECT((__VA_ARGS__) == GrB_SUCCESS)
/* Makes the call, and then compares its output. */
#define GIVES(output, entries, ...) \
  (OK(__VA_ARGS__), _Generic((output), GrB_Matrix: expect_matrix, GrB_Vector: expect_vector, \
                             GrB_Scalar: expect_scalar)(__FILE__, __LINE__, output, entries))

#define EACH_INTEGER(X) \
  X(INT8, int8_t) X(INT16, int16_t) X(INT32, int32_t) X(INT64, int64_t) \
  X(UINT8, uint8_t) X(UINT16, uint16_t) X(UINT32, uint32_t) X(UINT64, uint64_t)
#define EACH_NUMBER(X) EACH_INTEGER(X) X(FP32, float) X(FP64, double)
#define EACH_BUILTIN(X) X(BOOL, bool) EACH_NUMBER(X)

void expect(const char* file, int line, bool holds, const char* what);
void expect_matrix(const char* file, int line, GrB_Matrix A, const char* entries);
void expect_vector(const char* file, int line, GrB_Vector v, const char* entries);
void expect_scalar(const char* file, int line, GrB_Scalar s, const char* entry);
/* Prints the count of failures, and returns the exit status. */
int summary(const char* program);

/* Of GrB_FP64. Nothing frees them. */
GrB_Matrix matrix(const char* entries);
GrB_Vector vector(const char* entries);
GrB_Scalar scalar(const char* entry);

void check_methods(void);
void check_operations(void);
void check_predefined(void);
void check_typed(void);
