/* Making, changing and reading objects, their properties, and errors. */
#include "expect.h"

/* Programs are compiled with these numbers. */
_Static_assert(GrB_SUCCESS == 0 && GrB_NO_VALUE == 1 && GrB_UNINITIALIZED_OBJECT == -1 && GrB_NULL_POINTER == -2 &&
               GrB_INVALID_VALUE == -3 && GrB_INVALID_INDEX == -4 && GrB_DOMAIN_MISMATCH == -5 &&
               GrB_DIMENSION_MISMATCH == -6 && GrB_OUTPUT_NOT_EMPTY == -7 && GrB_NOT_IMPLEMENTED == -8 &&
               GrB_ALREADY_SET == -9 && GrB_PANIC == -101 && GrB_OUT_OF_MEMORY == -102 &&
               GrB_INSUFFICIENT_SPACE == -103 && GrB_INVALID_OBJECT == -104 && GrB_INDEX_OUT_OF_BOUNDS == -105 &&
               GrB_EMPTY_OBJECT == -106, "GrB_Info");
_Static_assert(GrB_NONBLOCKING == 0 && GrB_BLOCKING == 1 && GrB_COMPLETE == 0 && GrB_MATERIALIZE == 1 &&
               GrB_CSR_FORMAT == 0 && GrB_CSC_FORMAT == 1 && GrB_COO_FORMAT == 2 && GrB_ROWMAJOR == 0 &&
               GrB_COLMAJOR == 1 && GrB_BOTH == 2 && GrB_UNKNOWN == 3, "modes and formats");
_Static_assert(GrB_OUTP == 0 && GrB_MASK == 1 && GrB_INP0 == 2 && GrB_INP1 == 3 && GrB_DEFAULT == 0 && GrB_REPLACE == 1 &&
               GrB_COMP == 2 && GrB_TRAN == 3 && GrB_STRUCTURE == 4 && GrB_COMP_STRUCTURE == 6, "descriptors");
_Static_assert(GrB_OUTP_FIELD == 0 && GrB_MASK_FIELD == 1 && GrB_INP0_FIELD == 2 && GrB_INP1_FIELD == 3 && GrB_NAME == 10 &&
               GrB_LIBRARY_VER_MAJOR == 11 && GrB_LIBRARY_VER_MINOR == 12 && GrB_LIBRARY_VER_PATCH == 13 &&
               GrB_API_VER_MAJOR == 14 && GrB_API_VER_MINOR == 15 && GrB_API_VER_PATCH == 16 && GrB_BLOCKING_MODE == 17 &&
               GrB_STORAGE_ORIENTATION_HINT == 100 && GrB_EL_TYPE_CODE == 102 && GrB_INP0_TYPE_CODE == 103 &&
               GrB_INP1_TYPE_CODE == 104 && GrB_OUTP_TYPE_CODE == 105 && GrB_EL_TYPE_STRING == 106 &&
               GrB_INP0_TYPE_STRING == 107 && GrB_INP1_TYPE_STRING == 108 && GrB_OUTP_TYPE_STRING == 109 &&
               GrB_SIZE == 110, "GrB_Field");
_Static_assert(GrB_UDT_CODE == 0 && GrB_BOOL_CODE == 1 && GrB_INT8_CODE == 2 && GrB_UINT8_CODE == 3 && GrB_INT16_CODE == 4 &&
               GrB_UINT16_CODE == 5 && GrB_INT32_CODE == 6 && GrB_UINT32_CODE == 7 && GrB_INT64_CODE == 8 &&
               GrB_UINT64_CODE == 9 && GrB_FP32_CODE == 10 && GrB_FP64_CODE == 11, "GrB_Type_Code");
_Static_assert(GrB_INDEX_MAX == (1ULL << 60) - 1 && GxB_MAX_NAME_LEN == 128 && sizeof(GrB_Index) == 8, "limits");

