// Maxima and minima, and their derivatives, as products on values that are marked with an edge. The derivatives gather
// where they might scatter, so they need no atomics and repeat bit for bit.
#include "graphblas/layers/products.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail::layers {
namespace {

// clang-format off
// layering::Marked, which the product kernels can know only by its text.
RIG_STRUCT(MarkedFloat, alignas(8) float value; Column edge;);
RIG_STRUCT(MarkedDouble, alignas(16) double value; Column edge;);

// An edge's term, from its number or from its marked value.
RIG_STRUCT(Candidate,
  using uses [[maybe_unused]] = Uses<MarkedFloat, MarkedDouble>;
  float sign;
  MarkedFloat operator()(Column edge, float x) const { return {sign * x, edge}; }
  MarkedDouble operator()(Column edge, double x) const { return {sign * x, edge}; }
  template <class Marked>
  Marked operator()(Marked a, decltype(Marked::value) x) const { return {sign * a.value * x, a.edge}; });

RIG_STRUCT(Greater,
  template <class Marked>
  Marked operator()(Marked a, Marked b) const {
    const bool a_reaches = (a.value >= b.value) | std::isnan(a.value);
    const bool b_reaches = (b.value >= a.value) | std::isnan(b.value);
    const bool a_wins = a_reaches & (!b_reaches | (a.edge < b.edge));
    return {a_wins ? a.value : b.value, a_wins ? a.edge : b.edge};
  });

// The value, if its mark is this edge: the sparse operand's value, or its column.
RIG_STRUCT(IfWon,
  template <class Marked>
  decltype(Marked::value) operator()(Column edge, Marked x) const { return x.edge == edge ? x.value : 0; }
  template <class Marked>
  decltype(Marked::value) operator()(Marked x, Ignored /*y*/, Position at) const {
    return x.edge == static_cast<Column>(at.column) ? x.value : 0;
  });
// clang-format on

template <class T>
using MarkedAs = std::conditional_t<std::is_same_v<T, float>, MarkedFloat, MarkedDouble>;
static_assert(sizeof(MarkedFloat) == sizeof(layering::Marked<float>) &&
              sizeof(MarkedDouble) == sizeof(layering::Marked<double>));

Values allocate_marked(Device& device, bool wide, Offset count) {
  return allocate_values(device, wide ? type_of<MarkedDouble> : type_of<MarkedFloat>, count);
}

/// x, times the other factors that have data, marked with the winners.
Values marked_products(const Structure& structure, const Column* winners, const StridedMatrix& x,
                       const StridedMatrix& by_edge, const StridedMatrix& by_column) {
  Device& device = *structure.incidence.device;
  const bool wide = is_wide(*x.type);
  Values marked = allocate_marked(device, wide, x.rows * x.columns);
  const layering::WinnersArgs args{structure.edges, winners,          x.columns, x.view(),
                                   by_edge.view(),  by_column.view(), wide};
  for_each<layering::mark_product>(device, x.rows * x.columns, args, marked.bytes.data());
  return marked;
}

/// The greatest of sign times each term, in the rows that have edges.
void find_greatest(const Orientation& rows, float sign, const StridedMatrix& values, const StridedMatrix& x,
                   const StridedMatrix& best) {
  Device& device = *rows.pattern.device;
  const bool weighted = values.type != nullptr;
  Storage A = rows.numbered();
  if (weighted) {
    A.values = allocate_marked(device, is_wide(*x.type), A.slots());
    for_each<layering::mark_value>(device, A.slots(), rows.edge_of_slot, values.view(), is_wide(*x.type),
                                   A.values.bytes.data());
  }
  with_zero_of(sum_type({x.type}), [&]<class T>(T /*zero*/) {
    const MarkedAs<T> worst{-std::numeric_limits<T>::infinity(), std::numeric_limits<Column>::max()};
    const auto greatest = semiring(monoid(Greater{}, worst), Candidate{sign});
    if (weighted) multiply<MarkedAs<T>, T>(A, x, best, greatest);
    else multiply<Column, T>(A, x, best, greatest);
  });
}

}  // namespace

void select(const Site& site, const Graph& graph, bool greatest, const std::optional<Tensor>& values, const Tensor& x,
            const Tensor& out, const Tensor& winners) {
  const Running running("spmm", site);
  Device& device = running.device();
  const Orientation rows = read_structure(device, graph).by_row;
  const Facts& facts = graph.facts;
  const StridedMatrix weights = read_values(values, facts.edges);
  const StridedMatrix in = read_floats("x", x, facts.columns, x.columns);
  const StridedMatrix result = read_output(out, facts.rows, x.columns, in.type);
  auto* edges = read_integers<Column>("winners", winners, facts.rows, x.columns);

  const float sign = greatest ? 1 : -1;
  const Offset items = facts.rows * x.columns;
  const Values best = allocate_marked(device, is_wide(*in.type), items);
  find_greatest(rows, sign, weights, in, packed(best, facts.rows, x.columns));
  for_each<layering::part_winner>(device, items, best.bytes.data(), words_of(rows.occupied), x.columns, sign,
                                  is_wide(*in.type), result.view().values, edges);
}

void take_winners(const Structure& structure, const Column* winners, const StridedMatrix& values,
                  const StridedMatrix& x, const StridedMatrix& out) {
  const layering::WinnersArgs args{structure.edges, winners, x.columns, {}, values.view(), x.view(), is_wide(*x.type)};
  for_each<layering::store_product>(*structure.incidence.device, out.rows * out.columns, args, out.view().values);
}

void give_to_winners(const Structure& structure, const Column* winners, const StridedMatrix& values,
                     const StridedMatrix& x, const StridedMatrix& out) {
  const Values marked = marked_products(structure, winners, x, values, {});
  const StridedMatrix X = packed(marked, x.rows, x.columns);
  sum_into(out, structure.by_column, X, [&](const StridedMatrix& sums) {
    with_zero_of(sum_type({x.type}), [&]<class T>(T /*zero*/) {
      multiply<Column, MarkedAs<T>>(structure.by_column.numbered(), X, sums, semiring(plus<T>, IfWon{}));
    });
  });
}

Values dots_of_winners(const Structure& structure, const Column* winners, const StridedMatrix& x,
                       const StridedMatrix& y) {
  const Values marked = marked_products(structure, winners, x, {}, y);
  const StridedMatrix unread{.rows = structure.incidence.slots(), .columns = x.columns};
  Values dots;
  with_zero_of(sum_type({x.type}), [&]<class T>(T /*zero*/) {
    dots = dot_products<MarkedAs<T>, Ignored>(structure.incidence, packed(marked, x.rows, x.columns), unread,
                                              semiring(plus<T>, IfWon{}));
  });
  return dots;
}

}  // namespace rig::detail::layers
