#include "tool/device.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"

namespace rig::tool {
namespace {

std::string first_word(const std::filesystem::path& file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

/// Asks the system and not CUDA, since a missing driver or a build without CUDA is what there is to explain.
bool has_nvidia_gpu() {
  std::error_code error;
  if (std::filesystem::exists("/dev/nvidiactl", error)) return true;
  for (const auto& device : std::filesystem::directory_iterator("/sys/bus/pci/devices", error)) {
    // NVIDIA's vendor number, and the class of display controllers.
    if (first_word(device.path() / "vendor") == "0x10de" && first_word(device.path() / "class").starts_with("0x03"))
      return true;
  }
  return false;
}

}  // namespace

Context choose_context(std::string_view device) {
  if (device == "cpu") return Context::cpu();
  try {
    return Context::gpu();
  } catch (const DeviceError& error) {
    if (device == "gpu") throw;
    if (has_nvidia_gpu()) fmt::print(stderr, "rigblas: using the CPU, although there is a GPU: {}\n", error.what());
    else if (!experimental::describe_driver().cuda.empty())  // As under WSL, which shows no such device.
      fmt::print(stderr, "rigblas: using the CPU, although there is a GPU driver: {}\n", error.what());
    return Context::cpu();
  }
}

}  // namespace rig::tool
