// Lazy updates: a query after each small change, and many single changes of each kind.
#include <fmt/core.h>

#include <random>

#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

constexpr int kChanges = 1000;

/// Existing entries of whole rows, taken from random rows.
void list_entries(const Matrix<bool>& A, std::mt19937_64& random, std::size_t count, std::vector<Index>& i,
                  std::vector<Index>& j) {
  std::vector<Index> rows(std::min<Index>(A.nrows(), static_cast<Index>(count)));
  for (Index& row : rows) row = static_cast<Index>(random() % A.nrows());
  const auto found = Matrix<bool>(extract(A, rows, all)).tuples();
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t picked = random() % found.rows.size();
    i.push_back(rows[found.rows[picked]]);
    j.push_back(found.columns[picked]);
  }
}

/// The median of rounds of deletions, insertions and a vxm from the vertex that the last insertion leaves.
double time_rounds(const Matrix<bool>& pattern) {
  constexpr int kRounds = 41;
  Matrix<float> A = with_random_values<float>(pattern);
  const Index n = A.nrows();
  std::mt19937_64 random(1);
  std::vector<Index> old_i;
  std::vector<Index> old_j;
  list_entries(pattern, random, std::size_t{kRounds} * kChanges, old_i, old_j);

  std::vector<double> times;
  std::vector<Index> i(kChanges);
  std::vector<Index> j(kChanges);
  const std::vector<float> values(kChanges, 1);
  for (std::size_t round = 0; round < kRounds; ++round) {
    for (Index& index : i) index = static_cast<Index>(random() % n);
    for (Index& index : j) index = static_cast<Index>(random() % n);
    i.back() = old_i[round * kChanges];
    const auto source = Vector<float>::from_pattern(n, {i.back()}, 1);
    Vector<float> reached(n);
    times.push_back(time_once([&] {
      A.erase(std::span(old_i).subspan(round * kChanges, kChanges),
              std::span(old_j).subspan(round * kChanges, kChanges));
      A.set(i, j, values);
      reached = vxm(source, A, plus_times<float>);
    }));
    const Matrix<float> compacted = A;
    const auto row = Vector<float>(extract(compacted, i.back(), all)).tuples();
    require(reached.tuples().indices == row.indices && reached.tuples().values == row.values, "a vxm after updates");
  }
  return median(times);
}

/// Each kind of small write, alone or with a read after it, and then the compaction that it has put off.
void measure_small_writes(const Run& run, const std::string& graph, const Matrix<float>& original) {
  constexpr Index kCalls = 10'000;
  const Index n = original.nrows();
  const auto cell = Matrix<float>::full(1, 1, 3);
  Matrix<float> A = original;
  const auto measure = [&](const std::string& name, const std::function<void(Index, Index)>& write) {
    const double time = time_median(
        [&] {
          for (Index k = 1; k <= kCalls; ++k) write(k * 7919 % n, k * 104729 % n);
          A.wait();
        },
        3, [&] { A = original; });
    const Index row = A.nrows() > n ? n : 7919 % n;
    require(A.get(row, 104729 % n).value_or(0) >= 3, name);
    run.report.add({"10,000 " + name + ", wait", graph, time});
  };
  measure("assignments of a value to one cell", [&](Index i, Index j) { A.at({i}, {j}) = 3; });
  measure("assignments of a 1x1 matrix", [&](Index i, Index j) { A.at({i}, {j}) = cell; });
  measure("accumulations into one cell", [&](Index i, Index j) { A.at({i}, {j})(accum(plus<float>)) = 3; });
  measure("sets, each with nvals", [&](Index i, Index j) {
    A.set(i, j, 3);
    std::ignore = A.nvals();
  });
  measure("new rows of one entry", [&](Index /*i*/, Index j) {
    A.resize(A.nrows() + 1, n);
    A.set(A.nrows() - 1, j, 3);
  });
}

}  // namespace

void measure_updates(const Run& run, const Input& input) {
  const std::string round = "1,000 deletions, 1,000 insertions, vxm";
  const double time = time_rounds(input.pattern);
  run.report.add({round, input.name, time, {}, 0, {0, input.pick({0.5, 0, 0, 0})}});
  if (input.standard == 0) {
    run.report.add(
        {round, input.name, time, "the same on kron:18", time_rounds(experimental::generate_graph("kron:18")), {0.5}});
  }

  const Index n = input.pattern.nrows();
  const Matrix<float> original = with_random_values<float>(input.pattern);
  Matrix<float> A = original;
  const double singles = time_median(
      [&] {
        for (Index k = 0; k < 1'000'000; ++k) A.set(k * 7919 % n, k * 104729 % n, 3);
        A.wait();
      },
      3, [&] { A = original; });
  require(A.get(7919 % n, 104729 % n) == 3, "single updates");
  run.report.add({"1,000,000 single sets, wait", input.name, singles, {}, 0, {0, input.pick({300, 0, 0, 0})}});
  measure_small_writes(run, input.name, original);
}

}  // namespace rig::bench
