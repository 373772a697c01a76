#include "graphblas/layers/products.hpp"

#include "graphblas/runtime/launch.hpp"

namespace rig::detail::layers {
namespace {

/// Null without any.
const Column* winners_in(const Shares& shares, const Graph& graph, Index width) {
  if (!shares.winners) return nullptr;
  if (shares.mean) throw InvalidValue(fmt::format("{}: a mean has no winners", Trace::operation()));
  return read_integers<Column>("winners", *shares.winners, graph.facts.rows, width);
}

void clear(Device& device, const StridedMatrix& out) {
  if (const Offset items = out.rows * out.columns; items > 0) device.backend().zero(out.data, items * out.type->size);
}

void sum_neighbours(const Structure& structure, bool transposed, const StridedMatrix& values, bool mean,
                    const StridedMatrix& x, const StridedMatrix& out) {
  const Orientation& lines = transposed ? structure.by_column : structure.by_row;
  const Type& sum = sum_type({x.type});
  const bool weighted = mean || values.type != nullptr;
  const Storage A = weighted ? lines.pattern.with(by_slot(structure, transposed, values, mean, sum)) : lines.pattern;
  sum_into(out, lines, x, [&](const StridedMatrix& sums) {
    with_zero_of(sum, [&]<class T>(T /*zero*/) {
      if (weighted) multiply<T, T>(A, x, sums, plus_times<T>);
      else multiply<T, T>(A, x, sums, plus_second<T>);
    });
  });
}

}  // namespace

Values by_slot(const Structure& structure, bool transposed, const StridedMatrix& values, bool mean, const Type& sum) {
  const Orientation& lines = transposed ? structure.by_column : structure.by_row;
  Device& device = *lines.pattern.device;
  Values sorted = allocate_values(device, sum, lines.pattern.slots());
  const layering::SlotsArgs args{.graph = structure.edges,
                                 .edge_of_slot = lines.edge_of_slot,
                                 .row_of_slot = transposed ? lines.pattern.view().indices : nullptr,
                                 .values = values.view(),
                                 .mean = mean,
                                 .wide = is_wide(sum)};
  for_each<layering::take_value>(device, lines.pattern.slots(), args, sorted.bytes.data());
  return sorted;
}

void spmm(const Site& site, const Graph& graph, const Shares& shares, bool transposed,
          const std::optional<Tensor>& values, const Tensor& x, const Tensor& out) {
  const Running running("spmm", site);
  const Structure structure = read_structure(running.device(), graph);
  const Facts& facts = graph.facts;
  const StridedMatrix weights = read_values(values, facts.edges);
  const StridedMatrix in = read_floats("x", x, transposed ? facts.rows : facts.columns, x.columns);
  const StridedMatrix result = read_output(out, transposed ? facts.columns : facts.rows, x.columns, in.type);
  const Column* winners = winners_in(shares, graph, x.columns);
  if (facts.edges == 0 || x.columns == 0) clear(running.device(), result);
  else if (winners == nullptr) sum_neighbours(structure, transposed, weights, shares.mean, in, result);
  else if (transposed) give_to_winners(structure, winners, weights, in, result);
  else take_winners(structure, winners, weights, in, result);
}

void sddmm(const Site& site, const Graph& graph, const Shares& shares, const Tensor& x, const Tensor& y,
           const Tensor& out) {
  const Running running("sddmm", site);
  Device& device = running.device();
  const Structure structure = read_structure(device, graph);
  const Facts& facts = graph.facts;
  const StridedMatrix left = read_floats("x", x, facts.rows, x.columns);
  const StridedMatrix right = read_floats("y", y, facts.columns, x.columns);
  const StridedMatrix result = read_output(out, facts.edges, 1);
  const Column* winners = winners_in(shares, graph, x.columns);
  if (facts.edges == 0 || x.columns == 0) {
    clear(device, result);
    return;
  }
  Values dots;
  if (winners != nullptr) {
    dots = dots_of_winners(structure, winners, left, right);
  } else {
    with_zero_of(sum_type({left.type, right.type}), [&]<class T>(T /*zero*/) {
      dots = dot_products<T, T>(structure.by_row.pattern, left, right, plus_times<T>);
    });
  }
  for_each<layering::give_value>(device, facts.edges, structure.edges, dots.bytes.data(), shares.mean,
                                 is_wide(*dots.type), result.view().values);
}

}  // namespace rig::detail::layers
