#include "tests/c/support.h"

enum { kMostObjects = 1024, kMostEntries = 256 };

static GrB_Matrix matrices[kMostObjects];
static GrB_Vector vectors[kMostObjects];
static GrB_Scalar scalars[kMostObjects];
static int made;

void say(const char* call, int result) { printf("%s: %d\n", call, result); }

void must(GrB_Info info, const char* call) {
  if (info == GrB_SUCCESS) return;
  printf("%s failed: %d\n", call, (int)info);
  exit(1);
}

static int next_object(void) {
  MUST(made < kMostObjects ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
  return made++;
}

typedef struct {
  GrB_Index rows[kMostEntries];
  GrB_Index columns[kMostEntries];
  double values[kMostEntries];
  GrB_Index count;
  GrB_Index height;
  GrB_Index width;
} Entries;

static Entries parse(const char* text) {
  Entries entries = {.height = 1};
  while (*text != '\0') {
    if (*text == ';') {
      ++entries.height;
      entries.width = 0;
    } else if (*text == '.') {
      ++entries.width;
    } else if (*text != ' ') {
      char* end = NULL;
      entries.rows[entries.count] = entries.height - 1;
      entries.columns[entries.count] = entries.width++;
      entries.values[entries.count++] = strtod(text, &end);
      text = end - 1;
    }
    ++text;
  }
  return entries;
}

GrB_Matrix matrix(GrB_Type type, const char* entries) {
  const Entries given = parse(entries);
  GrB_Matrix* A = &matrices[next_object()];
  MUST(GrB_Matrix_new(A, type, given.height, given.width));
  MUST(GrB_Matrix_build(*A, given.rows, given.columns, given.values, given.count, NULL));
  return *A;
}

GrB_Vector vector(GrB_Type type, const char* entries) {
  const Entries given = parse(entries);
  GrB_Vector* v = &vectors[next_object()];
  MUST(GrB_Vector_new(v, type, given.width));
  MUST(GrB_Vector_build(*v, given.columns, given.values, given.count, NULL));
  return *v;
}

GrB_Scalar scalar(GrB_Type type, const char* entry) {
  const Entries given = parse(entry);
  GrB_Scalar* s = &scalars[next_object()];
  MUST(GrB_Scalar_new(s, type));
  if (given.count > 0) MUST(GrB_Scalar_setElement(*s, given.values[0]));
  return *s;
}

void free_all(void) {
  for (; made > 0; --made) {
    MUST(GrB_free(&matrices[made - 1]));
    MUST(GrB_free(&vectors[made - 1]));
    MUST(GrB_free(&scalars[made - 1]));
  }
}

/* The signs of zero and of NaN are left out, since they depend on the order of a sum. */
static void show_value(double value) {
  if (isnan(value)) printf("nan");
  else printf("%.17g", value + 0.0);
}

void show_matrix(GrB_Matrix A) {
  Entries found = {.count = kMostEntries};
  MUST(GrB_Matrix_nrows(&found.height, A));
  MUST(GrB_Matrix_ncols(&found.width, A));
  MUST(GrB_Matrix_extractTuples(found.rows, found.columns, found.values, &found.count, A));
  printf("  %" PRIu64 "x%" PRIu64 ":", found.height, found.width);
  /* In row-major order, whichever order they came in. */
  for (GrB_Index shown = 0; shown < found.count; ++shown) {
    GrB_Index next = 0;
    for (GrB_Index k = 1; k < found.count; ++k) {
      const bool same_row = found.rows[k] == found.rows[next];
      if (same_row ? found.columns[k] < found.columns[next] : found.rows[k] < found.rows[next]) next = k;
    }
    printf(" (%" PRIu64 ",%" PRIu64 ")=", found.rows[next], found.columns[next]);
    show_value(found.values[next]);
    found.rows[next] = UINT64_MAX;
  }
  printf("\n");
}

void show_vector(GrB_Vector v) {
  Entries found = {.count = kMostEntries};
  MUST(GrB_Vector_size(&found.width, v));
  MUST(GrB_Vector_extractTuples(found.columns, found.values, &found.count, v));
  printf("  %" PRIu64 ":", found.width);
  for (GrB_Index k = 0; k < found.count; ++k) {
    printf(" %" PRIu64 "=", found.columns[k]);
    show_value(found.values[k]);
  }
  printf("\n");
}

void show_scalar(GrB_Scalar s) {
  double value = 0;
  printf("  ");
  if (GrB_Scalar_extractElement(&value, s) == GrB_SUCCESS) show_value(value);
  printf("\n");
}
