/* The operators that read indices, in each operation that takes them. */
#include "tests/c/extensions/parts.h"

static void in_products(GrB_Semiring semiring) {
  GrB_Matrix A = matrix(GrB_FP32, "1 . 2; . 3 4");
  GrB_Matrix B = matrix(GrB_FP32, ". 5; 6 7; 8 .");
  GrB_Matrix C = matrix(GrB_INT64, ". .; . .");
  GrB_Vector u = vector(GrB_FP32, "1 . 2");
  GrB_Vector w = vector(GrB_INT64, ". .");
  SHOW(C, GrB_mxm(C, NULL, NULL, semiring, A, B, NULL));
  SHOW(C, GrB_mxm(C, NULL, NULL, semiring, B, A, GrB_DESC_T0T1));
  SHOW(C, GrB_mxm(C, C, NULL, semiring, A, A, GrB_DESC_ST1));
  SHOW(w, GrB_mxv(w, NULL, NULL, semiring, A, u, NULL));
  SHOW(w, GrB_mxv(w, NULL, NULL, semiring, B, u, GrB_DESC_T0));
  SHOW(w, GrB_vxm(w, NULL, NULL, semiring, u, B, NULL));
  SHOW(w, GrB_vxm(w, NULL, NULL, semiring, u, A, GrB_DESC_T1));
}

static void entry_by_entry(GrB_BinaryOp op) {
  GrB_Matrix A = matrix(GrB_FP32, "10 . 20; . 30 40");
  GrB_Matrix B = matrix(GrB_FP32, ". 50; 60 70; 80 .");
  GrB_Matrix C = matrix(GrB_INT64, ". . .; . . .");
  GrB_Matrix K = matrix(GrB_INT64, ". . . . . .; . . . . . .; . . . . . .; . . . . . .; . . . . . .; . . . . . .");
  GrB_Vector u = vector(GrB_FP32, "10 . 20 30");
  GrB_Vector v = vector(GrB_FP32, ". 40 50 .");
  GrB_Vector w = vector(GrB_INT64, ". . . .");
  SHOW(C, GrB_eWiseMult(C, NULL, NULL, op, A, B, GrB_DESC_T1));
  SHOW(C, GrB_eWiseAdd(C, NULL, NULL, op, B, A, GrB_DESC_T0));
  SHOW(C, GrB_eWiseMult(C, NULL, NULL, op, B, B, GrB_DESC_T0T1));
  SHOW(w, GrB_eWiseMult(w, NULL, NULL, op, u, v, NULL));
  SHOW(w, GrB_eWiseAdd(w, NULL, NULL, op, u, v, NULL));
  SHOW(K, GrB_kronecker(K, NULL, NULL, op, A, B, NULL));
  SHOW(K, GrB_kronecker(K, NULL, NULL, op, A, B, GrB_DESC_T0T1));
}

static void bound(GrB_BinaryOp op) {
  GrB_Matrix A = matrix(GrB_FP32, "10 . 20; . 30 40");
  GrB_Matrix B = matrix(GrB_FP32, ". 50; 60 70; 80 .");
  GrB_Matrix C = matrix(GrB_INT64, ". . .; . . .");
  GrB_Vector u = vector(GrB_FP32, "10 . 20 30");
  GrB_Vector w = vector(GrB_INT64, ". . . .");
  SHOW(C, GrB_apply(C, NULL, NULL, op, 7, A, NULL));
  SHOW(C, GrB_apply(C, NULL, NULL, op, B, 7, GrB_DESC_T0));
  SHOW(C, GrB_apply(C, NULL, NULL, op, 7, B, GrB_DESC_T1));
  SHOW(w, GrB_apply(w, NULL, NULL, op, 7, u, NULL));
  SHOW(w, GrB_apply(w, NULL, NULL, op, u, 7, NULL));
}

static void alone(GrB_UnaryOp op) {
  GrB_Matrix A = matrix(GrB_INT64, "1 . 2; . 3 4; 5 . .");
  GrB_Vector u = vector(GrB_INT64, "1 . 2 3");
  SHOW(A, GrB_apply(A, NULL, NULL, op, A, NULL));
  SHOW(A, GrB_apply(A, NULL, NULL, op, A, GrB_DESC_T0));
  SHOW(u, GrB_apply(u, NULL, NULL, op, u, NULL));
}

PART(every_position) {
  const GrB_Semiring semirings[] = {GxB_PLUS_FIRSTI_INT64,  GxB_PLUS_FIRSTI1_INT32, GxB_PLUS_FIRSTJ_INT32,
                                    GxB_PLUS_FIRSTJ1_INT64, GxB_PLUS_SECONDI_INT64, GxB_PLUS_SECONDI1_INT32,
                                    GxB_PLUS_SECONDJ_INT32, GxB_PLUS_SECONDJ1_INT64};
  const GrB_UnaryOp unary[] = {GxB_POSITIONI_INT32, GxB_POSITIONI1_INT64, GxB_POSITIONJ_INT64, GxB_POSITIONJ1_INT32};
  for (size_t k = 0; k < COUNT(semirings); ++k) {
    GrB_BinaryOp op = NULL;
    MUST(GxB_Semiring_multiply(&op, semirings[k]));
    printf("operator %zu\n", k);
    in_products(semirings[k]);
    entry_by_entry(op);
    bound(op);
  }
  for (size_t k = 0; k < COUNT(unary); ++k) alone(unary[k]);
}

