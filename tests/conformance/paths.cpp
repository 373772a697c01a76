#include "tests/conformance/paths.hpp"

#include <algorithm>

#include "graphblas/runtime/path.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

using detail::Path;

bool is_demanded_elsewhere(Path path) {
  switch (path) {
    case Path::mxm_count_dot:     // unit/mxm_method_test.cpp
    case Path::mxm_count_saxpy:   // unit/mxm_method_test.cpp
    case Path::propagate_on_cpu:  // unit/propagate_test.cpp
    case Path::propagate_on_gpu:  // unit/propagate_test.cpp
    case Path::host_only:         // unit/runtime_test.cpp
    case Path::by_rows:           // unit/saxpy_test.cpp
    case Path::spmv_striped:      // conformance/mxv_test.cpp
    case Path::spmm_blocks:       // conformance/dense_products_test.cpp
    case Path::spmm_padded:       // conformance/dense_products_test.cpp
    case Path::spmm_refold:       // conformance/dense_products_test.cpp
    case Path::no_plan:           // faults/caches_test.cpp
      return true;
    default: return false;
  }
}

bool can_take(const std::string& path) {
  if (path == name_of(Path::columns_atomic)) return backend() != BackendKind::cpu;
  static const std::vector<std::string> known = library_paths();
  const std::string on_cpu = path.substr(0, path.find('.')) + ".cpu";
  return std::ranges::count(known, on_cpu) == 0 || (path == on_cpu) == (backend() == BackendKind::cpu);
}

std::vector<std::string> demanded_paths(bool of_ranks) {
  std::vector<std::string> names;
  for (int number = 0; !name_of(static_cast<Path>(number)).empty(); ++number) {
    const auto path = static_cast<Path>(number);
    if (!is_demanded_elsewhere(path) && name_of(path).starts_with("ranks.") == of_ranks)
      names.emplace_back(name_of(path));
  }
  return names;
}

}  // namespace

std::vector<std::string> library_paths() { return demanded_paths(false); }

std::vector<std::string> paths_of_ranks() { return demanded_paths(true); }

std::string never_ran(const std::vector<std::string>& paths, const std::set<std::string>& taken) {
  std::string missing;
  for (const std::string& path : paths) {
    if (can_take(path) && !taken.contains(path)) missing += (missing.empty() ? "" : " ") + path;
  }
  return missing;
}

}  // namespace rig::test
