#include "graphblas/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "graphblas/errors.hpp"
#include "graphblas/io/numbers.hpp"

namespace rig::experimental {
namespace {

/// The open descriptor that a path stands for. Its file may hold other output, so it must not be replaced.
std::optional<int> descriptor_called(std::string_view path) {
  constexpr std::string_view kFolder = "/dev/fd/";
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  return path.starts_with(kFolder) ? detail::io::parse_whole<int>(path.substr(kFolder.size())) : std::nullopt;
}

/// Unlike realpath, it also follows a link to a file that does not exist yet.
std::string behind_links(std::filesystem::path path) {
  for (std::error_code no_link;;) {
    const std::filesystem::path next = std::filesystem::read_symlink(path, no_link);
    if (no_link) return path.string();
    path = path.parent_path() / next;
  }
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
    if (!temporary.empty()) unlink(temporary.c_str());
  }

  void require(bool succeeded) const {
    if (!succeeded) throw Error(fmt::format("{}: cannot be written: {}", path, std::generic_category().message(errno)));
  }

  void open_beside(const struct stat* old) {
    target = behind_links(path);
    require(old == nullptr || access(target.c_str(), W_OK) == 0);
    const std::string folder = target.substr(0, target.rfind('/') + 1);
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
  if (const auto given = descriptor_called(path)) state.descriptor = dup(*given);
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

void OutputFile::write(std::string_view text) {
  state_->require(gzfwrite(text.data(), 1, text.size(), state_->stream) == text.size());
}

void OutputFile::commit() {
  State& state = *state_;
  state.require(gzclose(std::exchange(state.stream, nullptr)) == Z_OK);
  if (!state.temporary.empty()) state.require(fsync(state.descriptor) == 0);
  state.require(close(std::exchange(state.descriptor, -1)) == 0);
  if (!state.temporary.empty()) state.require(std::rename(state.temporary.c_str(), state.target.c_str()) == 0);
  state.temporary.clear();
}

}  // namespace rig::experimental
