/* Every operation under every predefined descriptor, and the rules that only the C API can express. */
#include "tests/c/support.h"

/* clang-format off */
#define TRANSPOSING(name) name##T0, name##T1, name##T0T1
#define EVERY_DESCRIPTOR \
  NULL, TRANSPOSING(GrB_DESC_), GrB_DESC_C, TRANSPOSING(GrB_DESC_C), GrB_DESC_S, TRANSPOSING(GrB_DESC_S), \
  GrB_DESC_SC, TRANSPOSING(GrB_DESC_SC), GrB_DESC_R, TRANSPOSING(GrB_DESC_R), GrB_DESC_RC, TRANSPOSING(GrB_DESC_RC), \
  GrB_DESC_RS, TRANSPOSING(GrB_DESC_RS), GrB_DESC_RSC, TRANSPOSING(GrB_DESC_RSC)
/* clang-format on */

/* Each call gets a fresh output. */
#define ON_MATRIX(call) (C = matrix(GrB_FP64, "9 . 8; . 7 .; 6 . ."), say(#call, call), show_matrix(C))
#define ON_VECTOR(call) (w = vector(GrB_FP64, "9 . 8"), say(#call, call), show_vector(w))

static const GrB_Index kOrder[] = {2, 0, 1};

static void on_matrices(GrB_Matrix M, GrB_Vector m, GrB_BinaryOp accum, GrB_Descriptor desc) {
  GrB_Matrix A = matrix(GrB_FP64, "1 2 .; . 3 4; 5 . 0");
  GrB_Matrix B = matrix(GrB_INT32, ". 10 20; 30 . .; . 40 50");
  GrB_Vector u = vector(GrB_INT32, "10 . 30");
  GrB_Matrix C = NULL;
  ON_MATRIX(GrB_mxm(C, M, accum, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, desc));
  ON_MATRIX(GrB_mxm(C, M, accum, GrB_MAX_SECOND_SEMIRING_INT16, A, B, desc));
  ON_MATRIX(GrB_eWiseAdd(C, M, accum, GrB_MINUS_FP64, A, B, desc));
  ON_MATRIX(GrB_eWiseAdd(C, M, accum, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, desc));
  ON_MATRIX(GrB_eWiseMult(C, M, accum, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, desc));
  ON_MATRIX(GrB_eWiseMult(C, M, accum, GrB_PLUS_MONOID_FP64, A, B, desc));
  ON_MATRIX(GrB_kronecker(C, M, accum, GrB_MINUS_FP64, matrix(GrB_FP64, "100"), B, desc));
  ON_MATRIX(GrB_apply(C, M, accum, GrB_AINV_FP64, A, desc));
  ON_MATRIX(GrB_apply(C, M, accum, GrB_MINUS_FP64, 10, A, desc));
  ON_MATRIX(GrB_apply(C, M, accum, GrB_MINUS_FP64, A, scalar(GrB_INT8, "10"), desc));
  ON_MATRIX(GrB_apply(C, M, accum, GrB_COLINDEX_INT64, A, 10, desc));
  ON_MATRIX(GrB_select(C, M, accum, GrB_TRIL, A, (int64_t)-1, desc));
  ON_MATRIX(GrB_select(C, M, accum, GrB_VALUEGE_FP64, A, scalar(GrB_FP64, "3"), desc));
  ON_MATRIX(GrB_transpose(C, M, accum, A, desc));
  ON_MATRIX(GrB_extract(C, M, accum, A, kOrder, 3, GrB_ALL, 3, desc));
  ON_MATRIX(GrB_assign(C, M, accum, matrix(GrB_FP64, "1 .; 2 3"), kOrder, 2, kOrder + 1, 2, desc));
  ON_MATRIX(GrB_assign(C, M, accum, 0.5, kOrder, 2, GrB_ALL, 3, desc));
  ON_MATRIX(GrB_assign(C, M, accum, scalar(GrB_FP64, "."), kOrder, 2, GrB_ALL, 3, desc));
  ON_MATRIX(GrB_assign(C, m, accum, u, 2, kOrder, 3, desc));
  ON_MATRIX(GrB_assign(C, m, accum, vector(GrB_INT32, "1 ."), kOrder, 2, 0, desc));
}

