// Each family is a function from a number to an edge, written as a user's operator so that it runs on any device.
// Where there is no edge it gives a loop, and loops are dropped.
#include "graphblas/io/generate.hpp"

#include <fmt/core.h>

#include <charconv>
#include <vector>

#include "graphblas/elementwise.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/io/drawn_graph.hpp"
#include "graphblas/io/split_mix.hpp"

namespace rig::detail::io {
namespace {

RIG_STRUCT(Kronecker, using uses = rig::Uses<SplitMix>; int scale;
  [[nodiscard]] std::int32_t scrambled(std::uint64_t vertex) const {
    for (int pass = 0; pass < 3; ++pass) {
      vertex = (vertex * 0x9e3779b1U + 12345) % (std::uint64_t{1} << scale);
      vertex ^= vertex >> (scale / 2);
    }
    return static_cast<std::int32_t>(vertex);
  }
  Edge operator()(Index number) const {
    std::uint64_t row = 0;
    std::uint64_t column = 0;
    for (int level = 0; level < scale; ++level) {
      const double draw = SplitMix::fraction(64 * number + level);
      const int quadrant = (draw >= 0.57 ? 1 : 0) + (draw >= 0.76 ? 1 : 0) + (draw >= 0.95 ? 1 : 0);
      row = 2 * row + quadrant / 2;
      column = 2 * column + quadrant % 2;
    }
    return {scrambled(row), scrambled(column)};
  });

RIG_STRUCT(Uniform, using uses = rig::Uses<SplitMix>; int scale;
  Edge operator()(Index number) const {
    return {static_cast<std::int32_t>(SplitMix::bits(2 * number) >> (64 - scale)),
            static_cast<std::int32_t>(SplitMix::bits(2 * number + 1) >> (64 - scale))};
  });

// Two numbers for each vertex: its edge to the right, and its edge down.
RIG_STRUCT(Road, using uses = rig::Uses<SplitMix>; std::int32_t side;
  Edge operator()(Index number) const {
    const auto vertex = static_cast<std::int32_t>(number / 2);
    const std::int32_t step = number % 2 == 0 ? 1 : side;
    const bool exists = vertex / step % side + 1 < side && SplitMix::fraction(number) < 0.7;
    return {vertex, exists ? vertex + step : vertex};
  });

// Thirteen numbers for each vertex: the half of its stencil that comes before it.
RIG_STRUCT(Mesh, std::int32_t side;
  Edge operator()(Index number) const {
    const auto vertex = static_cast<std::int32_t>(number / 13);
    auto direction = static_cast<std::int32_t>(number % 13);
    std::int32_t neighbour = vertex;
    for (std::int32_t axis = 0, stride = 1; axis < 3; ++axis, stride *= side) {
      const std::int32_t coordinate = vertex / stride % side + direction % 3 - 1;
      if (coordinate < 0 || coordinate >= side) return {vertex, vertex};
      neighbour += (direction % 3 - 1) * stride;
      direction /= 3;
    }
    return {vertex, neighbour};
  });

template <class Family>
Draws draws_of(std::string_view name, const Family& family, Index vertices, Offset count) {
  return {name, vertices, count, [=](Offset first, Offset size, const Context& context) -> Vector<Edge> {
            const Vector<Index> numbers = apply(Vector<bool>::full(size, true, context), row_index(first));
            return apply(numbers, family);
          }};
}

/// The numbers after the family's name; none if any is malformed.
std::vector<int> parameters_of(std::string_view name) {
  std::vector<int> numbers;
  for (const char* next = name.data() + name.find(':'); next != name.end();) {
    const auto [end, error] = std::from_chars(next + 1, name.end(), numbers.emplace_back());
    if (*next != ':' || error != std::errc{}) return {};
    next = end;
  }
  return numbers;
}

Draws draws_named(std::string_view name) {
  const std::vector<int> given = experimental::names_generated_graph(name) ? parameters_of(name) : std::vector<int>{};
  const auto is = [&](std::string_view family, std::size_t count, int least, int most) {
    return name.starts_with(family) && given.size() == count && given[0] >= least && given[0] <= most;
  };
  const Index size = given.empty() ? 0 : given[0];
  if (is("kron", 1, 2, 30)) return draws_of(name, Kronecker{given[0]}, Index{1} << size, Index{16} << size);
  if (is("urand", 2, 1, 30) && given[1] >= 0 && (Index{given[1]} << size) < (Index{1} << 32)) {
    return draws_of(name, Uniform{given[0]}, Index{1} << size, Index{given[1]} << (size - 1));
  }
  if (is("road", 1, 1, 32767)) return draws_of(name, Road{given[0]}, size * size, 2 * size * size);
  if (is("mesh", 1, 1, 548)) return draws_of(name, Mesh{given[0]}, size * size * size, 13 * size * size * size);
  throw InvalidValue(
      fmt::format("'{}' is no generated graph: use kron:SCALE (2 to 30), urand:SCALE:DEGREE (fewer than 2^32 entries), "
                  "road:SIDE (1 to 32767) or mesh:SIDE (1 to 548)",
                  name));
}

}  // namespace

Matrix<bool> generate_in_bands(std::string_view name, Offset band_entries, const Context& context) {
  return drawn_graph(draws_named(name), band_entries, context);
}

}  // namespace rig::detail::io

namespace rig {

bool experimental::names_generated_graph(std::string_view text) {
  return text.starts_with("kron:") || text.starts_with("urand:") || text.starts_with("road:") ||
         text.starts_with("mesh:");
}

Matrix<bool> generate_graph(std::string_view name, const Context& context) {
  Matrix<bool> A(0, 0, context);
  detail::together(context, "generate_graph",
                   [&] { A = detail::io::generate_in_bands(name, detail::io::kBandEntries, context); });
  return A;
}

}  // namespace rig
