/* The extensions' functions for types, operators, monoids and semirings. */
#include "tests/c/extensions/parts.h"

static void show_complex(GrB_Matrix A) {
  GrB_Index rows[16];
  GrB_Index columns[16];
  GxB_FC32_t values[16];
  GrB_Index count = COUNT(values);
  MUST(GrB_wait(A, GrB_MATERIALIZE));
  MUST(GrB_Matrix_extractTuples(rows, columns, &values[0], &count, A));
  for (GrB_Index k = 0; k < count; ++k)
    printf(" (%d,%d)=%g%+gi", (int)rows[k], (int)columns[k], crealf(values[k]) + 0.0, cimagf(values[k]) + 0.0);
  printf("\n");
}
#define SHOW_COMPLEX(A, call) (say(#call, (int)(call)), show_complex(A))
#define SHOW_NUMBER(z, call) (say(#call, (int)(call)), printf("  %g%+gi\n", creal(z) + 0.0, cimag(z) + 0.0))

PART(complex_values) {
  GrB_Index rows[] = {0, 0, 1, 1};
  GrB_Index columns[] = {0, 1, 1, 1};
  GxB_FC64_t values[] = {GxB_CMPLX(1, 2), GxB_CMPLX(0, -3), GxB_CMPLX(4, 0.5), GxB_CMPLX(1, 1)};
  const GxB_FC32_t small = GxB_CMPLXF(2, -1);
  GxB_FC64_t z = 0;
  GrB_Matrix A = matrix(GxB_FC64, ". .; . .");
  GrB_Matrix C = matrix(GxB_FC64, ". .; . .");
  GrB_Vector v = vector(GxB_FC32, ". .");
  GrB_Scalar s = scalar(GxB_FC32, ".");
  SHOW_COMPLEX(A, GrB_Matrix_build(A, rows, columns, &values[0], 4, GxB_PLUS_FC64));
  SHOW_COMPLEX(A, GrB_Matrix_setElement(A, small, 1, 0));
  SHOW_NUMBER(z, GrB_Matrix_extractElement(&z, A, 0, 1));
  SHOW(v, GrB_Vector_build(v, columns, &values[0], 2, NULL));
  SHOW(v, GrB_Vector_setElement(v, small, 1));
  SHOW_NUMBER(z, GrB_Vector_extractElement(&z, v, 1));
  SHOW(s, GxB_Scalar_setElement(s, values[2]));
  SHOW_NUMBER(z, GxB_Scalar_extractElement(&z, s));
  SHOW_COMPLEX(C, GrB_mxm(C, NULL, NULL, GxB_PLUS_TIMES_FC64, A, A, NULL));
  SHOW_COMPLEX(C, GrB_apply(C, NULL, NULL, GxB_MINUS_FC64, small, A, NULL));
  SHOW_COMPLEX(C, GrB_apply(C, NULL, NULL, GxB_MINUS_FC64, A, values[0], NULL));
  SHOW_COMPLEX(C, GrB_apply(C, NULL, NULL, GxB_VALUENE_FC64, A, values[0], NULL));
  SHOW_COMPLEX(C, GrB_select(C, NULL, NULL, GxB_VALUEEQ_FC64, A, small, NULL));
  SHOW_COMPLEX(C, GrB_assign(C, A, NULL, values[1], GrB_ALL, 2, columns, 1, NULL));
  SHOW_COMPLEX(C, GxB_subassign(C, NULL, NULL, small, rows, 1, columns, 1, NULL));
  SHOW(v, GrB_assign(v, NULL, NULL, small, GrB_ALL, 2, NULL));
  SHOW_NUMBER(z, GrB_reduce(&z, GxB_PLUS_FC64, GxB_TIMES_FC64_MONOID, A, NULL));
  SHOW_NUMBER(z, GrB_reduce(&z, NULL, GxB_PLUS_FC32_MONOID, v, NULL));

  GrB_Monoid monoid = NULL;
  SAY(GrB_Monoid_new(&monoid, GxB_PLUS_FC64, small));
  SAY(GrB_Monoid_new(&monoid, GxB_PLUS_FC64, GxB_CMPLX(0, 0)));
  MUST(GrB_free(&monoid));
  GrB_Index counts[] = {4, 4, 4};
  GrB_Matrix copy = NULL;
  SAY(GrB_Matrix_export(rows, columns, &values[0], &counts[0], &counts[1], &counts[2], GrB_CSC_FORMAT, A));
  SHOW_COMPLEX(copy, GrB_Matrix_import(&copy, GxB_FC64, 2, 2, rows, columns, &values[0], 3, 4, 4, GrB_CSR_FORMAT));
  MUST(GrB_free(&copy));
}

