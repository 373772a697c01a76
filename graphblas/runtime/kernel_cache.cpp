// An entry is named by the hash of its recipe. It holds the hash of the binary, then the binary, and its time of
// modification is that of its last use. Processes share the folder without locks: an entry appears by a rename, and
// losing any file to another process only costs a compilation.
#include "graphblas/runtime/kernel_cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <map>
#include <mutex>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"

namespace rig::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHashLength = 32;
constexpr std::string_view kEntrySuffix = ".kernel";
constexpr std::string_view kTemporarySuffix = ".XXXXXX";
constexpr std::uint32_t kDefaultMegabytes = 1024;
/// A temporary file of this age has lost its writer.
constexpr std::time_t kAbandonedSeconds = 60;
/// A sweep leaves 1 / this of the limit free, which a process may fill before it sweeps again.
constexpr std::int64_t kSpareShare = 16;

std::string from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

std::int64_t limit_bytes() {
  const std::string text = from_environment("RIG_CACHE_MB");
  std::uint32_t megabytes = kDefaultMegabytes;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), megabytes);
  if (!text.empty() && (error != std::errc{} || end != text.data() + text.size()))
    throw InvalidValue(fmt::format("RIG_CACHE_MB is '{}', but must be a whole number of megabytes", text));
  return std::int64_t{megabytes} << 20;
}

/// Entries are code that we run, so nobody but the user and root may be able to put them there.
bool has_trusted_owner(const struct stat& status) { return status.st_uid == geteuid() || status.st_uid == 0; }