static void on_vectors(GrB_Vector m, GrB_BinaryOp accum, GrB_Descriptor desc) {
  GrB_Matrix A = matrix(GrB_FP64, "1 2 .; . 3 4; 5 . 0");
  GrB_Vector u = vector(GrB_INT32, "10 . 30");
  GrB_Vector v = vector(GrB_FP64, ". 2 3");
  GrB_Vector w = NULL;
  ON_VECTOR(GrB_mxv(w, m, accum, GrB_PLUS_TIMES_SEMIRING_FP64, A, u, desc));
  ON_VECTOR(GrB_mxv(w, m, accum, GrB_MAX_SECOND_SEMIRING_INT16, A, u, desc));
  ON_VECTOR(GrB_vxm(w, m, accum, GrB_MAX_SECOND_SEMIRING_INT16, u, A, desc));
  ON_VECTOR(GrB_vxm(w, m, accum, GrB_MIN_FIRST_SEMIRING_INT32, u, A, desc));
  ON_VECTOR(GrB_eWiseAdd(w, m, accum, GrB_MINUS_FP64, u, v, desc));
  ON_VECTOR(GrB_eWiseAdd(w, m, accum, GrB_PLUS_MONOID_FP64, u, v, desc));
  ON_VECTOR(GrB_eWiseMult(w, m, accum, GrB_PLUS_TIMES_SEMIRING_FP64, u, v, desc));
  ON_VECTOR(GrB_apply(w, m, accum, GrB_AINV_FP64, u, desc));
  ON_VECTOR(GrB_apply(w, m, accum, GrB_MINUS_FP64, scalar(GrB_FP64, "1"), u, desc));
  ON_VECTOR(GrB_apply(w, m, accum, GrB_MINUS_FP64, u, 1.5F, desc));
  ON_VECTOR(GrB_apply(w, m, accum, GrB_ROWINDEX_INT32, u, scalar(GrB_INT32, "10"), desc));
  ON_VECTOR(GrB_select(w, m, accum, GrB_ROWGT, u, 0, desc));
  ON_VECTOR(GrB_reduce(w, m, accum, GrB_PLUS_MONOID_FP64, A, desc));
  ON_VECTOR(GrB_reduce(w, m, accum, GrB_PLUS_FP64, A, desc));
  ON_VECTOR(GrB_extract(w, m, accum, u, kOrder, 3, desc));
  ON_VECTOR(GrB_extract(w, m, accum, A, kOrder, 3, 1, desc));
  ON_VECTOR(GrB_assign(w, m, accum, u, kOrder, 3, desc));
  ON_VECTOR(GrB_assign(w, m, accum, (uint8_t)5, kOrder, 1, desc));
}

static void reductions(void) {
  GrB_Matrix A = matrix(GrB_INT8, "100 .; . 100");
  GrB_Vector none = vector(GrB_FP64, ". .");
  GrB_Scalar s = scalar(GrB_FP64, "9");
  double sum = 9;
  int32_t least = 0;
  SAY(GrB_reduce(&sum, GrB_TIMES_FP64, GrB_PLUS_MONOID_FP64, none, NULL));
  SAY(sum);
  SAY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_INT32, none, NULL));
  SAY(least);
  SAY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT8, A, NULL));
  SAY(sum);
  SAY(GrB_reduce(&sum, GrB_MINUS_INT32, GrB_PLUS_MONOID_FP64, A, NULL));
  SAY(sum);
  SHOW(s, GrB_reduce(s, GrB_TIMES_FP64, GrB_PLUS_MONOID_FP64, none, NULL));
  SHOW(s, GrB_reduce(s, GrB_MINUS_FP64, GrB_PLUS_MONOID_FP64, A, NULL));
  SHOW(s, GrB_reduce(s, NULL, GrB_PLUS_FP64, A, NULL));
  SHOW(s, GrB_reduce(s, NULL, GrB_PLUS_FP64, none, NULL));
  SAY(GrB_reduce(s, NULL, GrB_MINUS_FP64, A, NULL));
  SAY(GrB_reduce(none, NULL, NULL, GrB_MINUS_FP64, A, NULL));
  SAY(GrB_reduce(none, NULL, NULL, GrB_LT_FP64, A, NULL));
}

