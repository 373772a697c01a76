// The graphs that are measured, and the same data in the form that the peers take.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "graphblas/graphblas.hpp"

namespace rig::bench {

/// A graph. The four standard ones have targets, and a column in the tables of stated baselines.
struct Input {
  std::string name;
  Matrix<bool> pattern;
  int standard;  // 0 to 3 for kron:22, urand:22:32, road:4096 and mesh:128; otherwise -1.

  /// `name` is as for make_pattern. Each is made once, and handed out without its caches.
  static Input load(const std::string& name);

  /// This input's figure from a row of four, or 0 if it is not standard.
  [[nodiscard]] double pick(std::initializer_list<double> figures) const {
    return standard < 0 ? 0 : std::data(figures)[standard];
  }
};

const std::vector<std::string>& standard_inputs();

/// A value in [low, low + 1) that depends on the position alone.
RIG_STRUCT(Noise, double low; double operator()(bool /*value*/, Index row, Index column) const {
  std::uint64_t bits = (static_cast<std::uint64_t>(row) * 0x9e3779b97f4a7c15U + column) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 29U)) * 0x94d049bb133111ebU;
  return low + static_cast<double>(bits >> 40U) * 0x1p-24;
});

template <class T>
Matrix<T> with_random_values(const Matrix<bool>& pattern, double low = 0.5) {
  return apply(pattern, Noise{low});
}

template <class T>
Vector<T> random_vector(Index size, const Context& context = {}) {
  return apply(Vector<bool>::full(size, true, context), Noise{0.5});
}

/// One vertex in a hundred.
Vector<float> random_frontier(Index size);

/// A context on the default one's device, with memory and counters of its own.
Context separate_context(bool repeatable = false);

/// Five vertices spread over the graph, each the first of degree 3 or more from a fixed start.
std::vector<Index> choose_sources(const Matrix<bool>& A);

/// The square root of the sum of the squared differences, as a share of that of y's squares. It is infinite unless
/// both have their entries in the same places.
double distance(const Vector<double>& x, const Vector<double>& y);
/// The distance that another order of summing floats may make.
inline constexpr double kFloatTolerance = 1e-4;
/// Whether the two have as many entries, and nearly the same product with a random vector.
bool alike(const Matrix<float>& A, const Matrix<float>& B);

/// The arrays of a sparse matrix or of a dense vector, where they lie. The object must not change meanwhile.
struct Arrays {
  Index rows;
  Index columns;
  std::span<const std::int64_t> offsets;
  std::span<const std::int32_t> indices;
  const void* values;
};
Arrays arrays_of(const detail::Object& object);

template <class Typed>
Arrays arrays_of(const Typed& typed) {
  return arrays_of(detail::Access::object(typed));
}

/// Every position of a vector on the host, with `absent` where it has no entry.
template <class T>
std::vector<T> to_host(const Vector<T>& vector, T absent = {}) {
  auto filled = Vector<T>::full(vector.size(), absent, vector.context());
  filled(accum(second<T>)) = vector;
  const Vector<T> on_host = filled.to(Context::cpu());
  const auto* values = static_cast<const T*>(arrays_of(on_host).values);
  return {values, values + vector.size()};
}

template <class T, class U>
bool close(const std::vector<T>& x, const std::vector<U>& y, double tolerance) {
  return std::ranges::equal(x, y,
                            [&](double a, double b) { return a == b || std::abs(a - b) <= tolerance * std::abs(b); });
}

}  // namespace rig::bench
