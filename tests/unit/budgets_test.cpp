// How often the host waits, copies and compacts, by the context's counters and with the thresholds that users get.
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The counters' growth during the work.
Counters cost_of(const std::function<void()>& work) {
  const Counters before = untuned_context().counters();
  work();
  Counters cost = untuned_context().counters();
  for (const auto counter : {&Counters::launches, &Counters::read_backs, &Counters::read_back_bytes, &Counters::copies,
                             &Counters::compactions, &Counters::transposes, &Counters::bytes})
    cost.*counter -= before.*counter;
  for (const auto& [path, count] : before.kernels) cost.kernels[path] -= count;
  return cost;
}

/// Weighted and not symmetric, with a few long rows.
Matrix<Index> directed_graph(Index vertices, Index edges) {
  Random random(seed_for("directed graph", 0));
  std::vector<Index> from;
  std::vector<Index> to;
  std::vector<Index> weights;
  for (Index edge = 0; edge < edges; ++edge) {
    from.push_back(random.between(0, random.one_in(8) ? 3 : vertices - 1));
    to.push_back(random.between(0, vertices - 1));
    weights.push_back(random.between(1, 9));
  }
  return Matrix<Index>::from_tuples(vertices, vertices, from, to, weights, minus<Index>, untuned_context());
}

TEST_CASE("an mxv with full vectors never waits for the device") {
  const Matrix<Index> A = directed_graph(2000, 6000);
  const Vector<Index> u = apply(Vector<Index>::full(2000, 1, A.context()), row_index());
  Vector<Index> w = u;
  CHECK(cost_of([&] { w(accum(minus<Index>)) = mxv(A, u, kPlusMinus); }).read_backs == 0);
  CHECK(cost_of([&] { w = mxv(A, w, kPlusMinus); }).read_backs == 0);
  w = vxm(u, A, kPlusMinus);
  const Counters again = cost_of([&] { w = vxm(u, A, kPlusMinus); });
  CHECK(again.read_backs == 0);
  CHECK(again.transposes == 0);
  CHECK(again.launches > 0);
}

TEST_CASE("a reduction feeds the next operation without the host") {
  Vector<Index> u = apply(Vector<Index>::full(2000, 1, untuned_context()), row_index());
  const Counters cost = cost_of([&] {
    const Scalar<Index> total = reduce_to_scalar(u, plus<Index>);
    u = apply(u, bind_second(minus<Index>, total));
  });
  CHECK(cost.read_backs == 0);
  CHECK(u.get(0) == -1'999'000);
}

TEST_CASE("a loop of look-ups stops waiting for the device, and still sees every change" *
          doctest::skip(backend() == BackendKind::cpu)) {
  constexpr Index kSize = 500;
  Vector<Index> u = iota(kSize, untuned_context());
  Matrix<Index> A = diagonal(u);
  const auto check_sums = [&](Index of_vector, Index of_matrix) {
    const Counters cost = cost_of([&] {
      for (Index k = 0; k < kSize; ++k) {
        of_vector -= u.get(k).value_or(0);
        of_matrix -= A.get(k, k).value_or(0) + A.get(0, 1 + k % (kSize - 1)).value_or(0);
      }
    });
    CHECK(of_vector == 0);
    CHECK(of_matrix == 0);
    CHECK(cost.read_backs <= 12);
  };
  constexpr Index kSum = kSize * (kSize - 1) / 2;
  check_sums(kSum, kSum);
  u.set(3, 1003);
  A.set(0, 7, 1000);
  A.erase(5, 5);
  check_sums(kSum + 1000, kSum + 995);
  u(accum(plus<Index>)) = mxv(A, Vector<Index>::full(kSize, 1, u.context()), plus_times<Index>);  // In place.
  check_sums(2 * kSum + 1995, kSum + 995);
  u.erase_if(row_le(kSize));
  A.erase_if(offdiag());
  check_sums(0, kSum - 5);
}

TEST_CASE("a level of a BFS waits at most twice and copies nothing") {
  for (const char* name : {"kron:10", "road:24", "urand:11:6"}) {
    INFO(std::string(name));
    const Matrix<bool> A = experimental::generate_graph(name, untuned_context());
    const Index source = A.tuples().rows.at(A.nvals() / 2);
    const Index reached = bfs(A, {.source = source}).levels.nvals();  // Also builds what is cached with the matrix.

    Vector<std::int32_t> levels(A.nrows(), A.context());
    auto frontier = Vector<bool>::from_pattern(A.nrows(), {source}, true, A.context());
    Index depth = 0;
    for (bool more = true; more; ++depth) {
      INFO("level ", depth);
      const Counters cost = cost_of([&] {
        levels(structure(frontier)) = depth;
        frontier(~structure(levels), replace) = vxm(frontier, A, any_pair<bool>);
        more = frontier.nvals() > 0;
      });
      CHECK(cost.read_backs <= 2);
      CHECK(cost.copies == 0);
    }
    CHECK(levels.nvals() == reached);
    // Making the first frontier waits once.
    CHECK(cost_of([&] { bfs(A, {.source = source, .parents = true}); }).read_backs <= 2 * depth + 1);
  }
}

