// Each family is a function from a number to an edge, written as a user's operator so that it runs on any device.
// Where there is no edge it gives a loop, and loops are dropped.
#include "graphblas/io/generate.hpp"

#include <fmt/core.h>

#include <charconv>
#include <vector>

#include "graphblas/elementwise.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/vector.hpp"

namespace rig::experimental {
namespace {

RIG_STRUCT(Edge, std::int32_t from; std::int32_t to;);

// SplitMix64.
RIG_STRUCT(Random,
  static std::uint64_t bits(std::uint64_t z) {
    z += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }
  static double fraction(std::uint64_t z) { return static_cast<double>(bits(z) >> 11U) * 0x1p-53; });

RIG_STRUCT(Kronecker, using uses = rig::Uses<Random>; int scale;
  [[nodiscard]] std::int32_t scrambled(std::uint64_t vertex) const {
    for (int pass = 0; pass < 3; ++pass) {
      vertex = (vertex * 0x9e3779b1U + 12345) % (std::uint64_t{1} << scale);
      vertex ^= vertex >> (scale / 2);
    }
    return static_cast<std::int32_t>(vertex);
  }
  Edge operator()(bool /*value*/, Index number, Index /*column*/) const {
    std::uint64_t row = 0;
    std::uint64_t column = 0;
    for (int level = 0; level < scale; ++level) {
      const double draw = Random::fraction(64 * number + level);
      const int quadrant = (draw >= 0.57 ? 1 : 0) + (draw >= 0.76 ? 1 : 0) + (draw >= 0.95 ? 1 : 0);
      row = 2 * row + quadrant / 2;
      column = 2 * column + quadrant % 2;
    }
    return {scrambled(row), scrambled(column)};
  });

RIG_STRUCT(Uniform, using uses = rig::Uses<Random>; int scale;
  Edge operator()(bool /*value*/, Index number, Index /*column*/) const {
    return {static_cast<std::int32_t>(Random::bits(2 * number) >> (64 - scale)),
            static_cast<std::int32_t>(Random::bits(2 * number + 1) >> (64 - scale))};
  });

// Two numbers for each vertex: its edge to the right, and its edge down.
RIG_STRUCT(Road, using uses = rig::Uses<Random>; std::int32_t side;
  Edge operator()(bool /*value*/, Index number, Index /*column*/) const {
    const auto vertex = static_cast<std::int32_t>(number / 2);
    const std::int32_t step = number % 2 == 0 ? 1 : side;
    const bool exists = vertex / step % side + 1 < side && Random::fraction(number) < 0.7;
    return {vertex, exists ? vertex + step : vertex};
  });

// Thirteen numbers for each vertex: the half of its stencil that comes before it.
RIG_STRUCT(Mesh, std::int32_t side;
  Edge operator()(bool /*value*/, Index number, Index /*column*/) const {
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
Matrix<bool> generate(const Family& family, Index vertices, Index draws, const Context& context) {
  const Vector<Edge> edges = apply(Vector<bool>::full(draws, true, context), family);
  const Vector<Index> from = apply(edges, RIG_LAMBDA((Edge edge) { return edge.from; }));
  const Vector<Index> to = apply(edges, RIG_LAMBDA((Edge edge) { return edge.to; }));
  Matrix<bool> A = select(Matrix<bool>::from_pattern(vertices, vertices, from, to, true, context), offdiag());
  A = ewise_add(A, transposed(A), pair<bool>);
  A = apply(A, one<bool>);
  detail::Access::object(A).declare_symmetric();
  return A;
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

}  // namespace

bool names_generated_graph(std::string_view text) {
  return text.starts_with("kron:") || text.starts_with("urand:") || text.starts_with("road:") ||
         text.starts_with("mesh:");
}

Matrix<bool> generate_graph(std::string_view name, const Context& context) {
  const std::vector<int> given = names_generated_graph(name) ? parameters_of(name) : std::vector<int>{};
  const auto is = [&](std::string_view family, std::size_t count, int least, int most) {
    return name.starts_with(family) && given.size() == count && given[0] >= least && given[0] <= most;
  };
  // The limits keep the number of draws below 2^31.
  const Index size = given.empty() ? 0 : given[0];
  if (is("kron", 1, 2, 26)) return generate(Kronecker{given[0]}, Index{1} << size, Index{16} << size, context);
  if (is("urand", 2, 1, 30) && given[1] >= 0 && (Index{given[1]} << size) < (Index{1} << 32)) {
    return generate(Uniform{given[0]}, Index{1} << size, Index{given[1]} << (size - 1), context);
  }
  if (is("road", 1, 1, 32767)) return generate(Road{given[0]}, size * size, 2 * size * size, context);
  if (is("mesh", 1, 1, 548)) return generate(Mesh{given[0]}, size * size * size, 13 * size * size * size, context);
  throw InvalidValue(
      fmt::format("'{}' is no generated graph: use kron:SCALE (2 to 26), urand:SCALE:DEGREE (fewer than 2^32 entries), "
                  "road:SIDE (1 to 32767) or mesh:SIDE (1 to 548)",
                  name));
}

}  // namespace rig::experimental
