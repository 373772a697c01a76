// The core of rigblas.torch against plain loops. tests/python/pytorch has the other types, strides and errors.
#include "graphblas/layers/layers.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/workspace.hpp"
#include "tests/blas/arrays.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/messages.hpp"

namespace rig::test {
namespace {

namespace layers = detail::layers;

template <class T>
layers::Tensor tensor_in(const Buffer<T>& buffer, Index width = 1) {
  return {buffer.data(), detail::code_of<T>(), std::ssize(buffer.span()) / width, width, width, 1};
}

/// Its scratch memory starts as NaNs.
layers::Site poisoning_site() {
  auto held = std::make_shared<std::vector<Buffer<double>>>();
  return {context(), [held](Index bytes) {
            const detail::Workspace::Use from_the_pool(nullptr);  // Or on a GPU the Buffer would ask this function.
            return held->emplace_back(context(), nans(bytes / 8 + 1)).data();
          }};
}

/// Edges in a random order with values, and features for both their ends.
struct LayerTrial {
  static constexpr Index kRows = 40;
  static constexpr Index kColumns = 23;
  static constexpr Index kEdges = 700;
  static constexpr Index kWidth = 8;

  Random random{seed_for("layers", 0)};
  std::vector<double> rows;
  std::vector<double> columns;
  std::vector<double> values = random_numbers(random, kEdges);
  std::vector<double> by_row = random_numbers(random, kRows* kWidth);
  std::vector<double> by_column = random_numbers(random, kColumns* kWidth);
  Buffer<float> v{context(), values};
  Buffer<float> g{context(), by_row};
  Buffer<float> x{context(), by_column};
  Buffer<Index> structure{context(), std::vector<double>(layers::structure_size(kRows, kColumns, kEdges), -1)};
  layers::Site site = poisoning_site();
  layers::Graph graph{};

  explicit LayerTrial(Lengths lengths) {
    const auto index = [&](Index edge, Index size) {
      if (lengths == Lengths::even) return static_cast<double>(edge * 7 % size);
      return static_cast<double>(random.one_in(2) ? size / 2 : random.between(1, size - 2));
    };
    for (Index edge = 0; edge < kEdges; ++edge) {
      rows.push_back(index(edge, kRows));
      columns.push_back(index(edge, kColumns));
    }
    graph = {tensor_in(structure),
             layers::build(site, tensor_in(Buffer<Index>(context(), rows)), tensor_in(Buffer<int>(context(), columns)),
                           kRows, kColumns, tensor_in(structure))};
  }

  [[nodiscard]] Index row(Index edge) const { return static_cast<Index>(rows[edge]); }

  /// Calls visit(edge, a feature of its row, that feature of its column).
  template <class Visit>
  void for_each_term(const Visit& visit) const {
    for (Index edge = 0; edge < kEdges; ++edge) {
      for (Index k = 0; k < kWidth; ++k)
        visit(edge, row(edge) * kWidth + k, static_cast<Index>(columns[edge]) * kWidth + k);
    }
  }

  /// Checks what write(output) leaves in an output of NaNs.
  template <class Write>
  static void check(const std::vector<double>& expected, Index width, const Write& write) {
    const Buffer<float> out(context(), nans(std::ssize(expected)));
    write(tensor_in(out, width));
    const auto close = [](double found, double wanted) { return std::abs(found - wanted) <= 1e-4; };
    CHECK(std::ranges::equal(out.read(), expected, close));
  }

  /// All three products, where an edge counts for share(edge, a feature of its row).
  template <class Share>
  void check_products(const layers::Shares& shares, const Share& share) const {
    std::vector<double> forward(by_row.size());
    std::vector<double> backward(by_column.size());
    std::vector<double> dots(kEdges);
    for_each_term([&](Index edge, Index i, Index j) {
      forward[i] += share(edge, i) * values[edge] * by_column[j];
      backward[j] += share(edge, i) * values[edge] * by_row[i];
      dots[edge] += share(edge, i) * by_row[i] * by_column[j];
    });
    const layers::Tensor left = tensor_in(g, kWidth);
    const layers::Tensor right = tensor_in(x, kWidth);
    check(forward, kWidth, [&](auto out) { layers::spmm(site, graph, shares, false, tensor_in(v), right, out); });
    check(backward, kWidth, [&](auto out) { layers::spmm(site, graph, shares, true, tensor_in(v), left, out); });
    check(dots, 1, [&](auto out) { layers::sddmm(site, graph, shares, left, right, out); });
  }

