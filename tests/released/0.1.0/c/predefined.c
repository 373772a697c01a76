/* Every predefined object. Each knows its name, and those of one type in a family are tried on some values. */
#include "expect.h"

#define NAMED(object) \
  EXPECT(GrB_get(object, name, GrB_NAME) == GrB_SUCCESS && strcmp(name, #object) == 0);

#define UNARY(X, T) X(GrB_IDENTITY_##T, "-2 0 1") X(GrB_AINV_##T, "2 0 -1") X(GrB_MINV_##T, "0 2.14748e+09 1") X(GrB_ABS_##T, "2 0 1")
#define BINARY(X, T) \
  X(GrB_FIRST_##T, "6 0 3") X(GrB_SECOND_##T, "3 5 3") X(GrB_ONEB_##T, "1 1 1") X(GrB_MIN_##T, "3 0 3") \
  X(GrB_MAX_##T, "6 5 3") X(GrB_PLUS_##T, "9 5 6") X(GrB_MINUS_##T, "3 -5 0") X(GrB_TIMES_##T, "18 0 9") \
  X(GrB_DIV_##T, "2 0 1") X(GrB_EQ_##T, "0 0 1") X(GrB_NE_##T, "1 1 0") X(GrB_GT_##T, "1 0 0") \
  X(GrB_GE_##T, "1 0 1") X(GrB_LT_##T, "0 1 0") X(GrB_LE_##T, "0 1 1")
#define BITWISE(X, T) X(GrB_BOR_##T, "7 5 3") X(GrB_BAND_##T, "2 0 3") X(GrB_BXOR_##T, "5 5 0") X(GrB_BXNOR_##T, "-6 -6 -1")
#define LOGICAL(X) X(GrB_LOR, "1 1 1") X(GrB_LAND, "1 0 1") X(GrB_LXOR, "0 1 0") X(GrB_LXNOR, "1 0 1")
#define VALUE_TESTS(X, T) \
  X(GrB_VALUEEQ_##T, "0 1; 0 0") X(GrB_VALUENE_##T, "1 0; 1 1") X(GrB_VALUEGT_##T, "0 0; 1 1") \
  X(GrB_VALUEGE_##T, "0 1; 1 1") X(GrB_VALUELT_##T, "1 0; 0 0") X(GrB_VALUELE_##T, "1 1; 0 0")
#define INDICES(X, T) X(GrB_ROWINDEX_##T, "0 0; 1 1") X(GrB_COLINDEX_##T, "0 1; 0 1") X(GrB_DIAGINDEX_##T, "0 1; -1 0")
#define POSITION_TESTS(X) \
  X(GrB_TRIL, "1 0; 1 1") X(GrB_TRIU, "1 1; 0 1") X(GrB_DIAG, "1 0; 0 1") X(GrB_OFFDIAG, "0 1; 1 0") \
  X(GrB_ROWLE, "1 1; 0 0") X(GrB_ROWGT, "0 0; 1 1") X(GrB_COLLE, "1 0; 1 0") X(GrB_COLGT, "0 1; 0 1")
#define MONOIDS(X, T) X(GrB_PLUS_MONOID_##T, "9") X(GrB_TIMES_MONOID_##T, "0") X(GrB_MIN_MONOID_##T, "0") X(GrB_MAX_MONOID_##T, "6")
#define LOGICAL_MONOIDS(X) \
  X(GrB_LOR_MONOID_BOOL, "1") X(GrB_LAND_MONOID_BOOL, "0") X(GrB_LXOR_MONOID_BOOL, "0") X(GrB_LXNOR_MONOID_BOOL, "0")
#define SEMIRINGS(X, T) \
  X(GrB_PLUS_TIMES_SEMIRING_##T, "23 0") X(GrB_PLUS_MIN_SEMIRING_##T, "5 0") X(GrB_MIN_PLUS_SEMIRING_##T, "6 3") \
  X(GrB_MAX_PLUS_SEMIRING_##T, "8 3") X(GrB_MIN_TIMES_SEMIRING_##T, "8 0") X(GrB_MAX_TIMES_SEMIRING_##T, "15 0") \
  X(GrB_MIN_MAX_SEMIRING_##T, "4 3") X(GrB_MAX_MIN_SEMIRING_##T, "3 0") X(GrB_MIN_FIRST_SEMIRING_##T, "2 0") \
  X(GrB_MAX_FIRST_SEMIRING_##T, "5 0") X(GrB_MIN_SECOND_SEMIRING_##T, "3 3") X(GrB_MAX_SECOND_SEMIRING_##T, "4 3")
#define LOGICAL_SEMIRINGS(X) \
  X(GrB_LOR_LAND_SEMIRING_BOOL, "1 0") X(GrB_LAND_LOR_SEMIRING_BOOL, "1 1") X(GrB_LXOR_LAND_SEMIRING_BOOL, "0 0") \
  X(GrB_LXNOR_LOR_SEMIRING_BOOL, "1 1")

static void names(void) {
  char name[GxB_MAX_NAME_LEN];
#define NAME(object, entries) NAMED(object)
#define OF_BUILTIN(T, Value) NAMED(GrB_##T) UNARY(NAME, T) BINARY(NAME, T) VALUE_TESTS(NAME, T)
#define OF_NUMBER(T, Value) MONOIDS(NAME, T) SEMIRINGS(NAME, T)
#define OF_INTEGER(T, Value) NAMED(GrB_BNOT_##T) BITWISE(NAME, T)
  EACH_BUILTIN(OF_BUILTIN)
  EACH_NUMBER(OF_NUMBER)
  EACH_INTEGER(OF_INTEGER)
  INDICES(NAME, INT32) INDICES(NAME, INT64) POSITION_TESTS(NAME)
  NAMED(GrB_LNOT) LOGICAL(NAME) LOGICAL_MONOIDS(NAME) LOGICAL_SEMIRINGS(NAME)
}

static void values(void) {
  GrB_Vector w = vector(". . ."), pair = vector(". ."), x = vector("6 0 3"), y = vector("3 5 3"), signs = vector("-2 0 1");
  GrB_Matrix C = matrix(". .; . ."), A = matrix("-1 0; 3 4"), M = matrix("2 5; . 0");
  GrB_Scalar s = scalar(".");
#define APPLY(op, entries) GIVES(w, entries, GrB_apply(w, NULL, NULL, op, signs, NULL));
#define COMBINE(op, entries) GIVES(w, entries, GrB_eWiseMult(w, NULL, NULL, op, x, y, NULL));
#define TEST(op, entries) GIVES(C, entries, GrB_apply(C, NULL, NULL, op, A, 0, NULL));
#define REDUCE(op, entry) GIVES(s, entry, GrB_reduce(s, NULL, op, x, NULL));
#define MULTIPLY(op, entries) GIVES(pair, entries, GrB_mxv(pair, NULL, NULL, op, M, vector("4 3"), NULL));
  UNARY(APPLY, INT32) APPLY(GrB_BNOT_INT32, "1 -1 -2") APPLY(GrB_LNOT, "0 1 0")
  BINARY(COMBINE, INT32) BITWISE(COMBINE, INT32) LOGICAL(COMBINE)
  VALUE_TESTS(TEST, INT32) INDICES(TEST, INT32) POSITION_TESTS(TEST)
  MONOIDS(REDUCE, INT32) LOGICAL_MONOIDS(REDUCE)
  SEMIRINGS(MULTIPLY, INT32) LOGICAL_SEMIRINGS(MULTIPLY)
}

/* The letters of its name say what a descriptor does. */
static void check_descriptor(GrB_Descriptor descriptor, const char* letters) {
  int32_t found[4];
  for (GrB_Field field = GrB_OUTP_FIELD; field <= GrB_INP1_FIELD; ++field) OK(GrB_get(descriptor, &found[field], field));
  EXPECT(found[0] == (strchr(letters, 'R') ? GrB_REPLACE : 0));
  EXPECT(found[1] == (strchr(letters, 'S') ? GrB_STRUCTURE : 0) + (strchr(letters, 'C') ? GrB_COMP : 0));
  EXPECT(found[2] == (strstr(letters, "T0") ? GrB_TRAN : 0) && found[3] == (strstr(letters, "T1") ? GrB_TRAN : 0));
}

#define DESCRIPTOR(letters) check_descriptor(GrB_DESC_##letters, #letters);
#define DESCRIPTORS(letters) DESCRIPTOR(letters) DESCRIPTOR(letters##T0) DESCRIPTOR(letters##T1) DESCRIPTOR(letters##T0T1)

void check_predefined(void) {
  names();
  values();
  DESCRIPTOR(T0) DESCRIPTOR(T1) DESCRIPTOR(T0T1)
  DESCRIPTORS(C) DESCRIPTORS(S) DESCRIPTORS(SC) DESCRIPTORS(R) DESCRIPTORS(RC) DESCRIPTORS(RS) DESCRIPTORS(RSC)
}
