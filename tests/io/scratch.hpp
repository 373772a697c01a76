// Files for tests: a folder of their own, and the reference data.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "tests/support/setting.hpp"

namespace rig::test {

/// A new folder, removed with all that is in it.
class Scratch {
 public:
  Scratch() : folder_((std::filesystem::temp_directory_path() / "rigblas-test-XXXXXX").string()) {
    REQUIRE(mkdtemp(folder_.data()) != nullptr);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }

  /// Returns its path.
  // NOLINTNEXTLINE(modernize-use-nodiscard): the file is the point, and its path a convenience.
  std::string write(const std::string& name, const std::string& contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream(path(name), std::ios::binary).rdbuf();
    return contents.str();
  }

  [[nodiscard]] std::ptrdiff_t count_files() const {
    return std::distance(std::filesystem::directory_iterator(folder_), {});
  }

 private:
  std::string folder_;
};

/// The folder of expected.json, graphs/ and formats/; empty if RIG_TEST_DATA does not give one.
inline std::string reference_folder() {
  const char* folder = std::getenv("RIG_TEST_DATA");
  return folder == nullptr ? "" : folder;
}

/// For what needs the reference data, which is too large for the emulator.
inline doctest::skip with_reference_data() {
  return {reference_folder().empty() || backend() == BackendKind::emulator};
}

inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace rig::test
