// An entry is named by the hash of its recipe. It holds the hash of the binary, then the binary.
#include "graphblas/runtime/kernel_cache.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace rig::detail {
namespace {

constexpr std::size_t kHashLength = 32;

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::filesystem::path from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

/// Entries are code that we run, so nobody else may be able to put them there.
bool is_private(const std::filesystem::path& folder) {
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

}  // namespace

std::filesystem::path kernel_cache_folder() {
  if (auto folder = from_environment("RIG_CACHE_DIR"); !folder.empty()) return folder;
  if (const auto caches = from_environment("XDG_CACHE_HOME"); !caches.empty()) return caches / "rigblas/kernels";
  const auto home = from_environment("HOME");
  return home.empty() ? home : home / ".cache/rigblas/kernels";
}

CacheEntry::CacheEntry(std::string_view recipe) {
  const std::filesystem::path folder = kernel_cache_folder();
  if (folder.empty()) return;
  std::error_code ignored;
  if (std::filesystem::create_directories(folder, ignored)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, ignored);
  }
  if (is_private(folder)) path_ = folder / (hash_of(recipe) + ".kernel");
}

std::optional<std::string> CacheEntry::read() const {
  std::error_code missing;
  const std::size_t size = std::filesystem::file_size(path_, missing);
  if (missing || size <= kHashLength) return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream(path_, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size));
  std::string binary = bytes.substr(kHashLength);
  if (!bytes.starts_with(hash_of(binary))) return std::nullopt;
  return binary;
}

void CacheEntry::write(std::string_view binary) const {
  if (path_.empty()) return;
  std::string temporary = path_.string() + ".XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) return;
  const std::string bytes = hash_of(binary).append(binary);
  const bool whole = ::write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes);
  if (close(descriptor) != 0 || !whole || std::rename(temporary.c_str(), path_.c_str()) != 0) unlink(temporary.c_str());
}

}  // namespace rig::detail
