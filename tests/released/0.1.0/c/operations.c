/* The operations by their polymorphic names, and users' types and operators. */
#include "expect.h"

#define RING GrB_PLUS_TIMES_SEMIRING_FP64
#define MONOID GrB_MAX_MONOID_FP64

static void products(void) {
  GrB_Matrix A = matrix("1 2; . 3"), C = matrix(". .; 7 ."), K = matrix(". . . .; . . . .");
  GrB_Vector u = vector("10 100"), w = vector(". .");
  GIVES(C, "1 8; 7 9", GrB_mxm(C, NULL, GrB_PLUS_FP64, RING, A, A, NULL));
  GIVES(C, "5 6; . 9", GrB_mxm(C, A, NULL, RING, A, A, GrB_DESC_RST1));
  GIVES(w, "210 300", GrB_mxv(w, NULL, NULL, RING, A, u, NULL));
  GIVES(w, "210 320", GrB_vxm(w, vector("1 0"), NULL, RING, u, A, GrB_DESC_C));
  GIVES(C, "1 .; 2 3", GrB_transpose(C, NULL, NULL, A, NULL));
  GIVES(K, "0 -1 1 0; . . 2 1", GrB_kronecker(K, NULL, NULL, GrB_MINUS_FP64, A, matrix("1 2"), NULL));
  GIVES(K, "1 2 2 2; . . 3 3", GrB_kronecker(K, NULL, NULL, MONOID, A, matrix("1 2"), NULL));
  GIVES(K, "1 2 2 4; . . 3 6", GrB_kronecker(K, NULL, NULL, RING, A, matrix("1 2"), NULL));
}

#define CHECK_ELEMENTWISE(make) \
  GIVES(C, "3 5 3", GrB_eWiseAdd(C, NULL, NULL, GrB_MINUS_FP64, A, B, NULL)); \
  GIVES(C, "5 5 3", GrB_eWiseAdd(C, NULL, NULL, MONOID, A, B, NULL)); \
  GIVES(C, "7 5 3", GrB_eWiseAdd(C, NULL, NULL, RING, A, B, NULL)); \
  GIVES(C, "3 . .", GrB_eWiseMult(C, NULL, NULL, GrB_MINUS_FP64, A, B, NULL)); \
  GIVES(C, "5 . .", GrB_eWiseMult(C, NULL, NULL, MONOID, A, B, NULL)); \
  GIVES(C, "10 . .", GrB_eWiseMult(C, NULL, NULL, RING, A, B, NULL)); \
  GIVES(C, "-2 . -3", GrB_apply(C, NULL, NULL, GrB_AINV_FP64, B, NULL)); \
  GIVES(C, "8 . 7", GrB_apply(C, NULL, NULL, GrB_MINUS_FP64, 10.0, B, NULL)); \
  GIVES(C, "-8 . -7", GrB_apply(C, NULL, NULL, GrB_MINUS_FP64, B, 10.0, NULL)); \
  GIVES(C, "7 . 6", GrB_apply(C, NULL, NULL, GrB_MINUS_FP64, scalar("9"), B, NULL)); \
  GIVES(C, "-7 . -6", GrB_apply(C, NULL, NULL, GrB_MINUS_FP64, B, scalar("9"), NULL)); \
  GIVES(C, "0 . 1", GrB_apply(C, NULL, NULL, GrB_VALUEGT_FP64, B, 2.0, NULL)); \
  GIVES(C, "1 . 0", GrB_apply(C, NULL, NULL, GrB_VALUELT_FP64, B, scalar("3"), NULL)); \
  GIVES(C, ". . 3", GrB_select(C, NULL, NULL, GrB_VALUEGT_FP64, B, 2.0, NULL)); \
  GIVES(C, "2 . .", GrB_select(C, NULL, NULL, GrB_VALUELT_FP64, B, scalar("3"), NULL)); \
  GIVES(s, "3", GrB_reduce(s, NULL, MONOID, B, NULL)); \
  GIVES(s, "8", GrB_reduce(s, GrB_PLUS_FP64, GrB_PLUS_FP64, B, NULL)); \
  GIVES(s, ".", GrB_reduce(s, NULL, MONOID, make(". ."), NULL))

