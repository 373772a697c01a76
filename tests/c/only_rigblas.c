/* What SuiteSparse cannot judge: the serialized format, printing and messages. c_api_test.cpp has the answers. */
#include "tests/c/support.h"

/* Version 1 of the format, which every release must read: the GrB_INT16 matrix [1 . -2; . . .; . 300 .]. */
static const unsigned char kVersion1[] = {
    114, 105, 103, 98, 108, 97, 115, 0, 1, 0, 0, 0, 4, 0, 0, 0, 2, 0, 0,   0,   0,  0, 0, 0,   3,  0,  0, 0,
    0,   0,   0,   0,  3,   0,  0,   0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0,   0,   3,  0, 0, 0,   0,  0,  0, 0,
    0,   0,   0,   0,  0,   0,  0,   0, 2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0,   0,   0,  0, 0, 0,   1,  0,  0, 0,
    0,   0,   0,   0,  0,   0,  0,   0, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 254, 255, 44, 1, 9, 176, 77, 176};

static void stored_sample(void) {
  unsigned char blob[sizeof(kVersion1)];
  GrB_Matrix A = NULL;
  GrB_Index size = sizeof(blob);
  SHOW(A, GrB_Matrix_deserialize(&A, GrB_INT16, kVersion1, size));
  SAY(GrB_Matrix_serialize(blob, &size, A));
  SAY(size == sizeof(blob) && memcmp(blob, kVersion1, size) == 0);
  MUST(GrB_free(&A));
  int accepted = 0;
  for (size_t bit = 0; bit < 8 * sizeof(blob); ++bit) {
    blob[bit / 8] ^= (unsigned char)(1U << bit % 8);
    accepted += GrB_Matrix_deserialize(&A, NULL, blob, size) != GrB_INVALID_OBJECT;
    blob[bit / 8] = kVersion1[bit / 8];
    accepted += GrB_Matrix_deserialize(&A, NULL, blob, bit / 8) != GrB_INVALID_OBJECT;
  }
  printf("damaged blobs accepted: %d\n", accepted);
}

void only_rigblas(void) {
  GrB_Matrix A = matrix(GrB_FP32, "1.5 . 3; . . .");
  const char* message = NULL;
  stored_sample();
  MUST(GxB_print(A, 3));
  MUST(GxB_print(GrB_PLUS_INT8, 1));
  SAY(GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, NULL));
  MUST(GrB_error(&message, A));
  puts(message);
  SAY(GrB_Vector_clear((GrB_Vector)A));
  SHOW(A, GrB_apply(A, NULL, NULL, GrB_DIAGINDEX_INT32, A, 10, NULL));
}

static void twice(void* z, const void* x) { *(double*)z = 2 * *(const double*)x; }

void bad_text(void) {
  GrB_UnaryOp op = NULL;
  GrB_Vector v = vector(GrB_FP64, "1 2");
  const char* message = NULL;
  MUST(GxB_UnaryOp_new(&op, twice, GrB_FP64, GrB_FP64, "twice",
                       "void twice(double* z, const double* x) { *z = two * *x; }"));
  SHOW(v, GrB_apply(v, NULL, NULL, op, v, NULL));
  MUST(GrB_error(&message, v));
  puts(message);
  MUST(GrB_free(&op));
}
