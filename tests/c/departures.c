/* Where rigblas departs from the standard, as docs/c-api.md lists it, and what failed calls leave in their outputs.
   c_api_test.cpp has the answers. */
#include "tests/c/support.h"

static void add(void* z, const void* x, const void* y) { *(double*)z = *(const double*)x + *(const double*)y; }

static void operators(void) {
  GrB_Vector v = vector(GrB_FP64, "1 2 3");
  SHOW(v, GrB_assign(v, NULL, NULL, 7.0, GrB_ALL, 1, NULL));

  GrB_BinaryOp own = NULL;
  MUST(GrB_BinaryOp_new(&own, add, GrB_FP64, GrB_FP64, GrB_FP64));
  SAY(GrB_reduce(v, NULL, NULL, own, matrix(GrB_FP64, "1; 2; 3"), NULL));
  MUST(GrB_free(&own));

  SHOW(v, GrB_eWiseMult(v, NULL, NULL, GrB_MIN_FP64, vector(GrB_FP64, "1 nan ."), vector(GrB_FP64, "nan 2 ."), NULL));
  SHOW(v, GrB_eWiseMult(v, NULL, NULL, GrB_MAX_FP64, vector(GrB_FP64, "3 nan ."), vector(GrB_FP64, "nan 4 ."), NULL));

  int32_t code = -1;
  MUST(GrB_get(GrB_MIN_PLUS_SEMIRING_INT8, &code, GrB_INP1_TYPE_CODE));
  SAY(code == GrB_INT8_CODE);
}

static void codes(void) {
  GrB_Matrix A = matrix(GrB_FP64, "1 .; . 2");
  GrB_Vector u = vector(GrB_FP64, "3 4");
  SAY(GrB_Row_assign(A, NULL, NULL, u, 2, GrB_ALL, 2, NULL));
  SAY(GrB_Col_assign(A, NULL, NULL, u, GrB_ALL, 2, 2, NULL));

  GrB_Matrix freed = NULL;
  MUST(GrB_Matrix_new(&freed, GrB_FP64, 1, 1));
  MUST(GrB_free(&freed));
  SAY(GrB_Matrix_clear(freed));

  const GrB_Index beyond[] = {0, 1, 3};
  const GrB_Index offsets[] = {0, 1, 2};
  const GrB_Index inside[] = {0, 1};
  const GrB_Index outside[] = {0, 2};
  const double x[] = {1, 2};
  SAY(GrB_Matrix_import(&freed, GrB_FP64, 2, 2, beyond, inside, x, 3, 2, 2, GrB_CSR_FORMAT));
  SAY(GrB_Matrix_import(&freed, GrB_FP64, 2, 2, offsets, outside, x, 3, 2, 2, GrB_CSR_FORMAT));
}

/* Prints the string that a failed call leaves. */
#define LEAVES(text, call) printf("%s leaves \"%s\"\n", #call, (call) == GrB_SUCCESS ? "no error" : (text))

static void strings(void) {
  GrB_Matrix none = NULL;
  GrB_Matrix miscast = (GrB_Matrix)vector(GrB_FP64, "1");
  const char* message = "unset";
  LEAVES(message, GrB_error(&message, none));
  message = "unset";
  LEAVES(message, GrB_error(&message, miscast));
  char name[GxB_MAX_NAME_LEN] = "unset";
  LEAVES(name, GxB_Matrix_type_name(name, none));
  name[0] = 'u';
  LEAVES(name, GrB_get(none, name, GrB_NAME));
  name[0] = 'u';
  LEAVES(name, GrB_get(miscast, name, GrB_NAME));
  GrB_Matrix copy = miscast;
  SAY(GrB_Matrix_dup(&copy, none));
  SAY(copy == NULL);
}

void departures(void) {
  operators();
  codes();
  strings();
}