TEST_CASE("a masked assignment to a dense vector is done in place") {
  constexpr Index kSize = 20'000;
  const Context fresh = make_context();
  Vector<Index> w = apply(Vector<Index>::full(kSize, 1, fresh), row_index());
  const auto few = Vector<Index>::from_tuples(kSize, {5, 700}, {1, 2}, fresh);
  const Counters before = fresh.counters();
  w(structure(few)) = -1;
  w(structure(few), accum(minus<Index>)) = few;
  CHECK(w.get(700) == -3);
  w(values(few)) = few;
  CHECK(fresh.counters().copies == 0);
  CHECK(fresh.counters().peak_bytes < before.bytes + kSize);

  const Vector<Index> shared = w;
  w(structure(few)) = 0;
  CHECK(fresh.counters().copies > 0);
  CHECK(shared.get(700) == 2);
}

TEST_CASE("queries read through updates without compacting or transposing") {
  Matrix<Index> A = directed_graph(1000, 8000);
  const auto tuples = A.tuples();
  const auto full = Vector<Index>::full(1000, 1, A.context());
  const auto one_vertex = Vector<Index>::from_pattern(1000, {2}, 1, A.context());
  Vector<Index> w = vxm(full, A, kPlusMinus);
  Counters cost = cost_of([&] {
    for (Index round = 0; round < 4; ++round) {
      A.erase(tuples.rows.at(round), tuples.columns.at(round));
      A.set(2, 990 + round, 5);
      A.set({500 + round, 7}, {3, 9}, {1, 2});
      A.set(Vector<Index>::full(1, 600 + round, A.context()), {3}, {4});
      A.erase_if(diag(round));
      CHECK(A.nvals() > 7000);
      CHECK(A.get(2, 990 + round) == 5);
      CHECK_FALSE(A.get(tuples.rows.at(round), tuples.columns.at(round)).has_value());
      for (const Direction direction : {Direction::automatic, Direction::push, Direction::pull}) {
        for (const Vector<Index>* u : {&full, &one_vertex}) {
          w = mxv(A, *u, kPlusMinus, {.direction = direction});
          w = vxm(*u, A, kPlusMinus, {.direction = direction});
        }
        CHECK(w.get(990 + round) == -4);
      }
    }
  });
  CHECK(cost.compactions == 0);
  CHECK(cost.transposes == 0);
  CHECK(cost.kernels["mxv.pending"] > 0);
  CHECK(cost_of([&] { A.wait(); }).compactions == 1);
  CHECK(cost_of([&] { A.erase_if(tril()); }).compactions == 1);
}

TEST_CASE("queries read through the updates of a hypersparse matrix too") {
  constexpr Index kApart = Index{1} << 49;
  constexpr Index kSize = 2000 * kApart;
  auto tuples = directed_graph(1000, 8000).tuples();
  for (Index& row : tuples.rows) row *= kApart;
  for (Index& column : tuples.columns) column *= kApart;
  auto A = Matrix<Index>::from_tuples(kSize, kSize, tuples.rows, tuples.columns, tuples.values, untuned_context());
  // Index 5 is new to both axes, and 7 to the columns.
  const auto u = Vector<Index>::from_tuples(kSize, {0, 5, 7, 2 * kApart}, {1, 2, 3, 4}, A.context());
  const auto mask = Vector<bool>::from_pattern(kSize, {3, 5, kApart}, true, A.context());
  const auto products = [&](const Matrix<Index>& matrix, Direction direction) {
    std::string all;
    for (const Mask& allowed : {Mask{}, structure(mask), ~structure(mask)}) {
      Vector<Index> w(kSize, A.context());
      w(allowed, replace) = mxv(matrix, u, kPlusMinus, {.direction = direction});
      all += text(w) + "; ";
      w(allowed, replace) = vxm(u, matrix, kPlusMinus, {.direction = direction});
      all += text(w) + "; ";
    }
    return all;
  };
  products(A, Direction::pull);

  std::vector<std::string> lazy;
  Counters cost = cost_of([&] {
    for (Index round = 0; round < 3; ++round) {
      A.erase(tuples.rows.at(round), tuples.columns.at(round));
      A.set({5, 5, 0, 2 * kApart, kApart}, {5, 7, 5, round * kApart, 7}, {round, 2, 3, 4, 5});
      CHECK(A.nvals() > 7000);
      CHECK(A.get(5, 5) == round);
      CHECK_FALSE(A.get(0, tuples.columns.at(round)).has_value());
      lazy.clear();
      for (const Direction direction : {Direction::automatic, Direction::push, Direction::pull})
        lazy.push_back(products(A, direction));
    }
  });
  CHECK(cost.compactions == 0);
  CHECK(cost.transposes == 0);
  CHECK(cost.kernels["mxv.pending"] > 0);
  CHECK(cost_of([&] { A.wait(); }).compactions == 1);
  for (const std::string& result : lazy) CHECK(result == products(A, Direction::pull));
  CHECK(cost_of([&] { std::ignore = Vector<Index>(vxm(u, A, kPlusMinus)); }).kernels["mxv.push"] == 1);
}