PART(old_functions) {
  const GxB_SelectOp ops[] = {GxB_TRIL,     GxB_TRIU,     GxB_DIAG,     GxB_OFFDIAG, GxB_NONZERO,  GxB_EQ_ZERO,
                              GxB_GT_ZERO,  GxB_GE_ZERO,  GxB_LT_ZERO,  GxB_LE_ZERO, GxB_NE_THUNK, GxB_EQ_THUNK,
                              GxB_GT_THUNK, GxB_GE_THUNK, GxB_LT_THUNK, GxB_LE_THUNK};
  GrB_Matrix A = matrix(GrB_INT32, "1 0 -2; 3 . 1; -1 2 0");
  GrB_Matrix C = matrix(GrB_INT32, ". . .; . . .; . . .");
  GrB_Vector u = vector(GrB_INT32, "1 0 -2");
  GrB_Vector w = vector(GrB_INT32, ". . .");
  GrB_Scalar thunk = scalar(GrB_FP64, "-1.5");
  for (size_t k = 0; k < COUNT(ops); ++k) {
    printf("operator %zu\n", k);
    SHOW(C, GxB_select(C, NULL, NULL, ops[k], A, thunk, GrB_DESC_T0));
    SHOW(C, GxB_select(C, NULL, NULL, ops[k], A, NULL, NULL));
    SHOW(C, GxB_select(C, NULL, NULL, ops[k], A, scalar(GrB_INT8, "."), NULL));
    SHOW(w, GxB_select(w, NULL, NULL, ops[k], u, thunk, NULL));
  }
  SAY(GxB_select(C, NULL, NULL, NULL, A, NULL, NULL));
  SAY(GxB_select(w, NULL, NULL, GxB_GT_ZERO, vector(GxB_FC32, "1 2 3"), NULL, NULL));
  SHOW(w, GxB_select(w, NULL, NULL, GxB_NONZERO, vector(GxB_FC32, "1 0 3"), NULL, NULL));

  SHOW(C, GxB_Matrix_apply_BinaryOp1st(C, NULL, NULL, GxB_RMINUS_INT32, thunk, A, NULL));
  SHOW(C, GxB_Matrix_apply_BinaryOp2nd(C, NULL, NULL, GxB_RMINUS_INT32, A, thunk, NULL));
  SHOW(w, GxB_Vector_apply_BinaryOp1st(w, NULL, NULL, GxB_RMINUS_INT32, thunk, u, NULL));
  SHOW(w, GxB_Vector_apply_BinaryOp2nd(w, NULL, NULL, GxB_RMINUS_INT32, u, thunk, NULL));

  SHOW(C, GxB_kron(C, NULL, NULL, GrB_TIMES_INT32, A, matrix(GrB_INT32, "2"), NULL));
  SHOW(C, GxB_Matrix_resize(C, 2, 2));
  SHOW(C, GxB_resize(C, 1, 3));
  SHOW(w, GxB_Vector_resize(w, 2));

  GrB_Scalar s = NULL;
  GrB_Scalar copy = NULL;
  GrB_Index count = 0;
  float value = 0;
  const char* message = NULL;
  SAY(GxB_Scalar_new(&s, GrB_INT8));
  SHOW(s, GxB_Scalar_setElement_FP64(s, 3.5));
  SHOW(copy, GxB_Scalar_dup(&copy, s));
  SHOW(s, GxB_Scalar_clear(s));
  SAY(GxB_Scalar_wait(&copy));
  SAY(GxB_Scalar_nvals(&count, copy));
  SAY(GxB_Scalar_extractElement_FP32(&value, copy));
  SAY(GxB_Scalar_error(&message, copy));
  printf("%d %g '%s'\n", (int)count, value, message);
  SAY(GxB_Scalar_free(&s));
  SAY(GxB_Scalar_free(&copy));
}

static void capped(void* z, const void* x, const void* y) {
  const int32_t sum = *(const int32_t*)x + *(const int32_t*)y;
  *(int32_t*)z = sum < 10 ? sum : 10;
}

static void show_parts(GrB_Monoid monoid) {
  GrB_Scalar s = scalar(GrB_INT32, "99");
  int32_t terminal = 0;
  bool has_terminal = false;
  SHOW(s, GrB_get(monoid, s, GxB_MONOID_IDENTITY));
  SHOW(s, GrB_get(monoid, s, GxB_MONOID_TERMINAL));
  SAY(GxB_Monoid_terminal(&has_terminal, &terminal, monoid));
  printf("%d %d\n", has_terminal, terminal);
}