static void containers(void) {
  GrB_Index count = 9;
  char name[GxB_MAX_NAME_LEN];
  GrB_Matrix A = matrix("1 . 3; . 5 ."), B = GrB_INVALID_HANDLE;
  GIVES(B, "1 . 3; . 5 .", GrB_Matrix_dup(&B, A));
  GIVES(A, "1 . 3; 4 5 .", GrB_Matrix_setElement(A, scalar("4"), 1, 0));
  GIVES(A, "1 . .; 4 5 .", GrB_Matrix_removeElement(A, 0, 2));
  GIVES(A, "1 .; 4 5; . .", GrB_Matrix_resize(A, 3, 2));
  EXPECT(GrB_Matrix_nvals(&count, A) == GrB_SUCCESS && count == 3);
  GIVES(B, ". . .; . . .", GrB_Matrix_clear(B));
  EXPECT(GxB_Matrix_type_name(name, A) == GrB_SUCCESS && strcmp(name, "double") == 0);

  GrB_Vector u = vector("1 . 3"), v = NULL;
  GIVES(v, "1 . 3", GrB_Vector_dup(&v, u));
  GIVES(u, "1 2 3", GrB_Vector_setElement(u, scalar("2"), 1));
  GIVES(u, ". 2 3", GrB_Vector_removeElement(u, 0));
  GIVES(u, ". 2", GrB_Vector_resize(u, 2));
  EXPECT(GrB_Vector_nvals(&count, u) == GrB_SUCCESS && count == 1);
  GIVES(v, ". . .", GrB_Vector_clear(v));
  EXPECT(GxB_Vector_type_name(name, u) == GrB_SUCCESS && strcmp(name, "double") == 0);
  GrB_Matrix D = NULL;
  GIVES(D, ". . .; . . 2; . . .", GrB_Matrix_diag(&D, u, 1));

  GrB_Scalar s = scalar("."), t = NULL;
  GIVES(s, "5", GrB_Matrix_extractElement(s, A, 1, 1));
  GIVES(t, "5", GrB_Scalar_dup(&t, s));
  GIVES(s, ".", GrB_Vector_extractElement(s, u, 0));
  EXPECT(GrB_Scalar_nvals(&count, t) == GrB_SUCCESS && count == 1);
  GIVES(t, ".", GrB_Scalar_clear(t));
  EXPECT(GxB_Scalar_type_name(name, s) == GrB_SUCCESS && strcmp(name, "double") == 0);
  OK(GxB_print(D, 0));

  GrB_Matrix huge = NULL, none = NULL;
  OK(GrB_Matrix_new(&none, GrB_BOOL, 0, 0));
  OK(GrB_Matrix_new(&huge, GrB_INT8, GrB_INDEX_MAX + 1, GrB_INDEX_MAX + 1));
  OK(GrB_Matrix_setElement(huge, 7, GrB_INDEX_MAX, 3));
  GIVES(s, "7", GrB_Matrix_extractElement(s, huge, GrB_INDEX_MAX, 3));
}

static void formats(void) {
  const GrB_Index expected[3][2][3] = {{{0, 2, 3}, {0, 1, 0}}, {{0, 2, 3}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}}};
  GrB_Matrix A = matrix("1 2; 3 .");
  GrB_Format format;
  OK(GrB_Matrix_exportHint(&format, A));
  for (format = GrB_CSR_FORMAT; format <= GrB_COO_FORMAT; ++format) {
    GrB_Index first[3], second[3], counts[3];
    double values[3];
    OK(GrB_Matrix_exportSize(&counts[0], &counts[1], &counts[2], format, A));
    EXPECT(counts[0] == 3 && counts[1] == 3 && counts[2] == 3);
    OK(GrB_Matrix_export(first, second, values, &counts[0], &counts[1], &counts[2], format, A));
    EXPECT(memcmp(first, expected[format][0], sizeof(first)) == 0 && memcmp(second, expected[format][1], sizeof(second)) == 0);
    EXPECT(values[1] == (format == GrB_CSC_FORMAT ? 3 : 2));
    GrB_Matrix B = NULL;
    GIVES(B, "1 2; 3 .", GrB_Matrix_import(&B, GrB_FP64, 2, 2, first, second, values, 3, 3, 3, format));
  }
}

static void twice(void* z, const void* x) { *(double*)z = 2 * *(const double*)x; }
static void sum(void* z, const void* x, const void* y) { *(double*)z = *(const double*)x + *(const double*)y; }
static void row(void* z, const void* x, GrB_Index i, GrB_Index j, const void* y) {
  (void)x, (void)j, (void)y;
  *(double*)z = (double)i;
}

