#include <doctest/doctest.h>

#include <cmath>
#include <future>
#include <optional>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/device.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

using blas::Reduction;
using Partial = std::optional<double>;

void reduce_into(Partial& sum, double term, Reduction reduction) {
  if (!sum) sum = term;
  else if (reduction == Reduction::plus) *sum += term;
  else sum = reduction == Reduction::min ? std::min(*sum, term) : std::max(*sum, term);
}

/// alpha sums + beta old, where a sum without terms is 0.
std::vector<double> scaled(double alpha, const std::vector<Partial>& sums, double beta, std::vector<double> old) {
  for (std::size_t k = 0; k < old.size(); ++k) old[k] = alpha * sums[k].value_or(0) + (beta == 0 ? 0 : beta * old[k]);
  return old;
}

/// Runs each product through one analysis, on fresh values, and compares it with plain loops. Its own arrays are on
/// the suite's context, so that another context counts only what the analysis allocates.
struct AnalysisTrial {
  Rows rows;
  blas::Analysis analysis;
  bool transposed;
  Reduction reduction;
  double alpha = 1;
  double beta = 0;

  [[nodiscard]] blas::Analysis matrix() const { return transposed ? blas::transposed(analysis) : analysis; }

  /// Calls visit(row, column, slot) for each entry of the matrix as the product takes it.
  template <class Visit>
  void for_each_entry(const Visit& visit) const {
    for (Index row = 0; row < rows.nrows; ++row) {
      for (auto slot = static_cast<Index>(rows.offsets[row]); slot < static_cast<Index>(rows.offsets[row + 1]);
           ++slot) {
        const auto column = static_cast<Index>(rows.columns[slot]);
        visit(transposed ? column : row, transposed ? row : column, slot);
      }
    }
  }

  /// A width of 0 stands for a vector.
  [[nodiscard]] bool multiplies(Random& random, Index width) const {
    const blas::Analysis A = matrix();
    const Index columns = std::max<Index>(width, 1);
    const auto values = random_numbers(random, A.nnz());
    const auto given = random_numbers(random, A.ncols() * columns);
    const auto old = beta == 0 ? nans(A.nrows() * columns) : random_numbers(random, A.nrows() * columns);
    std::vector<Partial> sums(old.size());
    for_each_entry([&](Index i, Index k, Index slot) {
      for (Index j = 0; j < columns; ++j)
        reduce_into(sums[i * columns + j], values[slot] * given[k * columns + j], reduction);
    });
    const Buffer<float> a(context(), values);
    const Dense<float> X(context(), A.ncols(), columns, given);
    const Dense<float> Y(context(), A.nrows(), columns, old);
    if (width == 0) blas::spmv(alpha, A, a.span(), X.buffer.span(), beta, Y.buffer.span(), reduction);
    else blas::spmm(alpha, A, a.span(), X.view, beta, Y.view, reduction);
    A.context().synchronize();
    return Y.holds(scaled(alpha, sums, beta, old));
  }

  [[nodiscard]] bool samples(Random& random, Index inner) const {
    const blas::Analysis C = matrix();
    const auto left = random_numbers(random, C.nrows() * inner);
    const auto right = random_numbers(random, inner * C.ncols());
    const auto old = beta == 0 ? nans(C.nnz()) : random_numbers(random, C.nnz());
    std::vector<Partial> sums(old.size());
    for_each_entry([&](Index i, Index j, Index slot) {
      for (Index k = 0; k < inner; ++k)
        reduce_into(sums[slot], left[i * inner + k] * right[k * C.ncols() + j], reduction);
    });
    const Dense<float> A(context(), C.nrows(), inner, left);
    const Dense<float> B(context(), inner, C.ncols(), right);
    const Buffer<float> result(context(), old);
    blas::sddmm(alpha, A.view, B.view, beta, C, beta == 0 ? std::span<float>() : result.span(), result.span(),
                reduction);
    C.context().synchronize();
    return result.read() == scaled(alpha, sums, beta, old);
  }

  [[nodiscard]] bool all_are_right(Random& random, Index width) const {
    return multiplies(random, 0) && multiplies(random, width) && samples(random, width);
  }
};

template <class IndexType>
blas::Analysis analysis_of(const Context& where, const Csr<float, IndexType>& A) {
  auto view = A.view;
  view.values = nullptr;
  return {where, view};
}

}  // namespace

