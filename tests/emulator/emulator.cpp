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
#include <sstream>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/host_backend.hpp"
#include "graphblas/runtime/kernel_cache.hpp"
#include "tests/emulator/scheduler.hpp"

namespace rig::emulator {
namespace {

namespace fs = std::filesystem;

/// GNU's additions to <math.h> and the tables for exceptions would be a third of the time that a kernel takes to
/// compile.
constexpr const char* kFlags =
    "-std=c++20 -O1 -shared -fPIC -nostdinc++ -nostdlib -fvisibility=hidden -fno-strict-aliasing -fwrapv -w "
    "-U_GNU_SOURCE -fno-exceptions -fno-asynchronous-unwind-tables";
/// Before an array, its size; after it, poison that must stay as it is.
constexpr std::size_t kMargin = 64;
constexpr int kMostThreads = 1024;
/// Each of their threads needs a stack.
constexpr detail::Offset kMostResidentBlocks = 2;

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

/// Writes $RIG_TEST_KERNELS/HEADER/ENTRY/HASH, for scripts/check-kernels. Processes that collide write the same bytes.
void keep_for_nvrtc(const detail::KernelSource& source) {
  const char* kept = std::getenv("RIG_TEST_KERNELS");
  if (kept == nullptr) return;
  const fs::path folder = fs::path(kept) / source.header / source.entry;
  const fs::path path = folder / fmt::format("{:016x}", std::hash<std::string>{}(source.text));
  if (fs::exists(path)) return;
  fs::create_directories(folder);
  if (!(std::ofstream(path) << source.text << std::flush)) throw DeviceError("emulator: cannot write " + path.string());
}

/// Kernels stay loaded for all contexts of the process.
detail::LoadedKernel load_kernel(const detail::KernelSource& source) {
  static std::mutex mutex;
  static std::map<std::string, void*> loaded;
  const std::scoped_lock lock(mutex);
  if (const auto found = loaded.find(source.text); found != loaded.end()) return {found->second, false};
  const ScratchFolder folder;
  const bool compiled = build_library(source, folder);
  keep_for_nvrtc(source);
  void* library = dlopen(folder.file("kernel.so").c_str(), RTLD_NOW);
  if (library == nullptr) throw DeviceError(fmt::format("emulator: cannot load {}: {}", source.entry, dlerror()));
  return {loaded[source.text] = dlsym(library, "rig_invoke"), compiled};
}

class Emulator final : public detail::HostBackend, public detail::KernelRunner {
 public:
  Emulator(std::uint64_t seed, const Options& options) : seed_(seed), options_(options) {}

  [[nodiscard]] std::string name() const override { return "kernel emulator"; }
  [[nodiscard]] KernelRunner* kernel_runner() override { return this; }
  [[nodiscard]] int multiprocessors() const override { return options_.multiprocessors; }
  [[nodiscard]] int shared_bytes() const override { return 63 << 10; }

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

  detail::LoadedKernel load(const detail::KernelSource& source) override {
    if (options_.on_load != nullptr) options_.on_load(source);
    return load_kernel(source);
  }

  void launch(void* kernel, const detail::Grid& grid, std::span<const void* const> arguments) override {
    if (grid.shared_bytes > shared_bytes() || grid.threads > kMostThreads) {
      throw DeviceError(fmt::format("emulator: {} threads with {} bytes of shared memory do not fit the smallest GPU",
                                    grid.threads, grid.shared_bytes));
    }
    detail::Grid fitted = grid;
    if (grid.cooperative) fitted.blocks = std::min(grid.blocks, kMostResidentBlocks);
    run_grid(reinterpret_cast<Invoke>(kernel), fitted, arguments.data(), seed_++);
  }

 private:
  std::atomic<std::uint64_t> seed_;
  Options options_;
};

}  // namespace

std::unique_ptr<detail::Backend> make_backend(std::uint64_t seed, const Options& options) {
  return std::make_unique<Emulator>(seed, options);
}

}  // namespace rig::emulator
