/* Iterators, in every layout. */
#include "tests/c/extensions/arrays.h"

static void show_row(GxB_Iterator it, GrB_Info info) {
  printf("  row %" PRIu64 " (%d):", GxB_rowIterator_getRowIndex(it), (int)info);
  for (; info == GrB_SUCCESS; info = GxB_rowIterator_nextCol(it))
    printf(" %" PRIu64 "=%g", GxB_rowIterator_getColIndex(it), GxB_Iterator_get_FP64(it));
  printf("\n");
}

static void show_column(GxB_Iterator it, GrB_Info info) {
  printf("  column %" PRIu64 " (%d):", GxB_colIterator_getColIndex(it), (int)info);
  for (; info == GrB_SUCCESS; info = GxB_colIterator_nextRow(it))
    printf(" %" PRIu64 "=%g", GxB_colIterator_getRowIndex(it), GxB_Iterator_get_FP64(it));
  printf("\n");
}

static void walk_rows(GxB_Iterator it, GrB_Matrix A) {
  MUST(GxB_rowIterator_attach(it, A, NULL));
  MUST(GrB_wait(A, GrB_MATERIALIZE));
  say("rows", (int)GxB_rowIterator_kount(it));
  for (GrB_Info info = GxB_rowIterator_seekRow(it, 0); info != GxB_EXHAUSTED; info = GxB_rowIterator_nextRow(it))
    show_row(it, info);
  for (GrB_Index k = 1; k < 5; ++k) {
    show_row(it, GxB_rowIterator_seekRow(it, k));
    show_row(it, GxB_rowIterator_kseek(it, k));
  }
}

static void walk_columns(GxB_Iterator it, GrB_Matrix A) {
  MUST(GxB_colIterator_attach(it, A, NULL));
  say("columns", (int)GxB_colIterator_kount(it));
  for (GrB_Info info = GxB_colIterator_seekCol(it, 0); info != GxB_EXHAUSTED; info = GxB_colIterator_nextCol(it))
    show_column(it, info);
  for (GrB_Index k = 1; k < 5; ++k) {
    show_column(it, GxB_colIterator_seekCol(it, k));
    show_column(it, GxB_colIterator_kseek(it, k));
  }
}

static void walk_entries(GxB_Iterator it, GrB_Matrix A, GrB_Index first) {
  MUST(GxB_Matrix_Iterator_attach(it, A, NULL));
  printf("  of %" PRIu64 ":", GxB_Matrix_Iterator_getpmax(it));
  for (GrB_Info info = GxB_Matrix_Iterator_seek(it, first); info == GrB_SUCCESS; info = GxB_Matrix_Iterator_next(it)) {
    GrB_Index row = 0;
    GrB_Index column = 0;
    GxB_Matrix_Iterator_getIndex(it, &row, &column);
    printf(" %" PRIu64 ":(%" PRIu64 ",%" PRIu64 ")=%g", GxB_Matrix_Iterator_getp(it), row, column,
           GxB_Iterator_get_FP64(it));
  }
  printf("\n");
}

static void walk_matrix(GxB_Iterator it, const char* entries, Form last) {
  for (Form form = kCsr; form <= last; ++form) {
    GrB_Matrix A = matrix(GrB_FP64, entries);
    Arrays arrays = {0};
    MUST(unpack_matrix(A, form, &arrays));
    MUST(pack_matrix(A, form, &arrays));
    if (form % 2 == 0) walk_rows(it, A);
    else walk_columns(it, A);
    for (GrB_Index first = 0; first < 16; first += 3) walk_entries(it, A, first);
  }
}

static void walk_vector(GxB_Iterator it, GrB_Vector v, GrB_Index first) {
  MUST(GxB_Vector_Iterator_attach(it, v, NULL));
  printf("  of %" PRIu64 ":", GxB_Vector_Iterator_getpmax(it));
  for (GrB_Info info = GxB_Vector_Iterator_seek(it, first); info == GrB_SUCCESS; info = GxB_Vector_Iterator_next(it)) {
    printf(" %" PRIu64 ":%" PRIu64 "=%g", GxB_Vector_Iterator_getp(it), GxB_Vector_Iterator_getIndex(it),
           GxB_Iterator_get_FP64(it));
  }
  printf("\n");
}

static void walk_vectors(GxB_Iterator it) {
  GrB_Vector v = vector(GrB_FP64, ". 1 . . 2 3 .");
  Arrays a = {0};
  MUST(GxB_Vector_unpack_CSC(v, &a.indices, &a.values, &a.indices_size, &a.values_size, NULL, &a.count, NULL, NULL));
  MUST(GxB_Vector_pack_CSC(v, &a.indices, &a.values, a.indices_size, a.values_size, false, a.count, false, NULL));
  for (GrB_Index first = 0; first < 8; first += 2) walk_vector(it, v, first);
  MUST(GxB_Vector_unpack_Bitmap(v, &a.present, &a.values, &a.present_size, &a.values_size, NULL, &a.count, NULL));
  MUST(GxB_Vector_pack_Bitmap(v, &a.present, &a.values, a.present_size, a.values_size, false, a.count, NULL));
  for (GrB_Index first = 0; first < 8; first += 2) walk_vector(it, v, first);
}

