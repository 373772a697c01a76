/* Pack, unpack, import and export. */
#include "tests/c/extensions/arrays.h"

#include <stddef.h>

/* The arguments of each form. `AT` is & where they are results. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define COMPRESSED(AT)                                                                                        \
  &a->offsets, &a->indices, &a->values, AT a->offsets_size, AT a->indices_size, AT a->values_size, AT a->iso, \
      AT a->jumbled
#define HYPER(AT)                                                                                            \
  &a->offsets, &a->lines, &a->indices, &a->values, AT a->offsets_size, AT a->lines_size, AT a->indices_size, \
      AT a->values_size, AT a->iso, AT a->count, AT a->jumbled
#define LISTED(AT) &a->indices, &a->values, AT a->indices_size, AT a->values_size, AT a->iso, AT a->count, AT a->jumbled
#define BITMAP(AT) &a->present, &a->values, AT a->present_size, AT a->values_size, AT a->iso, AT a->count
#define FULL(AT) &a->values, AT a->values_size, AT a->iso
#define IN_FORM(verb, AT, ...)                                                         \
  switch (form) {                                                                      \
    case kCsr: return GxB_Matrix_##verb##_CSR(__VA_ARGS__, COMPRESSED(AT), NULL);      \
    case kCsc: return GxB_Matrix_##verb##_CSC(__VA_ARGS__, COMPRESSED(AT), NULL);      \
    case kHyperCsr: return GxB_Matrix_##verb##_HyperCSR(__VA_ARGS__, HYPER(AT), NULL); \
    case kHyperCsc: return GxB_Matrix_##verb##_HyperCSC(__VA_ARGS__, HYPER(AT), NULL); \
    case kBitmapR: return GxB_Matrix_##verb##_BitmapR(__VA_ARGS__, BITMAP(AT), NULL);  \
    case kBitmapC: return GxB_Matrix_##verb##_BitmapC(__VA_ARGS__, BITMAP(AT), NULL);  \
    case kFullR: return GxB_Matrix_##verb##_FullR(__VA_ARGS__, FULL(AT), NULL);        \
    default: return GxB_Matrix_##verb##_FullC(__VA_ARGS__, FULL(AT), NULL);            \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

GrB_Info pack_matrix(GrB_Matrix A, Form form, Arrays* a){IN_FORM(pack, , A)} GrB_Info
    unpack_matrix(GrB_Matrix A, Form form, Arrays* a) {
  IN_FORM(unpack, &, A)
}

static GrB_Info import_matrix(GrB_Matrix* A, GrB_Type type, const GrB_Index* shape, Form form, Arrays* a) {
  IN_FORM(import, , A, type, shape[0], shape[1])
}

static GrB_Info export_matrix(GrB_Matrix* A, GrB_Type* type, GrB_Index* shape, Form form, Arrays* a) {
  IN_FORM(export, &, A, type, &shape[0], &shape[1])
}

void free_arrays(Arrays* arrays) {
  free(arrays->offsets);
  free(arrays->lines);
  free(arrays->indices);
  free(arrays->present);
  free(arrays->values);
  *arrays = (Arrays){0};
}

void* heap_copy(const void* items, size_t bytes) { return memcpy(malloc(bytes), items, bytes); }

static void show_indices(const char* name, const GrB_Index* items, GrB_Index count) {
  printf(" %s", name);
  for (GrB_Index k = 0; k < count; ++k) printf(" %" PRIu64, items[k]);
}

/* Of doubles. */
static void show_arrays(const Arrays* a, Form form, const GrB_Index* shape) {
  const GrB_Index lines = a->lines != NULL ? a->count : shape[form % 2];
  const GrB_Index slots = a->offsets != NULL ? a->offsets[lines] : shape[0] * shape[1];
  printf("  form %d, iso %d, jumbled %d, count %" PRIu64 ":", (int)form, a->iso && slots > 0, a->jumbled, a->count);
  if (a->offsets != NULL) show_indices("offsets", a->offsets, lines + 1);
  if (a->lines != NULL) show_indices("lines", a->lines, lines);
  if (a->offsets != NULL) show_indices("indices", a->indices, slots);
  printf(" values");
  for (GrB_Index k = 0; k < slots; ++k) {
    if (a->present != NULL && a->present[k] == 0) printf(" .");
    else printf(" %g", ((const double*)a->values)[a->iso ? 0 : k]);
  }
  printf("\n");
}

