#include "tests/emulator/emulator.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/host_backend.hpp"
#include "graphblas/runtime/kernel_cache.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "tests/emulator/scheduler.hpp"

namespace rig::emulator {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFlags =
    "-std=c++20 -O1 -shared -fPIC -nostdinc++ -nostdlib -fvisibility=hidden -fno-strict-aliasing -fwrapv -w";
/// Before an array, its size; after it, poison that must stay as it is.
constexpr std::size_t kMargin = 64;
constexpr int kMostThreads = 1024;

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "rigblas-emulator-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw DeviceError("emulator: cannot create " + name);
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder(ScratchFolder&&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string file(const char* name) const { return (path_ / name).string(); }

 private:
  fs::path path_;
};

/// Returns whether it had to compile.
bool build_library(const detail::KernelSource& source, const ScratchFolder& folder) {
  static const std::string hardware =
      read_file(RIG_EMULATOR_FOLDER "/hardware.hpp") + read_file(RIG_EMULATOR_FOLDER "/machine.hpp");
  const std::string text = fmt::format(
      "{}extern \"C\" __attribute__((visibility(\"default\"))) void rig_invoke(const rig::emulator::Machine* machine, "
      "const void* const* arguments) {{ rig::emulator::machine = machine; rig::emulator::invoke({}, arguments); }}\n",
      source.text, source.entry);
  const detail::CacheEntry entry(fmt::format("{} {}\n{}{}", RIG_EMULATOR_COMPILER, kFlags, hardware, text));
  if (const auto cached = entry.read()) {
    std::ofstream(folder.file("kernel.so"), std::ios::binary) << *cached;
    return false;
  }
  std::ofstream(folder.file("kernel.cpp")) << text;
  const std::string command =
      fmt::format("'{}' {} -include '{}/hardware.hpp' '{}' -o '{}' 2> '{}'", RIG_EMULATOR_COMPILER, kFlags,
                  RIG_EMULATOR_FOLDER, folder.file("kernel.cpp"), folder.file("kernel.so"), folder.file("log"));
  if (std::system(command.c_str()) != 0) {
    throw CompileError(fmt::format("emulator: cannot compile {}\n{}{}", source.entry, source.user_text,
                                   read_file(folder.file("log"))));
  }
  entry.write(read_file(folder.file("kernel.so")));
  return true;
}

#ifdef RIG_HAS_CUDA
/// Every kernel is compiled for sm_90. The first from each file of kernels/cuda is also compiled for the oldest and the
/// newest architecture; under RIG_TEST_FULL=1, the first of each name is, for all of them.
void compile_for_gpus(const detail::KernelSource& source) {
  static std::set<std::string> seen;
  detail::compile_kernel(source, 90);
  const char* setting = std::getenv("RIG_TEST_FULL");
  const bool full = setting != nullptr && std::string_view(setting) == "1";
  if (!full && !source.header.starts_with("kernels/cuda/")) return;
  if (!seen.insert(full ? source.entry : source.header).second) return;
  const std::vector<int> known = detail::nvrtc_architectures();
  for (const int architecture : full ? known : std::vector{known.front(), known.back()})
    detail::compile_kernel(source, architecture);
}
#endif

/// Kernels stay loaded for all contexts of the process.
detail::LoadedKernel load_kernel(const detail::KernelSource& source) {
  static std::mutex mutex;
  static std::map<std::string, void*> loaded;
  const std::scoped_lock lock(mutex);
  if (const auto found = loaded.find(source.text); found != loaded.end()) return {found->second, false};
#ifdef RIG_HAS_CUDA
  compile_for_gpus(source);
#endif
  const ScratchFolder folder;
  const bool compiled = build_library(source, folder);
  void* library = dlopen(folder.file("kernel.so").c_str(), RTLD_NOW);
  if (library == nullptr) throw DeviceError(fmt::format("emulator: cannot load {}: {}", source.entry, dlerror()));
  return {loaded[source.text] = dlsym(library, "rig_invoke"), compiled};
}

class Emulator final : public detail::HostBackend {
 public:
  explicit Emulator(std::uint64_t seed) : seed_(seed) {}

  [[nodiscard]] std::string name() const override { return "kernel emulator"; }
  [[nodiscard]] int multiprocessors() const override { return 2; }

  void* allocate(std::size_t bytes) override {
    auto* memory = static_cast<unsigned char*>(HostBackend::allocate(bytes + 2 * kMargin));
    if (memory == nullptr) return nullptr;
    std::memset(memory, kPoison, bytes + 2 * kMargin);
    std::memcpy(memory, &bytes, sizeof(bytes));
    return memory + kMargin;
  }

  void release(void* array) noexcept override {
    unsigned char* memory = static_cast<unsigned char*>(array) - kMargin;
    std::size_t bytes = 0;
    std::memcpy(&bytes, memory, sizeof(bytes));
    const auto intact = [](std::span<const unsigned char> margin) {
      return std::ranges::all_of(margin, [](unsigned char byte) { return byte == kPoison; });
    };
    if (!intact({memory + sizeof(bytes), kMargin - sizeof(bytes)}) || !intact({memory + kMargin + bytes, kMargin})) {
      std::fputs("emulator: a kernel wrote outside an array\n", stderr);
      std::abort();
    }
    std::memset(array, kPoison, bytes);
    HostBackend::release(memory);
  }

  detail::LoadedKernel load(const detail::KernelSource& source) override { return load_kernel(source); }

  void launch(void* kernel, const detail::Grid& grid, std::span<const void* const> arguments) override {
    if (grid.shared_bytes > shared_bytes() || grid.threads > kMostThreads) {
      throw DeviceError(fmt::format("emulator: {} threads with {} bytes of shared memory do not fit the smallest GPU",
                                    grid.threads, grid.shared_bytes));
    }
    run_grid(reinterpret_cast<Invoke>(kernel), grid, arguments.data(), seed_++);
  }

 private:
  std::atomic<std::uint64_t> seed_;
};

}  // namespace

std::unique_ptr<detail::Backend> make_backend(std::uint64_t seed) { return std::make_unique<Emulator>(seed); }

}  // namespace rig::emulator
