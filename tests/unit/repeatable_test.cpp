// With `repeatable`, results have the same bits whatever the order of lanes, the number of threads and what was read
// before. The emulator takes another order for each launch.
#include <omp.h>

#include <cmath>

#include "tests/support/random.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Index kRepeatedSize = 160;
constexpr auto kRounding = plus_times<double>;

using Bits = std::vector<std::uint64_t>;
using Results = std::map<std::string, Bits>;

template <class T>
Bits bits_of(const std::vector<T>& values) {
  Bits bits;
  for (const T value : values) bits.push_back(std::bit_cast<std::uint64_t>(value));
  return bits;
}

template <class T>
Bits bits_of(const Vector<T>& u) {
  Bits bits = bits_of(u.tuples().values);
  for (const Index index : u.tuples().indices) bits.push_back(index);
  return bits;
}

Bits bits_of(const Matrix<double>& A) { return bits_of(A.tuples().values); }

/// The same entries on every run. The values differ in sign and size, so that the order of a sum shows.
struct Inputs {
  std::vector<Index> rows;
  std::vector<Index> columns;
  std::vector<double> values;
  Matrix<double> A;
  Matrix<double> B;

  /// Odd runs find the updates merged in, and the transposes cached.
  Inputs(const Context& context, int run) : A(kRepeatedSize, kRepeatedSize, context), B(A) {
    Random random(seed_for("repeatable", 0));
    for (Index k = 0; k < 12 * kRepeatedSize; ++k) {
      rows.push_back(random.between(0, random.one_in(6) ? 1 : kRepeatedSize - 1));
      columns.push_back(random.between(0, random.one_in(6) ? 1 : kRepeatedSize - 1));
      values.push_back(std::ldexp(random.one_in(2) ? 1.0 : -1.0, static_cast<int>(random.between(0, 6))) /
                       static_cast<double>(random.between(3, 999)));
    }
    A = Matrix<double>::from_tuples(kRepeatedSize, kRepeatedSize, rows, columns, values, plus<double>, context);
    B = Matrix<double>::from_tuples(kRepeatedSize, kRepeatedSize, columns, rows, values, plus<double>, context);
    for (Index k = 0; k < 40; ++k) A.set(k % 3, columns.at(k), values.at(k));
    if (run % 2 == 0) return;
    for (const Matrix<double>* matrix : {&A, &B}) std::ignore = Vector<double>(reduce_columns(*matrix, plus<double>));
  }

  [[nodiscard]] Vector<double> vector(Index entries) const {
    const std::vector<double> some(values.begin(), values.begin() + entries);
    return Vector<double>::from_tuples(kRepeatedSize, slice(0, entries), some, A.context());
  }
};

void check_repeats(const Context& context, const std::function<Results(const Inputs&)>& compute) {
  const int threads = omp_get_max_threads();
  std::vector<Results> runs;
  for (int run = 0; run < 3 * sweep_width(); ++run) {
    omp_set_num_threads(1 + run % 5);
    runs.push_back(compute(Inputs(context, run)));
  }
  omp_set_num_threads(threads);
  for (const auto& result : runs.front()) {
    INFO(result.first);
    CHECK_FALSE(result.second.empty());
    for (const Results& other : runs) CHECK(other.at(result.first) == result.second);
  }
}

const Context& repeatable_context() {
  static const Context& shared = *new Context(make_context(small_tuning(), {.repeatable = true}));
  return shared;
}

TEST_CASE("repeatable products with a vector give the same bits") {
  for (const Direction direction : {Direction::automatic, Direction::push, Direction::pull}) {
    check_repeats(context(), [&](const Inputs& in) {
      const Descriptor descriptor{.direction = direction, .repeatable = true};
      Results results;
      for (const Index entries : {Index{3}, Index{14}, Index{40}, kRepeatedSize}) {
        const std::string size = std::to_string(entries);
        const Vector<double> u = in.vector(entries);
        results["mxv " + size] = bits_of<double>(mxv(in.A, u, kRounding, descriptor));
        results["vxm " + size] = bits_of<double>(vxm(u, in.A, kRounding, descriptor));
        results["any " + size] = bits_of<double>(vxm(u, in.A, any_first<double>, descriptor));
      }
      return results;
    });
  }
}