static void corners(void) {
  GrB_Vector m = vector(GrB_BOOL, "1 . 1");
  GrB_Matrix A = matrix(GrB_FP64, "1 2 .; . 4 0; 0 . 1");
  GrB_Vector w = NULL;
  GrB_Monoid same = NULL;
  GrB_Semiring ring = NULL;
  ON_VECTOR(GrB_assign(w, vector(GrB_BOOL, "1 . ."), NULL, scalar(GrB_FP64, "."), GrB_ALL, 3, NULL));
  ON_VECTOR(GrB_assign(w, vector(GrB_BOOL, "1 . ."), NULL, 5.0, kOrder, 0, GrB_DESC_R));
  ON_VECTOR(GrB_reduce(w, NULL, NULL, GrB_NE_BOOL, A, NULL));
  MUST(GrB_Monoid_new(&same, GrB_EQ_BOOL, (bool)true));
  ON_VECTOR(GrB_reduce(w, m, NULL, same, A, NULL));
  MUST(GrB_Semiring_new(&ring, GrB_PLUS_MONOID_FP64, GrB_MINUS_FP64));
  ON_VECTOR(GrB_vxm(w, NULL, NULL, ring, w, A, NULL));
  ON_VECTOR(GrB_mxv(w, NULL, NULL, ring, A, w, GrB_DESC_T0));
  MUST(GrB_free(&ring));
  MUST(GrB_free(&same));
}

/* Each leaves the output as it was. */
static void mistakes(void) {
  GrB_Matrix A = matrix(GrB_FP64, "1 2 3; 4 5 6");
  GrB_Vector w = vector(GrB_FP64, "1 2 3");
  GrB_Scalar empty = scalar(GrB_FP64, ".");
  const GrB_Index outside[] = {0, 3};
  SHOW(A, GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, NULL));
  SHOW(A, GrB_mxm(A, NULL, NULL, NULL, A, A, NULL));
  SHOW(w, GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, w, GrB_DESC_RC));
  SHOW(w, GrB_Vector_apply(w, vector(GrB_BOOL, "1"), NULL, GrB_ABS_FP64, w, NULL));
  SHOW(w, GrB_Vector_apply(w, NULL, NULL, GrB_ABS_FP64, NULL, NULL));
  SHOW(w, GrB_apply(w, NULL, NULL, GrB_PLUS_FP64, w, empty, NULL));
  SHOW(w, GrB_apply(w, NULL, NULL, GrB_PLUS_FP64, empty, w, NULL));
  SHOW(w, GrB_select(w, NULL, NULL, GrB_ROWLE, w, empty, NULL));
  SHOW(w, GrB_assign(w, NULL, NULL, 7, outside, 2, NULL));
  SHOW(w, GrB_extract(w, NULL, NULL, w, (GrB_Index*)NULL, 3, NULL));
  SHOW(w, GrB_extract(w, NULL, NULL, A, GrB_ALL, 3, 2, GrB_DESC_T0));
  SHOW(A, GrB_assign(A, (GrB_Vector)NULL, NULL, w, 2, GrB_ALL, 3, NULL));
  SHOW(w, GrB_assign(w, NULL, NULL, 7, GrB_ALL, 2, NULL));
}

void operations(void) {
  const GrB_Descriptor descriptors[] = {EVERY_DESCRIPTOR};
  for (size_t k = 0; k < 3 * COUNT(descriptors); ++k) {
    const size_t round = k / COUNT(descriptors);
    GrB_Matrix M = round == 0 ? NULL : matrix(GrB_INT32, "1 0 .; . 256 1; 0 . 1");
    GrB_Vector m = round == 0 ? NULL : vector(GrB_FP32, "0 0.5 .");
    GrB_BinaryOp accum = round == 1 ? NULL : GrB_MINUS_FP64;
    printf("round %zu, descriptor %zu\n", round, k % COUNT(descriptors));
    on_matrices(M, m, accum, descriptors[k % COUNT(descriptors)]);
    on_vectors(m, accum, descriptors[k % COUNT(descriptors)]);
    free_all();
  }
  reductions();
  corners();
  mistakes();
}
