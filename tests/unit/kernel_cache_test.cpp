#include "graphblas/runtime/kernel_cache.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "graphblas/installation.hpp"
#include "tests/io/scratch.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

namespace fs = std::filesystem;

constexpr uid_t kNobody = 65534;

/// Points the kernel cache at a new, empty folder for as long as it lives.
class FreshCache {
 public:
  FreshCache() {
    if (const char* old = std::getenv(kVariable)) old_ = old;
    std::string name = (fs::temp_directory_path() / "rigblas-cache-XXXXXX").string();
    REQUIRE(mkdtemp(name.data()) != nullptr);
    folder_ = name;
    move_to(folder_);
  }
  FreshCache(const FreshCache&) = delete;
  FreshCache(FreshCache&&) = delete;
  FreshCache& operator=(const FreshCache&) = delete;
  FreshCache& operator=(FreshCache&&) = delete;
  ~FreshCache() {
    move_to(old_);
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  static void move_to(const fs::path& folder) { setenv(kVariable, folder.c_str(), 1); }
  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator(folder_), {}}; }

 private:
  static constexpr const char* kVariable = "RIG_CACHE_DIR";
  std::string old_;  // Empty counts as not set.
  fs::path folder_;
};

TEST_CASE("the kernel cache returns what was written for the same recipe") {
  const FreshCache cache;
  const std::string binary("code\0more", 9);
  CHECK_FALSE(detail::CacheEntry("recipe").read().has_value());
  detail::CacheEntry("recipe").write(binary);
  CHECK(detail::CacheEntry("recipe").read() == binary);
  CHECK_FALSE(detail::CacheEntry("recipe ").read().has_value());
  CHECK(cache.files().size() == 1);
}

TEST_CASE("a damaged entry of the kernel cache is a miss") {
  const FreshCache cache;
  const detail::CacheEntry entry("recipe");
  entry.write("binary");
  const fs::path file = cache.files().at(0);
  std::ofstream(file, std::ios::app) << 'x';
  CHECK_FALSE(entry.read().has_value());
  fs::resize_file(file, 5);
  CHECK_FALSE(entry.read().has_value());
  entry.write("binary");
  CHECK(entry.read() == "binary");
}

TEST_CASE("the kernel cache does without a folder that is unusable or open to others") {
  const FreshCache cache;
  detail::CacheEntry("recipe").write("binary");
  fs::permissions(cache.folder(), fs::perms::others_write, fs::perm_options::add);
  CHECK_FALSE(detail::CacheEntry("recipe").read().has_value());
  detail::CacheEntry("another").write("binary");
  REQUIRE(cache.files().size() == 1);

  FreshCache::move_to(cache.files()[0] / "under-a-file");
  detail::CacheEntry("recipe").write("binary");
  CHECK_FALSE(detail::CacheEntry("recipe").read().has_value());
}

/// Starts a process that exits with 0 if the work returns true.
pid_t start_process(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  REQUIRE(child > 0);
  return child;
}

