/* GxB_fprint, and what the library says of itself. The words are not SuiteSparse's, so only codes are compared. */
#include "tests/c/extensions/parts.h"

/* With an object, which must print something, and without. */
#define PRINT(kind, object)                                \
  fseek(file, 0, SEEK_SET);                                \
  SAY(GxB_##kind##_fprint(object, "x", GxB_SILENT, file)); \
  SAY(ftell(file) > 0);                                    \
  SAY(GxB_##kind##_fprint(object, NULL, GxB_SHORT, file)); \
  SAY(ftell(file) > 0);                                    \
  SAY(GxB_##kind##_fprint(NULL, "x", GxB_SILENT, file))

static void never_called(void) {}

PART(print_codes) {
  FILE* file = tmpfile();
  if (file == NULL) return;
  PRINT(Type, GrB_FP32);
  PRINT(UnaryOp, GrB_LNOT);
  PRINT(BinaryOp, GrB_LOR);
  PRINT(IndexUnaryOp, GrB_TRIL);
  PRINT(SelectOp, GxB_TRIL);
  GxB_IndexBinaryOp op = NULL;
  MUST(GxB_IndexBinaryOp_new(&op, (GxB_index_binary_function)never_called, GrB_BOOL, GrB_BOOL, GrB_BOOL, GrB_BOOL, NULL,
                             NULL));
  PRINT(IndexBinaryOp, op);
  GxB_IndexBinaryOp_free(&op);
  PRINT(Monoid, GrB_LOR_MONOID_BOOL);
  PRINT(Semiring, GrB_LOR_LAND_SEMIRING_BOOL);
  PRINT(Descriptor, GrB_DESC_RS);
  PRINT(Context, GxB_CONTEXT_WORLD);
  PRINT(Scalar, scalar(GrB_INT8, "."));
  PRINT(Vector, vector(GrB_INT8, "1 . 3"));
  PRINT(Matrix, (GrB_Matrix)vector(GrB_INT8, "1 . 3"));
  fclose(file);
}

#ifdef RIG_SUITESPARSE
static int quote(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("> ", stdout);
  const int count = vprintf(format, arguments);
  va_end(arguments);
  return count;
}

static int note_flush(void) { return puts("flushed"); }

PART(own_words) {
  const GxB_Option_Field fields[] = {GxB_LIBRARY_NAME,         GxB_LIBRARY_DATE,    GxB_LIBRARY_ABOUT,
                                     GxB_LIBRARY_URL,          GxB_LIBRARY_LICENSE, GxB_LIBRARY_COMPILE_DATE,
                                     GxB_LIBRARY_COMPILE_TIME, GxB_COMPILER_NAME};
  size_t named = 0;
  for (size_t k = 0; k < COUNT(fields); ++k) {
    const char* text = NULL;
    MUST(GxB_Global_Option_get_CHAR(fields[k], &text));
    puts(text);
    named += strstr(text, "rigblas") != NULL;
  }
  SAY(named == COUNT(fields));
  char name[GxB_MAX_NAME_LEN];
  MUST(GrB_Global_get_String(GrB_GLOBAL, name, GrB_NAME));
  printf("GrB_NAME: %s\n", name);

  GrB_Vector v = NULL;
  MUST(GrB_Vector_new(&v, GrB_INT32, 40));
  for (int k = 0; k < 40; ++k) MUST(GrB_Vector_setElement_INT32(v, 100 + k, k));
  MUST(GxB_Vector_fprint(v, "v", GxB_SHORT_VERBOSE, NULL));
  MUST(GxB_Global_Option_set(GxB_PRINT_1BASED, true));
  MUST(GxB_Global_Option_set(GxB_PRINTF, quote));
  MUST(GxB_Global_Option_set(GxB_FLUSH, note_flush));
  MUST(GxB_Vector_fprint(v, "v", GxB_COMPLETE, NULL));
  MUST(GxB_Matrix_fprint(matrix(GrB_FP64, ". 2.5"), "A", GxB_COMPLETE, stdout));
  GrB_Scalar z = scalar(GxB_FC32, ".");
  MUST(GxB_Scalar_setElement_FC32(z, GxB_CMPLXF(1.5, -2)));
  MUST(GxB_Scalar_fprint(z, "z", GxB_COMPLETE, stdout));
  GrB_Vector_free(&v);
}
#endif
