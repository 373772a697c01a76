#include "expect.h"

static int checks = 0;
static int failures = 0;

void expect(const char* file, int line, bool holds, const char* what) {
  ++checks;
  if (holds) return;
  ++failures;
  printf("%s:%d: FAIL: %s\n", file, line, what);
}

int summary(const char* program) {
  printf("%s: %d of %d checks failed\n", program, failures, checks);
  return failures == 0 ? 0 : 1;
}

static void add_cell(char* text, const char* gap, GrB_Info info, double value) {
  if (info == GrB_SUCCESS) sprintf(text + strlen(text), "%s%g", gap, value);
  else sprintf(text + strlen(text), "%s%s", gap, info == GrB_NO_VALUE ? "." : "error");
}

static void compare(const char* file, int line, const char* found, const char* entries) {
  char what[1024];
  snprintf(what, sizeof(what), "%s instead of %s", found, entries);
  expect(file, line, strcmp(found, entries) == 0, what);
}

void expect_matrix(const char* file, int line, GrB_Matrix A, const char* entries) {
  char found[512] = "";
  GrB_Index rows = 0, columns = 0;
  GrB_Matrix_nrows(&rows, A);
  GrB_Matrix_ncols(&columns, A);
  for (GrB_Index k = 0; k < rows * columns && k < 30; ++k) {
    double x = 0;
    const GrB_Info info = GrB_Matrix_extractElement(&x, A, k / columns, k % columns);
    add_cell(found, k == 0 ? "" : k % columns == 0 ? "; " : " ", info, x);
  }
  compare(file, line, found, entries);
}

void expect_vector(const char* file, int line, GrB_Vector v, const char* entries) {
  char found[512] = "";
  GrB_Index size = 0;
  GrB_Vector_size(&size, v);
  for (GrB_Index k = 0; k < size && k < 30; ++k) {
    double x = 0;
    const GrB_Info info = GrB_Vector_extractElement(&x, v, k);
    add_cell(found, k == 0 ? "" : " ", info, x);
  }
  compare(file, line, found, entries);
}

void expect_scalar(const char* file, int line, GrB_Scalar s, const char* entry) {
  char found[32] = "";
  double x = 0;
  const GrB_Info info = GrB_Scalar_extractElement(&x, s);
  add_cell(found, "", info, x);
  compare(file, line, found, entry);
}

GrB_Matrix matrix(const char* entries) {
  GrB_Index rows[30], columns[30], count = 0, i = 0, j = 0;
  double values[30];
  for (char* next = (char*)entries; *next != '\0';) {
    if (*next == ' ') {
      ++next;
    } else if (*next == ';') {
      ++next, ++i, j = 0;
    } else if (*next == '.') {
      ++next, ++j;
    } else {
      rows[count] = i, columns[count] = j++;
      values[count++] = strtod(next, &next);
    }
  }
  GrB_Matrix A = NULL;
  OK(GrB_Matrix_new(&A, GrB_FP64, i + 1, j));
  OK(GrB_Matrix_build(A, rows, columns, values, count, GrB_NULL));
  return A;
}

GrB_Vector vector(const char* entries) {
  GrB_Matrix row = matrix(entries);
  GrB_Index size = 0;
  GrB_Vector v = NULL;
  OK(GrB_Matrix_ncols(&size, row));
  OK(GrB_Vector_new(&v, GrB_FP64, size));
  OK(GrB_Col_extract(v, NULL, NULL, row, GrB_ALL, size, 0, GrB_DESC_T0));
  OK(GrB_free(&row));
  return v;
}

GrB_Scalar scalar(const char* entry) {
  GrB_Scalar s = NULL;
  OK(GrB_Scalar_new(&s, GrB_FP64));
  if (*entry != '.') OK(GrB_Scalar_setElement(s, strtod(entry, NULL)));
  return s;
}
