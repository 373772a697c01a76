/* The operations that the standard lacks, ranges, and casts between handles. */
#include "tests/c/extensions/parts.h"

static GrB_Matrix sample(void) { return matrix(GrB_FP64, "1 . 3 4; . 6 . 8; 9 . . 2"); }

PART(subassign) {
  const GrB_Index two[] = {2, 0};
  const GrB_Index three[] = {3, 1, 0};
  GrB_Matrix source = matrix(GrB_FP64, "10 . 30; 40 50 .");
  GrB_Matrix mask = matrix(GrB_BOOL, "1 1 .; 0 . 1");
  GrB_Vector u = vector(GrB_FP64, "7 . 5");
  GrB_Vector some = vector(GrB_BOOL, "1 1 .");
  GrB_Descriptor descriptors[] = {NULL, GrB_DESC_R, GrB_DESC_RSC};
  for (size_t k = 0; k < COUNT(descriptors); ++k) {
    GrB_Descriptor desc = descriptors[k];
    GrB_Matrix C = sample();
    SHOW(C, GxB_Matrix_subassign(C, mask, NULL, source, two, 2, three, 3, desc));
    SHOW(C, GxB_Matrix_subassign_FP64(C, mask, GrB_PLUS_FP64, 0.5, two, 2, three, 3, desc));
    SHOW(C, GxB_Row_subassign(C, some, NULL, u, 1, three, 3, desc));
    SHOW(C, GxB_Col_subassign(C, some, GrB_PLUS_FP64, u, GrB_ALL, 3, 2, desc));
    SHOW(C, GxB_Matrix_subassign_Scalar(C, mask, NULL, scalar(GrB_FP64, "."), two, 2, three, 3, desc));
    GrB_Vector w = vector(GrB_FP64, "1 2 . 4 5");
    SHOW(w, GxB_Vector_subassign(w, some, NULL, u, three, 3, desc));
    SHOW(w, GxB_Vector_subassign_INT8(w, some, NULL, -3, three, 3, desc));
  }
  GrB_Matrix C = sample();
  SHOW(C, GxB_Matrix_subassign(C, NULL, NULL, source, three + 1, 2, two, 2, NULL));
  SHOW(C, GxB_Matrix_subassign(C, C, NULL, source, two, 2, three, 3, NULL));
  SHOW(C, GxB_Matrix_subassign(C, NULL, NULL, source, three, 3, two, 2, GrB_DESC_T0));
  SHOW(C, GxB_Matrix_subassign(C, NULL, NULL, source, GrB_ALL, 3, two, 2, GrB_DESC_T0));
}

PART(ranges) {
  static const struct {
    GrB_Index form;
    GrB_Index bounds[3];
    GrB_Index count;
  } kRanges[] = {
      {GxB_RANGE, {1, 3}, 3},        {GxB_RANGE, {4, 4}, 1},        {GxB_RANGE, {3, 2}, 0},
      {GxB_RANGE, {4, 6}, 3},        {GxB_STRIDE, {0, 5, 2}, 3},    {GxB_STRIDE, {1, 6, 4}, 2},
      {GxB_STRIDE, {1, 4, 0}, 0},    {GxB_STRIDE, {4, 1, 1}, 0},    {GxB_BACKWARDS, {5, 0, 1}, 6},
      {GxB_BACKWARDS, {5, 1, 3}, 2}, {GxB_BACKWARDS, {1, 4, 1}, 0}, {GxB_BACKWARDS, {6, 4, 1}, 3},
  };
  for (size_t k = 0; k < COUNT(kRanges); ++k) {
    GrB_Vector u = vector(GrB_FP64, "10 11 . 13 14 15");
    GrB_Vector w = NULL;
    MUST(GrB_Vector_new(&w, GrB_FP64, kRanges[k].count));
    SHOW(w, GrB_Vector_extract(w, NULL, NULL, u, kRanges[k].bounds, kRanges[k].form, NULL));
    SHOW(u, GrB_Vector_assign(u, NULL, GrB_PLUS_FP64, w, kRanges[k].bounds, kRanges[k].form, NULL));
    SHOW(u, GxB_Vector_subassign_FP64(u, NULL, NULL, 0, kRanges[k].bounds, kRanges[k].form, NULL));
    MUST(GrB_free(&w));
  }
  GrB_Matrix C = matrix(GrB_FP64, ". .; . .; . .");
  SHOW(C, GrB_Matrix_extract(C, NULL, NULL, sample(), (GrB_Index[]){2, 0, 1}, GxB_BACKWARDS, (GrB_Index[]){0, 3, 3},
                             GxB_STRIDE, NULL));
}

