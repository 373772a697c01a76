// Uses the C++ API as its documents offer it. It writes files into the current folder.
#include <cstdio>
#include <sstream>

#include "expect.hpp"

namespace released {
namespace {

int checks = 0;
int failures = 0;

std::string cell_text(const std::optional<double>& value) {
  std::ostringstream text;
  if (value) text << *value;
  else text << '.';
  return text.str();
}

}  // namespace

void expect(const char* file, int line, bool holds, const std::string& what) {
  ++checks;
  if (holds) return;
  ++failures;
  std::printf("%s:%d: FAIL: %s\n", file, line, what.c_str());
}

void expect_entries(const char* file, int line, const Vector<double>& u, const std::string& entries) {
  std::string found;
  for (Index k = 0; k < u.size(); ++k) found += (k == 0 ? "" : " ") + cell_text(u.get(k));
  expect(file, line, found == entries, found + " instead of " + entries);
}

void expect_entries(const char* file, int line, const Matrix<double>& A, const std::string& entries) {
  std::string found;
  for (Index i = 0; i < A.nrows(); ++i) {
    for (Index j = 0; j < A.ncols(); ++j) found += (j > 0 ? " " : i > 0 ? "; " : "") + cell_text(A.get(i, j));
  }
  expect(file, line, found == entries, found + " instead of " + entries);
}

void skip(const std::string& why) { std::printf("skipped: %s\n", why.c_str()); }

Matrix<int> matrix(const std::string& entries) {
  Matrix<int>::Tuples tuples;
  Index rows = 0;
  Index columns = 0;
  std::istringstream all(entries);
  for (std::string row; std::getline(all, row, ';'); ++rows) {
    std::istringstream cells(row);
    columns = 0;
    for (std::string cell; cells >> cell; ++columns) {
      if (cell == ".") continue;
      tuples.rows.push_back(rows);
      tuples.columns.push_back(columns);
      tuples.values.push_back(std::stoi(cell));
    }
  }
  return Matrix<int>::from_tuples(rows, columns, tuples.rows, tuples.columns, tuples.values);
}

Vector<int> vector(const std::string& entries) { return extract(matrix(entries), 0, rig::all); }

}  // namespace released

int main() {
  using namespace released;
  for (const auto check : {check_objects, check_contexts, check_operators, check_operations, check_user_code,
                           check_algorithms, check_files, check_blas}) {
    check();
  }
  std::printf("C++: %d of %d checks failed, on %s\n", failures, checks, rig::Context().name().c_str());
  return failures == 0 ? 0 : 1;
}