PART(monoids) {
  GrB_BinaryOp op = NULL;
  GrB_Monoid monoid = NULL;
  GrB_Semiring semiring = NULL;
  GrB_Vector u = vector(GrB_INT32, "4 5 6 7");
  GrB_Scalar s = scalar(GrB_INT32, ".");
  MUST(GrB_BinaryOp_new(&op, capped, GrB_INT32, GrB_INT32, GrB_INT32));
  SAY(GxB_Monoid_terminal_new(&monoid, op, 0.0, 10.0));
  SAY(GxB_Monoid_terminal_new(&monoid, GxB_FIRSTI_INT32, 0, 10));
  SAY(GxB_Monoid_terminal_new(&monoid, op, 0, 10));
  SHOW(s, GrB_reduce(s, NULL, monoid, u, NULL));
  show_parts(monoid);
  show_parts(GrB_PLUS_MONOID_INT32);
  show_parts(GxB_ANY_INT32_MONOID);

  MUST(GrB_Semiring_new(&semiring, monoid, GxB_PAIR_INT32));
  const void* parts[4] = {NULL};
  size_t size = 0;
  SAY(GrB_get(monoid, (void*)&parts[0], GxB_MONOID_OPERATOR));
  SAY(GrB_get(semiring, (void*)&parts[1], GxB_MONOID_OPERATOR));
  SAY(GrB_get(semiring, (void*)&parts[2], GxB_SEMIRING_MONOID));
  SAY(GrB_get(semiring, (void*)&parts[3], GxB_SEMIRING_MULTIPLY));
  SAY(GrB_get(semiring, &size, GxB_SEMIRING_MONOID));
  SAY(parts[0] == op && parts[1] == op && parts[2] == monoid && parts[3] == GrB_ONEB_INT32 && size == sizeof(void*));
  SHOW(s, GrB_get(semiring, s, GxB_MONOID_TERMINAL));
  SAY(GxB_Semiring_add(NULL, semiring));
  MUST(GrB_free(&semiring));
  MUST(GrB_free(&monoid));
  MUST(GrB_free(&op));
  SAY(GxB_Monoid_terminal_new(&monoid, GrB_MAX_INT32, 0, 7));
  show_parts(monoid);
  MUST(GrB_free(&monoid));

  SHOW(s, GrB_reduce(s, NULL, GxB_ANY_INT32, vector(GrB_INT32, "3 . 3"), NULL));
  SHOW(s, GrB_reduce(s, NULL, GxB_ISNE_BOOL, u, NULL));
  SAY(GrB_reduce(s, NULL, GxB_FIRSTI_INT32, u, NULL));
  SAY(GrB_reduce(s, NULL, GxB_POW_INT32, u, NULL));
  SAY(GrB_apply(u, NULL, GxB_FIRSTI_INT32, GrB_AINV_INT32, u, NULL));

  const GrB_Index indices[] = {2, 0, 2, 2};
  const double values[] = {1, 2, 3, 4};
  GrB_Vector w = vector(GrB_INT32, ". . . .");
  SAY(GrB_Vector_build(w, indices, &values[0], 4, GxB_FIRSTI_INT32));
  SHOW(w, GrB_Vector_build(w, indices, &values[0], 4, GxB_IGNORE_DUP));
}

#define SHOW_TEXT(call) (say(#call, (int)(call)), printf("  '%s'\n", text))

static void twice(void* z, const void* x) { *(int32_t*)z = 2 * *(const int32_t*)x; }

