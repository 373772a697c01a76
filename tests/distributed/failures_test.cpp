// Errors on one rank, calls that do not match, ranks that are lost, and calls that are not distributed.
// Allocations and compilations that fail on one rank are in tests/faults.
#include <doctest/doctest.h>

#include <future>

#include "graphblas/core/host_arrays.hpp"
#include "graphblas/core/serialize.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/ranks.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The objects of one rank. Rank 1 of the three is the odd one.
struct Stage {
  const Context& cluster;
  bool odd = cluster.rank() == 1;
  Matrix<Index> A = Setting{cluster}.matrix<Index>(". 2 3 .; 4 . . 6; 1 . . 9; . 5 . .");
  Matrix<Index> B = Setting{cluster}.matrix<Index>("1 . . .; . 1 . .; . . 1 .; . . . 1");
  Matrix<double> reals = Setting{cluster}.matrix("1 2; 3 4");
  Vector<Index> u = Setting{cluster}.vector<Index>("3 0 1 2");
  Vector<Index> w = Setting{cluster}.vector<Index>("1 . . 2");

  [[nodiscard]] std::string entries() const { return text(A) + text(B) + text(reals) + text(u) + text(w); }
};

struct Attempt {
  const char* says;  // Part of the message.
  void (*run)(Stage&);
};

/// Each attempt throws the same on all ranks, and leaves the objects as they were and the context working.
template <class Expected>
void check_attempts(std::initializer_list<Attempt> attempts) {
  for (const Attempt& attempt : attempts) {
    CAPTURE(&attempt - attempts.begin());
    std::array<std::string, 3> messages;
    on_ranks(devices_like(context(), 3), [&](const Context& cluster) {
      Stage stage{cluster};
      const std::string before = stage.entries();
      messages.at(cluster.rank()) = message_of<Expected>([&] { attempt.run(stage); });
      CHECK(stage.entries() == before);
    });
    INFO(messages[0]);
    CHECK(messages[0].find(attempt.says) != std::string::npos);
    CHECK(std::ranges::count(messages, messages[0]) == 3);
  }
}

TEST_CASE("ranks: a bad argument on one is an error on all") {
  check_attempts<IndexOutOfBounds>(
      {{"row 9",
        [](Stage& s) { s.A = Matrix<Index>::from_tuples(4, 4, {s.odd ? 9 : s.cluster.rank()}, {0}, {1}, s.cluster); }},
       {"column -1", [](Stage& s) { s.A.set({0}, {s.odd ? -1 : 0}, {1}); }},
       {"(4, 0)", [](Stage& s) { s.A.set(s.odd ? 4 : 0, 0, 1); }},
       {"index 4", [](Stage& s) { (void)s.u.get(s.odd ? 4 : 0); }},
       {"7, at position 3", [](Stage& s) { s.w = extract(s.u, {0, 1, 2, 7}); }},
       {"3, at position 0", [](Stage& s) { s.w = scatter(s.w, s.u, 3, plus<Index>); }}});
  check_attempts<DimensionMismatch>(
      {{"one length", [](Stage& s) { s.w.set({0, 1}, std::vector<Index>(s.odd ? 1 : 2)); }},
       {"the matrix is 2x2 but the vector is of size 4", [](Stage& s) { s.w = mxv(s.reals, s.u, kPlusMinus); }}});
  check_attempts<InvalidValue>(
      {{"has 2 of 4", [](Stage& s) { s.u = extract(s.u, s.w); }},
       {"one structure", [](Stage& s) { s.u = apply(s.u, s.w, minus<Index>); }},
       {"different contexts", [](Stage& s) { s.w = ewise_add(s.u, Vector<Index>(4, Context::cpu()), minus<Index>); }}});
}

TEST_CASE("ranks: what an operator throws stays itself on its rank, and is an Error on the others") {
  on_ranks(devices_like(context(), 3), [](const Context& cluster) {
    Stage stage{cluster};
    const auto fussy = host_only([](Index x) { return x == 1 ? throw std::domain_error("not one") : x; });
    const auto call = [&] { stage.u = apply(stage.u, fussy); };
    if (stage.odd) CHECK(message_of<std::domain_error>(call) == "not one");
    else CHECK(message_of<Error>(call) == "not one (on rank 1)");
    CHECK(text(stage.u) == "3 0 1 2");
  });
}

