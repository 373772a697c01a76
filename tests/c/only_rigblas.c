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

static void print_sum(GrB_Matrix C) {
  float sum = 0;
  MUST(GrB_Matrix_extractElement(&sum, C, 0, 0));
  printf(" %.1f", sum);
  MUST(GrB_Matrix_clear(C));
}

/* 100,000 terms of 0.1, over a semiring that has no typed loops. One after another they would come to 9998.6. */
void long_sums(void) {
  enum { kTerms = 100000 };
  static GrB_Index zeros[kTerms];
  static GrB_Index places[kTerms];
  static float terms[kTerms];
  for (GrB_Index k = 0; k < kTerms; ++k) {
    places[k] = k;
    terms[k] = 0.1F;
  }
  GrB_Matrix A = NULL;
  GrB_Vector u = NULL;
  GrB_Vector w = vector(GrB_FP32, ". .");
  GrB_Matrix C = matrix(GrB_FP32, ". .; . .");
  GrB_Semiring ring = GrB_PLUS_MIN_SEMIRING_FP32;
  float sum = 0;
  MUST(GrB_Matrix_new(&A, GrB_FP32, 2, kTerms));
  MUST(GrB_Matrix_build_FP32(A, zeros, places, terms, kTerms, NULL));
  MUST(GrB_Vector_new(&u, GrB_FP32, kTerms));
  MUST(GrB_Vector_build_FP32(u, places, terms, kTerms, NULL));
  MUST(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP32, A, NULL));
  printf("sums: %.1f", sum);
  MUST(GrB_mxv(w, NULL, NULL, ring, A, u, NULL));
  MUST(GrB_Vector_extractElement(&sum, w, 0));
  printf(" %.1f", sum);
  MUST(GrB_Matrix_build_FP32(C, zeros, zeros, terms, kTerms, GrB_PLUS_FP32));
  print_sum(C);
  MUST(GrB_mxm(C, NULL, NULL, ring, A, A, GrB_DESC_T1));
  print_sum(C);
  MUST(GrB_mxm(C, matrix(GrB_BOOL, "1 .; . ."), NULL, ring, A, A, GrB_DESC_T1));
  print_sum(C);
  MUST(GrB_free(&A));
  MUST(GrB_free(&u));
}