PART(names_and_sources) {
  char text[256];
  size_t size = 0;
  int32_t code = 0;
  GrB_Type type = NULL;
  const char* names[] = {"bool", "uint16_t", "GrB_FP32", "GxB_FC32_t", "float complex", "double _Complex", "int", ""};
  for (size_t k = 0; k < COUNT(names); ++k) {
    SAY(GxB_Type_from_name(&type, names[k]));
    if (type != NULL) SHOW_TEXT(GrB_get(type, &text[0], GrB_NAME));
  }
  SAY(GxB_Type_from_name(&type, NULL));
  SAY(GrB_get(GxB_FC64, &code, GrB_EL_TYPE_CODE));
  SAY(GxB_Type_size(&size, GxB_FC64));
  printf("%d %zu\n", code, size);
  SHOW_TEXT(GxB_Vector_type_name(text, vector(GxB_FC32, "1")));
  SHOW_TEXT(GrB_get(GxB_FC32, &text[0], GxB_JIT_C_NAME));
  SHOW_TEXT(GrB_get(GxB_SQRT_FP32, &text[0], GxB_JIT_C_NAME));
  SHOW_TEXT(GrB_get(GxB_PAIR_INT8, &text[0], GrB_NAME));
  SHOW_TEXT(GrB_get(GxB_PLUS_TIMES_FP32, &text[0], GrB_NAME));
  SHOW_TEXT(GrB_get(GxB_PLUS_FC32_MONOID, &text[0], GrB_NAME));
  SHOW_TEXT(GxB_UnaryOp_xtype_name(text, GxB_CARG_FC32));
  SHOW_TEXT(GxB_UnaryOp_ztype_name(text, GxB_CARG_FC32));
  SHOW_TEXT(GxB_BinaryOp_ytype_name(text, GxB_BSHIFT_UINT32));
  SHOW_TEXT(GxB_IndexUnaryOp_xtype_name(text, GrB_TRIL));
  SHOW_TEXT(GxB_IndexUnaryOp_ytype_name(text, GrB_TRIL));
  SHOW_TEXT(GxB_IndexUnaryOp_ztype_name(text, GrB_TRIL));
  SAY(GxB_SelectOp_xtype(&type, GxB_TRIL));
  SAY(GxB_SelectOp_ttype(&type, GxB_GT_THUNK));
  SAY(type == NULL);

  GrB_Type pair = NULL;
  GrB_Matrix A = NULL;
  MUST(GrB_Type_new(&pair, 8));
  SAY(GrB_set(pair, "pair", GxB_JIT_C_NAME));
  SAY(GrB_set(pair, "other", GxB_JIT_C_NAME));
  SAY(GrB_set(pair, "typedef struct { float x, y; } pair;", GxB_JIT_C_DEFINITION));
  SHOW_TEXT(GrB_get(pair, &text[0], GxB_JIT_C_DEFINITION));
  SHOW_TEXT(GxB_Type_name(text, pair));
  MUST(GrB_Matrix_new(&A, pair, 2, 2));
  SAY(GxB_Matrix_type(&type, A));
  SAY(type == pair);
  SAY(GxB_Scalar_type(&type, scalar(GrB_UINT8, ".")));
  SAY(type == GrB_UINT8);
  MUST(GrB_free(&A));
  MUST(GrB_free(&pair));

  GrB_UnaryOp op = NULL;
  GrB_Vector u = vector(GrB_INT32, "1 . 3");
  MUST(GrB_UnaryOp_new(&op, twice, GrB_INT32, GrB_INT32));
  SAY(GrB_set(GrB_AINV_INT8, "twice", GxB_JIT_C_NAME));
  SAY(GrB_set(op, "twice", GxB_JIT_C_NAME));
  SAY(GrB_set(op, "void twice(int32_t* z, const int32_t* x) { *z = 2 * *x; }", GxB_JIT_C_DEFINITION));
  SHOW_TEXT(GrB_get(op, &text[0], GxB_JIT_C_NAME));
  SHOW(u, GrB_apply(u, NULL, NULL, op, u, NULL));
  MUST(GrB_free(&op));
}

#ifdef RIG_SUITESPARSE
PART(refused_algebra) {
  GrB_UnaryOp op = NULL;
  GrB_Type type = NULL;
  GrB_Vector v = NULL;
  GrB_Vector u = vector(GrB_INT32, "1 . 3");
  printf("text alone: %d\n", GxB_UnaryOp_new(&op, NULL, GrB_BOOL, GrB_BOOL, "f", "void f(bool* z, const bool* x) {}"));
  printf("outside build: %d\n", GrB_eWiseAdd(u, NULL, NULL, GxB_IGNORE_DUP, u, u, NULL));
  GxB_IndexBinaryOp indexed = NULL;
  GrB_BinaryOp bound = NULL;
  MUST(GxB_IndexBinaryOp_new(&indexed, (GxB_index_binary_function)abort, GrB_BOOL, GrB_BOOL, GrB_BOOL, GrB_BOOL, NULL,
                             NULL));
  printf("no theta: %d\n", GxB_BinaryOp_new_IndexOp(&bound, indexed, scalar(GrB_BOOL, ".")));
  MUST(GrB_free(&indexed));
  MUST(GrB_Type_new(&type, 8));
  MUST(GrB_Vector_new(&v, type, 3));
  MUST(GrB_free(&type));
  printf("freed type: %d\n", GxB_Vector_type(&type, v));
  MUST(GrB_free(&v));
}
#endif
