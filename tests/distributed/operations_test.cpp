// What a distributed context means for lists, reads and caches, and the operators that the conformance suite lacks.
#include <doctest/doctest.h>

#include <sstream>

#include "tests/support/messages.hpp"
#include "tests/support/ranks.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr const char* kRing = ". 2 . . . 1; 4 . 3 . . .; . 1 . 9 . .; . . 5 . 7 .; . . . 3 . 4; 2 . . . 6 .";

void on_three_ranks(const std::function<void(const Context&)>& body) { on_ranks(devices_like(context(), 3), body); }

/// `compute` makes text from a matrix.
void check_like_one_device(const std::function<std::string(const Matrix<Index>&)>& compute) {
  const Matrix<Index> whole = Setting{}.matrix<Index>(kRing);
  const std::string expected = compute(whole);
  for (const int ranks : kRankCounts) {
    on_ranks(devices_like(context(), ranks), [&](const Context& cluster) {
      CAPTURE(ranks);
      CHECK(compute(Setting{cluster}.matrix<Index>(kRing)) == expected);
    });
  }
}

TEST_CASE("ranks: each brings its share of the tuples") {
  on_three_ranks([](const Context& cluster) {
    const Index rank = cluster.rank();
    auto A = Matrix<Index>::from_tuples(3, 3, {2 - rank}, {rank}, {rank + 1}, cluster);
    CHECK(text(A) == ". . 3; . 2 .; 1 . .");
    A.set({rank, 0}, {0, 1}, {7, rank});
    CHECK(text(A) == "7 2 3; 7 2 .; 7 . .");
    A.erase(std::vector<Index>(rank == 2 ? 1 : 0, 0), std::vector<Index>(rank == 2 ? 1 : 0, 0));
    A.set(2, 2 - rank, rank);
    CHECK(text(A) == ". 2 3; 7 2 .; 2 1 0");
    CHECK(A.get(0, rank) == (rank == 0 ? std::nullopt : std::optional(rank + 1)));
    CHECK(text(Vector<Index>::from_pattern(5, {rank, 4}, 8, cluster)) == "8 8 8 . 8");
    CHECK(text(Vector<Index>::from_tuples(2, all, {5, 6}, cluster)) == "5 6");
  });
}

TEST_CASE("ranks: duplicates from several are folded in the order of the ranks, or are an error") {
  on_three_ranks([](const Context& cluster) {
    const Index value = Index{100} >> (2 * cluster.rank());
    CHECK(text(Vector<Index>::from_tuples(3, {1}, {value}, minus<Index>, cluster)) == ". 69 .");
    const std::string message =
        message_of<InvalidValue>([&] { (void)Matrix<Index>::from_tuples(6, 6, {5}, {1}, {value}, cluster); });
    CHECK(message.find("(5, 1)") != std::string::npos);
    CHECK(message.ends_with("let only one rank bring each tuple"));
  });
}

TEST_CASE("ranks: one alone may copy, clear and list what it has") {
  on_three_ranks([](const Context& cluster) {
    const Matrix<Index> A = Setting{cluster}.matrix<Index>(kRing);
    const std::int64_t sent = cluster.counters().sent_bytes;
    if (cluster.rank() == 1) {
      Matrix<Index> copy = A;
      const auto own = copy.local_tuples();
      CHECK(own.rows == std::vector<Index>{2, 2, 3, 3});
      CHECK(own.columns == std::vector<Index>{1, 3, 2, 4});
      CHECK(own.values == std::vector<Index>{1, 9, 5, 7});
      CHECK(copy.memory_bytes() > 0);
      copy.clear();
      CHECK(copy.local_tuples().values.empty());
    }
    CHECK(cluster.counters().sent_bytes == sent);
    CHECK(A.nvals() == 12);
  });
}

TEST_CASE("ranks: to() divides and gathers, and a Scalar is whole on all") {
  check_like_one_device([](const Matrix<Index>& A) {
    const Matrix<Index> gathered = A.to(Context::cpu());
    const Vector<Index> sums = reduce_rows(gathered, plus<Index>);
    const Scalar<Index> total = reduce_to_scalar(A, plus<Index>);
    std::ostringstream out;
    out << gathered << gathered.to(A.context()) << sums.to(A.context()) << (gathered.to(A.context()) == A)
        << total.to(Context::cpu()).to(A.context()).get().value();
    return out.str();
  });
}

TEST_CASE("ranks: built-in positional operators see true indices") {
  check_like_one_device([](const Matrix<Index>& A) {
    const Vector<Index> u = reduce_rows(A, plus<Index>);
    return text(ewise_mult(A, A, firsti<Index>)) + text(ewise_add(A, transposed(A), secondi<Index>)) +
           text(ewise_mult(u, u, firsti<Index>)) + text(mxv(A, u, min_secondi<Index>)) +
           text(propagate(Vector<Index>::from_pattern(6, {4}, 9, A.context()), A, min_secondi<Index>));
  });
}

TEST_CASE("ranks: an operator that runs only on the host sees true indices") {
  const auto term =
      host_only([](Index a, Index b, Position at) { return a - b + 10 * at.row + 100 * at.inner + 1000 * at.column; });
  check_like_one_device([&](const Matrix<Index>& A) {
    const Vector<Index> u = reduce_rows(A, plus<Index>);
    std::string found = text(mxm(A, A, semiring(plus<Index>, term)));
    for (const Direction direction : {Direction::push, Direction::pull}) {
      found += text(mxv(A, u, semiring(plus<Index>, term), {.direction = direction}));
      found += text(vxm(u, A, semiring(plus<Index>, term), {.direction = direction}));
    }
    return found + text(apply(A, host_only([](Index x, Index i, Index j) { return x + 10 * i + 100 * j; })));
  });
}

TEST_CASE("ranks: a halo is found once, also for matrices with one structure that take turns") {
  on_three_ranks([](const Context& cluster) {
    const Matrix<Index> A = Setting{}.matrix<Index>(kRing).to(cluster);
    const Matrix<Index> earlier = apply(A, negate<Index>);
    const auto u = Vector<Index>::full(6, 1, cluster);
    const auto halos_for = [&](const Matrix<Index>& M) {
      const std::int64_t before = cluster.counters().kernels["ranks.halo"];
      CHECK(Vector<Index>(mxv(M, u, kPlusMinus)).nvals() == 6);
      return cluster.counters().kernels["ranks.halo"] - before;
    };
    CHECK(halos_for(A) == 1);
    CHECK(halos_for(apply(A, negate<Index>)) == 0);
    CHECK(halos_for(earlier) <= 1);
    CHECK(halos_for(A) + halos_for(earlier) == 0);
    CHECK(halos_for(apply(A, by_column(u), times<Index>)) == 0);
    if (cluster.rank() == 2) A.drop_caches();
    CHECK(halos_for(A) == 1);
  });
}

}  // namespace
}  // namespace rig::test
