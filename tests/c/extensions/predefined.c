/* Every predefined object of the extensions, on awkward values. The lists are apart from the library's tables. */
#include "tests/c/extensions/parts.h"

/* clang-format off */
#define ONE(name) {#name, name},
#define UNSIGNED(a, z) ONE(a##_UINT8##z) ONE(a##_UINT16##z) ONE(a##_UINT32##z) ONE(a##_UINT64##z)
#define INDICES(a, z) ONE(a##_INT32##z) ONE(a##_INT64##z)
#define INTEGERS(a, z) ONE(a##_INT8##z) ONE(a##_INT16##z) INDICES(a, z) UNSIGNED(a, z)
#define FLOATS(a, z) ONE(a##_FP32##z) ONE(a##_FP64##z)
#define COMPLEXES(a, z) ONE(a##_FC32##z) ONE(a##_FC64##z)
#define BOOLS(a, z) ONE(a##_BOOL##z)
#define INEXACT(a, z) FLOATS(a, z) COMPLEXES(a, z)
#define REALS(a, z) INTEGERS(a, z) FLOATS(a, z)
#define NUMBERS(a, z) REALS(a, z) COMPLEXES(a, z)
#define ORDERED(a, z) REALS(a, z) BOOLS(a, z)
#define ALL(a, z) NUMBERS(a, z) BOOLS(a, z)

#define TWO(T, a, b, c) T(a##b, ) T(a##c, )
#define THREE(T, a, b, c, d) TWO(T, a, b, c) T(a##d, )
#define FOUR(T, a, b, c, d, e) TWO(T, a, b, c) TWO(T, a, d, e)
#define POSITIONS(a) \
  FOUR(INDICES, a, _FIRSTI, _FIRSTJ, _SECONDI, _SECONDJ) FOUR(INDICES, a, _FIRSTI1, _FIRSTJ1, _SECONDI1, _SECONDJ1)
#define ON_NUMBERS(T, a) \
  THREE(T, a, _FIRST, _SECOND, _PAIR) THREE(T, a, _PLUS, _MINUS, _RMINUS) THREE(T, a, _TIMES, _DIV, _RDIV) \
  FOUR(REALS, a, _MIN, _MAX, _ISEQ, _ISNE) FOUR(REALS, a, _ISGT, _ISGE, _ISLT, _ISLE) \
  THREE(REALS, a, _LOR, _LAND, _LXOR) POSITIONS(a)
