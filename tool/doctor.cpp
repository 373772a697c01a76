#include "tool/doctor.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "graphblas/graphblas.hpp"
#include "graphblas/installation.hpp"

namespace rig::tool {
namespace {

using Json = nlohmann::ordered_json;

/// Compiles and runs kernels and a long sort. Returns what went wrong, or nothing.
std::string problem_with(int gpu) {
  constexpr Index kSize = 100'000;
  try {
    const auto ones = Vector<Index>::full(kSize, 1, Context::gpu(gpu));
    const Vector<Index> falling = apply(Vector<Index>(apply(ones, row_index())), bind_first(minus<Index>, kSize));
    const Vector<Index> order = sort_order(falling);
    return order.get(0) == kSize - 1 ? "" : "a sort on it gave a wrong result: reinstall the driver";
  } catch (const Error& error) {
    return error.what();
  }
}

struct Findings {
  Findings() {
    setenv("RIG_CACHE_MB", "0", 1);  // So that the trials compile, and leave the cache as it has been described.
    for (int gpu = 0; gpu < std::ssize(driver.gpus); ++gpu) gpu_problems.push_back(problem_with(gpu));
  }

  experimental::BuildFacts build = experimental::describe_build();
  experimental::DriverFacts driver = experimental::describe_driver();
  experimental::NvrtcFacts nvrtc = experimental::describe_nvrtc();
  experimental::KernelCacheFacts cache = experimental::describe_kernel_cache();
  std::vector<std::string> gpu_problems;
};

const char* automatic_device() try {
  Context::gpu();
  return "gpu";
} catch (const DeviceError&) {
  return "cpu";
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string as_json(const Findings& findings) {
  const auto& [build, driver, nvrtc, cache, gpu_problems] = findings;
  Json gpus = Json::array();
  for (const auto& gpu : driver.gpus) {
    gpus.push_back({{"name", gpu.name},
                    {"capability", gpu.capability},
                    {"memory_bytes", gpu.memory_bytes},
                    {"problem", or_null(gpu_problems[gpus.size()])}});
  }
  const Json object{{"version", build.version},
                    {"cuda", or_null(build.cuda)},
                    {"device", automatic_device()},
                    {"cpu", Context::cpu().name()},
                    {"gpus", gpus},
                    {"driver", {{"cuda", or_null(driver.cuda)}, {"problem", or_null(driver.problem)}}},
                    {"nvrtc",
                     {{"version", or_null(nvrtc.version)},
                      {"architectures", nvrtc.architectures},
                      {"problem", or_null(nvrtc.problem)}}},
                    {"cache",
                     {{"folder", or_null(cache.folder)},
                      {"entries", cache.entries},
                      {"bytes", cache.bytes},
                      {"limit_bytes", cache.limit_bytes},
                      {"problem", or_null(cache.problem)}}}};
  // A folder's name need not be UTF-8.
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string row(const std::string& subject, const std::string& facts, const std::string& problem = "") {
  return fmt::format("{:9}{}\n", subject, experimental::printable(facts)) +
         (problem.empty() ? "" : row("", "problem: " + problem));
}

std::string as_summary(const Findings& findings) {
  const auto& [build, driver, nvrtc, cache, gpu_problems] = findings;
  std::string text = row("version", fmt::format("{}, built {}", build.version,
                                                build.cuda.empty() ? "without CUDA" : "with CUDA " + build.cuda));
  text += row("device", fmt::format("auto takes the {}", automatic_device()));
  text += row("cpu", Context::cpu().name());
  if (driver.gpus.empty()) text += row("gpu", "none");
  for (std::size_t k = 0; k < driver.gpus.size(); ++k) {
    const auto& [name, capability, bytes] = driver.gpus[k];
    text += row(fmt::format("gpu {}", k),
                fmt::format("{}, compute capability {}, {} MB", name, capability, bytes >> 20), gpu_problems[k]);
  }
  text += row("driver", driver.cuda.empty() ? "none" : "for CUDA " + driver.cuda, driver.problem);
  text += row("NVRTC",
              nvrtc.version.empty() ? "none"
                                    : fmt::format("{}, for sm_{} to sm_{}", nvrtc.version, nvrtc.architectures.front(),
                                                  nvrtc.architectures.back()),
              nvrtc.problem);
  return text + row("cache",
                    cache.folder.empty() ? "none"
                                         : fmt::format("{}: {} kernels, {} of {} MB", cache.folder, cache.entries,
                                                       cache.bytes >> 20, cache.limit_bytes >> 20),
                    cache.problem);
}

}  // namespace

std::string diagnose(bool json) { return json ? as_json({}) : as_summary({}); }

}  // namespace rig::tool