static void elementwise(void) {
  GrB_Scalar s = scalar(".");
  {
    GrB_Vector A = vector("5 5 ."), B = vector("2 . 3"), C = vector(". . .");
    CHECK_ELEMENTWISE(vector);
  }
  GrB_Matrix A = matrix("5 5 ."), B = matrix("2 . 3"), C = matrix(". . .");
  CHECK_ELEMENTWISE(matrix);
  GrB_Vector w = vector(". . .");
  GIVES(w, "2 . 4", GrB_reduce(w, NULL, NULL, MONOID, matrix("1 2; . .; 4 3"), NULL));
  GIVES(w, "3 . 7", GrB_reduce(w, NULL, NULL, GrB_PLUS_FP64, matrix("1 2; . .; 4 3"), NULL));
}

static void indexing(void) {
  const GrB_Index back[] = {1, 0}, last[] = {2};
  GrB_Matrix A = matrix("1 2 3; 4 . 6"), C = matrix(". .; . .");
  GrB_Vector w = vector(". ."), u = vector("1 2 3");
  GIVES(C, ". 4; 2 1", GrB_extract(C, NULL, NULL, A, back, 2, back, 2, NULL));
  GIVES(w, "3 6", GrB_extract(w, NULL, NULL, A, GrB_ALL, 2, 2, NULL));
  GIVES(w, "2 1", GrB_extract(w, NULL, NULL, u, back, 2, NULL));

  GIVES(u, "8 . 3", GrB_assign(u, NULL, NULL, vector(". 8"), back, 2, NULL));
  GIVES(u, "8 . 4", GrB_assign(u, NULL, GrB_PLUS_FP64, 1.0, last, 1, NULL));
  GIVES(u, "5 5 4", GrB_assign(u, NULL, NULL, scalar("5"), back, 2, NULL));
  GIVES(A, "1 2 .; 4 . 9", GrB_assign(A, NULL, NULL, matrix("9; ."), back, 2, last, 1, NULL));
  GIVES(A, "1 2 .; 5 5 4", GrB_assign(A, NULL, NULL, u, (GrB_Index)1, GrB_ALL, 3, NULL));
  GIVES(A, "3 2 .; 6 5 4", GrB_assign(A, NULL, GrB_PLUS_FP64, w, GrB_ALL, 2, (GrB_Index)0, NULL));
  GIVES(A, "3 . 7; . 5 .", GrB_assign(A, matrix("1 . 1; . 1 0"), NULL, 7.0, GrB_ALL, 2, last, 1, GrB_DESC_R));
  GIVES(A, ". . 7; . . .", GrB_assign(A, NULL, NULL, scalar("."), GrB_ALL, 2, back, 2, NULL));
}

/* Defines something, and keeps its text. */
#define WITH_TEXT(text, ...) \
  __VA_ARGS__ \
  static const char text[] = #__VA_ARGS__;

WITH_TEXT(kSpan, typedef struct { int32_t low; int32_t high; } Span;)
WITH_TEXT(kHull, void hull(Span* z, const Span* x, const Span* y) {
  const Span both = {x->low < y->low ? x->low : y->low, x->high > y->high ? x->high : y->high};
  *z = both;
})
WITH_TEXT(kLength, void length(double* restrict z, const Span* restrict x) {
  const bool sound = x->high < INT32_MAX && INT64_MIN < 0 && UINT32_MAX < UINT64_MAX && NAN != INFINITY;
  *z = sound ? sqrt((double)(x->high - x->low) * (x->high - x->low)) : 0;
})
WITH_TEXT(kHolds, void holds(bool* z, const Span* x, GrB_Index i, GrB_Index j, const Span* y) {
  *z = x->low <= y->low && y->high <= x->high && i + j < 99;
})

