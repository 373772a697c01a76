#include "graphblas/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "graphblas/errors.hpp"
#include "graphblas/io/numbers.hpp"
#include "graphblas/io/vertex_names.hpp"

namespace rig::experimental {
namespace {

namespace fs = std::filesystem;

/// N, if the path is /dev/fd/N, /proc/self/fd/N or the like.
std::optional<int> descriptor_called(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  std::error_code no_folder;
  const std::string folder = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", no_folder);
  const bool listed = path.parent_path() == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
  return listed ? detail::io::parse_whole<int>(path.filename().native()) : std::nullopt;
}

/// Unlike realpath, it follows a link to a file that does not exist yet. It stops at an open descriptor, whose file may
/// hold other output and so must not be replaced.
fs::path behind_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code no_link;
  for (int links = 0; links < kMostLinks && !descriptor_called(path); ++links) {
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

/// The same as descriptor_called, unless that is another process's and has another file than ours of that number.
std::optional<int> own_descriptor(const fs::path& path) {
  const std::optional<int> number = descriptor_called(path);
  if (!number || path == "-" || path.native().starts_with("/dev/")) return number;
  struct stat named{};
  struct stat ours{};
  const bool same = stat(path.c_str(), &named) == 0 && fstat(*number, &ours) == 0 && named.st_dev == ours.st_dev &&
                    named.st_ino == ours.st_ino;
  return same ? number : std::nullopt;
}

/// The temporary files that exist. Each is made, renamed and removed under the lock.
struct Unfinished {
  std::mutex mutex;
  std::set<const std::string*> paths;
};

Unfinished& unfinished() {
  static auto* const files = new Unfinished;  // Never destroyed, since a signal may come while the process exits.
  return *files;
}

}  // namespace

struct OutputFile::State {
  std::string path;
  std::string target;     // The path, behind any symbolic links.
  std::string temporary;  // Empty when writing directly.
  int descriptor = -1;
  gzFile stream = nullptr;

  ~State() {
    if (stream != nullptr) gzclose(stream);
    if (descriptor >= 0) close(descriptor);
    const std::scoped_lock lock(unfinished().mutex);
    if (!temporary.empty()) unlink(temporary.c_str());
    unfinished().paths.erase(&temporary);
  }

  void require(bool succeeded) const {
    if (succeeded) return;
    const std::string cause = std::generic_category().message(errno);
    throw Error(fmt::format("{}: cannot be written: {}", printable(path), cause));
  }

  void open_beside(const struct stat* old) {
    require(old == nullptr || access(target.c_str(), W_OK) == 0);
    const std::string folder = target.substr(0, target.rfind('/') + 1);
    const std::scoped_lock lock(unfinished().mutex);
    unfinished().paths.insert(&temporary);
    for (int attempt = 0; descriptor < 0; ++attempt) {
      std::string name = fmt::format("{}.rigblas-{}-{}.part", folder, getpid(), attempt);
      descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old == nullptr ? 0666 : 0600);
      require(descriptor >= 0 || errno == EEXIST);
      if (descriptor >= 0) temporary = std::move(name);
    }
    // Some file systems have no modes, and the file is no worse for that.
    if (old != nullptr) fchmod(descriptor, old->st_mode & 0777);
  }
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.path = path;
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  state.require(exists || errno != ELOOP);
  state.target = behind_links(path);
  if (const auto own = own_descriptor(state.target)) state.descriptor = fcntl(*own, F_DUPFD_CLOEXEC, 0);
  else if (descriptor_called(state.target)) state.descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  else if (exists && !S_ISREG(old.st_mode)) state.descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  else state.open_beside(exists ? &old : nullptr);
  state.require(state.descriptor >= 0);

  // The stream closes its own descriptor, and the other is left for fsync. Mode T writes without compressing.
  const int copy = fcntl(state.descriptor, F_DUPFD_CLOEXEC, 0);
  state.require(copy >= 0);
  state.stream = gzdopen(copy, path.ends_with(".gz") ? "wb" : "wbT");
  if (state.stream == nullptr) close(copy);
  state.require(state.stream != nullptr);
  gzbuffer(state.stream, 1U << 17U);
}

OutputFile::~OutputFile() = default;

bool OutputFile::is_standard_output(const std::string& path) {
  return own_descriptor(behind_links(path)) == STDOUT_FILENO;
}

bool OutputFile::is_terminal() const { return isatty(state_->descriptor) != 0; }

void OutputFile::write(std::string_view text) {
  state_->require(gzfwrite(text.data(), 1, text.size(), state_->stream) == text.size());
}

void OutputFile::commit() {
  State& state = *state_;
  state.require(gzclose(std::exchange(state.stream, nullptr)) == Z_OK);
  if (!state.temporary.empty()) state.require(fsync(state.descriptor) == 0);
  state.require(close(std::exchange(state.descriptor, -1)) == 0);
  const std::scoped_lock lock(unfinished().mutex);
  if (!state.temporary.empty()) state.require(std::rename(state.temporary.c_str(), state.target.c_str()) == 0);
  state.temporary.clear();
}

}  // namespace rig::experimental

void rig::detail::abandon_output_files() {
  experimental::Unfinished& files = experimental::unfinished();
  files.mutex.lock();
  for (const std::string* path : files.paths) {
    if (!path->empty()) unlink(path->c_str());
  }
}