static bool was_taken(const Arrays* a) { return !a->offsets && !a->lines && !a->indices && !a->present && !a->values; }

static void show_layout(GrB_Matrix A) {
  int32_t sparsity = 0;
  int32_t format = 0;
  bool iso = false;
  MUST(GrB_Matrix_get_INT32(A, &sparsity, (GrB_Field)GxB_SPARSITY_STATUS));
  MUST(GrB_Matrix_get_INT32(A, &format, (GrB_Field)GxB_FORMAT));
  MUST(GxB_Matrix_iso(&iso, A));
  printf("  sparsity %d, format %d, iso %d,", sparsity, format, iso);
  GrB_Index rows[8];
  GrB_Index count = COUNT(rows);
  MUST(GrB_Matrix_extractTuples_FP64(rows, NULL, NULL, &count, A));
  show_indices("rows", rows, count);
  printf("\n");
}

/* A copy goes out and in again, and then the same by export and import. */
static void round_trips(GrB_Matrix original, Form first, Form last) {
  for (Form form = first; form <= last; ++form) {
    GrB_Matrix A = NULL;
    GrB_Type type = NULL;
    GrB_Index shape[2] = {0};
    Arrays a = {0};
    MUST(GrB_Matrix_dup(&A, original));
    MUST(GrB_Matrix_nrows(&shape[0], A));
    MUST(GrB_Matrix_ncols(&shape[1], A));
    SHOW(A, unpack_matrix(A, form, &a));
    show_arrays(&a, form, shape);
    SHOW(A, pack_matrix(A, form, &a));
    SAY(was_taken(&a));
    show_layout(A);
    MUST(export_matrix(&A, &type, shape, form, &a));
    SAY(A == NULL && type == GrB_FP64);
    show_arrays(&a, form, shape);
    MUST(import_matrix(&A, type, shape, form, &a));
    show_matrix(A);
    MUST(GrB_free(&A));
  }
}

static void huge_matrix(void) {
  const GrB_Index size = GrB_INDEX_MAX + 1;
  GrB_Matrix A = NULL;
  Arrays a = {.count = 3, .jumbled = true};
  FILL(a, offsets, GrB_Index, 0, 2, 3, 5);
  FILL(a, lines, GrB_Index, 7, 9, size - 1);
  FILL(a, indices, GrB_Index, size - 1, 3, (1ULL << 32) + 3, 3, 1ULL << 40);
  FILL(a, values, double, 1, 2, 3, 4, 5);
  MUST(import_matrix(&A, GrB_FP64, (GrB_Index[]){size, size}, kHyperCsr, &a));
  MUST(GrB_wait(A, GrB_MATERIALIZE));
  show_matrix(A);
  round_trips(A, kHyperCsr, kHyperCsc);
  SAY(unpack_matrix(A, kFullR, &a));
  SAY(unpack_matrix(A, kBitmapR, &a));
  MUST(GrB_free(&A));
}

/* As LAGraph's connected components does. */
static void room_to_spare(void) {
  GrB_Matrix A = matrix(GrB_FP64, ". . .; . . .");
  Arrays a = {.iso = true, .jumbled = true};
  FILL(a, offsets, GrB_Index, 0, 2, 3);
  FILL(a, indices, GrB_Index, 2, 0, 1, 9, 9, 9, 9, 9, 9, 9, 9, 9);
  FILL(a, values, double, 4);
  MUST(pack_matrix(A, kCsr, &a));
  MUST(unpack_matrix(A, kCsr, &a));
  SAY(a.indices_size);
  MUST(pack_matrix(A, kCsr, &a));
  SAY(GxB_Matrix_unpack_CSR(A, &a.offsets, &a.indices, &a.values, &a.offsets_size, &a.indices_size, &a.values_size,
                            NULL, NULL, NULL));
  a.iso = a.jumbled = false;
  show_arrays(&a, kCsr, (GrB_Index[]){2, 3});
  MUST(pack_matrix(A, kCsr, &a));
  MUST(GrB_Matrix_setElement(A, 8.0, 1, 2));
  MUST(unpack_matrix(A, kCsr, &a));
  show_arrays(&a, kCsr, (GrB_Index[]){2, 3});
  free_arrays(&a);
}