TEST_CASE("blas Analysis: each product and reduction, on new values each time") {
  // The emulator compiles a kernel for each reduction, so it takes the others in one case only.
  const bool sampled = backend() == BackendKind::emulator && sweep_width() == 1;
  for (int number = 0; number < 8 * sweep_width(); ++number) {
    const std::uint64_t seed = seed_for("blas analysis", number);
    INFO("case ", number, ", seed ", seed);
    Random random(seed);
    const Rows rows = random_rows(random, random.between(20, 70), random.between(1, 50),
                                  (number & 1) != 0 ? Lengths::even : Lengths::skewed);
    const Csr<float> A(context(), rows, number >> 1 & 1, Placing::ragged);
    AnalysisTrial trial{rows, analysis_of(context(), A), (number & 4) != 0, Reduction::plus};
    for (const Reduction reduction : {Reduction::plus, Reduction::max, Reduction::min}) {
      if (sampled && reduction != Reduction::plus && (number != 0 || reduction == Reduction::min)) continue;
      INFO("reduction ", static_cast<int>(reduction));
      trial.reduction = reduction;
      for (const auto& [alpha, beta] : {std::pair{1.0, 0.0}, {0.5, 3.0}}) {
        trial.alpha = alpha;
        trial.beta = beta;
        CHECK(trial.all_are_right(random, sampled ? 8 : random.pick<Index>({1, 3, 8, 37})));
      }
    }
  }
}

TEST_CASE("blas Analysis: once warm, a call neither allocates nor waits, even after caches are given up") {
  constexpr Index kScattered = 900;
  for (const auto& [lengths, ncols] :
       {std::pair{Lengths::even, Index{40}}, {Lengths::even, kScattered}, {Lengths::skewed, 40}}) {
    const Context own = make_context(small_tuning());
    Random random(seed_for("blas warm analysis", 0));
    const Rows rows = random_rows(random, 60, ncols, lengths);
    const Csr<float, std::int64_t> A(context(), rows, 1);
    AnalysisTrial trial{rows, analysis_of(own, A), false, Reduction::plus, 2, 1};
    const auto each_product = [&] {
      for (const bool transposed : {false, true}) {
        trial.transposed = transposed;
        CHECK(trial.all_are_right(random, 8));
        CHECK(trial.all_are_right(random, 37));
      }
    };
    each_product();
    const Counters warm = own.counters();
    while (detail::Device::of(own).caches()->give_up_one()) {
    }
    each_product();
    const Counters after = own.counters();
    CHECK(after.allocations == warm.allocations);
    CHECK(after.read_backs == warm.read_backs);
    CHECK(after.compilations == warm.compilations);
    if (own.is_gpu() && lengths == Lengths::skewed) CHECK(after.kernels.at("spmv.striped") == 8);
    if (ncols == kScattered && own.is_gpu()) CHECK(after.kernels.at("spmm.tiles") == 2);
  }
}

TEST_CASE("blas Analysis: a first call of one kind takes no scratch memory from another") {
  detail::Tuning tuning = small_tuning();
  tuning.plan_slots = 1 << 20;
  const Context own = make_context(tuning);
  Random random(seed_for("blas analysis scratch", 0));
  const Rows rows = random_rows(random, 60, 40, Lengths::skewed);
  const Csr<float> A(context(), rows);
  const AnalysisTrial trial{rows, analysis_of(own, A), false, Reduction::plus, 2, 1};
  CHECK(trial.multiplies(random, 8));
  CHECK(trial.multiplies(random, 0));
  const std::int64_t warm = own.counters().allocations;
  CHECK(trial.multiplies(random, 8));
  CHECK(own.counters().allocations == warm);
}

TEST_CASE("blas Analysis: it copies no 32-bit columns, and frees its memory with its last copy") {
  constexpr Index kEntries = 20000;
  const Context own = make_context();
  const Rows rows{2, 1, {0, 1, kEntries}, std::vector<double>(kEntries, 0), std::vector<double>(kEntries, 1)};
  const Csr<float> A(context(), rows);
  const std::int64_t before = own.counters().bytes;
  {
    Random random(seed_for("blas analysis memory", 0));
    const AnalysisTrial trial{rows, analysis_of(own, A), false, Reduction::plus};
    CHECK(trial.multiplies(random, 0));
    CHECK(own.counters().bytes - before < kEntries);
  }
  CHECK(own.counters().bytes == before);
}

