/* A user's type and operators, given as pointers alone or with their text. */
#include "tests/c/support.h"

/* clang-format off */
#define DEFINE(text, ...) __VA_ARGS__ static const char text[] = #__VA_ARGS__;

DEFINE(kPath, typedef struct { double length; int32_t hops; int32_t ways; } Path;)
DEFINE(kShorter, static void shorter(Path* z, const Path* x, const Path* y) {
  const Path best = x->length < y->length || (x->length == y->length && x->hops <= y->hops) ? *x : *y;
  const int32_t ways = x->length == y->length ? x->ways + y->ways : best.ways;
  *z = best;
  z->ways = ways;
})
DEFINE(kExtend, static void extend(Path* restrict z, const Path* x, const float* y) {
  z->length = x->length + fabsf(*y);
  z->hops = x->hops + 1;
  z->ways = x->ways;
})
DEFINE(kDigest, static void digest(void* z, const void* x) {
  const Path* path = (const Path*)x;
  *(double*)z = path->length * 10000 + path->hops * 100 + path->ways + abs((int)-0.75F);
})
DEFINE(kBegin, static void begin(Path* z, const float* x, GrB_Index i, GrB_Index j, const int32_t* ways) {
  z->length = sqrt((double)*x * *x);
  z->hops = (int32_t)(i + 2 * j);
  z->ways = *ways;
})
DEFINE(kIsShort, static void is_short(bool* z, const Path* x, GrB_Index i, GrB_Index j, const Path* limit) {
  *z = x->length < limit->length || i + j == 3;
})
/* clang-format on */

typedef struct {
  GrB_Type path;
  GrB_BinaryOp shorter;
  GrB_BinaryOp extend;
  GrB_UnaryOp digest;
  GrB_IndexUnaryOp begin;
  GrB_IndexUnaryOp is_short;
} Algebra;

static void show_paths(const Algebra* own, GrB_Matrix paths) {
  GrB_Matrix digests = matrix(GrB_FP64, ". . . .; . . . .; . . . .; . . . .");
  MUST(GrB_apply(digests, NULL, NULL, own->digest, paths, NULL));
  show_matrix(digests);
}

static void with_vectors(const Algebra* own, GrB_Monoid monoid, GrB_Semiring ring, GrB_Matrix A, GrB_Matrix P) {
  const GrB_Index indices[] = {0, 1, 0};
  const Path starts[] = {{0, 0, 1}, {1, 1, 5}, {0, 0, 2}};
  GrB_Vector digests = vector(GrB_FP64, ". . . .");
  GrB_Vector u = NULL;
  Path found = {0, 0, 0};
  MUST(GrB_Vector_new(&u, own->path, 4));
  SAY(GrB_reduce((void*)&found, NULL, monoid, u, NULL));
  printf("%g %d\n", found.length, found.ways);
  SAY(GrB_Vector_build(u, indices, (const void*)starts, 3, own->shorter));
  SAY(GrB_vxm(u, NULL, own->shorter, ring, u, A, NULL));
  SHOW(digests, GrB_apply(digests, NULL, NULL, own->digest, u, NULL));
  SAY(GrB_reduce(u, NULL, NULL, monoid, P, NULL));
  SHOW(digests, GrB_apply(digests, NULL, NULL, own->digest, u, NULL));
  SAY(GrB_reduce((void*)&found, own->shorter, monoid, P, NULL));
  printf("%g %d %d\n", found.length, found.hops, found.ways);
  SAY(GrB_Vector_setElement(u, (void*)&starts[1], 2));
  SAY(GrB_Vector_extractElement((void*)&found, u, 2));
  SAY(found.ways);

  SAY(GrB_Vector_setElement(u, 1.0, 2));
  SAY(GrB_apply(digests, NULL, NULL, GrB_ABS_FP64, u, NULL));
  SAY(GrB_apply(digests, u, NULL, GrB_ABS_FP64, digests, NULL));
  SAY(GrB_assign(digests, u, NULL, 1.0, GrB_ALL, 4, GrB_DESC_S));
  SAY(GrB_assign(u, NULL, GrB_PLUS_FP64, u, GrB_ALL, 4, NULL));
  SAY(GrB_mxv(u, NULL, NULL, ring, A, u, NULL));
  SAY(GrB_free(&u));
}

static void use(Algebra* own) {
  Path none = {INFINITY, 0, 0};
  Path limit = {3, 0, 0};
  GrB_Monoid monoid = NULL;
  GrB_Semiring ring = NULL;
  GrB_Matrix A = matrix(GrB_FP32, ". 1 -2 .; . . 1 4; . . . 3; 2 . . .");
  GrB_Matrix P = NULL;
  MUST(GrB_Monoid_new(&monoid, own->shorter, (void*)&none));
  MUST(GrB_Semiring_new(&ring, monoid, own->extend));
  MUST(GrB_Matrix_new(&P, own->path, 4, 4));
  SAY(GrB_apply(P, NULL, NULL, own->begin, A, 1, NULL));
  show_paths(own, P);
  SAY(GrB_mxm(P, NULL, own->shorter, ring, P, A, NULL));
  show_paths(own, P);
  with_vectors(own, monoid, ring, A, P);
  SAY(GrB_mxm(P, P, own->shorter, ring, P, A, GrB_DESC_ST1));
  show_paths(own, P);
  SAY(GrB_select(P, NULL, NULL, own->is_short, P, (void*)&limit, GrB_DESC_T0));
  show_paths(own, P);
  SAY(GrB_free(&P) + GrB_free(&ring) + GrB_free(&monoid) + GrB_free(&own->shorter) + GrB_free(&own->extend));
  SAY(GrB_free(&own->digest) + GrB_free(&own->begin) + GrB_free(&own->is_short) + GrB_free(&own->path));
}

