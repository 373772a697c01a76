// The trace and the kernel cache.
#include <unistd.h>

#include <cstdio>
#include <fstream>

#include "graphblas/runtime/kernel_cache.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

namespace fs = std::filesystem;

/// What the work writes to standard error.
std::string standard_error_of(const std::function<void()>& work) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
  REQUIRE(file != nullptr);
  {
    const int original = dup(STDERR_FILENO);
    dup2(fileno(file.get()), STDERR_FILENO);
    const std::shared_ptr<void> restore(nullptr, [original](void* /*nothing*/) {
      experimental::set_trace(false);
      dup2(original, STDERR_FILENO);
      close(original);
    });
    work();
  }
  std::string written(1 << 12, '\0');
  written.resize(pread(fileno(file.get()), written.data(), written.size(), 0));
  return written;
}

TEST_CASE("the trace has a line for each operation with its choices and its time") {
  const Setting s;
  const auto A = s.matrix("1 2; . 4");
  const auto u = s.vector("1 1");
  Vector<double> w = u;
  const auto traced = [&](bool on, const std::function<void()>& work) {
    return standard_error_of([&] {
      experimental::set_trace(on);
      work();
    });
  };
  const auto multiply = [&] { w = mxv(A, u, plus_times<double>); };
  CHECK(traced(false, multiply) == "");

  const std::string line = traced(true, multiply);
  INFO(line);
  const bool cpu = backend() == BackendKind::cpu;
  CHECK(line.starts_with(cpu ? "rigblas: mxv on cpu: " : "rigblas: mxv on gpu: "));
  CHECK(line.find(" ms; mxv.pull (the vector is full); spmv.") != std::string::npos);
  CHECK(std::ranges::count(line, '\n') == 1);

  const std::string hosted = traced(true, [&] { w = apply(u, host_only([](double x) { return x; })); });
  CHECK((hosted.find("host_only") != std::string::npos) == !cpu);
}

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
