#include "benchmarks/inputs.hpp"

#include <algorithm>

#include "graphblas/storage/contents.hpp"

namespace rig::bench {

const std::vector<std::string>& standard_inputs() {
  static const std::vector<std::string> names{"kron:22", "urand:22:32", "road:4096", "mesh:128"};
  return names;
}

Input Input::load(const std::string& name) {
  const auto found = std::ranges::find(standard_inputs(), name);
  return {name, experimental::generate_graph(name),
          found == standard_inputs().end() ? -1 : static_cast<int>(found - standard_inputs().begin())};
}

Arrays arrays_of(const detail::Object& object) {
  const detail::Storage storage = object.contents()->settled(true);
  Arrays arrays{object.shape().rows, object.shape().columns, {}, {}, storage.values.bytes.data()};
  if (storage.pattern) {
    arrays.offsets = {storage.pattern->offsets().data(), static_cast<std::size_t>(arrays.rows + 1)};
    arrays.indices = {storage.pattern->indices().data(), static_cast<std::size_t>(storage.slots())};
  }
  return arrays;
}

}  // namespace rig::bench