  void check_selection(bool greatest) const {
    std::vector<double> best(by_row.size());
    std::vector<double> first(by_row.size(), -1);
    for_each_term([&](Index edge, Index i, Index j) {
      const double term = values[edge] * by_column[j];
      if (first[i] >= 0 && (greatest ? term <= best[i] : term >= best[i])) return;
      best[i] = term;
      first[i] = static_cast<double>(edge);
    });
    const Buffer<int> found(context(), std::vector<double>(first.size(), -2));
    const layers::Tensor winners = tensor_in(found, kWidth);
    check(best, kWidth,
          [&](auto out) { layers::select(site, graph, greatest, tensor_in(v), tensor_in(x, kWidth), out, winners); });
    CHECK(found.read() == first);
    check_products({.winners = winners},
                   [&](Index edge, Index i) { return first[i] == static_cast<double>(edge) ? 1.0 : 0.0; });
  }

  /// For each edge, the sum of term(value) over its row.
  template <class Term>
  [[nodiscard]] std::vector<double> totals(const Term& term) const {
    std::vector<double> of_row(kRows);
    for (Index edge = 0; edge < kEdges; ++edge) of_row[row(edge)] += term(values[edge]);
    std::vector<double> of_edge(kEdges);
    for (Index edge = 0; edge < kEdges; ++edge) of_edge[edge] = of_row[row(edge)];
    return of_edge;
  }
};

TEST_CASE("layers: every product, without waiting") {
  for (const Lengths lengths : {Lengths::even, Lengths::skewed}) {
    const LayerTrial trial(lengths);
    const Counters before = context().counters();
    const std::vector<double> degrees = trial.totals([](double /*value*/) { return 1.0; });
    trial.check_products({}, [](Index /*edge*/, Index /*i*/) { return 1.0; });
    trial.check_products({.mean = true}, [&](Index edge, Index /*i*/) { return 1 / degrees[edge]; });
    trial.check_selection(/*greatest=*/true);
    trial.check_selection(/*greatest=*/false);

    LayerTrial::check(trial.totals(std::identity{}), 1,
                      [&](auto out) { layers::row_totals(trial.site, trial.graph, tensor_in(trial.v), out); });
    std::vector<double> weights = trial.totals([](double value) { return std::exp(value); });
    for (Index edge = 0; edge < LayerTrial::kEdges; ++edge)
      weights[edge] = std::exp(trial.values[edge]) / weights[edge];
    LayerTrial::check(weights, 1, [&](auto out) { layers::softmax(trial.site, trial.graph, tensor_in(trial.v), out); });
    CHECK(context().counters().read_backs == before.read_backs);
  }
}

TEST_CASE("layers: a graph lists its edges, and refuses tensors that do not fit it") {
  const LayerTrial trial(Lengths::skewed);
  const Buffer<Index> rows(context(), std::vector<double>(LayerTrial::kEdges));
  const Buffer<Index> columns(context(), std::vector<double>(LayerTrial::kEdges));
  layers::list_edges(trial.site, trial.graph, tensor_in(rows), tensor_in(columns));
  CHECK(rows.read() == trial.rows);
  CHECK(columns.read() == trial.columns);

  const layers::Tensor features = tensor_in(trial.g, LayerTrial::kWidth);
  CHECK(message_of<DimensionMismatch>([&] {
          layers::spmm(trial.site, trial.graph, {}, false, {}, features, features);
        }) == "spmm: x is 40x8 but what the graph needs is 23x8");
  CHECK(message_of<InvalidValue>([&] { layers::softmax(trial.site, trial.graph, tensor_in(rows), tensor_in(rows)); }) ==
        "edge_softmax: scores must hold floats of 16, 32 or 64 bits");
}

}  // namespace
}  // namespace rig::test