TEST_CASE("blas Analysis: no entries, no rows and no columns") {
  Random random(seed_for("blas empty analysis", 0));
  for (const auto& [nrows, ncols] : {std::pair<Index, Index>{3, 2}, {3, 0}, {0, 2}, {0, 0}}) {
    const Rows rows{nrows, ncols, std::vector<double>(nrows + 1), {}, {}};
    const Csr<float> A(context(), rows, 1);
    for (const bool transposed : {false, true})
      CHECK(AnalysisTrial{rows, analysis_of(context(), A), transposed, Reduction::max}.all_are_right(random, 3));
  }
}

TEST_CASE("blas Analysis: values may have any type, and min and max pass over NaN") {
  const Csr<double> csr(context(), {3, 2, {0, 2, 3, 3}, {1, 0, 1}, {0, 0, 0}});
  const blas::Analysis A(context(), csr.view);
  const Buffer<float> x(context(), {1, 10});
  const Buffer<float> y(context(), nans(3));
  blas::spmv(1, A, Buffer<Half>(context(), {2, 3, 4}).span(), x.span(), 0, y.span());
  CHECK(y.read() == std::vector<double>{23, 40, 0});
  const double nan = nans(1).front();
  blas::spmv(1, A, Buffer<float>(context(), {nan, -3, nan}).span(), x.span(), 0, y.span(), Reduction::max);
  const auto found = y.read();
  CHECK((found[0] == -3 && std::isnan(found[1]) && found[2] == 0));
}

TEST_CASE("blas Analysis: threads share one") {
  Random random(seed_for("blas shared analysis", 0));
  const Rows rows = random_rows(random, 45, 30, Lengths::skewed);
  const Csr<float> A(context(), rows);
  const blas::Analysis analysis = analysis_of(context(), A);
  const auto start = [&](bool transposed, std::uint64_t seed) {
    return std::async(std::launch::async, [=] {
      Random own(seed);
      const AnalysisTrial trial{rows, analysis, transposed, Reduction::plus, 2, 1};
      return trial.all_are_right(own, 8) && trial.all_are_right(own, 8);
    });
  };
  std::array results{start(false, 1), start(true, 2), start(true, 3)};
  for (auto& result : results) CHECK(result.get());
}

TEST_CASE("blas Analysis: errors name the cause, and nothing is written") {
  const Csr<float> bad(context(), {2, 3, {0, 1, 3}, {0, 3, 1}, {1, 1, 1}});
  CHECK_THROWS_WITH_AS(blas::Analysis(context(), bad.view),
                       "Analysis: columns[1] of A is 3, but there are 3 columns and the base is 0", IndexOutOfBounds);

  const Csr<float> csr(context(), {2, 3, {0, 1, 3}, {0, 1, 2}, {1, 1, 1}});
  const blas::Analysis A(context(), csr.view);
  const blas::Analysis flipped(context(), transposed(csr.view));
  CHECK((flipped.nrows() == 3 && flipped.ncols() == 2 && flipped.nnz() == 3 && transposed(flipped).nrows() == 2));
  const std::span values = csr.values.span();
  const Buffer<float> x(context(), {1, 2, 3});
  const Buffer<float> y(context(), {7, 8});
  CHECK_THROWS_WITH_AS(blas::spmv(1, A, values.first(2), x.span(), 0, y.span()), "spmv: A has 3 entries but 2 values",
                       DimensionMismatch);
  CHECK_THROWS_WITH_AS(blas::spmv(1, A, std::span(static_cast<float*>(nullptr), 3), x.span(), 0, y.span()),
                       "spmv: the values of A are null", InvalidValue);
  CHECK_THROWS_WITH_AS(blas::spmv(1, flipped, values, x.span(), 0, y.span()), "spmv: A is 3x2 but x is of size 3",
                       DimensionMismatch);
  CHECK_THROWS_WITH_AS(blas::spmv(1, A, values, x.span(), 0, y.span(), Reduction{3}), "spmv: 3 is no Reduction",
                       InvalidValue);
  const blas::DenseView column{2, 1, y.data()};
  const blas::DenseView row{1, 3, x.data()};
  CHECK_THROWS_WITH_AS(blas::spmm(1, A, values, row, 0, column), "spmm: A is 2x3 but X is 1x3", DimensionMismatch);
  CHECK_THROWS_WITH_AS(blas::sddmm(1, column, row, 1, A, values.first(0), values),
                       "sddmm: C has 3 entries but 0 values", DimensionMismatch);
  CHECK(y.read() == std::vector<double>{7, 8});
  CHECK(csr.values.read() == std::vector<double>{1, 1, 1});
}

}  // namespace rig::test