int status_of(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

void make_older(const fs::path& file, std::chrono::seconds by) {
  fs::last_write_time(file, fs::last_write_time(file) - by);
}

TEST_CASE("the kernel cache makes a missing folder, and shows nothing to others" * cpu_only()) {
  const FreshCache cache;
  const fs::path folder = cache.folder() / "new/kernels/";
  FreshCache::move_to(folder);
  CHECK(status_of(start_process([] {
          umask(0);
          detail::CacheEntry("recipe").write("binary");
          return true;
        })) == 0);
  CHECK(detail::CacheEntry("recipe").read() == "binary");
  for (const auto& made : fs::recursive_directory_iterator(cache.folder()))
    CHECK((made.status().permissions() & (fs::perms::group_all | fs::perms::others_all)) == fs::perms::none);

  fs::permissions(fs::directory_iterator(folder)->path(), fs::perms::group_write, fs::perm_options::add);
  CHECK_FALSE(detail::CacheEntry("recipe").read().has_value());
}

TEST_CASE("a read-only kernel cache still gives what it has" * cpu_only()) {
  const FreshCache cache;
  const pid_t child = start_process([&] {
    // Permissions do not bind root.
    if (geteuid() == 0 && (chown(cache.folder().c_str(), kNobody, kNobody) != 0 || setuid(kNobody) != 0)) return false;
    detail::CacheEntry("old").write("binary");
    chmod(cache.folder().c_str(), S_IRUSR | S_IXUSR);
    detail::CacheEntry("new").write("binary");
    return detail::CacheEntry("old").read() == "binary" && !detail::CacheEntry("new").read() &&
           contains(experimental::describe_kernel_cache().problem, "read-only");
  });
  CHECK(status_of(child) == 0);
  fs::permissions(cache.folder(), fs::perms::owner_all);
}

TEST_CASE("a kernel cache that root has filled is read by other users, and one of another user is not" *
          doctest::skip(geteuid() != 0 || backend() != BackendKind::cpu)) {
  const FreshCache cache;
  chmod(cache.folder().c_str(), 0755);
  detail::CacheEntry("recipe").write("binary");
  const auto as_a_user = [](const std::function<bool()>& work) {
    return status_of(start_process([&] { return setuid(kNobody) == 0 && work(); }));
  };
  CHECK(as_a_user([] { return detail::CacheEntry("recipe").read() == "binary"; }) == 0);

  REQUIRE(chown(cache.folder().c_str(), kNobody - 1, kNobody - 1) == 0);
  CHECK(as_a_user([] {
          return !detail::CacheEntry("recipe").read() &&
                 contains(experimental::describe_kernel_cache().problem, "another user owns");
        }) == 0);
}

TEST_CASE("eight processes fill a new kernel cache at once" * cpu_only()) {
  const FreshCache cache;
  fs::remove(cache.folder());
  constexpr int kEntries = 26;
  const auto fill = [] {
    for (int k = 0; k < 4 * kEntries; ++k) {
      const std::string binary(50'000, static_cast<char>('a' + k % kEntries));
      const detail::CacheEntry entry(binary.substr(0, 1));
      entry.write(binary);
      if (entry.read() != binary) return false;
    }
    return true;
  };
  std::array<pid_t, 8> children{};
  for (pid_t& child : children) child = start_process(fill);
  for (const pid_t child : children) CHECK(status_of(child) == 0);
  CHECK(cache.files().size() == kEntries);
}

TEST_CASE("what a process leaves when it is killed while writing is never read, and is removed later" * cpu_only()) {
  const FreshCache cache;
  // With no room for any file, the system kills a process at its first write.
  const int status = status_of(start_process([] {
    const rlimit nothing{};
    std::signal(SIGXFSZ, SIG_DFL);
    setrlimit(RLIMIT_CORE, &nothing);
    setrlimit(RLIMIT_FSIZE, &nothing);
    detail::CacheEntry("recipe").write("binary");
    return true;
  }));
  CHECK(WIFSIGNALED(status));
  const fs::path leftover = cache.files().at(0);
  CHECK_FALSE(detail::CacheEntry("recipe").read().has_value());

  const auto rewrite = [] {
    detail::CacheEntry("recipe").write("binary");
    return detail::CacheEntry("recipe").read() == "binary";
  };
  CHECK(status_of(start_process(rewrite)) == 0);
  CHECK(fs::exists(leftover));  // Its writer might still be at work.
  make_older(leftover, std::chrono::minutes(2));
  CHECK(status_of(start_process(rewrite)) == 0);
  CHECK_FALSE(fs::exists(leftover));
}

TEST_CASE("the kernel cache keeps to its limit by dropping its own entries, the least recently used first" *
          cpu_only()) {
  const FreshCache cache;
  const std::vector<fs::path> foreign{cache.folder() / "notes.kernel", cache.folder() / std::string(32, 'a')};
  for (const fs::path& file : foreign) std::ofstream(file) << "the user's";
  // In a process of its own, which the limit ends with.
  const pid_t child = start_process([&] {
    setenv("RIG_CACHE_MB", "1", 1);
    const std::string binary(30'000, 'x');
    for (int k = 0; k < 100; ++k) {
      for (const fs::path& file : cache.files()) make_older(file, std::chrono::seconds(1));
      detail::CacheEntry(std::to_string(k)).write(binary);
      if (!detail::CacheEntry("0").read() || experimental::describe_kernel_cache().bytes > 1 << 20) return false;
    }
    return true;
  });
  CHECK(status_of(child) == 0);
  CHECK_FALSE(detail::CacheEntry("1").read().has_value());
  for (int k = 70; k < 100; ++k) CHECK(detail::CacheEntry(std::to_string(k)).read().has_value());
  for (const fs::path& file : foreign) CHECK(fs::exists(file));
}

RIG_STRUCT(Scale, int factor; int operator()(int x) const { return factor * x; });

TEST_CASE("a kernel is compiled once for all contexts and all states of its operator") {
  const auto compilations = [](const Vector<int>& u, int factor) {
    const Index before = u.context().counters().compilations;
    const Vector<int> scaled = apply(u, Scale{factor});
    CHECK(scaled.get(1) == 3 * factor);
    return u.context().counters().compilations - before;
  };
  const auto u = Vector<int>::full(2, 3, make_context());
  const auto v = Vector<int>::full(2, 3, make_context());
  const FreshCache cache;
  const bool compiles = backend() != BackendKind::cpu;
  CHECK(compilations(u, 2) == (compiles ? 1 : 0));
  CHECK(cache.files().empty() == !compiles);
  CHECK(compilations(u, 5) == 0);
  CHECK(compilations(v, 7) == 0);
}

}  // namespace
}  // namespace rig::test
