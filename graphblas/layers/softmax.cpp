// Sums over the values of each row's edges, handed back to the edges.
#include "graphblas/layers/products.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail::layers {
namespace {

/// The sum, or the greatest, of each occupied row's values, which are in the order of the slots.
Values fold_rows(const Storage& pattern, const Values& values, bool greatest) {
  const Index rows = pattern.rows.size;
  Values folded = allocate_values(*pattern.device, *values.type, rows);
  const StridedMatrix unread{.rows = pattern.columns.size, .columns = 1};
  with_zero_of(*values.type, [&]<class T>(T /*zero*/) {
    if (greatest) multiply<T, T>(pattern.with(values), unread, packed(folded, rows, 1), max_first<T>);
    else multiply<T, T>(pattern.with(values), unread, packed(folded, rows, 1), plus_first<T>);
  });
  return folded;
}

}  // namespace

void softmax(const Site& site, const Graph& graph, const Tensor& scores, const Tensor& out) {
  const Running running("edge_softmax", site);
  Device& device = running.device();
  const Structure structure = read_structure(device, graph);
  const Offset edges = graph.facts.edges;
  const StridedMatrix in = read_floats("scores", scores, edges, 1);
  const StridedMatrix result = read_output(out, edges, 1, in.type);
  const bool wide = is_wide(*in.type);

  const Values terms = by_slot(structure, /*transposed=*/false, in, /*mean=*/false, sum_type({in.type}));
  const Values tops = fold_rows(structure.by_row.pattern, terms, /*greatest=*/true);
  for_each<layering::exponentiate>(device, edges, structure.edges.pattern, tops, wide, terms);
  const Values totals = fold_rows(structure.by_row.pattern, terms, /*greatest=*/false);
  for_each<layering::give_weight>(device, edges, structure.edges, in.view(), tops, totals, wide, result.view().values);
}

void row_totals(const Site& site, const Graph& graph, const Tensor& values, const Tensor& out) {
  const Running running("row_totals", site);
  Device& device = running.device();
  const Structure structure = read_structure(device, graph);
  const Offset edges = graph.facts.edges;
  const StridedMatrix in = read_floats("values", values, edges, 1);
  const StridedMatrix result = read_output(out, edges, 1, in.type);

  const Values terms = by_slot(structure, /*transposed=*/false, in, /*mean=*/false, sum_type({in.type}));
  const Values totals = fold_rows(structure.by_row.pattern, terms, /*greatest=*/false);
  for_each<layering::give_row_value>(device, edges, structure.edges, totals, result.view().values);
}

}  // namespace rig::detail::layers
