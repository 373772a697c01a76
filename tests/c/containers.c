/* The methods of scalars, vectors and matrices, with import, export and serialization. */
#include "tests/c/support.h"

static void lifetimes(void) {
  GrB_Matrix A = NULL;
  GrB_Vector v = NULL;
  GrB_Scalar s = NULL;
  GrB_Index count = 0;
  const char* message = NULL;
  char name[GxB_MAX_NAME_LEN];
  SAY(GrB_Matrix_new(NULL, GrB_BOOL, 1, 1));
  SAY(GrB_Matrix_new(&A, NULL, 1, 1));
  SAY(GrB_Matrix_new(&A, GrB_BOOL, GrB_INDEX_MAX + 2, 1));
  SAY(GrB_Matrix_nvals(&count, A));
  SAY(GrB_free(&A));
  SHOW(A, GrB_Matrix_new(&A, GrB_UINT16, GrB_INDEX_MAX + 1, 0));
  SAY(GxB_Matrix_type_name(name, A));
  puts(name);
  SAY(GrB_free(&A));
  SAY(A == NULL);

  GrB_Matrix original = matrix(GrB_FP32, "1 2; 3 4");
  SHOW(A, GrB_Matrix_dup(&A, original));
  SHOW(A, GrB_Matrix_resize(A, 1, 1));
  SHOW(A, GrB_Matrix_resize(A, 2, 3));
  SHOW(A, GrB_Matrix_clear(A));
  SHOW(original, GrB_wait(original, GrB_MATERIALIZE));
  SAY(GrB_Matrix_setElement(A, 1, 2, 0));
  SAY(GrB_error(&message, A));
  SAY(strlen(message) > 0);
  SAY(GrB_Matrix_setElement(A, 1, 1, 0));
  SAY(GrB_error(&message, A));
  SAY(strlen(message));
  SAY(GrB_free(&A));

  SHOW(v, GrB_Vector_dup(&v, vector(GrB_INT8, "7 . 9")));
  SAY(GxB_Vector_type_name(name, v));
  puts(name);
  SHOW(v, GrB_Vector_resize(v, 2));
  SHOW(A, GrB_Matrix_diag(&A, v, -1));
  SHOW(v, GrB_Vector_clear(v));
  SHOW(s, GrB_Scalar_dup(&s, scalar(GrB_FP64, "2.5")));
  SAY(GxB_Scalar_type_name(name, s));
  puts(name);
  SAY(GrB_Scalar_nvals(&count, s));
  SAY(count);
  SHOW(s, GrB_Scalar_clear(s));
  SAY(GrB_wait(s, GrB_COMPLETE));
  SAY(GrB_free(&A) + GrB_free(&v) + GrB_free(&s));
}

static void elements(void) {
  GrB_Matrix A = matrix(GrB_INT8, "1 .; . 4");
  GrB_Vector v = vector(GrB_FP32, "1 . 3");
  GrB_Scalar s = scalar(GrB_INT32, "9");
  double found = -1;
  int64_t exact = 0;
  SHOW(A, GrB_Matrix_setElement(A, 300, 0, 1));
  SHOW(A, GrB_Matrix_setElement(A, 300.0, 1, 0));
  SHOW(A, GrB_Matrix_setElement(A, s, 0, 0));
  SHOW(A, GrB_Matrix_setElement(A, scalar(GrB_BOOL, "."), 0, 0));
  SHOW(A, GrB_Matrix_removeElement(A, 1, 1));
  SAY(GrB_Matrix_removeElement(A, 1, 2));
  SAY(GrB_Matrix_extractElement(&found, A, 0, 0));
  SAY(found);
  SAY(GrB_Matrix_extractElement(&found, A, 0, 1));
  SAY(found);
  SAY(GrB_Matrix_extractElement(&found, A, 2, 1));
  SAY(GrB_Matrix_extractElement((void*)&found, A, 0, 1));
  SHOW(s, GrB_Matrix_extractElement(s, A, 1, 0));
  SHOW(s, GrB_Matrix_extractElement(s, A, 1, 1));
  SHOW(v, GrB_Vector_setElement(v, (bool)true, 1));
  SHOW(v, GrB_Vector_removeElement(v, 0));
  SHOW(s, GrB_Vector_extractElement(s, v, 2));
  SHOW(v, GrB_Vector_setElement(v, s, 0));
  SAY(GrB_Vector_setElement(v, 1.0F, 3));
  SAY(GrB_Vector_extractElement(&exact, v, 2));
  SAY(exact);
  v = vector(GrB_INT64, ".");
  SAY(GrB_Vector_setElement(v, INT64_MAX - 1, 0));
  SAY(GrB_Vector_extractElement(&exact, v, 0));
  SAY(exact == INT64_MAX - 1);
}