PART(entries) {
  GrB_Matrix A = sample();
  GrB_Matrix B = matrix(GrB_FP64, ". 1 1 .; . . 1 1; 1 . . .");
  GrB_Matrix C = sample();
  GrB_Scalar half = scalar(GrB_FP64, "0.5");
  GrB_Scalar ten = scalar(GrB_INT8, "10");
  GrB_Scalar none = scalar(GrB_FP64, ".");
  SHOW(C, GxB_Matrix_eWiseUnion(C, NULL, NULL, GrB_MINUS_FP64, A, half, B, ten, NULL));
  SHOW(C, GxB_Matrix_eWiseUnion(C, B, GrB_PLUS_FP64, GrB_FIRST_FP64, A, half, B, ten, GrB_DESC_RSC));
  SHOW(C, GxB_Matrix_eWiseUnion(C, NULL, NULL, GrB_MINUS_FP64, A, none, B, ten, NULL));
  SHOW(C, GxB_Matrix_eWiseUnion(C, NULL, NULL, GrB_MINUS_FP64, A, half, B, NULL, NULL));
  SHOW(C, GxB_Matrix_eWiseUnion(C, NULL, NULL, GrB_MINUS_FP64, A, half, B, ten, GrB_DESC_T0));
  /* The stand-in is cast to the operator's type, and not to its operand's. */
  GrB_Vector w = vector(GrB_FP64, ". . .");
  SHOW(w, GxB_Vector_eWiseUnion(w, NULL, NULL, GrB_MINUS_FP64, vector(GrB_INT8, "1 . ."), half,
                                vector(GrB_INT8, ". 2 ."), half, NULL));
  SHOW(w, GxB_Vector_eWiseUnion(w, NULL, NULL, GrB_FIRST_FP64, vector(GrB_INT8, "1 . ."), half,
                                vector(GrB_INT8, ". 2 ."), half, NULL));

  const GrB_Index listed[] = {2, 0, 2, 3};
  SHOW(w, GxB_Vector_build_Scalar(w, listed, ten, 3));
  MUST(GrB_Vector_clear(w));
  SHOW(w, GxB_Vector_build_Scalar(w, listed, none, 3));
  SAY(GxB_Vector_build_Scalar(vector(GrB_FP64, ". . ."), listed, ten, 4));
  SHOW(w, GxB_Vector_build_Scalar(w, listed, ten, 3));
  MUST(GrB_Matrix_clear(C));
  SHOW(C, GxB_Matrix_build_Scalar(C, listed, listed + 1, half, 3));
  for (GrB_Index k = 0; k < 4; ++k) {
    SAY(GxB_Vector_isStoredElement(w, k));
    SAY(GxB_Matrix_isStoredElement(C, k, 2));
  }
}