constexpr const char* kArguments = "rank 1 gave it other arguments";

TEST_CASE("ranks: other options of an algorithm on one are an error on all") {
  check_attempts<InvalidValue>({{kArguments, [](Stage& s) { (void)bfs(s.A, {.source = s.odd ? 1 : 0}); }},
                                {kArguments, [](Stage& s) { (void)shortest_paths(s.A, {.source = s.odd ? 9 : 0}); }},
                                {kArguments, [](Stage& s) { (void)pagerank(s.A, {.damping = s.odd ? 0.5 : 0.85}); }},
                                {kArguments, [](Stage& s) { (void)closeness(s.A, {.sources = {0, s.odd ? 1 : 2}}); }}});
}

TEST_CASE("ranks: other calls, objects or operators on one are an error on all") {
  check_attempts<InvalidValue>(
      {{"rank 0 is in get, and rank 1 in reduce",
        [](Stage& s) { (void)(s.odd ? reduce(s.u, plus<Index>) : s.u.get(0)); }},
       {"rank 0 is in wait, and rank 1 in tuples", [](Stage& s) { s.odd ? (void)s.u.tuples() : s.u.wait(); }},
       {kArguments, [](Stage& s) { s.w = mxv(s.odd ? s.A : s.B, s.u, kPlusMinus); }},
       {kArguments, [](Stage& s) { (s.odd ? s.A : s.B) = 1; }},
       {kArguments,
        [](Stage& s) {
          if (s.odd) s.w = ewise_mult(s.u, s.w, minus<Index>);
          else s.w = ewise_mult(s.u, s.w, plus<Index>);
        }},
       {kArguments, [](Stage& s) {
          Vector<Index> copy = s.u;
          if (s.odd) copy.clear();
          s.w = ewise_add(copy, s.w, minus<Index>);
        }}});
}

TEST_CASE("ranks: other sizes, lists or options on one are an error on all") {
  check_attempts<InvalidValue>(
      {{kArguments, [](Stage& s) { s.w = Vector<Index>::full(s.odd ? 5 : 4, 1, s.cluster); }},
       {kArguments, [](Stage& s) { s.w = s.odd ? 1 : 2; }},
       {kArguments, [](Stage& s) { s.w = extract(s.u, {0, s.odd ? 1 : 2}); }},
       {kArguments, [](Stage& s) { s.w.at(slice(s.odd ? 1 : 0, 4)) = 7; }},
       {kArguments, [](Stage& s) { s.A.at(s.odd ? 1 : 2, all) = s.u; }},
       {kArguments, [](Stage& s) { s.w(s.odd ? structure(s.w) : ~structure(s.w)) = s.u; }},
       {kArguments, [](Stage& s) { s.B = top_k(s.A, s.odd ? 1 : 2); }},
       {kArguments,
        [](Stage& s) { s.w = mxv(s.A, s.u, kPlusMinus, {.direction = s.odd ? Direction::push : Direction::pull}); }},
       {kArguments, [](Stage& s) { s.w = vxm(s.w, s.A, kPlusMinus, {.repeatable = s.odd}); }},
       {kArguments, [](Stage& s) { s.A.resize(4, s.odd ? 4 : 5); }},
       {kArguments,
        [](Stage& s) {
          experimental::pin_layout(s.A, s.odd ? experimental::Layout::bitmap : experimental::Layout::sparse);
        }},
       {kArguments, [](Stage& s) { s.w = ewise_union(s.u, 0, s.w, s.odd ? 1 : 2, minus<Index>); }},
       {kArguments, [](Stage& s) { s.w = Vector<Index>(s.odd ? 4 : 5, Context::cpu()).to(s.cluster); }}});
}

TEST_CASE("ranks: one that leaves or stalls ends the job on the others, with a message") {
  const auto call_on = [](const Context& cluster) {
    return message_of<DeviceError>([&] { (void)Vector<Index>::full(6, 1, cluster); });
  };
  for (const bool comes_back : {false, true}) {
    std::promise<void> given_up;
    const auto body = [&](const Context& cluster) {
      if (cluster.rank() == 0) {
        CHECK(call_on(cluster).starts_with("assign: another rank has not answered for 0.05 s"));
        CHECK(call_on(cluster) == "assign: the ranks have lost each other");
        given_up.set_value();
      } else if (comes_back) {
        given_up.get_future().wait();
        CHECK(call_on(cluster) == "assign: another rank has ended the job");
      }
    };
    on_ranks(devices_like(context(), 2), body, std::chrono::milliseconds(50));
  }
}

