// The same product in two ways: with a user's copy of plus_times beside the built-in, and `repeatable` beside not.
#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

RIG_STRUCT(Add, float operator()(float a, float b) const { return a + b; });
RIG_STRUCT(Multiply, float operator()(float a, float b) const { return a * b; });

constexpr auto kUserRing = semiring(monoid(Add{}, 0.0F), Multiply{});
constexpr double kWithinATenth = 1 / 1.1;
constexpr double kWithinAHalf = 1 / 1.5;

bool alike(const Vector<float>& x, const Vector<float>& y) { return distance(x, y) < kFloatTolerance; }
using bench::alike;

/// Products with a vector are quick, and may come to use a plan.
double time_into(Vector<float>& result, const std::function<Vector<float>()>& product) {
  return time_steady([&] { result = product(); });
}
double time_into(Matrix<float>& result, const std::function<Matrix<float>()>& product) {
  return time_median([&] { result = product(); }, 5, [&] { result.clear(); });
}

/// `product` takes a semiring.
template <class Product>
void compare_semirings(const Run& run, const Input& input, const std::string& name, double target,
                       const Product& product) {
  auto expected = product(plus_times<float>);
  auto result = expected;
  const double built_in = time_into(expected, [&] { return product(plus_times<float>); });
  const double copy = time_into(result, [&] { return product(kUserRing); });
  require(alike(result, expected), name + " with a user's semiring on " + input.name);
  run.report.add({"User's semiring, " + name, input.name, copy, "the built-in", built_in, {target}});
}

/// Whether the two are equal to the last bit.
template <class Object>
bool identical(const Object& x, const Object& y) {
  using T = typename Object::value_type;
  const Object differing = ewise_mult(x, y, not_equal<T>);
  return x.nvals() == y.nvals() && differing.nvals() == x.nvals() && reduce(differing, plus<double>) == 0;
}

void add_cost(const Run& run, const Input& input, const std::string& name, double repeatable, double usual) {
  run.report.add({"Repeatable " + name, input.name, repeatable, "the default", usual});
}

/// `product` takes a Descriptor.
template <class Product>
void compare_repeatable(const Run& run, const Input& input, const std::string& name, const Product& product) {
  auto expected = product(Descriptor{});
  const auto first_result = product(Descriptor{.repeatable = true});
  auto result = first_result;
  const double usual = time_into(expected, [&] { return product(Descriptor{}); });
  const double repeatable = time_into(result, [&] { return product(Descriptor{.repeatable = true}); });
  require(alike(result, expected) && identical(result, first_result), "repeatable " + name + " on " + input.name);
  add_cost(run, input, name, repeatable, usual);
}

/// The algorithms take no Descriptor, so `B` is A on a context that is repeatable throughout.
void compare_repeatable_algorithms(const Run& run, const Input& input) {
  const Matrix<bool>& A = input.pattern;
  const Matrix<bool> B = experimental::generate_graph(input.name, separate_context(true));

  const Index source = choose_sources(A).front();
  const auto search = [&](const Matrix<bool>& graph) { return bfs(graph, {.source = source, .parents = true}); };
  const BfsResult found = search(B);
  require(identical(found.parents, search(B).parents) && identical(found.levels.to(A.context()), search(A).levels),
          "repeatable BFS on " + input.name);
  add_cost(run, input, "BFS with parents", time_median([&] { search(B); }, 3), time_median([&] { search(A); }, 3));

  const auto rank = [](const Matrix<bool>& graph) {
    return pagerank<float>(graph, {.tolerance = 0, .iterations = 20}).scores;
  };
  const Vector<float> scores = rank(B);
  require(identical(scores, rank(B)) && alike(scores.to(A.context()), rank(A)), "repeatable PageRank on " + input.name);
  add_cost(run, input, "PageRank, 20 iterations", time_median([&] { rank(B); }, 3), time_median([&] { rank(A); }, 3));
}

}  // namespace

void measure_user_mxv(const Run& run, const Input& input) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  const Vector<float> x = random_vector<float>(A.ncols());
  compare_semirings(run, input, "mxv", kWithinATenth,
                    [&](const auto& semiring) -> Vector<float> { return mxv(A, x, semiring); });
  const Vector<float> frontier = random_frontier(A.nrows());
  compare_semirings(run, input, "push", kWithinAHalf, [&](const auto& semiring) -> Vector<float> {
    return vxm(frontier, A, semiring, {.direction = Direction::push});
  });
  const Matrix<float> X = with_random_values<float>(Matrix<bool>::full(A.ncols(), 32, true));
  compare_semirings(run, input, "SpMM 32", kWithinATenth,
                    [&](const auto& semiring) -> Matrix<float> { return mxm(A, X, semiring); });
}

void measure_user_dot(const Run& run, const Input& input) {
  const Matrix<float> L = select(with_random_values<float>(input.pattern), tril());
  compare_semirings(run, input, "dot3", kWithinATenth, [&](const auto& semiring) {
    Matrix<float> C(L.nrows(), L.ncols());
    C(structure(L)) = mxm(L, transposed(L), semiring, {.method = Method::dot});
    return C;
  });
}

void measure_user_spgemm(const Run& run, const Input& input) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  compare_semirings(run, input, "SpGEMM", kWithinAHalf,
                    [&](const auto& semiring) -> Matrix<float> { return mxm(A, A, semiring); });
}

void measure_repeatable(const Run& run, const Input& input) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  const Vector<float> x = random_vector<float>(A.ncols());
  compare_repeatable(run, input, "mxv",
                     [&](Descriptor how) -> Vector<float> { return mxv(A, x, plus_times<float>, how); });
  const Vector<float> frontier = random_frontier(A.nrows());
  compare_repeatable(run, input, "push", [&](Descriptor how) -> Vector<float> {
    how.direction = Direction::push;
    return vxm(frontier, A, plus_times<float>, how);
  });
  compare_repeatable_algorithms(run, input);
}

void measure_repeatable_spgemm(const Run& run, const Input& input) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  compare_repeatable(run, input, "SpGEMM",
                     [&](Descriptor how) -> Matrix<float> { return mxm(A, A, plus_times<float>, how); });
}

}  // namespace rig::bench
