/* Usage: c_serialized FOLDER [write]
   Opens the matrices in FOLDER, one for each type and layout, and compares them with ones built here. Release 0.1.0 of
   the library wrote them, through this program. */
#include "expect.h"

enum { kMost = 24, kUserBytes = 12 };

typedef struct {
  const char* name;
  GrB_Index rows, columns, count;
  GrB_Index step; /* Between the entries of a row; there are `across` of them. */
  GrB_Index across;
  bool iso, updated;
} Layout;

static const Layout kLayouts[] = {
    {"empty", 3, 5, 0, 1, 1, false, false},
    {"sparse", 40, 300, 12, 70, 3, false, false},
    {"bitmap", 4, 6, 22, 1, 6, false, false},
    {"full", 4, 6, 24, 1, 6, false, false},
    {"iso", 40, 300, 12, 70, 3, true, false},
    {"updated", 40, 300, 12, 70, 3, false, true},
    {"hypersparse", GrB_INDEX_MAX + 1, GrB_INDEX_MAX + 1, 12, GrB_INDEX_MAX / 2, 3, false, false}};

typedef struct {
  GrB_Index rows[kMost], columns[kMost];
  _Alignas(8) unsigned char values[kMost * kUserBytes];
} Tuples;

/* The first values are all zeros, all ones, and the sign alone: the limits of integers, and 0, NaN and -0. */
static Tuples tuples_of(const Layout* layout, size_t size, bool boolean) {
  Tuples tuples = {{0}, {0}, {0}};
  for (GrB_Index k = 0; k < layout->count; ++k) {
    tuples.rows[k] = k / layout->across * ((layout->rows - 1) / 3);
    tuples.columns[k] = k % layout->across * layout->step;
    const GrB_Index n = layout->iso ? 5 : k;
    for (size_t b = 0; b < size; ++b) {
      const unsigned byte = n == 0 ? 0 : n == 1 ? 255 : n == 2 ? (b + 1 == size) * 128U : (unsigned)(n * 37 + b * 11);
      tuples.values[k * size + b] = (unsigned char)(boolean ? n % 2 : byte);
    }
  }
  return tuples;
}

typedef struct {
  const char* name;
  size_t size;
  GrB_Info (*build)(GrB_Matrix, const Tuples*, GrB_Index, GrB_Index);
  GrB_Info (*extract)(Tuples*, GrB_Index*, GrB_Matrix);
} Kind;

#define DEFINE_ACCESS(T, Value) \
  /* The first `built` at once, and the rest one by one. */ \
  static GrB_Info build_##T(GrB_Matrix A, const Tuples* t, GrB_Index built, GrB_Index count) { \
    GrB_Info info = GrB_Matrix_build_##T(A, t->rows, t->columns, (const void*)t->values, built, NULL); \
    for (GrB_Index k = built; k < count && info == GrB_SUCCESS; ++k) \
      info = GrB_Matrix_setElement_##T(A, VALUE_AT(Value, t->values, k), t->rows[k], t->columns[k]); \
    return info; \
  } \
  static GrB_Info extract_##T(Tuples* t, GrB_Index* count, GrB_Matrix A) { \
    return GrB_Matrix_extractTuples_##T(t->rows, t->columns, (void*)t->values, count, A); \
  }
#define VALUE_AT(Value, values, k) *(Value*)memcpy(&(Value){0}, (values) + (k) * sizeof(Value), sizeof(Value))
EACH_BUILTIN(DEFINE_ACCESS)
#undef VALUE_AT
#define VALUE_AT(Value, values, k) (values) + (k) * kUserBytes
DEFINE_ACCESS(UDT, void)

static void expect_same(const char* path, GrB_Matrix A, const Kind* kind, const Layout* layout, const Tuples* wanted) {
  Tuples found = {{0}, {0}, {0}};
  GrB_Index rows = 0, columns = 0, count = kMost;
  const bool read = !GrB_Matrix_nrows(&rows, A) && !GrB_Matrix_ncols(&columns, A) && !kind->extract(&found, &count, A);
  expect(__FILE__, __LINE__, read && rows == layout->rows && columns == layout->columns && count == layout->count &&
         memcmp(&found, wanted, sizeof(found)) == 0, path);
}

static void check(const char* folder, bool write, const Kind* kind, GrB_Type type, const Layout* layout) {
  const Tuples wanted = tuples_of(layout, kind->size, type == GrB_BOOL);
  GrB_Matrix A = NULL, B = NULL;
  OK(GrB_Matrix_new(&A, type, layout->rows, layout->columns));
  OK(kind->build(A, &wanted, layout->updated ? layout->count - 4 : layout->count, layout->count));
  GrB_Index size = 0;
  OK(GrB_Matrix_serializeSize(&size, A));
  unsigned char* fresh = malloc(size);
  OK(GrB_Matrix_serialize(fresh, &size, A));
  OK(GrB_Matrix_deserialize(&B, type, fresh, size));
  expect_same("a fresh blob", B, kind, layout, &wanted);

  char path[4096];
  snprintf(path, sizeof(path), "%s/%s-%s.blob", folder, kind->name, layout->name);
  FILE* file = fopen(path, write ? "wb" : "rb");
  expect(__FILE__, __LINE__, file != NULL, path);
  if (file == NULL) return;
  if (write) {
    EXPECT(fwrite(fresh, 1, size, file) == size);
  } else {
    unsigned char blob[2048];
    size = fread(blob, 1, sizeof(blob), file);
    OK(GrB_Matrix_deserialize(&B, type, blob, size));
    expect_same(path, B, kind, layout, &wanted);
    if (kind->size != kUserBytes) {
      int32_t codes[2] = {-1, -2};
      OK(GrB_Matrix_deserialize(&B, NULL, blob, size));
      EXPECT(!GrB_get(B, &codes[0], GrB_EL_TYPE_CODE) && !GrB_get(type, &codes[1], GrB_EL_TYPE_CODE) && codes[0] == codes[1]);
    }
    EXPECT(GrB_Matrix_deserialize(&B, type, blob, size - 1) == GrB_INVALID_OBJECT);
    blob[size - 5] ^= 1;
    EXPECT(GrB_Matrix_deserialize(&B, type, blob, size) == GrB_INVALID_OBJECT);
  }
  EXPECT(fclose(file) == 0);
  free(fresh);
}

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  OK(GrB_init(GrB_NONBLOCKING));
  GrB_Type user = NULL;
  OK(GrB_Type_new(&user, kUserBytes));
  for (size_t k = 0; k < sizeof(kLayouts) / sizeof(*kLayouts); ++k) {
#define CHECK(T, Value) check(argv[1], argc > 2, &(Kind){#T, sizeof(Value), build_##T, extract_##T}, GrB_##T, &kLayouts[k]);
    EACH_BUILTIN(CHECK)
    check(argv[1], argc > 2, &(Kind){"UDT", kUserBytes, build_UDT, extract_UDT}, user, &kLayouts[k]);
  }
  OK(GrB_finalize());
  return summary("Serialized matrices");
}