#define ON_BOOL(a) \
  THREE(BOOLS, a, _FIRST, _SECOND, _PAIR) THREE(BOOLS, a, _LOR, _LAND, _LXOR) ORDERED(a##_EQ, ) REALS(a##_NE, ) \
  FOUR(ORDERED, a, _GT, _GE, _LT, _LE)
#define ON_BITS(a) FOUR(UNSIGNED, a, _BOR, _BAND, _BXOR, _BXNOR)

#define UNARY_OPS \
  TWO(ALL, GxB, _ONE, _ABS) ORDERED(GxB_LNOT, ) THREE(COMPLEXES, GxB, _IDENTITY, _AINV, _MINV) \
  FOUR(COMPLEXES, GxB, _CONJ, _CREAL, _CIMAG, _CARG) FOUR(INEXACT, GxB, _SQRT, _EXP, _EXP2, _EXPM1) \
  FOUR(INEXACT, GxB, _LOG, _LOG2, _LOG10, _LOG1P) THREE(INEXACT, GxB, _SIN, _COS, _TAN) \
  THREE(INEXACT, GxB, _ASIN, _ACOS, _ATAN) THREE(INEXACT, GxB, _SINH, _COSH, _TANH) \
  THREE(INEXACT, GxB, _ASINH, _ACOSH, _ATANH) FOUR(INEXACT, GxB, _CEIL, _FLOOR, _ROUND, _TRUNC) \
  FOUR(INEXACT, GxB, _SIGNUM, _ISINF, _ISNAN, _ISFINITE) FOUR(FLOATS, GxB, _LGAMMA, _TGAMMA, _ERF, _ERFC) \
  THREE(FLOATS, GxB, _CBRT, _FREXPX, _FREXPE) FOUR(INDICES, GxB, _POSITIONI, _POSITIONI1, _POSITIONJ, _POSITIONJ1)
#define BINARY_OPS \
  THREE(COMPLEXES, GxB, _FIRST, _SECOND, _ONEB) FOUR(COMPLEXES, GxB, _PLUS, _MINUS, _TIMES, _DIV) \
  TWO(COMPLEXES, GxB, _EQ, _NE) THREE(ALL, GxB, _POW, _RMINUS, _RDIV) FOUR(ALL, GxB, _PAIR, _ANY, _ISEQ, _ISNE) \
  FOUR(ORDERED, GxB, _ISGT, _ISGE, _ISLT, _ISLE) THREE(ORDERED, GxB, _LOR, _LAND, _LXOR) \
  FOUR(FLOATS, GxB, _ATAN2, _HYPOT, _FMOD, _REMAINDER) THREE(FLOATS, GxB, _LDEXP, _COPYSIGN, _CMPLX) \
  FOUR(INTEGERS, GxB, _BGET, _BSET, _BCLR, _BSHIFT) POSITIONS(GxB)
#define MONOIDS \
  REALS(GxB_MIN, _MONOID) REALS(GxB_MAX, _MONOID) NUMBERS(GxB_PLUS, _MONOID) NUMBERS(GxB_TIMES, _MONOID) \
  ALL(GxB_ANY, _MONOID) BOOLS(GxB_LOR, _MONOID) BOOLS(GxB_LAND, _MONOID) BOOLS(GxB_LXOR, _MONOID) \
  BOOLS(GxB_LXNOR, _MONOID) BOOLS(GxB_EQ, _MONOID) UNSIGNED(GxB_BOR, _MONOID) UNSIGNED(GxB_BAND, _MONOID) \
  UNSIGNED(GxB_BXOR, _MONOID) UNSIGNED(GxB_BXNOR, _MONOID)
#define SEMIRINGS \
  ON_NUMBERS(REALS, GxB_MIN) ON_NUMBERS(REALS, GxB_MAX) ON_NUMBERS(NUMBERS, GxB_PLUS) ON_NUMBERS(NUMBERS, GxB_TIMES) \
  ON_NUMBERS(NUMBERS, GxB_ANY) ON_BOOL(GxB_ANY) ON_BOOL(GxB_LOR) ON_BOOL(GxB_LAND) ON_BOOL(GxB_LXOR) ON_BOOL(GxB_EQ) \
  ON_BITS(GxB_BOR) ON_BITS(GxB_BAND) ON_BITS(GxB_BXOR) ON_BITS(GxB_BXNOR)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a name. */
#define LIST(Kind, list, items) const struct { const char* name; Kind object; } list[] = {items}
/* clang-format on */

enum { kMostValues = 2048 };

static bool is_complex(GrB_Type type) { return type == GxB_FC32 || type == GxB_FC64; }
static bool is_inexact(GrB_Type type) { return is_complex(type) || type == GrB_FP32 || type == GrB_FP64; }

/* Real operands stay where every library's functions agree to the digits shown. */
static const double kReals[] = {0, 1, -1, 2, 0.375, -2.5, 3, 7, -20.25, INFINITY, -INFINITY, NAN};
static const int64_t kIntegers[] = {0,  1,  -1, 2,  -2,  3,   -3,   7,    8,         9,         -8,
                                    16, 31, 32, 33, -32, 62,  64,   65,   -64,       127,       -128,
                                    39, 40, 10, 15, 255, 257, -129, 1000, INT32_MIN, INT64_MAX, INT64_MIN};
/* Each side of each branch cut, and the points where they begin. */
static const double kParts[][2] = {{0, 0},      {2, 0},  {2, -0.0},  {-2, 0},    {-2, -0.0},  {0, 3},
                                   {-0.0, 3},   {0, -3}, {0.375, 0}, {0.5, 0.7}, {-1.5, 2.5}, {3, -4},
                                   {-0.25, -7}, {1, 0},  {-1, 0},    {0, 1}};

static size_t count_of(GrB_Type type) {
  return is_complex(type) ? COUNT(kParts) : is_inexact(type) ? COUNT(kReals) : COUNT(kIntegers);
}

/* Entry k is the value numbered k / step, so steps of 1 and of count_of(type) give all pairs. */
static GrB_Vector operand(GrB_Type type, size_t size, size_t step) {
  GrB_Vector v = NULL;
  MUST(GrB_Vector_new(&v, type, size));
  for (size_t k = 0; k < size; ++k) {
    const size_t which = k / step % count_of(type);
    if (is_complex(type)) MUST(GrB_Vector_setElement(v, GxB_CMPLX(kParts[which][0], kParts[which][1]), k));
    else if (is_inexact(type)) MUST(GrB_Vector_setElement(v, kReals[which], k));
    else MUST(GrB_Vector_setElement(v, kIntegers[which], k));
  }
  return v;
}

/* To four digits of `scale`. The factor keeps short fractions away from a tie. */
static void show_rounded(double value, double scale) {
  if (isnan(value)) printf(" nan");
  else if (isinf(value) || value == 0 || !isfinite(scale)) printf(" %.4g", value + 0.0);
  else printf(" %.4g", fabs(value) < 1e-4 * scale ? 0 : value * 1.0000123);
}

/* C leaves open which parts of a complex infinity are NaN. */
static void show_and_free(const char* name, GrB_Vector v) {
  static GxB_FC64_t numbers[kMostValues];
  static int64_t integers[kMostValues];
  GrB_Index count = COUNT(numbers);
  GrB_Type type = NULL;
  char type_name[GxB_MAX_NAME_LEN];
  MUST(GxB_Vector_type(&type, v));
  MUST(GxB_Type_name(type_name, type));
  MUST(GrB_Vector_extractTuples(NULL, &numbers[0], &count, v));
  MUST(GrB_Vector_extractTuples(NULL, &integers[0], &count, v));
  printf("%s %s:", name, type_name);
  for (GrB_Index k = 0; k < count; ++k) {
    const double scale = cabs(numbers[k]);
    if (!is_inexact(type)) {
      printf(" %" PRId64, integers[k]);
    } else if (is_complex(type) && !isfinite(scale)) {
      printf(" unbounded");
    } else {
      show_rounded(creal(numbers[k]), scale);
      if (is_complex(type)) show_rounded(cimag(numbers[k]), scale);
    }
  }
  printf("\n");
  MUST(GrB_free(&v));
}

static GrB_Vector empty(GrB_Type type, size_t size) {
  GrB_Vector v = NULL;
  MUST(GrB_Vector_new(&v, type, size));
  return v;
}

static void try_unary(const char* name, GrB_UnaryOp op) {
  GrB_Type in = NULL;
  GrB_Type out = NULL;
  MUST(GxB_UnaryOp_xtype(&in, op));
  MUST(GxB_UnaryOp_ztype(&out, op));
  GrB_Vector x = operand(in, count_of(in), 1);
  GrB_Vector z = empty(out, count_of(in));
  MUST(GrB_apply(z, NULL, NULL, op, x, NULL));
  show_and_free(name, z);
  MUST(GrB_free(&x));
}

static void try_binary(const char* name, GrB_BinaryOp op) {
  GrB_Type types[3] = {NULL};
  MUST(GxB_BinaryOp_xtype(&types[0], op));
  MUST(GxB_BinaryOp_ytype(&types[1], op));
  MUST(GxB_BinaryOp_ztype(&types[2], op));
  const size_t count = count_of(types[0]);
  GrB_Vector x = operand(types[0], count * count, count);
  GrB_Vector y = operand(types[1], count * count, 1);
  GrB_Vector z = empty(types[2], count * count);
  /* C cannot turn the other exponents into an int. */
  for (size_t k = 0; k < count * count && strstr(name, "LDEXP") != NULL; ++k) {
    if (!isfinite(kReals[k % count])) MUST(GrB_Vector_setElement(y, -60, k));
  }
  MUST(GrB_eWiseMult(z, NULL, NULL, op, x, y, NULL));
  show_and_free(name, z);
  MUST(GrB_free(&x));
  MUST(GrB_free(&y));
}

static GrB_Type type_of_sums(GrB_Monoid monoid) {
  GrB_BinaryOp op = NULL;
  GrB_Type type = NULL;
  MUST(GxB_Monoid_operator(&op, monoid));
  MUST(GxB_BinaryOp_ztype(&type, op));
  return type;
}

PART(every_operator) {
  LIST(GrB_UnaryOp, unary, UNARY_OPS);
  LIST(GrB_BinaryOp, binary, BINARY_OPS);
  for (size_t k = 0; k < COUNT(unary); ++k) try_unary(unary[k].name, unary[k].object);
  for (size_t k = 0; k < COUNT(binary); ++k) try_binary(binary[k].name, binary[k].object);
}

/* Where `any` has a choice, all its terms are the same. */
PART(every_monoid) {
  LIST(GrB_Monoid, monoids, MONOIDS);
  GrB_Matrix mixed = matrix(GrB_INT64, "1 -2 .; 0 100 4; 5 . 3");
  GrB_Matrix even = matrix(GrB_INT64, "1 1 .; 0 0 0; 5 . 5");
  for (size_t k = 0; k < COUNT(monoids); ++k) {
    GrB_Monoid monoid = monoids[k].object;
    GrB_Vector w = empty(type_of_sums(monoid), 3);
    MUST(GrB_reduce(w, NULL, NULL, monoid, strstr(monoids[k].name, "ANY") == NULL ? mixed : even, NULL));
    show_and_free(monoids[k].name, w);
    uint64_t bytes[4] = {0};
    bool has_terminal = false;
    MUST(GxB_Monoid_identity(&bytes[0], monoid));
    MUST(GxB_Monoid_terminal(&has_terminal, &bytes[2], monoid));
    printf("  %" PRIx64 " %" PRIx64 " %d %" PRIx64 "\n", bytes[0], bytes[1], has_terminal, bytes[2]);
  }
}

PART(every_semiring) {
  LIST(GrB_Semiring, semirings, SEMIRINGS);
  GrB_Matrix mixed = matrix(GrB_INT64, "1 -2 . 4; 2 100 4 .; 5 . 3 1; . 6 . 4");
  GrB_Matrix single = matrix(GrB_INT64, ". -2 . .; . . . 4; 5 . . .; . . 3 .");
  GrB_Vector u = vector(GrB_INT64, "2 7 3 4");
  for (size_t k = 0; k < COUNT(semirings); ++k) {
    GrB_Monoid add = NULL;
    MUST(GxB_Semiring_add(&add, semirings[k].object));
    GrB_Matrix A = strstr(semirings[k].name, "ANY") == NULL ? mixed : single;
    GrB_Vector w = empty(type_of_sums(add), 4);
    MUST(GrB_mxv(w, NULL, NULL, semirings[k].object, A, u, NULL));
    show_and_free(semirings[k].name, w);
    w = empty(type_of_sums(add), 4);
    MUST(GrB_vxm(w, NULL, NULL, semirings[k].object, u, A, NULL));
    show_and_free("  vxm", w);
  }
}

/* One of each sort, which is few enough for any device. */
PART(some_operators) {
  LIST(GrB_UnaryOp, unary,
       FOUR(INEXACT, GxB, _SQRT, _LOG, _ASIN, _SIGNUM) FOUR(FLOATS, GxB, _TGAMMA, _FREXPX, _FREXPE, _ISFINITE));
  LIST(GrB_BinaryOp, binary,
       INDICES(GxB_POW, ) INEXACT(GxB_POW, ) TWO(INDICES, GxB, _BSHIFT, _BGET) TWO(FLOATS, GxB, _LDEXP, _CMPLX));
  for (size_t k = 0; k < COUNT(unary); ++k) try_unary(unary[k].name, unary[k].object);
  for (size_t k = 0; k < COUNT(binary); ++k) try_binary(binary[k].name, binary[k].object);
}