bool is_trusted(const struct stat& status) {
  return has_trusted_owner(status) && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// All zero if there is no such file.
struct stat status_of(const fs::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return status;
}

bool is_trusted_folder(const fs::path& folder) {
  const struct stat status = status_of(folder);
  return S_ISDIR(status.st_mode) && is_trusted(status);
}

bool may(int access, const fs::path& path) { return faccessat(AT_FDCWD, path.c_str(), access, AT_EACCESS) == 0; }

void make_private_folders(const fs::path& folder) {
  fs::path reached;
  for (const fs::path& step : folder) mkdir((reached /= step).c_str(), S_IRWXU);
}

struct CacheFile {
  fs::path path;
  bool temporary;
  std::int64_t bytes;
  std::pair<std::time_t, long> used;  // Seconds and nanoseconds.
};

/// The entries and temporary files. Whatever else the folder holds is the user's.
std::vector<CacheFile> list_files(const fs::path& folder) {
  std::vector<CacheFile> files;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator{}; each.increment(error)) {
    const std::string name = each->path().filename();
    if (name.find_first_not_of("0123456789abcdef") != kHashLength) continue;
    std::string_view rest = std::string_view(name).substr(kHashLength);
    if (!rest.starts_with(kEntrySuffix)) continue;
    rest.remove_prefix(kEntrySuffix.size());
    const bool temporary = rest.size() == kTemporarySuffix.size() && rest.starts_with('.');
    struct stat status{};
    if ((temporary || rest.empty()) && lstat(each->path().c_str(), &status) == 0 && S_ISREG(status.st_mode))
      files.push_back({each->path(), temporary, status.st_size, {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
  }
  return files;
}

/// Removes abandoned temporary files, and all but the most recently used entries that fit in `room`.
void sweep(const fs::path& folder, std::int64_t room) {
  std::vector<CacheFile> files = list_files(folder);
  std::ranges::sort(files, std::greater{}, &CacheFile::used);
  const std::time_t abandoned = std::time(nullptr) - kAbandonedSeconds;
  for (const CacheFile& file : files) {
    if (!file.temporary) room -= file.bytes;
    if (file.temporary ? file.used.first < abandoned : room < 0) unlink(file.path.c_str());
  }
}

/// Accounts for a write. A sweep is due at this process's first, and whenever it has used up the spare room.
bool is_sweep_due(const fs::path& folder, std::int64_t written, std::int64_t spare) {
  struct Accounts {
    std::mutex mutex;
    std::map<fs::path, std::int64_t> since_sweep;
  };
  // Never destroyed, since the destructor of a static object may compile a kernel.
  static Accounts& accounts = *new Accounts;
  const std::scoped_lock lock(accounts.mutex);
  const auto [account, first] = accounts.since_sweep.try_emplace(folder, 0);
  account->second += written;
  if (!first && account->second <= spare) return false;
  account->second = 0;
  return true;
}

std::string problem_with(const fs::path& folder) {
  if (folder.empty()) return "there is no home folder: set RIG_CACHE_DIR";
  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (!fs::exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
  if (!fs::is_directory(existing, error))
    return fmt::format("{} is not a folder: set RIG_CACHE_DIR to one", existing.string());
  if (fs::exists(folder, error)) {
    if (!has_trusted_owner(status_of(folder)))
      return "another user owns the folder, so it is not used: set RIG_CACHE_DIR to one of your own";
    if (!is_trusted_folder(folder))
      return "others can write to the folder, so it is not used: chmod go-w it, or set RIG_CACHE_DIR to one of your "
             "own";
    const auto readable = [](const CacheFile& file) { return file.temporary || may(R_OK, file.path); };
    if (!may(R_OK | X_OK, folder) || !std::ranges::all_of(list_files(folder), readable))
      return "you may not read its kernels: have its owner chmod -R go+rX it, or set RIG_CACHE_DIR to one of your own";
  }
  if (!may(W_OK | X_OK, existing))
    return fmt::format("{} is read-only, so new kernels are not kept: set RIG_CACHE_DIR", existing.string());
  return "";
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

fs::path kernel_cache_folder() {
  if (fs::path folder = from_environment("RIG_CACHE_DIR"); !folder.empty()) return folder;
  if (const fs::path caches = from_environment("XDG_CACHE_HOME"); caches.is_absolute())
    return caches / "rigblas/kernels";
  const fs::path home = from_environment("HOME");
  return home.empty() ? home : home / ".cache/rigblas/kernels";
}

CacheEntry::CacheEntry(std::string_view recipe) {
  const fs::path folder = kernel_cache_folder();
  if (folder.empty() || limit_bytes() == 0) return;
  if (!is_trusted_folder(folder)) make_private_folders(folder);
  if (is_trusted_folder(folder)) path_ = folder / hash_of(recipe).append(kEntrySuffix);
}

std::optional<std::string> CacheEntry::read() const {
  const struct stat status = status_of(path_);
  if (!S_ISREG(status.st_mode) || !is_trusted(status)) return std::nullopt;
  if (status.st_size <= std::int64_t{kHashLength} || status.st_size > limit_bytes()) return std::nullopt;
  std::string bytes(status.st_size, '\0');
  std::ifstream(path_, std::ios::binary).read(bytes.data(), status.st_size);
  std::string binary = bytes.substr(kHashLength);
  if (!bytes.starts_with(hash_of(binary))) return std::nullopt;
  utimensat(AT_FDCWD, path_.c_str(), nullptr, 0);
  return binary;
}

void CacheEntry::write(std::string_view binary) const {
  if (path_.empty()) return;
  std::string temporary = path_.string().append(kTemporarySuffix);
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0) return;
  // Whoever may read the folder may read its entries.
  fchmod(descriptor, S_IRUSR | S_IWUSR | (status_of(path_.parent_path()).st_mode & (S_IRGRP | S_IROTH)));
  const std::string bytes = hash_of(binary).append(binary);
  const bool whole = ::write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes);
  if (close(descriptor) != 0 || !whole || std::rename(temporary.c_str(), path_.c_str()) != 0) unlink(temporary.c_str());

  const std::int64_t limit = limit_bytes();
  const std::int64_t spare = limit / kSpareShare;
  if (is_sweep_due(path_.parent_path(), std::ssize(bytes), spare)) sweep(path_.parent_path(), limit - spare);
}

}  // namespace rig::detail

rig::experimental::KernelCacheFacts rig::experimental::describe_kernel_cache() {
  const std::filesystem::path folder = detail::kernel_cache_folder();
  KernelCacheFacts facts{.folder = folder, .problem = detail::problem_with(folder)};
  for (const auto& file : detail::list_files(folder)) {
    facts.entries += file.temporary ? 0 : 1;
    facts.bytes += file.bytes;
  }
  try {
    facts.limit_bytes = detail::limit_bytes();
  } catch (const InvalidValue& error) {
    facts.problem = error.what();
  }
  return facts;
}