PART(blocks) {
  GrB_Matrix A = sample();
  GrB_Vector v = vector(GrB_INT8, ". . .");
  GrB_Matrix square = matrix(GrB_FP64, "1 1 1 1; . . . .; . . . .; . . . .");
  SHOW(v, GxB_Vector_diag(v, A, 1, NULL));
  SHOW(v, GxB_Vector_diag(v, A, -1, NULL));
  SHOW(square, GxB_Matrix_diag(square, v, -1, NULL));
  SHOW(square, GxB_Matrix_diag(square, v, 0, NULL));

  GrB_Matrix tiles[6] = {NULL};
  SAY(GxB_Matrix_split(tiles, 2, 3, (GrB_Index[]){2, 2}, (GrB_Index[]){1, 0, 3}, A, NULL));
  SAY(GxB_Matrix_split(tiles, 0, 3, (GrB_Index[]){2, 1}, (GrB_Index[]){1, 0, 3}, A, NULL));
  SAY(GxB_Matrix_split(tiles, 2, 3, NULL, (GrB_Index[]){1, 0, 3}, A, NULL));
  SAY(GxB_Matrix_split(tiles, 2, 3, (GrB_Index[]){2, 1}, (GrB_Index[]){1, 0, 3}, A, NULL));
  for (size_t k = 0; k < COUNT(tiles); ++k) show_matrix(tiles[k]);
  GrB_Matrix C = matrix(GrB_INT8, "5 5 5 5; . . . .; . . . .");
  SHOW(C, GxB_Matrix_concat(C, tiles, 3, 2, NULL));
  SHOW(square, GxB_Matrix_concat(square, tiles, 2, 3, NULL));
  SHOW(C, GxB_Matrix_concat(C, (GrB_Matrix[]){tiles[0], NULL}, 1, 2, NULL));
  SHOW(C, GxB_Matrix_concat(C, tiles, 2, 3, NULL));
  SHOW(square, GxB_Matrix_concat(
                   square, (GrB_Matrix[]){matrix(GrB_BOOL, "1 . 0 1"), matrix(GrB_FP64, "2 . . .; . . 3 .; . . . .")},
                   2, 1, NULL));
  for (size_t k = 0; k < COUNT(tiles); ++k) MUST(GrB_free(&tiles[k]));

  GrB_Matrix shapes[] = {A, matrix(GrB_FP64, "1 2 3 4; 5 6 7 8; 9 10 11 12")};
  for (size_t k = 0; k < COUNT(shapes); ++k) {
    GrB_Matrix copy = NULL;
    SHOW(copy, GxB_Matrix_reshapeDup(&copy, shapes[k], true, 2, 6, NULL));
    SHOW(copy, GxB_Matrix_reshape(copy, false, 12, 1, NULL));
    SHOW(copy, GxB_Matrix_reshape(copy, false, 5, 2, NULL));
    SHOW(copy, GxB_Matrix_reshape(copy, true, 4, 3, NULL));
    MUST(GrB_free(&copy));
  }
  MUST(GrB_Matrix_resize(A, UINT64_C(1) << 25, UINT64_C(1) << 20));
  SHOW(A, GxB_Matrix_reshape(A, false, 1, UINT64_C(1) << 45, NULL));
  MUST(GrB_Matrix_resize(A, UINT64_C(1) << 40, UINT64_C(1) << 40));
  SHOW(A, GxB_Matrix_reshape(A, false, UINT64_C(1) << 41, UINT64_C(1) << 39, NULL));
}