/* The second value of a full vector. */
static void attach_to_values(GxB_Iterator it, GrB_Vector* v, GrB_Type type, const void* values, size_t bytes) {
  void* copy = heap_copy(values, bytes);
  MUST(GrB_free(v));
  MUST(GxB_Vector_import_Full(v, type, 2, &copy, bytes, false, NULL));
  MUST(GxB_Vector_Iterator_attach(it, *v, NULL));
  MUST(GxB_Vector_Iterator_seek(it, 1));
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define GET(type, suffix, Item)                                      \
  (attach_to_values(it, &v, type, (Item[]){0, 1}, 2 * sizeof(Item)), \
   say(#suffix, GxB_Iterator_get_##suffix(it) == (Item)1))
/* NOLINTEND(bugprone-macro-parentheses) */

static void get_each_type(GxB_Iterator it) {
  GrB_Vector v = NULL;
  GET(GrB_BOOL, BOOL, bool);
  GET(GrB_INT8, INT8, int8_t);
  GET(GrB_INT16, INT16, int16_t);
  GET(GrB_INT32, INT32, int32_t);
  GET(GrB_INT64, INT64, int64_t);
  GET(GrB_UINT8, UINT8, uint8_t);
  GET(GrB_UINT16, UINT16, uint16_t);
  GET(GrB_UINT32, UINT32, uint32_t);
  GET(GrB_UINT64, UINT64, uint64_t);
  GET(GrB_FP32, FP32, float);
  GET(GxB_FC32, FC32, GxB_FC32_t);
  GET(GxB_FC64, FC64, GxB_FC64_t);
  GrB_Type text = NULL;
  char found[3] = "";
  MUST(GrB_Type_new(&text, sizeof(found)));
  attach_to_values(it, &v, text, "ab\0cd", 6);
  GxB_Iterator_get_UDT(it, found);
  puts(found);
  MUST(GrB_free(&v));
  MUST(GrB_free(&text));
}

PART(iterators) {
  GxB_Iterator it = NULL;
  SAY(GxB_Iterator_new(&it));
  walk_matrix(it, "1 . 2 .; . . . .; 3 . 4 5", kBitmapC);
  walk_matrix(it, ". . .; 7 . 7", kBitmapC);
  walk_matrix(it, "1 2 3; 4 5 6", kFullC);
  walk_matrix(it, ". .; . .", kBitmapC);
  walk_vectors(it);
  get_each_type(it);
  SAY(GxB_Matrix_Iterator_attach(it, NULL, NULL));
  SAY(GxB_Vector_Iterator_attach(NULL, vector(GrB_FP64, "1"), NULL));
  SAY(GxB_Iterator_free(&it));
  SAY(it == NULL);

  struct GB_Iterator_opaque on_stack;
  GrB_Matrix A = matrix(GrB_FP64, "1 2; 3 4");
  walk_rows(&on_stack, A);
  MUST(GrB_Matrix_setElement(A, 9.0, 0, 1));
  walk_rows(&on_stack, A);
}

/* SuiteSparse refuses to walk a matrix across its orientation. */
#ifdef RIG_SUITESPARSE
PART(crossed_iterators) {
  struct GB_Iterator_opaque rows;
  struct GB_Iterator_opaque columns;
  GrB_Matrix A = matrix(GrB_FP64, "1 2; 3 4");
  MUST(GxB_rowIterator_attach(&rows, A, NULL));
  MUST(GxB_colIterator_attach(&columns, A, NULL));
  show_row(&rows, GxB_rowIterator_seekRow(&rows, 1));
  show_column(&columns, GxB_colIterator_seekCol(&columns, 1));
  MUST(GxB_rowIterator_attach(&columns, A, NULL));
  say("shared", rows.Ax == columns.Ax);
}
#endif

/* A loop may overwrite the entry that it is at, and a call that fails disturbs neither it nor a pack's spare room. */
PART(changes_while_walking) {
  GrB_Vector v = vector(GrB_FP64, "1 2 3 4 5 6 7 8 9 10 11 12");
  struct GB_Iterator_opaque walker;
  GxB_Iterator it = &walker;
  for (int turn = 0; turn < 2; ++turn) {
    MUST(GxB_Vector_Iterator_attach(it, v, NULL));
    for (GrB_Info info = GxB_Vector_Iterator_seek(it, 0); info != GxB_EXHAUSTED; info = GxB_Vector_Iterator_next(it)) {
      const double value = GxB_Iterator_get_FP64(it);
      SAY(value);
      SAY(GrB_Vector_setElement_FP64(v, 0, 99));
      MUST(GrB_Vector_setElement_FP64(v, 2 * value, GxB_Vector_Iterator_getIndex(it)));
    }
  }
  for (int is_sorted = 0; is_sorted < 2; ++is_sorted) {
    GrB_Index* indices = calloc(100, sizeof(GrB_Index));
    void* values = calloc(100, sizeof(double));
    GrB_Index sizes[2] = {0};
    GrB_Index count = 0;
    indices[is_sorted] = 5;
    MUST(GxB_Vector_pack_CSC(v, &indices, &values, 800, 800, false, 2, !is_sorted, NULL));
    SAY(GrB_Vector_setElement_FP64(v, 0, 99));
    MUST(GxB_Vector_unpack_CSC(v, &indices, &values, &sizes[0], &sizes[1], NULL, &count, NULL, NULL));
    SAY(sizes[0] + sizes[1]);
    free(indices);
    free(values);
  }
}
