#include "graphblas/operations/mxv_direction.hpp"

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "kernels/portable/frontier.hpp"

namespace rig::detail {
namespace {

DirectionFacts::Matrix matrix_facts(const Operation& operation, Operand A) {
  const Storage base = operation.read_lazily({A.object}, /*with_values=*/false).storage;
  return {.sparse = !base.dense(),
          .slots = base.slots(),
          .largest_dimension = std::max(base.rows.size, base.columns.size),
          .stored_rows = (A.transposed ? base.columns : base.rows).extent(),
          .stored_columns = (A.transposed ? base.rows : base.columns).extent()};
}

Offset selected_entries(const ResolvedMask& mask, bool repeatable) {
  if (!mask.selects()) return kUnknown;
  return repeatable ? mask.structure->count() : mask.structure->known_count();
}

Offset bound_edges(const Storage& x, const Storage& columns) {
  const Offset entries = x.known_count();
  return entries == kUnknown ? kUnknown : entries * columns.pattern->profile(*x.device).longest_row;
}

}  // namespace

Offset count_edges(const Storage& x, const Storage& columns) {
  const Storage sources = restrict_to(x.bare(), columns.rows);
  return tally<frontier::degree>(*x.device, sources.slots(), sources.view(), columns.pattern->offsets());
}

Route find_route(Operation& operation, Operand A, const Storage& x, const Operator& semiring,
                 const Descriptor& descriptor) {
  const Device& device = operation.device();
  const bool repeatable = operation.repeatable(descriptor);
  DirectionFacts facts{
      .requested = descriptor.direction, .on_gpu = device.runs_kernels(), .stops_early = stops_early(semiring)};
  Storage columns;
  while (true) {
    const auto answer = choose_direction(facts, device.tuning());
    if (const auto* choice = std::get_if<DirectionChoice>(&answer))
      return {*choice, choice->direction == Direction::push ? columns.pattern : nullptr};
    switch (std::get<CostlyFact>(answer)) {
      case CostlyFact::vector_full: facts.vector_full = repeatable ? x.count() == x.columns.size : x.full(); break;
      case CostlyFact::matrix: facts.matrix = matrix_facts(operation, A); break;
      case CostlyFact::mask_entries: facts.mask_entries = selected_entries(operation.mask(), repeatable); break;
      case CostlyFact::push_ready:
        facts.push_ready = A.transposed || (!repeatable && A.object->contents()->transpose_ready(semiring.reads(0)));
        break;
      case CostlyFact::vector_entries: facts.vector_entries = x.count(); break;
      case CostlyFact::edge_bound:
        columns = operation.read_lazily(flipped(A), semiring.reads(0)).storage;
        if (columns.dense()) facts.matrix->sparse = false;  // Another reader compacted it.
        else facts.edge_bound = bound_edges(x, columns);
        break;
      case CostlyFact::edges: facts.edges = count_edges(x, columns); break;
    }
  }
}

}  // namespace rig::detail