static void building(void) {
  const GrB_Index same[] = {1, 1, 1};
  const GrB_Index apart[] = {2, 0, 5};
  const double values[] = {10, 3, 2};
  const GrB_BinaryOp folds[] = {GrB_PLUS_FP64, GrB_FIRST_FP64, GrB_SECOND_INT32, GrB_MINUS_FP64};
  for (size_t k = 0; k < COUNT(folds); ++k) {
    GrB_Vector v = vector(GrB_INT32, ". . .");
    SHOW(v, GrB_Vector_build(v, same, values, 3, folds[k]));
    SHOW(v, GrB_Vector_build(v, apart, values, 2, folds[k]));
  }
  SAY(GrB_Vector_build(vector(GrB_FP64, ". . ."), same, values, 3, NULL));
  SAY(GrB_Vector_build(vector(GrB_FP64, ". . ."), same, values, 3, GrB_LT_FP64));
  SAY(GrB_Vector_build(vector(GrB_FP64, ". . ."), apart, values, 3, GrB_PLUS_FP64));
  SAY(GrB_Vector_build(vector(GrB_FP64, ". . ."), NULL, values, 3, GrB_PLUS_FP64));
  GrB_Matrix A = matrix(GrB_FP64, ". . .; . . .");
  SAY(GrB_Matrix_setElement(A, 0, 0, 0));
  SHOW(A, GrB_Matrix_build(A, same, apart, values, 2, NULL));

  SHOW(A, GrB_Matrix_removeElement(A, 0, 0));
  SHOW(A, GrB_Matrix_build(A, same, apart, values, 2, NULL));
  const double fractions[] = {0.75, 0.75, 1.75};
  GrB_Vector cast = vector(GrB_INT32, ". .");
  SHOW(cast, GrB_Vector_build(cast, same, fractions, 2, GrB_PLUS_FP64));
  cast = vector(GrB_FP64, ". .");
  SHOW(cast, GrB_Vector_build(cast, same, fractions + 2, 1, GrB_PLUS_INT32));

  GrB_Index indices[2];
  int8_t narrow[2];
  GrB_Index room = 1;
  SAY(GrB_Vector_extractTuples(indices, narrow, &room, vector(GrB_FP64, "300 . -2.5")));
  room = 2;
  SAY(GrB_Vector_extractTuples(NULL, narrow, &room, vector(GrB_FP64, "300 . -2.5")));
  printf("%d %d\n", narrow[0], narrow[1]);
  SAY(GrB_Vector_extractTuples(indices, (int8_t*)NULL, &room, vector(GrB_FP64, "300 . -2.5")));
  SAY(indices[1]);
}

static void import_and_export(void) {
  GrB_Matrix A = matrix(GrB_FP32, "1 . 2 .; . . . .; 3 4 . 5");
  GrB_Matrix B = NULL;
  GrB_Index first[8];
  GrB_Index second[8];
  float values[8];
  GrB_Index counts[3];
  for (GrB_Format format = GrB_CSR_FORMAT; format <= GrB_COO_FORMAT; ++format) {
    SAY(GrB_Matrix_exportSize(&counts[0], &counts[1], &counts[2], format, A));
    --counts[1];
    SAY(GrB_Matrix_export(first, second, values, &counts[0], &counts[1], &counts[2], format, A));
    counts[0] = counts[1] = counts[2] = 8;
    SAY(GrB_Matrix_export(first, second, values, &counts[0], &counts[1], &counts[2], format, A));
    for (GrB_Index k = 0; k < counts[0]; ++k) printf("%d ", (int)first[k]);
    for (GrB_Index k = 0; k < counts[1]; ++k) printf("%d=%g ", (int)second[k], values[k]);
    SHOW(B, GrB_Matrix_import(&B, GrB_FP32, 3, 4, first, second, values, counts[0], counts[1], counts[2], format));
    SAY(GrB_free(&B));
    SAY(GrB_Matrix_import(&B, GrB_FP32, 3, 4, first, second, values, 2, counts[1], counts[2], format));
    SAY(GrB_Matrix_import(&B, GrB_FP64, 3, 4, first, second, values, counts[0], counts[1], counts[2], format));
  }
  GrB_Format hint = GrB_CSC_FORMAT;
  SAY(GrB_Matrix_exportHint(&hint, matrix(GrB_FP32, "1 . 2 .; 1 1 . .; 3 4 . 5")));
  SAY(hint);
}

static void serialization(void) {
  GrB_Matrix A = NULL;
  GrB_Matrix B = NULL;
  GrB_Index size = 0;
  MUST(GrB_Matrix_new(&A, GrB_INT16, GrB_INDEX_MAX + 1, GrB_INDEX_MAX + 1));
  MUST(GrB_Matrix_setElement(A, -2, 0, GrB_INDEX_MAX));
  MUST(GrB_Matrix_setElement(A, 3, GrB_INDEX_MAX, 5));
  SAY(GrB_Matrix_serializeSize(&size, A));
  void* blob = malloc(size);
  GrB_Index too_small = 8;
  SAY(GrB_Matrix_serialize(blob, &too_small, A));
  SAY(GrB_Matrix_serialize(blob, &size, A));
  SAY(GrB_Matrix_deserialize(&B, GrB_FP32, blob, size));
  SAY(GrB_Matrix_deserialize(&B, GrB_INT16, blob, size - 1));
  SHOW(B, GrB_Matrix_deserialize(&B, NULL, blob, size));
  SHOW(B, GrB_mxm(B, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, NULL));
  SAY(GrB_kronecker(B, NULL, NULL, GrB_TIMES_FP64, A, A, NULL));
  SAY(GrB_free(&A) + GrB_free(&B));
  free(blob);
}

void containers(void) {
  lifetimes();
  elements();
  building();
  import_and_export();
  serialization();
}
