// What only a GPU has: the caller's stream, CUDA graphs, and memory that the device cannot reach.
#ifdef RIG_HAS_CUDA

#include "graphblas/errors.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/cuda.hpp"

namespace rig::test {
namespace {

void check_nodes(cudaGraph_t graph) {
  std::size_t count = 0;
  REQUIRE(cudaGraphGetNodes(graph, nullptr, &count) == cudaSuccess);
  REQUIRE(count >= 4);
  std::vector<cudaGraphNode_t> nodes(count);
  REQUIRE(cudaGraphGetNodes(graph, nodes.data(), &count) == cudaSuccess);
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    REQUIRE(cudaGraphNodeGetType(node, &type) == cudaSuccess);
    CHECK(type == cudaGraphNodeTypeKernel);
  }
}

/// Runs the step once, and then captures it.
template <class Step>
Owned<cudaGraphExec_t> warm_graph(cudaStream_t stream, const Step& step) {
  step();
  const Owned<cudaGraph_t> graph = capture(stream, step);
  check_nodes(graph.get());
  cudaGraphExec_t handle = nullptr;
  REQUIRE(cudaGraphInstantiate(&handle, graph.get(), 0) == cudaSuccess);
  return {handle, cudaGraphExecDestroy};
}

void check_replay(Lengths lengths) {
  const Owned<cudaStream_t> stream = make_stream();  // First, so that it outlives the context.
  const Context own = make_context(small_tuning(), {.stream = stream.get()});
  Random random(seed_for("blas graph", 0));
  const Rows rows = random_rows(random, 45, 130, lengths);
  const blas::LinearOperator A(own, Csr<double>(Context::cpu(), rows).view);
  const Buffer<double> x(own, random_numbers(random, rows.ncols));
  const Buffer<double> y(own, nans(rows.nrows));
  const Buffer<double> z(own, nans(rows.ncols));
  const auto step = [&] {
    A.dot(x.span(), y.span());
    A.dot_plus(2, x.span(), y.span());
    A.transpose_dot(y.span(), z.span());
    A.transpose_dot_plus(-0.5, y.span(), z.span());
  };
  const Owned<cudaGraphExec_t> runnable = warm_graph(stream.get(), step);

  for (int replay = 0; replay < 3; ++replay) {
    const auto given = random_numbers(random, rows.ncols);
    x.write(given);
    y.write(nans(rows.nrows));
    z.write(nans(rows.ncols));
    REQUIRE(cudaGraphLaunch(runnable.get(), stream.get()) == cudaSuccess);
    const auto expected = multiply_add(3, rows.dense(), given, 0, nans(rows.nrows), rows.ncols, 1);
    CHECK(y.read() == expected);
    CHECK(z.read() == multiply_add(0.5, rows.dense(true), expected, 0, nans(rows.ncols), rows.nrows, 1));
  }
}

/// Its reference is the same calls on the view, each with its own checks and scratch memory.
void check_analysed_replay(Lengths lengths) {
  constexpr Index kWidth = 13;
  const Owned<cudaStream_t> stream = make_stream();
  const Context own = make_context(small_tuning(), {.stream = stream.get()});
  Random random(seed_for("blas analysis graph", 0));
  const Rows rows = random_rows(random, 45, 130, lengths);
  const Csr<double> csr(own, rows);
  const blas::Analysis A(own, csr.view);
  const Dense<double> X(own, rows.ncols, kWidth, random_numbers(random, rows.ncols * kWidth));
  const Dense<double> Y(own, rows.nrows, kWidth, nans(rows.nrows * kWidth));
  const std::span x = X.buffer.span().first(rows.nrows);
  const Buffer<double> y(own, nans(rows.ncols));
  const Buffer<double> scores(own, nans(rows.nnz()));
  const Owned<cudaGraphExec_t> runnable = warm_graph(stream.get(), [&] {
    blas::spmm(2, A, csr.values.span(), X.view, 0, Y.view);
    blas::sddmm(1, Y.view, transposed(X.view), 1, A, csr.values.span(), scores.span());
    blas::spmv(1, transposed(A), scores.span(), x, 0, y.span());
  });

  const Dense<double> wide(own, rows.ncols, 200, nans(rows.ncols * 200));
  capture(stream.get(), [&] {
    const blas::DenseView<double> top{rows.nrows, 200, wide.view.values};
    CHECK_THROWS_WITH_AS(blas::spmm(1, A, csr.values.span(), wide.view, 1, top), doctest::Contains("being captured"),
                         InvalidValue);
  });

  for (int replay = 0; replay < 3; ++replay) {
    csr.values.write(random_numbers(random, rows.nnz()));
    auto scored = csr.view;
    scored.values = scores.data();
    blas::spmm(own, 2, csr.view, X.view, 0, Y.view);
    blas::sddmm(own, 1, Y.view, transposed(X.view), 1, csr.view, scores.span());
    blas::spmv(own, 1, transposed(scored), x, 0, y.span());
    const auto expected = y.read();
    Y.buffer.write(nans(rows.nrows * kWidth));
    scores.write(nans(rows.nnz()));
    y.write(nans(rows.ncols));
    REQUIRE(cudaGraphLaunch(runnable.get(), stream.get()) == cudaSuccess);
    CHECK(y.read() == expected);
  }
}

}  // namespace

TEST_CASE("blas stream: the products of a warm Analysis are captured, and replayed on new values" * gpu_only()) {
  check_analysed_replay(Lengths::even);
  check_analysed_replay(Lengths::skewed);
}

TEST_CASE("blas stream: a warm LinearOperator is captured in a CUDA graph and replayed" * gpu_only()) {
  check_replay(Lengths::even);
  check_replay(Lengths::skewed);
}

TEST_CASE("blas stream: host arrays on a GPU are used or refused, and never end the context" * gpu_only()) {
  int pageable = 0;
  REQUIRE(cudaDeviceGetAttribute(&pageable, cudaDevAttrPageableMemoryAccess, 0) == cudaSuccess);
  const Csr<float> A(context(), {1, 2, {0, 1}, {1}, {3}});
  const std::vector<float> x{1, 2};
  const Buffer<float> y(context(), {7});
  const auto run = [&] { blas::spmv(context(), 1, A.view, std::span(x), 0, y.span()); };
  if (pageable != 0) run();
  else CHECK_THROWS_WITH_AS(run(), doctest::Contains("spmv: the values of x are in host memory"), InvalidValue);
  CHECK(y.read() == std::vector<double>{pageable != 0 ? 6.0 : 7.0});
}

}  // namespace rig::test

#endif
