/* Every function that has a variant for each built-in type, by its full name. */
#include "expect.h"

/* The values stay 0 and 1, which every type holds, and the operators are of one type, which keeps the kernels few. */
#define CHECK_OPERATIONS(kind, T, Value, object, C) \
  GIVES(C, "9 .", kind##_apply_BinaryOp1st_##T(C, NULL, GrB_PLUS_FP64, GrB_MINUS_FP64, (Value)0, object, NULL)); \
  GIVES(C, "1 .", kind##_apply_BinaryOp2nd_##T(C, NULL, NULL, GrB_MINUS_FP64, object, (Value)0, NULL)); \
  GIVES(C, "0 .", kind##_apply_IndexOp_##T(C, NULL, NULL, GrB_VALUEGT_FP64, object, (Value)1, NULL)); \
  GIVES(C, "1 .", kind##_select_##T(C, NULL, NULL, GrB_VALUEGT_FP64, object, (Value)0, NULL)); \
  x = 0; \
  EXPECT(kind##_reduce_##T(&x, NULL, GrB_PLUS_MONOID_FP64, object, NULL) == GrB_SUCCESS && x == 1)

#define DEFINE_CHECK(T, Value) \
  static void check_##T(void) { \
    const GrB_Index zeros[] = {0, 0}, one[] = {1}; \
    const Value given[] = {0, 1}; \
    GrB_Index first[2], second[2], counts[] = {2, 2, 2}; \
    Value x = 0, found[2]; \
    char name[GxB_MAX_NAME_LEN]; \
    GrB_Monoid monoid = NULL; \
    OK(GrB_Monoid_new_##T(&monoid, GrB_MAX_##T, (Value)0)); \
    GrB_Scalar s = NULL; \
    OK(GrB_Scalar_new(&s, GrB_##T)); \
    OK(GrB_Scalar_setElement_##T(s, (Value)1)); \
    EXPECT(GrB_Scalar_extractElement_##T(&x, s) == GrB_SUCCESS && x == 1); \
    EXPECT(GxB_Scalar_type_name(name, s) == GrB_SUCCESS && strcmp(name, #Value) == 0); \
\
    GrB_Vector v = NULL, w = vector("10 ."); \
    OK(GrB_Vector_new(&v, GrB_##T, 2)); \
    GIVES(v, "1 .", GrB_Vector_build_##T(v, zeros, given, 2, GrB_SECOND_##T)); \
    CHECK_OPERATIONS(GrB_Vector, T, Value, v, w); \
    GIVES(v, "1 1", GrB_Vector_assign_##T(v, NULL, NULL, (Value)1, one, 1, NULL)); \
    OK(GrB_Vector_setElement_##T(v, (Value)0, 0)); \
    EXPECT(GrB_Vector_extractElement_##T(&x, v, 0) == GrB_SUCCESS && x == 0); \
    EXPECT(GrB_Vector_extractTuples_##T(first, found, &counts[0], v) == GrB_SUCCESS && first[1] == 1 && found[1] == 1); \
\
    GrB_Matrix A = NULL, B = NULL, C = matrix("10 ."); \
    OK(GrB_Matrix_new(&A, GrB_##T, 1, 2)); \
    GIVES(A, "1 .", GrB_Matrix_build_##T(A, zeros, zeros, given, 2, GrB_SECOND_##T)); \
    CHECK_OPERATIONS(GrB_Matrix, T, Value, A, C); \
    GIVES(A, "1 1", GrB_Matrix_assign_##T(A, NULL, NULL, (Value)1, zeros, 1, one, 1, NULL)); \
    OK(GrB_Matrix_setElement_##T(A, (Value)0, 0, 0)); \
    EXPECT(GrB_Matrix_extractElement_##T(&x, A, 0, 1) == GrB_SUCCESS && x == 1); \
    EXPECT(GrB_Matrix_extractTuples_##T(first, second, found, &counts[0], A) == GrB_SUCCESS && second[1] == 1 && found[0] == 0); \
    OK(GrB_Matrix_export_##T(first, second, found, &counts[0], &counts[1], &counts[2], GrB_CSR_FORMAT, A)); \
    GIVES(B, "0 1", GrB_Matrix_import_##T(&B, GrB_##T, 1, 2, first, second, found, 2, 2, 2, GrB_CSR_FORMAT)); \
  }
EACH_BUILTIN(DEFINE_CHECK)

void check_typed(void) {
#define CALL_CHECK(T, Value) check_##T();
  EACH_BUILTIN(CALL_CHECK)
}