PART(sorting) {
  GrB_Matrix A = matrix(GrB_FP64, "3 . 1 3 -2; . . . . .; 7 7 7 . 7; 2.5 9 . 2.25 8");
  GrB_Matrix C = matrix(GrB_FP64, "1 1 1 1 1; . . . . .; . . . . .; . . . . .");
  GrB_Matrix P = matrix(GrB_INT64, ". . . . .; 1 1 1 1 1; . . . . .; . . . . .");
  GrB_BinaryOp orders[] = {GrB_LT_FP64, GrB_GT_INT8};
  for (size_t k = 0; k < 2 * COUNT(orders); ++k) {
    SHOW(C, GxB_Matrix_sort(C, P, orders[k / 2], A, k % 2 == 0 ? NULL : GrB_DESC_T0));
    show_matrix(P);
  }
  SAY(GxB_Matrix_sort(NULL, NULL, GrB_LT_FP64, A, NULL));
  SAY(GxB_Matrix_sort(C, P, GrB_PLUS_FP64, A, NULL));
  SAY(GxB_Matrix_sort(P, NULL, GrB_LT_FP64, A, NULL));
  SAY(GxB_Matrix_sort(NULL, C, GrB_LT_FP64, A, NULL));
  SAY(GxB_Matrix_sort(sample(), P, GrB_LT_FP64, A, NULL));
  SHOW(P, GxB_Matrix_sort(NULL, P, GrB_LT_FP64, A, NULL));
  MUST(GrB_Matrix_resize(A, UINT64_C(1) << 50, UINT64_C(1) << 50));
  MUST(GrB_Matrix_setElement(A, -1.0, 3, UINT64_C(1) << 49));
  MUST(GrB_wait(A, GrB_MATERIALIZE)); /* SuiteSparse would leave pending entries unsorted. */
  SHOW(A, GxB_Matrix_sort(A, NULL, GrB_LT_FP64, A, NULL));

  GrB_Vector u = NULL;
  GrB_Vector p = NULL;
  MUST(GrB_Vector_new(&u, GrB_FP64, 200));
  MUST(GrB_Vector_new(&p, GrB_INT64, 200));
  SHOW(p, GxB_Vector_sort(u, p, GrB_LT_FP64, u, NULL));
  for (int k = 0; k < 150; ++k) MUST(GrB_Vector_setElement(u, k * 37 % 23, k * 7 % 200));
  MUST(GrB_wait(u, GrB_MATERIALIZE));
  SHOW(u, GxB_Vector_sort(u, p, GrB_LT_FP64, u, NULL));
  show_vector(p);
  MUST(GrB_free(&u));
  MUST(GrB_free(&p));
}

PART(casts) {
  GrB_Vector u = vector(GrB_FP64, "1 . 3");
  GrB_Vector w = vector(GrB_FP64, ". . .");
  GrB_Scalar s = scalar(GrB_FP64, ".");
  GrB_Matrix outer = matrix(GrB_FP64, ". . .; . . .; . . .");
  GrB_Semiring sums = GrB_PLUS_TIMES_SEMIRING_FP64;
  for (int turn = 0; turn < 2; ++turn) {
    show_matrix((GrB_Matrix)u);
    SHOW(outer, GrB_mxm(outer, NULL, NULL, sums, (GrB_Matrix)u, (GrB_Matrix)u, GrB_DESC_T1));
    SHOW(s, GrB_vxm((GrB_Vector)s, NULL, NULL, sums, u, (GrB_Matrix)u, NULL));
    show_vector((GrB_Vector)s);
    show_matrix((GrB_Matrix)s);
    SHOW(w, GrB_mxm((GrB_Matrix)w, (GrB_Matrix)u, NULL, sums, outer, (GrB_Matrix)u, GrB_DESC_S));
    /* The output is an input too, under its other kind. */
    SHOW(u, GrB_mxv(u, NULL, NULL, sums, (GrB_Matrix)u, (GrB_Vector)s, NULL));
    show_matrix((GrB_Matrix)u);
    SHOW(u, GrB_Matrix_setElement_FP64((GrB_Matrix)u, 2, 1, 0));
    SHOW(s, GrB_Matrix_clear((GrB_Matrix)s));
    show_vector((GrB_Vector)s);
  }
  GrB_Matrix column = NULL;
  MUST(GrB_Matrix_dup(&column, (GrB_Matrix)u));
  SHOW(column, GrB_Vector_resize((GrB_Vector)column, 1));
  show_scalar((GrB_Scalar)column);
  SHOW(w, GrB_Vector_assign_Scalar(w, NULL, NULL, (GrB_Scalar)column, GrB_ALL, 3, NULL));
  GrB_Vector owner = (GrB_Vector)column;
  SAY(GrB_Vector_free(&owner));
  SAY(owner == NULL);
}

#ifdef RIG_SUITESPARSE
/* SuiteSparse does not check these. */
PART(misfit_casts) {
  GrB_Matrix A = sample();
  const char* message = NULL;
  SHOW(A, GrB_Vector_clear((GrB_Vector)A));
  MUST(GrB_error(&message, A));
  puts(message);
  double x = 0;
  SAY(GrB_Scalar_extractElement_FP64(&x, (GrB_Scalar)vector(GrB_FP64, "1 2")));
}
#endif
