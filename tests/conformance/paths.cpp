#include "tests/conformance/paths.hpp"

#include <algorithm>

#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

bool can_take(const std::string& path) {
  // These cases are too small to repay a count of work, which gives no result. unit/mxm_method_test.cpp has the counts.
  if (path.starts_with("mxm.count_")) return false;
  static const std::vector<std::string> known = library_paths();
  const std::string on_cpu = path.substr(0, path.find('.')) + ".cpu";
  return std::ranges::count(known, on_cpu) == 0 || (path == on_cpu) == (backend() == BackendKind::cpu);
}

}  // namespace

std::string never_ran(const std::vector<std::string>& paths, const std::set<std::string>& taken) {
  std::string missing;
  for (const std::string& path : paths) {
    if (can_take(path) && !taken.contains(path)) missing += (missing.empty() ? "" : " ") + path;
  }
  return missing;
}

}  // namespace rig::test