TEST_CASE("a pending entry of a hypersparse matrix does not cost the length of a full vector") {
  constexpr Index kSize = Index{1} << 30;
  const Context limited = make_context({}, {.memory_limit = 1 << 20});
  auto A = Matrix<Index>::from_tuples(kSize, kSize, {1, 9}, {2, kSize - 1}, {10, 20}, limited);
  A.set(5, 7, 30);
  A.set(9, 7, 40);
  const Vector<Index> w = mxv(A, Vector<Index>::full(kSize, 1, limited), kPlusMinus);
  CHECK(w.tuples().indices == std::vector<Index>{1, 5, 9});
  CHECK(w.tuples().values == std::vector<Index>{9, 29, 58});
  CHECK(limited.counters().compactions == 0);
}

TEST_CASE("single updates do not reach the device until something reads") {
  Matrix<Index> A = directed_graph(100, 300);
  const Counters cost = cost_of([&] {
    for (Index k = 0; k < 100; ++k) A.set(k, k, k);
  });
  CHECK(cost.launches == 0);
  CHECK(cost.read_backs == 0);
}

TEST_CASE("a transpose is cached until it is dropped and a symmetric matrix keeps none") {
  const Matrix<Index> A = directed_graph(300, 2000);
  const auto u = Vector<Index>::full(300, 1, A.context());
  const auto pull = [&](const Matrix<Index>& matrix) {
    return cost_of([&] { const Vector<Index> w = vxm(u, matrix, kPlusMinus); }).transposes;
  };
  const std::size_t alone = A.memory_bytes();
  CHECK(pull(A) == 1);
  CHECK(pull(Matrix<Index>(A)) == 0);
  CHECK(A.memory_bytes() > alone * 3 / 2);
  A.drop_caches();
  CHECK(A.memory_bytes() <= alone);
  CHECK(pull(A) == 1);
  Matrix<Index> symmetric = ewise_add(A, transposed(A), pair<Index>);
  symmetric = apply(symmetric, one<bool>);
  const std::size_t before = symmetric.memory_bytes();
  CHECK(pull(symmetric) <= 1);
  CHECK(symmetric.memory_bytes() < before * 3 / 2);
}

TEST_CASE("no operation brings its operands to the host") {
  constexpr Index kSize = 1000;
  const Matrix<Index> A = directed_graph(kSize, 5000);
  const Vector<Index> u = reduce_rows(A, plus<Index>);
  const Vector<Index> list = sort_order(Vector<Index>(apply(Vector<Index>::full(kSize, 1, A.context()), row_index())));
  const auto block = Matrix<Index>::full(2, 2, 1, A.context());
  Matrix<Index> C = A;
  Vector<Index> w = u;
  const std::map<std::string, std::function<void()>> operations{
      {"mxv", [&] { w(~structure(u)) = mxv(A, u, kPlusMinus, {.direction = Direction::push}); }},
      {"mxm", [&] { C(values(A)) = mxm(A, A, kPlusMinus); }},
      {"ewise_add", [&] { C = ewise_add(A, transposed(A), minus<Index>); }},
      {"ewise_mult", [&] { C(accum(minus<Index>)) = ewise_mult(A, transposed(A), minus<Index>); }},
      {"ewise_union", [&] { C = ewise_union(A, 1, transposed(A), 2, minus<Index>); }},
      {"apply", [&] { C = apply(A, diag_index()); }},
      {"select", [&] { C = select(A, tril()); }},
      {"reduce", [&] { w = reduce(A, plus<Index>); }},
      {"kronecker", [&] { C = kronecker(A, block, minus<Index>); }},
      {"extract", [&] { C = extract(A, list, list); }},
      {"assign", [&] { C.at(list, list)(structure(A), replace) = A; }},
      {"diagonal", [&] { C = diagonal(u); }},
      {"from_tuples", [&] { C = Matrix<Index>::from_tuples(kSize, kSize, list, list, list, A.context()); }},
      {"resize", [&] { C.resize(kSize / 2, Index{1} << 60); }},
      {"scatter", [&] { w = scatter(u, list, kSize, plus<Index>); }},
      {"sort_order", [&] { w = sort_order(u); }},
      {"set", [&] { C.set(list, list, list); }},
      {"erase_if", [&] { C.erase_if(tril()); }},
  };
  for (const auto& operation : operations) {
    INFO(operation.first);
    C = A;
    w = u;
    CHECK(cost_of(operation.second).read_back_bytes <= 256);
  }
}

}  // namespace
}  // namespace rig::test