TEST_CASE("ranks: operations that are not distributed say so") {
  using detail::Access;
  namespace core = detail::core;
  check_attempts<InvalidValue>(
      {{"mxm_symbolic is not distributed", [](Stage& s) { (void)mxm_symbolic(s.A, s.B); }},
       {"different contexts",
        [](Stage& s) {
          const Matrix<Index> whole(4, 4, Context::cpu());
          s.B = mxm_numeric(mxm_symbolic(whole, whole), s.A, s.B, kPlusMinus);
        }},
       {"reshape is not distributed",
        [](Stage& s) { core::reshape({&Access::object(s.B), true}, detail::operand_of(s.A), {Rank::matrix, 2, 8}); }},
       {"serialize is not distributed", [](Stage& s) { core::serialized_bound(Access::object(s.A)); }},
       {"serialize is not distributed", [](Stage& s) { core::serialize(Access::object(s.A), nullptr, 0); }},
       {"deserialize is not distributed", [](Stage& s) { core::deserialize("", {}, s.cluster); }},
       {"is_iso is not distributed", [](Stage& s) { core::is_iso(Access::object(s.A)); }},
       {"to_arrays is not distributed",
        [](Stage& s) {
          detail::HostArrays arrays{};
          core::to_arrays(Access::object(s.A), arrays, {});
        }},
       {"from_arrays is not distributed",
        [](Stage& s) {
          detail::HostArrays arrays{};
          core::from_arrays(detail::type_of<Index>, {Rank::matrix, 1, 1}, s.cluster, arrays);
        }},
       {"save is not distributed", [](Stage& s) { save("", s.A); }},
       {"load is not distributed", [](Stage& s) { (void)load<Index>("", s.cluster); }}});
}

TEST_CASE("ranks: an object does not move from one distributed context to another") {
  on_ranks(1, [](const Context& first) {
    on_ranks(1, [&](const Context& second) {
      const auto move = [&] { (void)Vector<Index>::full(3, 1, first).to(second); };
      CHECK(message_of<InvalidValue>(move).ends_with("build it there from local_tuples()"));
    });
  });
}

TEST_CASE("ranks: the sparse BLAS says that it is not distributed") {
  static constexpr blas::CsrView<double> kSparse{};
  static constexpr blas::DenseView<double> kDense{};
  static constexpr std::span<double> kNone;
  check_attempts<InvalidValue>(
      {{"spmv is not distributed", [](Stage& s) { blas::spmv(s.cluster, 1, kSparse, kNone, 0, kNone); }},
       {"spmm is not distributed", [](Stage& s) { blas::spmm(s.cluster, 1, kSparse, kDense, 0, kDense); }},
       {"sddmm is not distributed", [](Stage& s) { blas::sddmm(s.cluster, 1, kDense, kDense, 0, kSparse, kNone); }},
       {"Analysis is not distributed", [](Stage& s) { blas::Analysis(s.cluster, kSparse); }},
       {"LinearOperator is not distributed", [](Stage& s) { blas::LinearOperator<double>(s.cluster, kSparse); }},
       {"LinearOperator is not distributed", [](Stage& s) { blas::LinearOperator<double>{s.reals}; }},
       {"to_matrix is not distributed", [](Stage& s) { (void)blas::to_matrix(s.cluster, kSparse); }},
       {"to_matrix is not distributed", [](Stage& s) { (void)blas::to_matrix(s.cluster, kDense); }},
       {"to_vector is not distributed", [](Stage& s) { (void)blas::to_vector(s.cluster, kNone); }},
       {"csr_view is not distributed", [](Stage& s) { (void)blas::csr_view(s.reals); }},
       {"dense_view is not distributed", [](Stage& s) { (void)blas::dense_view(s.reals); }}});
}

}  // namespace
}  // namespace rig::test
