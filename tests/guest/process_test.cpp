// The library in a process that is not its own: one that nests OpenMP, forks, or unloads code.
#include <dlfcn.h>
#include <omp.h>
#include <unistd.h>

#include <thread>

#include "graphblas/runtime/launch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/setting.hpp"
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

/// The square of a random matrix, which gives every thread work and scratch memory.
class Square {
 public:
  Square() {
    Random random(seed_for("square", 0));
    for (Index k = 0; k < 20 * kSize; ++k) {
      factor_.rows.push_back(random.between(0, kSize - 1));
      factor_.columns.push_back(random.between(0, kSize - 1));
      factor_.values.push_back(random.between(1, 9));
    }
    // The sum of all products is that of each column's sum times the same row's.
    std::vector<Index> row_sums(kSize);
    for (std::size_t k = 0; k < factor_.rows.size(); ++k) row_sums[factor_.rows[k]] += factor_.values[k];
    for (std::size_t k = 0; k < factor_.rows.size(); ++k)
      expected_ += (1 + factor_.rows[k]) * factor_.values[k] * row_sums[factor_.columns[k]];
  }

  [[nodiscard]] bool is_right(const Context& where = context()) const {
    const auto A =
        Matrix<Index>::from_tuples(kSize, kSize, factor_.rows, factor_.columns, factor_.values, plus<Index>, where);
    const auto square = Matrix<Index>(mxm(A, A, plus_times<Index>)).tuples();
    Index sum = 0;
    for (std::size_t k = 0; k < square.rows.size(); ++k) sum += (1 + square.rows[k]) * square.values[k];
    return sum == expected_;
  }

 private:
  static constexpr Index kSize = 2000;
  Matrix<Index>::Tuples factor_;
  Index expected_ = 0;
};

TEST_CASE("guest: threads keep to their own scratch memory" * cpu_only()) { CHECK(Square().is_right()); }

TEST_CASE("guest: they do so under a list of thread counts" * cpu_only()) {
  for (const std::string counts : {"3,1", "2,5"}) {
    const ToolRun run = run_beside(
        "rigblas_tests", {"--test-case=guest: threads keep to*,large files: every*", "--subcase=Matrix Market*"}, "",
        "export OMP_NUM_THREADS=" + counts + ";");
    CHECK_MESSAGE(run.status == 0, counts, run.out);
    CHECK_FALSE(contains(run.out, " 0 passed"));
  }
}

TEST_CASE("guest: the caller's own OpenMP threads may call it, nested or not" * cpu_only()) {
  const Square square;
  const int levels = omp_get_max_active_levels();
  for (const int nested : {1, 2}) {
    omp_set_max_active_levels(nested);
    int right = 0;
#pragma omp parallel num_threads(3) reduction(+ : right) default(none) shared(square)
    {
      omp_set_num_threads(1 + omp_get_thread_num());
      right += square.is_right() ? 1 : 0;
    }
    CHECK(right == 3);
  }
  omp_set_max_active_levels(levels);
}

TEST_CASE("guest: a thread's last destructors and a process's exit handlers may still multiply" * cpu_only()) {
  static const Square& square = *new Square;
  int right = 0;
  std::thread([&] {
    thread_local const std::shared_ptr<int> last(&right, [](int* count) { *count += square.is_right() ? 1 : 0; });
    right += square.is_right() ? 1 : 0;
  }).join();
  CHECK(right == 2);

  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    std::ignore = std::atexit([] { _exit(square.is_right() ? 0 : 1); });
    if (!square.is_right()) _exit(2);
    std::exit(3);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("guest: after a fork, both processes go on with the CPU, and the child is refused the GPU" *
          on_real_devices()) {
  const Square square;
  REQUIRE(square.is_right(Context::cpu()));
  REQUIRE(square.is_right());
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    bool refused = false;
    try {
      if (!square.is_right(Context::cpu()) || !square.is_right()) _exit(1);
    } catch (const DeviceError& error) {
      refused = contains(error.what(), "forked");
    }
    _exit(refused == (backend() == BackendKind::gpu) ? 0 : 2);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(square.is_right(Context::cpu()));
  CHECK(square.is_right());
}

// In a program of its own, since SuiteSparse may bring LLVM's OpenMP into this one, which survives a fork unaided.
TEST_CASE("guest: a forked child does not wait for the threads of its parent" * cpu_only()) {
  const ToolRun run = run_beside("unload_library", {"fork"}, "", "export OMP_NUM_THREADS=2 RIG_DEVICE=cpu;");
  CHECK_MESSAGE(run.status == 0, run.errors);
}

TEST_CASE("guest: the library may be unloaded and loaded again" * on_real_devices()) {
  const ToolRun run = run_beside("unload_library", {}, "", "export OMP_NUM_THREADS=2 OMP_WAIT_POLICY=active;");
  std::string sums;
  for (int round = 0; round < 20; ++round) sums += "19999900000\n";
  CHECK(run.status == 0);
  CHECK(run.out == sums);
  CHECK(run.errors == "");
}

RIG_STRUCT(Twice, int operator()(int x) const { return 2 * x; });
RIG_STRUCT(Thrice, int operator()(int x) const { return 3 * x; });

TEST_CASE("guest: a type at the address of an unloaded one gets kernels of its own" *
          doctest::skip(backend() == BackendKind::cpu)) {
  const auto operator_of = [](auto op) {
    return &detail::type_of<detail::Call<detail::Signature<int, int>, detail::TakesNothing, decltype(op)>>;
  };
  const auto kernel_for = [](const detail::Type& type) {
    return detail::Device::of(context()).find_kernel(detail::body_for(detail::operate::MapArgs{}).kernel, {&type});
  };
  detail::Type place = *operator_of(Twice{});
  const void* first = kernel_for(place);
  CHECK(kernel_for(place) == first);
  void* module = dlopen("libanl.so.1", RTLD_NOW);  // Any will do that nothing else has loaded. This is part of glibc.
  REQUIRE(module != nullptr);
  dlclose(module);
  place = *operator_of(Thrice{});
  CHECK(kernel_for(place) != first);
}

}  // namespace
}  // namespace rig::test