/* What every kind of object has. No field of the standard is of these types for all kinds, so three calls fail. */
#define CHECK_KIND(kind, object) \
  do { \
    char name[GxB_MAX_NAME_LEN] = ""; \
    const char* message = NULL; \
    size_t size = 0; \
    int32_t number = 0; \
    OK(kind##_set_String(object, "mine", GrB_NAME)); \
    EXPECT(kind##_get_String(object, name, GrB_NAME) == GrB_SUCCESS && strcmp(name, "mine") == 0); \
    EXPECT(kind##_get_SIZE(object, &size, GrB_NAME) == GrB_SUCCESS && size >= sizeof("mine")); \
    EXPECT(kind##_get_INT32(object, &number, GrB_NAME) < 0 && kind##_set_INT32(object, 1, GrB_NAME) < 0); \
    EXPECT(kind##_get_Scalar(object, scalar("."), GrB_NAME) < 0 && kind##_set_Scalar(object, scalar("1"), GrB_NAME) < 0); \
    EXPECT(kind##_get_VOID(object, name, GrB_NAME) < 0 && kind##_set_VOID(object, name, GrB_NAME, 1) < 0); \
    OK(GrB_wait(object, GrB_COMPLETE)); \
    OK(kind##_wait(object, GrB_MATERIALIZE)); \
    EXPECT(GrB_error(&message, object) == GrB_SUCCESS && kind##_error(&message, object) == GrB_SUCCESS && message != NULL); \
    EXPECT(kind##_free(&object) == GrB_SUCCESS && object == GrB_INVALID_HANDLE); \
    OK(GrB_free(&object)); \
  } while (0)

static void kinds(void) {
  GrB_Type type = NULL;
  GrB_UnaryOp unary = NULL;
  GrB_BinaryOp binary = NULL;
  GrB_IndexUnaryOp indexed = NULL;
  GrB_Monoid monoid = NULL;
  GrB_Semiring ring = NULL;
  GrB_Descriptor descriptor = NULL;
  OK(GrB_Type_new(&type, 12));
  OK(GrB_UnaryOp_new(&unary, twice, GrB_FP64, GrB_FP64));
  OK(GrB_BinaryOp_new(&binary, sum, GrB_FP64, GrB_FP64, GrB_FP64));
  OK(GrB_IndexUnaryOp_new(&indexed, row, GrB_FP64, GrB_FP64, GrB_FP64));
  OK(GrB_Monoid_new(&monoid, binary, 0.0));
  OK(GrB_Semiring_new(&ring, monoid, binary));
  OK(GrB_Descriptor_new(&descriptor));

  GrB_Scalar s = scalar(".");
  GrB_Vector v = vector("1 3");
  GrB_Matrix A = matrix("1 2; . 3");
  GIVES(v, "2 6", GrB_apply(v, NULL, NULL, unary, v, NULL));
  OK(GrB_Descriptor_set(descriptor, GrB_INP0, GrB_TRAN));
  GIVES(v, "3 13", GrB_mxv(v, NULL, NULL, ring, A, v, descriptor));
  GIVES(A, "1 2; . 4", GrB_apply(A, NULL, binary, indexed, A, 0.0, NULL));
  size_t bytes = 0;
  EXPECT(GrB_get(type, &bytes, GrB_SIZE) == GrB_SUCCESS && bytes == 12);

  CHECK_KIND(GrB_Semiring, ring);
  CHECK_KIND(GrB_Monoid, monoid);
  CHECK_KIND(GrB_Type, type);
  CHECK_KIND(GrB_UnaryOp, unary);
  CHECK_KIND(GrB_BinaryOp, binary);
  CHECK_KIND(GrB_IndexUnaryOp, indexed);
  CHECK_KIND(GrB_Descriptor, descriptor);
  CHECK_KIND(GrB_Scalar, s);
  CHECK_KIND(GrB_Vector, v);
  CHECK_KIND(GrB_Matrix, A);
}

#define EXPECT_NUMBER(object, field, wanted) EXPECT(GrB_get(object, &number, field) == GrB_SUCCESS && number == (wanted))
#define EXPECT_NAME(object, field, wanted) EXPECT(GrB_get(object, name, field) == GrB_SUCCESS && strcmp(name, wanted) == 0)

static void properties(void) {
  int32_t number = -1;
  char name[GxB_MAX_NAME_LEN];
  size_t size = 0;
  for (GrB_Field field = GrB_LIBRARY_VER_MAJOR; field <= GrB_API_VER_PATCH; ++field) OK(GrB_get(GrB_GLOBAL, &number, field));
  EXPECT_NUMBER(GrB_GLOBAL, GrB_API_VER_MAJOR, GRB_VERSION);
  EXPECT_NAME(GrB_GLOBAL, GrB_NAME, "rigblas");
  OK(GrB_Global_get_SIZE(GrB_GLOBAL, &size, GrB_NAME));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  GrB_Scalar s = scalar(".");
  GIVES(s, "1", GrB_Global_get_Scalar(GrB_GLOBAL, s, GrB_STORAGE_ORIENTATION_HINT));
  OK(GrB_Global_set_Scalar(GrB_GLOBAL, scalar("0"), GrB_STORAGE_ORIENTATION_HINT));
  EXPECT(GrB_Global_set_String(GrB_GLOBAL, "other", GrB_NAME) < 0 && GrB_Global_get_VOID(GrB_GLOBAL, name, GrB_NAME) < 0 &&
         GrB_Global_set_VOID(GrB_GLOBAL, name, GrB_NAME, 1) < 0);

  GrB_Matrix A = matrix("1");
  OK(GrB_set(A, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  EXPECT_NUMBER(A, GrB_STORAGE_ORIENTATION_HINT, GrB_COLMAJOR);
  EXPECT_NUMBER(A, GrB_EL_TYPE_CODE, GrB_FP64_CODE);
  EXPECT_NAME(A, GrB_EL_TYPE_STRING, "GrB_FP64");
  EXPECT_NUMBER(GrB_LT_INT8, GrB_INP0_TYPE_CODE, GrB_INT8_CODE);
  EXPECT_NUMBER(GrB_LT_INT8, GrB_INP1_TYPE_CODE, GrB_INT8_CODE);
  EXPECT_NUMBER(GrB_LT_INT8, GrB_OUTP_TYPE_CODE, GrB_BOOL_CODE);
  EXPECT_NAME(GrB_LT_INT8, GrB_INP0_TYPE_STRING, "GrB_INT8");
  EXPECT_NAME(GrB_LT_INT8, GrB_INP1_TYPE_STRING, "GrB_INT8");
  EXPECT_NAME(GrB_LT_INT8, GrB_OUTP_TYPE_STRING, "GrB_BOOL");

  GrB_Descriptor descriptor = NULL;
  OK(GrB_Descriptor_new(&descriptor));
  OK(GrB_set(descriptor, GrB_COMP, GrB_MASK_FIELD));
  OK(GrB_set(descriptor, GrB_STRUCTURE, GrB_MASK_FIELD));
  EXPECT_NUMBER(descriptor, GrB_MASK_FIELD, GrB_COMP_STRUCTURE);
}

static void errors(void) {
  GrB_Matrix A = matrix("1 2"), B = NULL;
  const GrB_Index zeros[] = {0, 0}, beyond[] = {0, 2};
  double x[] = {1, 2};
  GrB_Index room = 1, list[1];
  const char* message = NULL;
  EXPECT(GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, NULL) == GrB_DIMENSION_MISMATCH);
  EXPECT(GrB_error(&message, A) == GrB_SUCCESS && strlen(message) > 0);
  EXPECT(GrB_Matrix_new(NULL, GrB_FP64, 1, 1) == GrB_NULL_POINTER);
  EXPECT(GrB_Matrix_new(&B, GrB_FP64, GrB_INDEX_MAX + 2, 1) == GrB_INVALID_VALUE);
  EXPECT(GrB_Matrix_setElement(A, 1.0, 1, 0) == GrB_INVALID_INDEX);
  EXPECT(GrB_Matrix_setElement_UDT(A, x, 0, 0) == GrB_DOMAIN_MISMATCH);
  EXPECT(GrB_Matrix_build(A, zeros, zeros, x, 1, NULL) == GrB_OUTPUT_NOT_EMPTY);
  EXPECT(GrB_Matrix_extractTuples(list, list, x, &room, A) == GrB_INSUFFICIENT_SPACE);
  EXPECT(GrB_assign(A, NULL, NULL, 7.0, zeros, 1, beyond, 2, NULL) == GrB_INDEX_OUT_OF_BOUNDS);
  EXPECT(GrB_apply(A, NULL, NULL, GrB_PLUS_FP64, A, scalar("."), NULL) == GrB_EMPTY_OBJECT);
  GIVES(A, "1 2", GrB_wait(A, GrB_MATERIALIZE));

  GrB_Type type = NULL;
  OK(GrB_Type_new(&type, 1));
  OK(GrB_set(type, "once", GrB_NAME));
  EXPECT(GrB_set(type, "twice", GrB_NAME) == GrB_ALREADY_SET);
}

void check_methods(void) {
  containers();
  formats();
  kinds();
  properties();
  errors();
}