PART(packed_matrices) {
  round_trips(matrix(GrB_FP64, "1 . 2 .; . . . .; 3 . 4 5"), kCsr, kBitmapC);
  round_trips(matrix(GrB_FP64, "7 . 7; . . 7"), kCsr, kBitmapC);
  round_trips(matrix(GrB_FP64, "1 2 3; 4 5 6"), kCsr, kFullC);
  round_trips(matrix(GrB_FP64, "7 7 7; 7 7 7"), kCsr, kFullC);
  round_trips(matrix(GrB_FP64, ". . .; . . ."), kCsr, kBitmapC);
  huge_matrix();
  room_to_spare();

  GrB_Matrix A = matrix(GrB_FP64, "1 .; 2 3");
  GrB_Matrix Y = A;
  size_t bytes = 0;
  SAY(GxB_unpack_HyperHash(A, &Y, NULL));
  SAY(Y == NULL);
  SAY(GxB_pack_HyperHash(A, &Y, NULL));
  SAY(GxB_Matrix_memoryUsage(&bytes, A) == GrB_SUCCESS && bytes > 24);
  SAY(GxB_Matrix_memoryUsage(NULL, A));
  SAY(GxB_Matrix_iso(NULL, A));
}

static void vector_round_trips(GrB_Vector v) {
  GrB_Type type = NULL;
  GrB_Index size = 0;
  GrB_Vector w = NULL;
  Arrays* a = &(Arrays){0};
  bool iso = false;
  MUST(GxB_Vector_iso(&iso, v));
  SAY(iso);
  SHOW(v, GxB_Vector_unpack_CSC(v, LISTED(&), NULL));
  SHOW(v, GxB_Vector_pack_CSC(v, LISTED(), NULL));
  SHOW(v, GxB_Vector_unpack_Bitmap(v, BITMAP(&), NULL));
  SHOW(v, GxB_Vector_pack_Bitmap(v, BITMAP(), NULL));
  MUST(GrB_Vector_dup(&w, v));
  MUST(GxB_Vector_export_CSC(&w, &type, &size, LISTED(&), NULL));
  show_indices("indices", a->indices, a->count);
  SHOW(w, GxB_Vector_import_CSC(&w, type, size, LISTED(), NULL));
  MUST(GxB_Vector_export_Bitmap(&w, &type, &size, BITMAP(&), NULL));
  show_arrays(a, kBitmapR, (GrB_Index[]){1, size});
  SHOW(w, GxB_Vector_import_Bitmap(&w, type, size, BITMAP(), NULL));
  SAY(GxB_Vector_export_Full(&w, &type, &size, FULL(&), NULL));
  if (w == NULL) {
    SHOW(w, GxB_Vector_import_Full(&w, type, size, FULL(), NULL));
    SHOW(w, GxB_Vector_unpack_Full(w, &a->values, &a->values_size, NULL, NULL));
    SHOW(w, GxB_Vector_pack_Full(w, &a->values, a->values_size, false, NULL));
  }
  MUST(GrB_free(&w));
}

/* Two values of 16 bytes, of which only the bytes matter. */
static void wide_values(GrB_Type type) {
  GrB_Vector v = NULL;
  GrB_Type found = NULL;
  GrB_Index size = 0;
  Arrays* a = &(Arrays){.count = 2, .jumbled = true};
  FILL(*a, indices, GrB_Index, GrB_INDEX_MAX, 5);
  FILL(*a, values, double, 1, 2, 3, 4);
  MUST(GxB_Vector_import_CSC(&v, type, GrB_INDEX_MAX + 1, LISTED(), NULL));
  MUST(GxB_Vector_export_CSC(&v, &found, &size, &a->indices, &a->values, &a->indices_size, &a->values_size, NULL,
                             &a->count, NULL, NULL));
  SAY(found == type);
  show_indices("indices", a->indices, a->count);
  show_arrays(a, kFullR, (GrB_Index[]){1, 4});
  free_arrays(a);
}