TEST_CASE("a repeatable sum does not depend on how its terms are stored") {
  check_repeats(context(), [](const Inputs& in) {
    constexpr Descriptor kRepeatable{.repeatable = true};
    Vector<double> pushed(kRepeatedSize, context());
    experimental::pin_layout(pushed, experimental::Layout::sparse);
    pushed = vxm(in.vector(2), in.B, kRounding, {.direction = Direction::push, .repeatable = true});
    Vector<double> bitmap = pushed;
    experimental::pin_layout(bitmap, experimental::Layout::bitmap);
    CHECK(reduce(pushed, plus<double>, kRepeatable) == reduce(bitmap, plus<double>, kRepeatable));

    Matrix<double> erased = in.B;
    erased.erase(in.columns.front(), in.rows.front());
    const double with_zombie = reduce(erased, plus<double>, kRepeatable);
    erased.wait();
    CHECK(reduce(erased, plus<double>, kRepeatable) == with_zombie);
    return Results{{"sums", bits_of(std::vector{reduce(pushed, plus<double>, kRepeatable), with_zombie})}};
  });
}

TEST_CASE("in a repeatable context the other operations give the same bits") {
  check_repeats(repeatable_context(), [](const Inputs& in) {
    const Vector<double> u = in.vector(kRepeatedSize);
    const std::vector<Index> targets(in.rows.begin(), in.rows.begin() + kRepeatedSize);
    Matrix<double> masked(kRepeatedSize, kRepeatedSize, in.A.context());
    masked(structure(in.A)) = mxm(in.A, in.B, kRounding);
    Vector<double> assigned = u;
    assigned.at(targets) = u;
    const auto full = Matrix<double>::full(kRepeatedSize, 3, 0.1, in.A.context());
    return Results{{"build", bits_of(in.B)},
                   {"masked mxm", bits_of(masked)},
                   {"mxm", bits_of(Matrix<double>(mxm(in.A, in.B, kRounding)))},
                   {"mxm with a full matrix", bits_of(Matrix<double>(mxm(in.A, full, kRounding)))},
                   {"reduce_product", bits_of(std::vector{reduce_product(structure(in.A), in.A, in.B, kRounding)})},
                   {"reduce_rows", bits_of<double>(reduce_rows(in.A, plus<double>))},
                   {"scatter", bits_of<double>(scatter(u, targets, kRepeatedSize, plus<double>))},
                   {"assign", bits_of(assigned)}};
  });
}

TEST_CASE("in a repeatable context propagate gives the same bits under any and under ties") {
  check_repeats(repeatable_context(), [](const Inputs& in) {
    const auto start = in.vector(20);
    const auto sign_alone = monoid(RIG_LAMBDA((double x, double y) { return y < 0 && x >= 0 ? y : x; }), 0.0);
    return Results{
        {"any", bits_of<double>(propagate(start, in.A, any_first<double>))},
        {"ties", bits_of<double>(propagate(start, in.A, semiring(sign_alone, times<double>), {.keep = Keep::first}))}};
  });
}

TEST_CASE("in a repeatable context the algorithms give the same bits") {
  check_repeats(repeatable_context(), [](const Inputs& in) {
    const Matrix<double> weights = apply(in.A, RIG_LAMBDA((double x) { return std::abs(x); }));
    const auto paths = shortest_paths(weights, {.parents = true});
    return Results{{"bfs", bits_of(bfs(in.A, {.parents = true}).parents)},
                   {"distances", bits_of(paths.distances)},
                   {"parents on shortest paths", bits_of(paths.parents)},
                   {"pagerank", bits_of(pagerank(weights, {.iterations = 4, .weighted = true}).scores)},
                   {"betweenness", bits_of(betweenness(in.A, {.sources = {0, 9}}))},
                   {"clustering", bits_of(local_clustering(in.A))}};
  });
}

TEST_CASE("in a repeatable context products on the caller's arrays give the same bits") {
  check_repeats(repeatable_context(), [](const Inputs& in) {
    const Vector<double> x = in.vector(kRepeatedSize);
    const Vector<double> y = in.vector(kRepeatedSize);
    const std::span out(const_cast<double*>(blas::dense_view(y).data()),
                        kRepeatedSize);  // Nothing shares these values.
    blas::spmv(in.A.context(), 0.3, blas::csr_view(in.A), blas::dense_view(x), 0.7, out);
    return Results{{"spmv", bits_of(y)}};
  });
}

TEST_CASE("a repeatable product with short rows does not depend on the vector's layout") {
  const Inputs inputs(context(), 0);
  const Matrix<bool> mesh = experimental::generate_graph("mesh:4", context());
  const auto pattern = mesh.tuples();
  const auto A = Matrix<double>::from_tuples(64, kRepeatedSize, pattern.rows, pattern.columns,
                                             std::span(inputs.values).first(pattern.rows.size()), context());
  const Vector<double> full = inputs.vector(kRepeatedSize);
  Vector<double> bitmap = full;
  experimental::pin_layout(bitmap, experimental::Layout::bitmap);
  CHECK(bits_of(Vector<double>(mxv(A, full, kRounding, {.repeatable = true}))) ==
        bits_of(Vector<double>(mxv(A, bitmap, kRounding, {.repeatable = true}))));
}

}  // namespace
}  // namespace rig::test