#define CHECK_SPANS(kind, object, lengths) \
  OK(kind##_apply_BinaryOp1st_UDT(object, NULL, NULL, join, &spans[0], object, NULL)); \
  OK(kind##_apply_BinaryOp2nd_UDT(object, NULL, NULL, join, object, &spans[0], NULL)); \
  GIVES(lengths, "1 8", GrB_apply(lengths, NULL, NULL, measure, object, NULL)); \
  GIVES(lengths, "0 1", kind##_apply_IndexOp_UDT(lengths, NULL, NULL, test, object, &spans[1], NULL)); \
  OK(kind##_select_UDT(object, NULL, NULL, test, object, &spans[1], NULL)); \
  GIVES(lengths, ". 8", GrB_apply(lengths, NULL, NULL, measure, object, NULL)); \
  EXPECT(kind##_reduce_UDT(&found[0], NULL, monoid, object, NULL) == GrB_SUCCESS && found[0].low == 1 && found[0].high == 9)

static void user_types(bool with_text) {
  GrB_Type type = NULL;
  GrB_BinaryOp join = NULL;
  GrB_UnaryOp measure = NULL;
  GrB_IndexUnaryOp test = NULL;
  GrB_Monoid monoid = NULL;
  if (with_text) {
    OK(GxB_Type_new(&type, sizeof(Span), "Span", kSpan));
    OK(GxB_BinaryOp_new(&join, (GxB_binary_function)hull, type, type, type, "hull", kHull));
    OK(GxB_UnaryOp_new(&measure, (GxB_unary_function)length, GrB_FP64, type, "length", kLength));
    OK(GxB_IndexUnaryOp_new(&test, (GxB_index_unary_function)holds, GrB_BOOL, type, type, "holds", kHolds));
  } else {
    OK(GrB_Type_new(&type, sizeof(Span)));
    OK(GrB_BinaryOp_new(&join, (GxB_binary_function)hull, type, type, type));
    OK(GrB_UnaryOp_new(&measure, (GxB_unary_function)length, GrB_FP64, type));
    OK(GrB_IndexUnaryOp_new(&test, (GxB_index_unary_function)holds, GrB_BOOL, type, type));
  }
  Span nothing = {INT32_MAX, INT32_MIN}, spans[] = {{1, 2}, {5, 9}}, found[2];
  OK(GrB_Monoid_new_UDT(&monoid, join, &nothing));
  const GrB_Index zeros[] = {0, 0}, both[] = {0, 1};
  GrB_Index first[2], second[2], counts[] = {2, 2, 2};

  GrB_Scalar s = NULL;
  OK(GrB_Scalar_new(&s, type));
  OK(GrB_Scalar_setElement_UDT(s, &spans[1]));
  EXPECT(GrB_Scalar_extractElement_UDT(&found[0], s) == GrB_SUCCESS && found[0].high == 9);

  GrB_Vector v = NULL, w = vector(". .");
  OK(GrB_Vector_new(&v, type, 2));
  OK(GrB_Vector_build_UDT(v, zeros, spans, 2, join));
  EXPECT(GrB_Vector_extractElement_UDT(&found[0], v, 0) == GrB_SUCCESS && found[0].low == 1 && found[0].high == 9);
  OK(GrB_Vector_assign_UDT(v, NULL, NULL, &spans[1], both, 2, NULL));
  OK(GrB_Vector_setElement_UDT(v, &spans[0], 0));
  EXPECT(GrB_Vector_extractTuples_UDT(first, found, &counts[0], v) == GrB_SUCCESS && memcmp(found, spans, sizeof(spans)) == 0);
  CHECK_SPANS(GrB_Vector, v, w);

  GrB_Matrix A = NULL, B = NULL, C = matrix(". .");
  OK(GrB_Matrix_new(&A, type, 1, 2));
  OK(GrB_Matrix_build_UDT(A, zeros, zeros, spans, 2, join));
  EXPECT(GrB_Matrix_extractElement_UDT(&found[0], A, 0, 0) == GrB_SUCCESS && found[0].low == 1 && found[0].high == 9);
  OK(GrB_Matrix_assign_UDT(A, NULL, join, &spans[1], zeros, 1, both, 2, NULL));
  OK(GrB_Matrix_setElement_UDT(A, &spans[0], 0, 0));
  OK(GrB_Matrix_export_UDT(first, second, found, &counts[0], &counts[1], &counts[2], GrB_COO_FORMAT, A));
  OK(GrB_Matrix_import_UDT(&B, type, 1, 2, first, second, found, 2, 2, 2, GrB_COO_FORMAT));
  EXPECT(GrB_Matrix_extractTuples_UDT(first, second, found, &counts[0], B) == GrB_SUCCESS && memcmp(found, spans, sizeof(spans)) == 0);
  CHECK_SPANS(GrB_Matrix, B, C);
}

void check_operations(void) {
  products();
  elementwise();
  indexing();
  user_types(true);
  user_types(false);
}