static GrB_Vector all_six(const char* entries) {
  GrB_Vector v = vector(GrB_FP64, entries);
  MUST(GrB_Vector_assign_FP64(v, v, NULL, 6, GrB_ALL, 3, GrB_DESC_S));
  return v;
}

PART(packed_vectors) {
  vector_round_trips(vector(GrB_FP64, ". 1 . 2 3"));
  vector_round_trips(all_six("1 . 2"));
  vector_round_trips(vector(GrB_FP64, "1 2 3"));
  vector_round_trips(all_six("1 2 3"));
  vector_round_trips(vector(GrB_FP64, ". . ."));
  GrB_Type pair = NULL;
  MUST(GrB_Type_new(&pair, 16));
  wide_values(pair);
  wide_values(GxB_FC64);
  MUST(GrB_free(&pair));
  size_t bytes = 0;
  SAY(GxB_Vector_memoryUsage(&bytes, vector(GrB_FP64, "1 2")) == GrB_SUCCESS && bytes > 16);
  SAY(GxB_Scalar_memoryUsage(&bytes, scalar(GrB_FP64, "1")) == GrB_SUCCESS && bytes > 8);
}

static void show_digest(const void* items, size_t bytes) {
  uint32_t digest = 0;
  for (size_t k = 0; k < bytes; ++k) digest = digest * 31 + ((const uint8_t*)items)[k];
  printf("  %zu bytes, digest %" PRIu32 "\n", bytes, digest);
}

/* A copy lacks them, so its arrays have to come from the device. */
static void forget_arrays(GrB_Matrix* A) {
  GrB_Matrix original = *A;
  MUST(GrB_Matrix_dup(A, original));
  MUST(GrB_free(&original));
}

/* Long enough to go to a GPU and back in many pieces. */
PART(long_arrays) {
  enum { kRows = 601, kColumns = 907, kPositions = kRows * kColumns };
  GrB_Matrix A = NULL;
  Arrays a = {.present_size = kPositions, .values_size = sizeof(double) * kPositions};
  a.present = malloc(a.present_size);
  a.values = malloc(a.values_size);
  for (int k = 0; k < kPositions; ++k) {
    a.present[k] = (int8_t)(k % 13 == 0 && k / kColumns % 5 != 0);
    ((double*)a.values)[k] = k;
    a.count += a.present[k];
  }
  const GrB_Index entries = a.count;
  MUST(import_matrix(&A, GrB_FP64, (GrB_Index[]){kRows, kColumns}, kBitmapR, &a));
  for (int step = 0; step < 8; ++step) {
    const Form form = (Form[]){kCsr, kBitmapR, kHyperCsr, kCsc}[step % 4];
    forget_arrays(&A);
    SAY(unpack_matrix(A, form, &a));
    if (form == kBitmapR) show_digest(a.present, kPositions);
    else show_digest(a.indices, sizeof(GrB_Index) * entries);
    if (form != kBitmapR) show_digest(a.values, sizeof(double) * entries);
    SAY(pack_matrix(A, form, &a));
  }
  MUST(GrB_free(&A));
}

static Arrays sound_arrays(Form form) {
  Arrays a = {.count = form == kBitmapR ? 3 : 2};
  if (form < kBitmapR) FILL(a, offsets, GrB_Index, 0, 2, 3);
  if (form < kBitmapR) FILL(a, indices, GrB_Index, 0, 2, 1);
  if (form == kHyperCsr) FILL(a, lines, GrB_Index, 0, 1);
  if (form == kBitmapR) FILL(a, present, int8_t, 1, 0, 1, 0, 1, 0);
  if (form < kBitmapR) FILL(a, values, double, 1, 2, 3);
  else FILL(a, values, double, 1, 2, 3, 4, 5, 6);
  return a;
}

