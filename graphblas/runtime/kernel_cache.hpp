// Compiled kernels on disk. The cache is disposable: a bad entry is a miss, and a folder that cannot be used means
// that every process compiles for itself.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rig::detail {

/// 128 bits, as hexadecimal digits.
std::string hash_of(std::string_view bytes);

/// $RIG_CACHE_DIR, or rigblas/kernels under an absolute $XDG_CACHE_HOME or ~/.cache. Empty if there is none of these.
std::filesystem::path kernel_cache_folder();

class CacheEntry {
 public:
  /// `recipe` is everything that decides the binary: source, options, architecture and compiler version.
  explicit CacheEntry(std::string_view recipe);

  [[nodiscard]] std::optional<std::string> read() const;
  /// Readers see the whole entry or none of it. Beyond $RIG_CACHE_MB, the least recently used entries go.
  void write(std::string_view binary) const;

 private:
  std::filesystem::path path_;
};

}  // namespace rig::detail