/* Defines a function, and its text as a string. */
#define WITH_TEXT(text, ...) static __VA_ARGS__ static const char* const text = #__VA_ARGS__

/* clang-format off */
/* Each index and theta give a digit of their own. */
WITH_TEXT(kDigits,
  void digits(int64_t* z, const float* x, GrB_Index ix, GrB_Index jx, const float* y, GrB_Index iy, GrB_Index jy,
              const int16_t* theta) {
    *z = (int64_t)(*x - *y) * 100000 + (int64_t)(ix * 10000 + jx * 1000 + iy * 100 + jy * 10) + *theta;
  });
WITH_TEXT(kSwapped, void swapped(GxB_FC64_t* z, const GxB_FC64_t* x) { *z = GxB_CMPLX(cimag(*x), creal(*x)) * *x * *x; });
/* clang-format on */

static GrB_BinaryOp new_digits(GxB_IndexBinaryOp* indexed) {
  GrB_BinaryOp op = NULL;
  MUST(GxB_IndexBinaryOp_new(indexed, (GxB_index_binary_function)digits, GrB_INT64, GrB_FP32, GrB_FP32, GrB_INT16,
                             "digits", kDigits));
  MUST(GxB_BinaryOp_new_IndexOp(&op, *indexed, scalar(GrB_FP64, "7")));
  return op;
}

PART(index_binary) {
  GxB_IndexBinaryOp indexed = NULL;
  GrB_BinaryOp op = new_digits(&indexed);
  GrB_Semiring semiring = NULL;
  MUST(GrB_Semiring_new(&semiring, GrB_PLUS_MONOID_INT64, op));
  in_products(semiring);
  entry_by_entry(op);

  GrB_Scalar theta = scalar(GrB_INT16, ".");
  GrB_Monoid monoid = NULL;
  char text[512];
  int32_t code = 0;
  const char* message = NULL;
  SAY(GrB_Monoid_new(&monoid, op, (int64_t)0));
  SHOW(theta, GrB_get(op, theta, GxB_THETA));
  SAY(GrB_get(semiring, &code, GxB_THETA_TYPE_CODE) + code);
  SAY(GrB_get(indexed, &code, GrB_INP1_TYPE_CODE) + code);
  SAY(GrB_set(indexed, "mine", GrB_NAME));
  const GrB_Field fields[] = {GrB_NAME, GxB_JIT_C_NAME, GxB_JIT_C_DEFINITION, GxB_THETA_TYPE_STRING};
  for (size_t k = 0; k < COUNT(fields); ++k) {
    MUST(GrB_get(indexed, &text[0], fields[k]));
    printf("%s\n", text);
  }
  SAY(GrB_wait(indexed, GrB_MATERIALIZE));
  SAY(GrB_error(&message, indexed));
  MUST(GrB_free(&semiring));
  MUST(GrB_free(&op));
  SAY(GrB_free(&indexed) + (indexed != NULL));
}

/* One kernel for each way that an operator of the extensions reaches a device. */
PART(few_kernels) {
  GxB_IndexBinaryOp indexed = NULL;
  GrB_BinaryOp op = new_digits(&indexed);
  GrB_Matrix A = matrix(GrB_FP32, "1 . 2; . 3 4");
  GrB_Matrix C = matrix(GrB_INT64, ". . .; . . .");
  GrB_Matrix Z = matrix(GxB_FC64, "1 . 2; . 3 4");
  GrB_UnaryOp swap = NULL;
  MUST(GxB_UnaryOp_new(&swap, (GxB_unary_function)swapped, GxB_FC64, GxB_FC64, "swapped", kSwapped));
  for (int k = 0; k < 2; ++k) SHOW(Z, GrB_apply(Z, NULL, NULL, swap, Z, NULL));
  MUST(GrB_free(&swap));
  for (int k = 1; k <= 4; ++k) {
    SHOW(C, GrB_eWiseMult(C, NULL, NULL, op, A, A, NULL));
    SHOW(C, GrB_eWiseMult(C, NULL, NULL, GxB_SECONDJ1_INT32, A, A, NULL));
    SHOW(C, GrB_apply(C, NULL, NULL, GxB_POW_INT64, A, 13 * k, NULL));
    SHOW(C, GrB_apply(C, NULL, NULL, GxB_SINH_FC64, A, NULL));
  }
  MUST(GrB_free(&op));
  MUST(GrB_free(&indexed));
}
