// rig::blas with one allocation after another failing: the caller's arrays stay as they were.
#include <doctest/doctest.h>

#include "tests/blas/arrays.hpp"
#include "tests/faults/injector.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

constexpr Index kCsrSize = 8;

Table table_from(const std::vector<double>& numbers) {
  Table table{{Rank::vector, 1, std::ssize(numbers)}};
  for (const double number : numbers) table.entries.emplace(Cell{0, std::ssize(table.entries)}, number);
  return table;
}

struct Arrays {
  Context where;
  Random random{seed_for("blas faults", 0)};
  Csr<double> A{where, random_rows(random, kCsrSize, kCsrSize, Lengths::skewed)};
  Dense<double> X{where, kCsrSize, kCsrSize, random_numbers(random, kCsrSize* kCsrSize)};
  Dense<double> Y{where, kCsrSize, kCsrSize, random_numbers(random, kCsrSize* kCsrSize)};
  Matrix<double> M = blas::to_matrix(where, A.view);
  blas::LinearOperator<double> op{M};
  blas::Analysis analysis{where, A.view};

  [[nodiscard]] std::span<double> x() const { return X.buffer.span().first(kCsrSize); }
  [[nodiscard]] std::span<double> y() const { return Y.buffer.span().first(kCsrSize); }
  [[nodiscard]] std::vector<Table> entries() const {
    return {table_from(A.values.read()), table_from(X.buffer.read()), table_from(Y.buffer.read()),
            checked_table(detail::Access::object(M))};
  }
};

TEST_CASE("blas calls survive faults" * doctest::test_suite("faults")) {
  const std::map<std::string, void (*)(Arrays&)> calls{
      {"spmv", [](Arrays& s) { blas::spmv(s.where, 2, s.A.view, s.x(), 3, s.y()); }},
      {"spmv over y", [](Arrays& s) { blas::spmv(s.where, 2, transposed(s.A.view), s.x(), 0, s.y()); }},
      {"spmm", [](Arrays& s) { blas::spmm(s.where, 2, transposed(s.A.view), s.X.view, 3, s.Y.view); }},
      {"spmm over Y", [](Arrays& s) { blas::spmm(s.where, 2, s.A.view, s.X.view, 0, s.Y.view); }},
      {"sddmm", [](Arrays& s) { blas::sddmm(s.where, 2, s.X.view, s.Y.view, 3, s.A.view, s.A.values.span()); }},
      {"LinearOperator", [](Arrays& s) { blas::LinearOperator<double>(s.M).dot_plus(2, s.x(), s.y()); }},
      {"transpose_dot", [](Arrays& s) { s.op.transpose_dot(s.x(), s.y()); }},
      {"Analysis",
       [](Arrays& s) {
         blas::spmm(2, transposed(blas::Analysis(s.where, s.A.view)), s.A.values.span(), s.X.view, 3, s.Y.view);
       }},
      {"spmm on an Analysis",
       [](Arrays& s) { blas::spmm(2, transposed(s.analysis), s.A.values.span(), s.X.view, 0, s.Y.view); }},
      {"to_matrix of rows", [](Arrays& s) { s.M = blas::to_matrix(s.where, transposed(s.A.view)); }},
      {"to_matrix of an array", [](Arrays& s) { s.M = blas::to_matrix(s.where, s.X.view); }},
      {"csr_view", [](Arrays& s) { s.M = blas::to_matrix(s.where, transposed(blas::csr_view(s.M))); }}};
  const bool sampled = sweep_width() == 1 && backend() != BackendKind::cpu;
  for (const auto& call : calls) {
    INFO(call.first);
    int failures = 0;
    for (const Fault fault : sampled ? std::vector{Fault::full, Fault::kernel} : faults()) {
      failures += fail_in_turn(context(), fault, [&](const Context& where) {
        const std::shared_ptr<Arrays> arrays(new Arrays{where});
        return Trial{[&call, arrays] { call.second(*arrays); }, [arrays] { return arrays->entries(); }};
      });
    }
    CHECK(failures > 0);
  }
}

}  // namespace
}  // namespace rig::test