void operators_by_pointer(void) {
  Algebra own;
  MUST(GrB_Type_new(&own.path, sizeof(Path)));
  MUST(GrB_BinaryOp_new(&own.shorter, (GxB_binary_function)shorter, own.path, own.path, own.path));
  MUST(GrB_BinaryOp_new(&own.extend, (GxB_binary_function)extend, own.path, own.path, GrB_FP32));
  MUST(GrB_UnaryOp_new(&own.digest, digest, GrB_FP64, own.path));
  MUST(GrB_IndexUnaryOp_new(&own.begin, (GxB_index_unary_function)begin, own.path, GrB_FP32, GrB_INT32));
  MUST(GrB_IndexUnaryOp_new(&own.is_short, (GxB_index_unary_function)is_short, GrB_BOOL, own.path, own.path));
  use(&own);
}

void operators_by_text(void) {
  Algebra own;
  MUST(GxB_Type_new(&own.path, sizeof(Path), "Path", kPath));
  MUST(GxB_BinaryOp_new(&own.shorter, (GxB_binary_function)shorter, own.path, own.path, own.path, "shorter", kShorter));
  MUST(GxB_BinaryOp_new(&own.extend, (GxB_binary_function)extend, own.path, own.path, GrB_FP32, "extend", kExtend));
  MUST(GxB_UnaryOp_new(&own.digest, digest, GrB_FP64, own.path, "digest", kDigest));
  MUST(GxB_IndexUnaryOp_new(&own.begin, (GxB_index_unary_function)begin, own.path, GrB_FP32, GrB_INT32, "begin",
                            kBegin));
  MUST(GxB_IndexUnaryOp_new(&own.is_short, (GxB_index_unary_function)is_short, GrB_BOOL, own.path, own.path, "is_short",
                            kIsShort));
  use(&own);

  /* A semiring of built-in parts, whose type is put together at run time too. */
  GrB_Matrix A = matrix(GrB_INT16, "1 2; . 4");
  GrB_Vector w = vector(GrB_INT16, "10 20");
  SHOW(w, GrB_vxm(w, NULL, NULL, GrB_MAX_SECOND_SEMIRING_INT16, w, A, NULL));
}

/* The size of the type that `mix` works on. */
static size_t bytes;

static void mix(void* z, const void* x, const void* y) {
  for (size_t k = 0; k < bytes; ++k) ((uint8_t*)z)[k] = (uint8_t)(((const uint8_t*)x)[k] + ((const uint8_t*)y)[k]);
}

static void with_size(size_t size) {
  static const char kMix[] =
      "void mix(Bytes* z, const Bytes* x, const Bytes* y) {"
      "  for (size_t k = 0; k < sizeof(Bytes); ++k) z->at[k] = (uint8_t)(x->at[k] + y->at[k]); }";
  uint8_t value[256] = {0};
  char text[64];
  GrB_Type type = NULL;
  GrB_BinaryOp op = NULL;
  GrB_Monoid monoid = NULL;
  GrB_Semiring ring = NULL;
  GrB_Matrix A = NULL;
  bytes = size;
  snprintf(text, sizeof(text), "typedef struct { uint8_t at[%zu]; } Bytes;", size);
  MUST(GxB_Type_new(&type, size, "Bytes", text));
  MUST(GxB_BinaryOp_new(&op, mix, type, type, type, "mix", kMix));
  MUST(GrB_Monoid_new(&monoid, op, (void*)value));
  MUST(GrB_Semiring_new(&ring, monoid, op));
  MUST(GrB_Matrix_new(&A, type, 9, 9));
  for (GrB_Index k = 0; k < 27; ++k) {
    value[0] = value[size - 1] = (uint8_t)(5 * k);
    MUST(GrB_Matrix_setElement(A, (void*)value, k % 9, k * k % 7));
  }
  SAY(GrB_mxm(A, NULL, op, ring, A, A, NULL));
  SAY(GrB_reduce((void*)value, NULL, monoid, A, NULL));
  for (size_t k = 0; k < size; k += size / 3 + 1) SAY(value[k]);
  SAY(value[size - 1]);
  SAY(GrB_free(&A) + GrB_free(&ring) + GrB_free(&monoid) + GrB_free(&op) + GrB_free(&type));
}

/* The last is too large for a GPU. */
void sizes(void) {
  with_size(1);
  with_size(3);
  with_size(128);
  with_size(129);
}