/* Prints the code, and whether the caller still has its arrays. */
#define REFUSE(form, flaw)                                                         \
  do {                                                                             \
    Arrays a = sound_arrays(form);                                                 \
    flaw;                                                                          \
    const Arrays before = a;                                                       \
    GrB_Matrix B = NULL;                                                           \
    say(#flaw, import_matrix(&B, GrB_FP64, (GrB_Index[]){2, 3}, form, &a));        \
    say("  packed", pack_matrix(A, form, &a));                                     \
    say("  kept", B == NULL && memcmp(&a, &before, offsetof(Arrays, count)) == 0); \
    free_arrays(&a);                                                               \
  } while (false)

PART(short_arrays) {
  GrB_Matrix A = matrix(GrB_FP64, "9 . .; . . 8");
  REFUSE(kCsr, a.offsets_size -= 1);
  REFUSE(kCsr, a.indices_size -= 1);
  REFUSE(kCsr, (a.iso = true, a.values_size = 7));
  REFUSE(kCsr, a.offsets[2] = 4);
  REFUSE(kCsr, (free(a.indices), a.indices = NULL));
  REFUSE(kCsc, (void)0);
  REFUSE(kHyperCsr, a.count = 3);
  REFUSE(kHyperCsr, a.lines_size = 8);
  REFUSE(kBitmapR, a.present_size = 5);
  REFUSE(kBitmapR, a.count = 7);
  REFUSE(kFullC, (free(a.values), a.values = NULL));

  Arrays* a = &(Arrays){0};
  A = matrix(GrB_FP64, "9 . .; . . 8");
  SHOW(A, unpack_matrix(A, kFullR, a));
  SHOW(A, GxB_Matrix_unpack_BitmapR(A, NULL, &a->values, &a->present_size, &a->values_size, NULL, &a->count, NULL));
  SHOW(A, GxB_Matrix_export_CSR(&A, NULL, &a->count, &a->count, COMPRESSED(&), NULL));
  SAY(unpack_matrix(NULL, kCsr, a));
}

/* SuiteSparse trusts all this, and allocates at other times. */
#ifdef RIG_SUITESPARSE

PART(malformed_arrays) {
  GrB_Matrix A = matrix(GrB_FP64, "9 . .; . . 8");
  REFUSE(kCsr, a.values_size -= 1);
  REFUSE(kFullR, a.values_size -= 1);
  REFUSE(kCsr, a.offsets[0] = 1);
  REFUSE(kCsr, a.offsets[1] = 4);
  REFUSE(kCsr, a.offsets[1] = UINT64_MAX);
  REFUSE(kCsr, a.indices[2] = 3);
  REFUSE(kCsr, a.indices[2] = UINT64_MAX);
  REFUSE(kCsr, a.indices[2] = (1ULL << 32) + 1);
  REFUSE(kCsr, a.indices[1] = 0);
  REFUSE(kCsr, (a.jumbled = true, a.offsets[1] = 3, a.indices[2] = 0));
  REFUSE(kHyperCsr, a.lines[1] = 0);
  REFUSE(kHyperCsr, a.lines[1] = 2);
  REFUSE(kBitmapR, a.count = 2);
  REFUSE(kBitmapR, a.present[0] = 3);
  REFUSE(kBitmapR, a.present[0] = -1);
  const char* message = NULL;
  MUST(GrB_error(&message, A));
  puts(message);
  show_matrix(A);
}

static int allocations_left;
static int blocks_held;

static void* rationed_malloc(size_t bytes) {
  if (allocations_left-- <= 0) return NULL;
  ++blocks_held;
  return malloc(bytes);
}

static void counted_free(void* block) {
  blocks_held -= block != NULL;
  free(block);
}

STARTING_PART(failed_allocations) {
  MUST(GxB_init(GrB_NONBLOCKING, rationed_malloc, calloc, realloc, counted_free));
  for (Form form = kCsr; form < kForms; ++form) {
    GrB_Matrix A = matrix(GrB_FP64, "1 2; 3 4");
    Arrays a = {0};
    int failures = 0;
    for (allocations_left = 0; unpack_matrix(A, form, &a) == GrB_OUT_OF_MEMORY; allocations_left = ++failures) {
      if (blocks_held != 0 || !was_taken(&a)) puts("leaked");
    }
    MUST(pack_matrix(A, form, &a));
    printf("%d failures:", failures);
    show_matrix(A);
    free_all();
  }
  SAY(blocks_held);
}

#endif
