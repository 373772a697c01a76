/* Every predefined operator, monoid and semiring. The lists are written out here, apart from the library's tables. */
#include "tests/c/support.h"

/* clang-format off */
#define INTEGERS(name) \
  name##_INT8, name##_INT16, name##_INT32, name##_INT64, name##_UINT8, name##_UINT16, name##_UINT32, name##_UINT64
#define NUMBERS(name) INTEGERS(name), name##_FP32, name##_FP64
#define TYPES(name) NUMBERS(name), name##_BOOL
/* clang-format on */

#define SHOW_NAME(object)                      \
  do {                                         \
    char name[GxB_MAX_NAME_LEN];               \
    MUST(GrB_get(object, &name[0], GrB_NAME)); \
    printf("%s", name);                        \
  } while (0)

static void elementwise(void) {
  const GrB_UnaryOp unary[] = {TYPES(GrB_IDENTITY), TYPES(GrB_AINV),    TYPES(GrB_MINV),
                               TYPES(GrB_ABS),      INTEGERS(GrB_BNOT), GrB_LNOT};
  const GrB_BinaryOp binary[] = {
      TYPES(GrB_FIRST),  TYPES(GrB_SECOND),  TYPES(GrB_ONEB),    TYPES(GrB_MIN),      TYPES(GrB_MAX),
      TYPES(GrB_PLUS),   TYPES(GrB_MINUS),   TYPES(GrB_TIMES),   TYPES(GrB_DIV),      TYPES(GrB_EQ),
      TYPES(GrB_NE),     TYPES(GrB_GT),      TYPES(GrB_GE),      TYPES(GrB_LT),       TYPES(GrB_LE),
      INTEGERS(GrB_BOR), INTEGERS(GrB_BAND), INTEGERS(GrB_BXOR), INTEGERS(GrB_BXNOR), GrB_LOR,
      GrB_LAND,          GrB_LXOR,           GrB_LXNOR};
  GrB_Vector x = vector(GrB_FP64, "7 -7 0 0 100 2.5 3 .");
  GrB_Vector y = vector(GrB_FP64, "0 2 0 5 100 -1 . 4");
  GrB_Vector z = vector(GrB_FP64, ". . . . . . . .");
  for (size_t k = 0; k < COUNT(unary); ++k) {
    MUST(GrB_apply(z, NULL, NULL, unary[k], x, NULL));
    printf("unary %zu", k);
    show_vector(z);
  }
  for (size_t k = 0; k < COUNT(binary); ++k) {
    MUST(GrB_eWiseAdd(z, NULL, NULL, binary[k], x, y, NULL));
    printf("binary %zu", k);
    show_vector(z);
  }
}

static void by_index(void) {
  const GrB_IndexUnaryOp ops[] = {GrB_ROWINDEX_INT32, GrB_ROWINDEX_INT64, GrB_COLINDEX_INT32, GrB_COLINDEX_INT64,
                                  GrB_TRIL,           GrB_TRIU,           GrB_DIAG,           GrB_OFFDIAG,
                                  GrB_ROWLE,          GrB_ROWGT,          GrB_COLLE,          GrB_COLGT,
                                  TYPES(GrB_VALUEEQ), TYPES(GrB_VALUENE), TYPES(GrB_VALUEGT), TYPES(GrB_VALUEGE),
                                  TYPES(GrB_VALUELT), TYPES(GrB_VALUELE)};
  GrB_Matrix A = matrix(GrB_FP64, "1 1.5 -1; 0 . 2; 300 1 .");
  GrB_Matrix C = matrix(GrB_FP64, ". . .; . . .; . . .");
  for (size_t k = 0; k < COUNT(ops); ++k) {
    MUST(GrB_apply(C, NULL, NULL, ops[k], A, 1, NULL));
    SHOW_NAME(ops[k]);
    show_matrix(C);
  }
  /* With another thunk SuiteSparse departs from the standard. */
  SHOW(C, GrB_apply(C, NULL, NULL, GrB_DIAGINDEX_INT32, A, 0, NULL));
  SHOW(C, GrB_apply(C, NULL, NULL, GrB_DIAGINDEX_INT64, A, 0, NULL));
}

static void sums(void) {
  const GrB_Monoid monoids[] = {NUMBERS(GrB_PLUS_MONOID), NUMBERS(GrB_TIMES_MONOID), NUMBERS(GrB_MIN_MONOID),
                                NUMBERS(GrB_MAX_MONOID),  GrB_LOR_MONOID_BOOL,       GrB_LAND_MONOID_BOOL,
                                GrB_LXOR_MONOID_BOOL,     GrB_LXNOR_MONOID_BOOL};
  const GrB_Semiring rings[] = {
      NUMBERS(GrB_PLUS_TIMES_SEMIRING), NUMBERS(GrB_PLUS_MIN_SEMIRING),   NUMBERS(GrB_MIN_PLUS_SEMIRING),
      NUMBERS(GrB_MAX_PLUS_SEMIRING),   NUMBERS(GrB_MIN_TIMES_SEMIRING),  NUMBERS(GrB_MAX_TIMES_SEMIRING),
      NUMBERS(GrB_MIN_MAX_SEMIRING),    NUMBERS(GrB_MAX_MIN_SEMIRING),    NUMBERS(GrB_MIN_FIRST_SEMIRING),
      NUMBERS(GrB_MAX_FIRST_SEMIRING),  NUMBERS(GrB_MIN_SECOND_SEMIRING), NUMBERS(GrB_MAX_SECOND_SEMIRING),
      GrB_LOR_LAND_SEMIRING_BOOL,       GrB_LAND_LOR_SEMIRING_BOOL,       GrB_LXOR_LAND_SEMIRING_BOOL,
      GrB_LXNOR_LOR_SEMIRING_BOOL};
  GrB_Matrix A = matrix(GrB_FP64, "1 -2.5 .; 0 100 4; 5 . 3");
  GrB_Matrix full = matrix(GrB_FP64, "1 2 3; 4 0 6; 7 8 9");
  GrB_Matrix C = matrix(GrB_FP64, ". . .; . . .; . . .");
  GrB_Vector none = vector(GrB_FP64, ". . .");
  GrB_Vector u = vector(GrB_FP64, "2 . 3");
  GrB_Vector w = vector(GrB_FP64, ". . .");
  for (size_t k = 0; k < COUNT(monoids); ++k) {
    double identity = 0;
    MUST(GrB_reduce(&identity, NULL, monoids[k], none, NULL));
    MUST(GrB_reduce(w, NULL, NULL, monoids[k], A, NULL));
    SHOW_NAME(monoids[k]);
    printf(" %g", identity);
    show_vector(w);
  }
  for (size_t k = 0; k < COUNT(rings); ++k) {
    printf("semiring %zu\n", k);
    SHOW(C, GrB_mxm(C, NULL, NULL, rings[k], A, A, NULL));
    SHOW(C, GrB_mxm(C, A, NULL, rings[k], A, full, GrB_DESC_RST1));
    SHOW(w, GrB_mxv(w, NULL, NULL, rings[k], A, u, NULL));
    SHOW(w, GrB_vxm(w, NULL, NULL, rings[k], u, A, NULL));
  }
}

void predefined(void) {
  elementwise();
  by_index();
  sums();
}
