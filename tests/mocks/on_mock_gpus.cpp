// The library's real CUDA back end on the mock of gpus.hpp. It is a program of its own, which the suite runs.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <latch>
#include <optional>
#include <thread>

#include "graphblas/core/transport.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/runtime/cuda_primitives.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/runtime/workspace.hpp"
#include "kernels/portable/work.hpp"
#include "tests/mocks/gpus.hpp"

namespace rig::detail {

// In place of the code that nvcc compiles.
cudaError_t find_built_code() { return mock::facts().built_code; }

cudaError_t cub_scan(void* /*scratch*/, std::size_t& /*scratch_bytes*/, std::int64_t* /*items*/, std::int64_t /*count*/,
                     cudaStream_t /*stream*/) {
  return cudaErrorNotSupported;
}

cudaError_t cub_sort(void* /*scratch*/, std::size_t& /*scratch_bytes*/, std::uint64_t* const* /*keys*/,
                     std::int64_t* const* /*payload*/, std::int64_t /*count*/, int /*begin_bit*/, int /*end_bit*/,
                     bool& /*swapped*/, cudaStream_t /*stream*/) {
  return cudaErrorNotSupported;
}

namespace {

using mock::facts;

/// Every test starts on a new machine, and must make no mistake.
struct Machine {
  Machine() { mock::reset(); }
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() {  // NOLINT(bugprone-exception-escape): FAIL_CHECK reports without throwing.
    for (const std::string& mistake : facts().mistakes) FAIL_CHECK(mistake);
  }
};

Array<Offset> put(const Context& context, const std::vector<Offset>& numbers) {
  Device& device = Device::of(context);
  const auto array = device.allocate<Offset>(std::ssize(numbers));
  device.backend().upload(array, numbers.data(), array.bytes());
  return array;
}

std::vector<Offset> get(const Context& context, const Array<Offset>& array) {
  std::vector<Offset> numbers(array.size(), -1);
  Device::of(context).download(numbers.data(), array, array.bytes());
  return numbers;
}

void launch_a_kernel(const Context& context) {
  for_each<work::sample_column>(Device::of(context), 1, static_cast<const Column*>(nullptr), Offset{0},
                                static_cast<Word*>(nullptr));
}

/// Makes every kind of call. The mock reads an upload's source late, when these vectors are gone.
void work_on(const Context& context) {
  for (const std::size_t count : {1, 100'000}) {
    const auto array = put(context, std::vector<Offset>(count, 42));
    const auto decoy = put(context, std::vector<Offset>(count, 7));
    CHECK(get(context, array) == std::vector<Offset>(count, 42));
    Device::of(context).backend().zero(array, array.bytes());
    Device::of(context).backend().copy(decoy, array, array.bytes());
    CHECK(get(context, decoy) == std::vector<Offset>(count, 0));
  }
  launch_a_kernel(context);
  context.release_memory();
}

TEST_CASE_FIXTURE(Machine, "a context tells its device and its stream") {
  const Context own = Context::create({.device = 1});
  CHECK(own.device() == 1);
  REQUIRE(own.stream() != nullptr);
  const Context guest = Context::create({.device = 1, .stream = own.stream()});
  CHECK(guest.stream() == own.stream());
  CHECK(Context::create({.device = 0}).stream() != own.stream());
  CHECK(Context::cpu().device() == -1);
  CHECK(Context::cpu().stream() == nullptr);
}

TEST_CASE_FIXTURE(Machine, "work on GPU 1 is right on any stream, and makes no context on GPU 0") {
  for (cudaStream_t stream : {cudaStream_t{}, cudaStreamLegacy, cudaStreamPerThread, mock::make_stream(1)}) {
    work_on(Context::create({.device = 1, .stream = stream}));
    CHECK(mock::current_device() == -1);
  }
  CHECK_FALSE(facts().has_context[0]);
}

TEST_CASE_FIXTURE(Machine, "the caller's current device neither matters nor changes") {
  for (const int device : {0, 1}) {
    for (cudaStream_t stream : {cudaStream_t{}, cudaStreamLegacy, cudaStreamPerThread}) {
      cudaSetDevice(device);
      const auto context = Context::create({.device = device, .stream = stream});
      cudaSetDevice(1 - device);
      work_on(context);
      CHECK(mock::current_device() == 1 - device);
    }
  }
}

TEST_CASE_FIXTURE(Machine, "a stream of another GPU is refused") {
  CHECK_THROWS_WITH_AS(Context::create({.device = 0, .stream = mock::make_stream(1)}),
                       doctest::Contains("the stream belongs to GPU 1"), InvalidValue);
  CHECK_FALSE(facts().has_context[0]);
}

TEST_CASE_FIXTURE(Machine, "kernels are sized for the share of the GPU that the stream has") {
  CHECK(Device::of(Context::create({.stream = mock::make_stream(0, 16)})).multiprocessors() == 16);
  CHECK(Device::of(Context::create({})).multiprocessors() == mock::kMultiprocessors);
}

TEST_CASE_FIXTURE(Machine, "on cudaStreamPerThread, one thread's work follows another's") {
  const auto context = Context::create({.device = 1, .stream = cudaStreamPerThread});
  Array<Offset> array;
  std::latch queued(1);
  std::latch read(1);
  std::thread other([&] {
    array = put(context, {42});
    queued.count_down();
    read.wait();
  });
  queued.wait();
  CHECK(get(context, array) == std::vector<Offset>{42});
  read.count_down();
  other.join();
}

TEST_CASE_FIXTURE(Machine, "on cudaStreamPerThread, a thread leaves no work queued when it ends") {
  const auto context = Context::create({.device = 1, .stream = cudaStreamPerThread});
  Array<Offset> array;
  std::thread([&] { array = put(context, {42}); }).join();
  CHECK(*array.data() == 42);
  CHECK_FALSE(facts().has_context[0]);
}

TEST_CASE_FIXTURE(Machine, "many small uploads keep their sources until they have run") {
  const auto context = Context::create({});
  std::vector<Array<Offset>> arrays;
  arrays.reserve(100);
  for (Offset k = 0; k < 100; ++k) arrays.push_back(put(context, std::vector<Offset>(20'000, k)));
  for (Offset k = 0; k < 100; ++k) CHECK(get(context, arrays[k]) == std::vector<Offset>(20'000, k));
}

TEST_CASE_FIXTURE(Machine, "a capture of another stream is not spoiled") {
  cudaStream_t other = mock::make_stream(0);
  mock::begin_capture(other);
  work_on(Context::create({}));
  mock::end_capture(other);
}

TEST_CASE_FIXTURE(Machine, "in a capture, a workspace lends what it has and takes no more") {
  cudaStream_t stream = mock::make_stream(0);
  const auto context = Context::create({.stream = stream});
  detail::Device& device = detail::Device::of(context);
  detail::Workspace workspace;
  const detail::Workspace::Use use(&workspace);
  const Offset* block = device.allocate<Offset>(100).data();
  mock::begin_capture(stream);
  const auto lent = device.allocate<Offset>(50);
  CHECK(lent.data() == block);
  CHECK_THROWS_WITH_AS(device.allocate<Offset>(1), doctest::Contains("being captured"), InvalidValue);
  mock::end_capture(stream);
}

TEST_CASE_FIXTURE(Machine, "in a capture of its own stream, a context frees later and refuses to wait") {
  cudaStream_t stream = mock::make_stream(0);
  const auto context = Context::create({.stream = stream});
  auto freed = put(context, {1});
  const auto kept = put(context, {2});
  mock::begin_capture(stream);
  freed = {};
  CHECK_THROWS_WITH_AS(get(context, kept), doctest::Contains("being captured"), InvalidValue);
  CHECK_THROWS_AS(put(context, {3}), InvalidValue);
  CHECK_THROWS_AS(context.synchronize(), InvalidValue);
  mock::end_capture(stream);
  CHECK(get(context, kept) == std::vector<Offset>{2});
  context.release_memory();
  CHECK_FALSE(facts().reserved == 0);
  work_on(context);
}

TEST_CASE_FIXTURE(Machine, "release_memory gives back all that no object uses") {
  const auto context = Context::create({});
  const auto kept = put(context, {42});
  const std::size_t in_use = facts().reserved;
  std::ignore = Device::of(context).allocate<Offset>(1000);
  CHECK(facts().reserved > in_use);
  context.release_memory();
  CHECK(facts().reserved == in_use);
  CHECK(get(context, kept) == std::vector<Offset>{42});
}

TEST_CASE_FIXTURE(Machine, "on a full GPU, idle memory makes room for a kernel's code") {
  const auto context = Context::create({});
  auto ballast = Device::of(context).allocate<Offset>(1000);
  facts().room = facts().reserved;
  CHECK_THROWS_AS(launch_a_kernel(context), OutOfMemory);
  ballast = {};
  CHECK_NOTHROW(launch_a_kernel(context));
}

TEST_CASE_FIXTURE(Machine, "a GPU that the built code does not run on is refused at once") {
  facts().built_code = cudaErrorUnsupportedPtxVersion;
  CHECK_THROWS_WITH_AS(Context::create({}), doctest::Contains("-DCMAKE_CUDA_ARCHITECTURES=80, or update the driver"),
                       DeviceError);
}

TEST_CASE_FIXTURE(Machine, "the child of a process that used a GPU is told why it cannot") {
  std::optional context = Context::create({});
  const auto says_why = [](const auto& call) {
    try {
      call();
    } catch (const DeviceError& error) {
      return std::string_view(error.what()).find("forked") != std::string_view::npos;
    }
    return false;
  };
  const pid_t child = fork();
  if (child == 0) {
    const bool told = says_why([&] { put(*context, {1}); }) && says_why([] { Context::create({}); });
    context.reset();
    _exit(told ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  work_on(*context);
}

/// One of three ranks of this machine. The others say whatever it says.
class Echo final : public Transport {
 public:
  explicit Echo(int rank) : rank_(rank) {}
  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return 3; }
  void start_gather(const void* mine, void* all, std::size_t bytes) override {
    for (int peer = 0; peer < ranks(); ++peer) std::memmove(static_cast<char*>(all) + peer * bytes, mine, bytes);
  }
  void start_exchange(std::span<const Message> /*sends*/, std::span<const Message> /*receives*/) override {}
  bool wait(std::chrono::milliseconds /*limit*/) override { return true; }
  void abort() noexcept override {}

 private:
  int rank_;
};

TEST_CASE_FIXTURE(Machine, "the ranks of a machine take its GPUs in turn, and touch no other") {
  setenv("RIG_DEVICE", "gpu", 1);
  setenv("RIG_TRANSPORT", "auto", 1);
  const Context second = connect(std::make_unique<Echo>(1));
  CHECK(second.device() == 1);
  CHECK(!facts().has_context[0]);
  CHECK(second.name().ends_with("staged through the host"));
  CHECK(connect(std::make_unique<Echo>(2)).device() == 0);
}

}  // namespace
}  // namespace rig::detail
