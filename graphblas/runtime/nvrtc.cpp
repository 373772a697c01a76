#include "graphblas/runtime/nvrtc.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <nvrtc.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"
#include "graphblas/runtime/kernel_cache.hpp"
#include "graphblas/runtime/prebuilt.hpp"
#include "graphblas/runtime/trace.hpp"

namespace rig::detail {
namespace {

void* open_nvrtc() {
  const char* named = std::getenv("RIG_NVRTC");
  const bool chosen = named != nullptr && *named != '\0';
  // Otherwise wherever the loader looks, then in the toolkit that the library was built with.
  void* library = dlopen(chosen ? named : RIG_NVRTC_NAME, RTLD_NOW);
  if (library == nullptr && !chosen) library = dlopen(RIG_NVRTC_FOLDER "/" RIG_NVRTC_NAME, RTLD_NOW);
  for (const std::string& folder : nvrtc_folders()) {
    if (library == nullptr && !chosen) library = dlopen((folder + "/" RIG_NVRTC_NAME).c_str(), RTLD_NOW);
  }
  if (library != nullptr) return library;
  throw DeviceError(
      fmt::format("cannot load NVRTC ({}): install the CUDA Toolkit (for Python, rigblas[cuda]), or set RIG_NVRTC to "
                  "the path of {}",
                  dlerror(), RIG_NVRTC_NAME));
}

class Nvrtc {
  template <class Function>
  Function* find(const char* name) const {
    void* symbol = dlsym(library_, name);
    if (symbol == nullptr)
      throw DeviceError(fmt::format("{} has no {}: install a newer CUDA Toolkit", RIG_NVRTC_NAME, name));
    return reinterpret_cast<Function*>(symbol);
  }
  void* library_ = open_nvrtc();

 public:
  decltype(&nvrtcVersion) version = find<decltype(nvrtcVersion)>("nvrtcVersion");
  decltype(&nvrtcGetNumSupportedArchs) count_architectures =
      find<decltype(nvrtcGetNumSupportedArchs)>("nvrtcGetNumSupportedArchs");
  decltype(&nvrtcGetSupportedArchs) architectures = find<decltype(nvrtcGetSupportedArchs)>("nvrtcGetSupportedArchs");
  decltype(&nvrtcGetErrorString) error_string = find<decltype(nvrtcGetErrorString)>("nvrtcGetErrorString");
  decltype(&nvrtcCreateProgram) create = find<decltype(nvrtcCreateProgram)>("nvrtcCreateProgram");
  decltype(&nvrtcDestroyProgram) destroy = find<decltype(nvrtcDestroyProgram)>("nvrtcDestroyProgram");
  decltype(&nvrtcCompileProgram) compile = find<decltype(nvrtcCompileProgram)>("nvrtcCompileProgram");
  decltype(&nvrtcGetProgramLogSize) log_size = find<decltype(nvrtcGetProgramLogSize)>("nvrtcGetProgramLogSize");
  decltype(&nvrtcGetProgramLog) log = find<decltype(nvrtcGetProgramLog)>("nvrtcGetProgramLog");
  decltype(&nvrtcGetCUBINSize) cubin_size = find<decltype(nvrtcGetCUBINSize)>("nvrtcGetCUBINSize");
  decltype(&nvrtcGetCUBIN) cubin = find<decltype(nvrtcGetCUBIN)>("nvrtcGetCUBIN");

  /// NVRTC asks the loader for its builtins by name alone. Loading those that lie beside it makes that succeed; if
  /// there are none, the loader may still find them, or else a compilation says so.
  Nvrtc() {
    Dl_info found{};
    int major = 0;
    int minor = 0;
    if (version(&major, &minor) != NVRTC_SUCCESS || dladdr(reinterpret_cast<void*>(version), &found) == 0) return;
    std::error_code error;
    const std::string name = fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
    for (std::filesystem::path path :
         {std::filesystem::path(found.dli_fname), std::filesystem::canonical(found.dli_fname, error)}) {
      if (dlopen(path.replace_filename(name).c_str(), RTLD_NOW) != nullptr) return;
    }
  }
};

const Nvrtc& nvrtc() {
  static const Nvrtc loaded;
  return loaded;
}

void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) throw DeviceError(fmt::format("NVRTC failed: {}", nvrtc().error_string(result)));
}

template <class GetSize, class Get>
std::string fetch(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  check(get_size(program, &size));
  std::string bytes(size, '\0');
  check(get(program, bytes.data()));
  return bytes;
}

std::vector<std::string> options_for(int architecture) {
  // -default-device lets unannotated functions, ours and the users', run on the GPU.
  return {fmt::format("--gpu-architecture=sm_{}", architecture), "--std=c++20", "-default-device", "--minimal"};
}

std::string compile(const KernelSource& source, int architecture) {
  const std::vector<std::string> words = options_for(architecture);
  std::vector<const char*> options(words.size());
  std::ranges::transform(words, options.begin(), [](const std::string& word) { return word.c_str(); });
  nvrtcProgram program = nullptr;
  check(nvrtc().create(&program, source.text.c_str(), "kernel", 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(Nvrtc::destroy)> owner(&program, nvrtc().destroy);
  const nvrtcResult result = nvrtc().compile(program, static_cast<int>(options.size()), options.data());
  if (result == NVRTC_SUCCESS) return fetch(program, nvrtc().cubin_size, nvrtc().cubin);
  std::string log = fetch(program, nvrtc().log_size, nvrtc().log);
  std::erase(log, '\0');
  if (result == NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)
    throw DeviceError(fmt::format("NVRTC is incomplete: put libnvrtc-builtins beside it, or reinstall it\n{}", log));
  throw CompileError(
      fmt::format("{}: cannot compile {} for the GPU\n{}{}", Trace::operation(), source.entry, source.user_text, log));
}

}  // namespace

std::string nvrtc_version() {
  int major = 0;
  int minor = 0;
  check(nvrtc().version(&major, &minor));
  return fmt::format("{}.{}", major, minor);
}

std::vector<int> nvrtc_architectures() {
  int count = 0;
  check(nvrtc().count_architectures(&count));
  std::vector<int> known(count);
  check(nvrtc().architectures(known.data()));
  std::erase_if(known, [](int architecture) { return architecture < kOldestArchitecture; });
  if (known.empty()) throw DeviceError(fmt::format("NVRTC {} is too old: install a newer one", nvrtc_version()));
  std::ranges::sort(known);
  return known;
}

void try_nvrtc() {
  compile({"rig_trial", R"(extern "C" __global__ void rig_trial() {})", ""}, nvrtc_architectures().front());
}

std::string recipe_of(const KernelSource& source, int architecture) {
  std::string recipe = "nvrtc " + nvrtc_version();
  for (const std::string& option : options_for(architecture)) recipe.append(" ").append(option);
  return recipe.append("\n").append(source.text);
}

Cubin compile_kernel(const KernelSource& source, int architecture) {
  const std::string recipe = recipe_of(source, architecture);
  if (auto prebuilt = find_prebuilt(recipe)) return {.bytes = std::move(*prebuilt), .compiled = false};
  const CacheEntry entry(recipe);
  if (auto cached = entry.read()) return {.bytes = std::move(*cached), .compiled = false};
  Cubin cubin{.bytes = compile(source, architecture), .compiled = true};
  entry.write(cubin.bytes);
  return cubin;
}

}  // namespace rig::detail
