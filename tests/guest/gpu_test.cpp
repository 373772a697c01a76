// The library on a GPU that other code of the process uses too.
#ifdef RIG_HAS_CUDA

#include <dlfcn.h>

#include <optional>
#include <thread>

#include "tests/blas/arrays.hpp"
#include "tests/support/cuda.hpp"
#include "tests/support/setting.hpp"
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

/// It has long rows, and building it takes a long sort.
Matrix<float> graph_on(const Context& where) { return experimental::generate_graph("kron:15", where); }

Index reached_on(const Context& where) { return bfs(graph_on(where)).levels.nvals(); }

TEST_CASE("guest: the CUDA back end passes its tests on a mock of two GPUs" * cpu_only()) {
  const ToolRun run = run_beside("on_mock_gpus", {"--no-colors"}, "", "");
  CHECK_MESSAGE(run.status == 0, run.out, run.errors);
  CHECK(contains(run.out, "0 failed | 0 skipped"));
}

TEST_CASE("guest: threads share a LinearOperator on cudaStreamPerThread" * gpu_only()) {
  const Context own = make_context({}, {.stream = cudaStreamPerThread});
  const auto graph = graph_on(own);
  const blas::LinearOperator<float> A(graph);
  const auto sums_of = [&](double value) {
    const Buffer<float> x(own, std::vector<double>(A.ncols(), value));
    const Buffer<float> y(own, std::vector<double>(A.nrows(), 0));
    for (int round = 0; round < 200; ++round) A.dot_plus(1, x.span(), y.span());
    return y.read();
  };
  const std::array expected{sums_of(1), sums_of(-4)};
  std::array<std::vector<double>, 2> found;
  {
    const std::jthread first([&] { found[0] = sums_of(1); });
    const std::jthread second([&] { found[1] = sums_of(-4); });
  }
  CHECK((found == expected));
}

TEST_CASE("guest: an object may go while its stream is captured" * gpu_only()) {
  const Owned<cudaStream_t> stream = make_stream();
  const Context own = make_context({}, {.stream = stream.get()});
  std::optional A = graph_on(own);
  const auto kept = graph_on(own);
  capture(stream.get(), [&] {
    A.reset();
    CHECK_THROWS_WITH_AS(std::ignore = kept.tuples(), doctest::Contains("being captured"), InvalidValue);
  });
  CHECK(reached_on(own) == reached_on(Context::cpu()));
}

TEST_CASE("guest: a capture of another stream is not spoiled, by this thread or another" * gpu_only()) {
  const Index expected = reached_on(Context::cpu());
  const Owned<cudaStream_t> stream = make_stream();
  capture(stream.get(), [&] {
    CHECK(reached_on(make_context()) == expected);
    const std::jthread other([&] { CHECK(reached_on(make_context()) == expected); });
  });
}

#define RIG_DRIVER(name) reinterpret_cast<decltype(&(name))>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))

TEST_CASE("guest: a stream of a green context runs on its share of the GPU" * gpu_only()) {
  CUdevResource whole{};
  CUdevResource share{};
  unsigned shares = 1;
  CUdevResourceDesc description = nullptr;
  CUgreenCtx green = nullptr;
  CUstream stream = nullptr;
  REQUIRE(RIG_DRIVER(cuDeviceGetDevResource)(0, &whole, CU_DEV_RESOURCE_TYPE_SM) == CUDA_SUCCESS);
  REQUIRE(RIG_DRIVER(cuDevSmResourceSplitByCount)(&share, &shares, &whole, nullptr, 0, 8) == CUDA_SUCCESS);
  REQUIRE(RIG_DRIVER(cuDevResourceGenerateDesc)(&description, &share, 1) == CUDA_SUCCESS);
  REQUIRE(RIG_DRIVER(cuGreenCtxCreate)(&green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM) == CUDA_SUCCESS);
  REQUIRE(RIG_DRIVER(cuGreenCtxStreamCreate)(&stream, green, CU_STREAM_NON_BLOCKING, 0) == CUDA_SUCCESS);
  CHECK(reached_on(make_context({}, {.stream = stream})) == reached_on(Context::cpu()));
  cudaStreamDestroy(stream);
  RIG_DRIVER(cuGreenCtxDestroy)(green);
}

/// These take or measure all of the GPU's memory, so nothing else may run on it.
doctest::skip with_gpu_to_itself() { return {gpu_only().data || std::getenv("RIG_TEST_FILL_GPU") == nullptr}; }

std::size_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE(cudaMemGetInfo(&free, &total) == cudaSuccess);
  return free;
}

/// Takes all that cudaMalloc gives.
std::vector<Owned<void*>> fill_gpu() {
  std::vector<Owned<void*>> ballast;
  for (std::size_t bytes = std::size_t{1} << 36; bytes >= 1 << 20;) {
    if (void* memory = nullptr; cudaMalloc(&memory, bytes) == cudaSuccess) ballast.emplace_back(memory, cudaFree);
    else bytes /= 2;
  }
  cudaGetLastError();
  return ballast;
}

TEST_CASE("full GPU: release_memory gives back what no object uses" * with_gpu_to_itself()) {
  constexpr std::size_t kSlack = 64 << 20;
  const Context own = make_context();
  const auto make_and_drop = [&](Index size) {
    const Vector<Index> numbered = apply(Vector<Index>::full(size, 1, own), row_index());
  };
  make_and_drop(8);
  const std::size_t before = free_bytes();
  make_and_drop(1 << 26);
  own.synchronize();
  CHECK(free_bytes() + kSlack < before);
  own.release_memory();
  CHECK(free_bytes() + kSlack > before);
}

TEST_CASE("full GPU: caches are given up for new objects, and then a call fails cleanly" * with_gpu_to_itself()) {
  const Context own = make_context();
  const Matrix<float> A = select(experimental::generate_graph("kron:20", own), tril());
  const auto ones = Vector<float>::full(A.nrows(), 1, own);
  const auto edges = [&] {
    const Vector<Index> sums = vxm(ones, A, plus_times<Index>, {.direction = Direction::pull});
    return reduce(sums, plus<Index>);
  };
  const std::size_t plain = A.memory_bytes();
  REQUIRE(edges() == A.nvals());
  REQUIRE(experimental::plan_mxv(A));
  const std::size_t cached = A.memory_bytes() - plain;
  own.release_memory();

  auto ballast = fill_gpu();
  constexpr Index kItems = 1 << 20;
  std::vector<Vector<Index>> made;
  const auto make_until_full = [&] {
    while (true) made.emplace_back(apply(Vector<Index>::full(kItems, 1, own), row_index()));
  };
  CHECK_THROWS_AS(make_until_full(), OutOfMemory);
  CHECK(A.memory_bytes() < plain + cached / 10);
  CHECK(made.size() * kItems * sizeof(Index) > cached / 2);
  CHECK_THROWS_AS(edges(), OutOfMemory);

  ballast.clear();
  CHECK(edges() == A.nvals());
  for (const auto& u : made) CHECK(u.get(kItems - 1) == kItems - 1);
}

}  // namespace
}  // namespace rig::test

#endif
