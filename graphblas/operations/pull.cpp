#include "graphblas/operations/pull.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/operations/mxv_plan.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

RowLengths row_lengths(const Storage& A) {
  if (A.dense()) return {.longest = A.columns.extent(), .mean = A.columns.extent()};
  const Pattern::Profile profile = A.pattern->profile(*A.device);
  return {.longest = profile.longest_row,
          .mean = divide_up(A.slots(), std::max<Offset>(profile.occupied_rows, 1)),
          .scattered = profile.scattered,
          .crowds_tiles = profile.crowds_tiles};
}

/// What the matrix and the semiring say.
PullFacts pull_facts(const Storage& A, const Operator& semiring) {
  return {.on_gpu = A.device->runs_kernels(),
          .slots = A.slots(),
          .rows = A.rows.extent(),
          .dense = A.dense(),
          .zombies = A.presence != nullptr,
          .matrix_iso = A.values.iso,
          .sum_bytes = semiring.result->size,
          .reads_values = semiring.reads(0),
          .reads_vector = semiring.reads(1),
          .positional = semiring.positional,
          .stops_early = stops_early(semiring)};
}

PullPlan plan_with_scratch(const Storage& A, const Operator& semiring, PullFacts facts, const MxvPlan* copy) {
  Device& device = *A.device;
  if (copy != nullptr) facts.planned = layout_of(*copy);
  facts.striped_plan = is_striped(copy);
  // A pattern that comes back is profiled even without need, since the structure of its products is then known.
  if (needs_lengths(facts, device.tuning()) || !A.pattern->is_fresh()) facts.lengths = row_lengths(A);
  PullPlan plan{.choice = choose_pull(facts, device.tuning()), .lengths = facts.lengths, .copy = copy};
  if (goes_by_tiles(plan.choice.kernel) && !A.dense()) {
    const Offset tiles = device.tuning().tiles_for(A.slots());
    plan.first_rows = A.pattern->first_rows(device);
    plan.carries = allocate_values(device, *semiring.result, tiles);
    plan.has_carry = device.allocate<bool>(tiles);
  }
  return plan;
}

/// A mask as a bit for each row.
struct RowMask {
  Presence bits;  // Null if every row is allowed.
  bool complement;
  Offset allowed_rows;  // Or kUnknown.
};

RowMask row_mask(Device& device, const ResolvedMask& mask, Offset rows, bool any_order) {
  const Offset listed = mask.structure ? mask.structure->known_count() : kUnknown;
  Presence bits = mask.structure ? to_dense(*mask.structure).presence : nullptr;
  // A full mask has no bits, and could pass for none. But a masked product may take another kernel, which adds in
  // another order. So where the order is fixed, a full mask gets bits as well.
  if (!bits && (mask.complement || (mask.structure && !any_order))) make_writable(device, rows, bits);
  return {std::move(bits), mask.complement, mask.complement && listed != kUnknown ? rows - listed : listed};
}

/// `planned(facts)` gives the matrix's plan, or null.
template <class Planned>
Pulled pull_dense_vector(const Storage& A, const Storage& x, const RowMask& mask, const Operator& semiring,
                         const PullOptions& options, const Planned& planned) {
  Device& device = *A.device;
  PullFacts facts = pull_facts(A, semiring);
  facts.any_order = options.any_order;
  facts.borrowed = options.borrowed;
  facts.holes = !x.full();
  facts.vector_iso = x.values.iso;
  facts.masked = mask.bits != nullptr;
  facts.allowed_rows = mask.allowed_rows;
  facts.may_add_onto = options.onto.type != nullptr;
  const PullPlan plan = plan_with_scratch(A, semiring, facts, planned(facts));
  const PullChoice choice = plan.choice;
  if (choice.kernel == PullKernel::tiles && A.dense())
    return pull_dense_vector(to_sparse(A), x, mask, semiring, options, planned);

  const bool adds = choice.epilogue == Epilogue::added_onto;
  if (adds) device.chose(Path::spmv_onto, "the accumulator is the monoid, and the output is full");
  const auto marks = choice.marks_rows() ? allocate_marks(device, facts.rows) : Array<Word>{};
  Storage y = dense_vector(device, A.rows, allocate_values(device, *semiring.result, facts.rows));
  run_pull(A, plan,
           {.x = x.values,
            .x_present = words_of(x.presence),
            .mask = words_of(mask.bits),
            .complement = mask.complement,
            .y = y.values,
            .y_present = marks,
            .onto = adds ? options.onto : Values{}},
           semiring);
  if (choice.epilogue == Epilogue::marked_rows) y.presence = make_presence(marks);
  if (!plan.lengths) y.presence->count(device);  // A full result must be known as one, or later products slow down.
  if (choice.epilogue == Epilogue::occupied_rows && !A.dense()) y.presence = A.pattern->profile(device).occupied;
  return {std::move(y), adds};
}

}  // namespace

PullPlan plan_pull(const Storage& A, const Operator& semiring, bool borrowed, const MxvPlan* copy) {
  PullFacts facts = pull_facts(A, semiring);
  facts.borrowed = borrowed;
  facts.wants_zeros = true;
  facts.any_order = true;
  return plan_with_scratch(A, semiring, facts, copy);
}

Pulled pull(const Storage& A, const Storage& x, const ResolvedMask& mask, const Operator& semiring,
            const PullOptions& options) {
  Device& device = *A.device;
  if (A.slots() == 0 || x.known_count() == 0) return {empty_storage(device, {1}, A.rows, *semiring.result)};
  const Storage dense_x = to_dense(semiring.reads(1) ? x : x.bare());
  SharedPlan plan;
  const auto planned = [&](const PullFacts& facts) {
    if (wants_plan(facts, device.tuning())) {
      plan = find_plan(semiring.reads(0) ? A : A.bare(), {.semiring = semiring,
                                                          .sum_bytes = semiring.result->size,
                                                          .when = {},
                                                          .may_stripe = can_stripe(facts),
                                                          .vector = [&] { return Storage(dense_x); }});
    }
    return plan.get();
  };
  const RowMask rows = row_mask(device, mask, A.rows.extent(), options.any_order);
  try {
    return pull_dense_vector(A, dense_x, rows, semiring, options, planned);
  } catch (const OutOfMemory&) {
    if (!plan) throw;
  }
  device.chose(Path::no_plan, "the product needs the room that it takes");
  plan.reset();
  return pull_dense_vector(A, dense_x, rows, semiring, options, [](const PullFacts& /*facts*/) { return nullptr; });
}

void pull_with_plan(const Storage& A, const Storage& x, const Operator& semiring, const MxvPlan* plan, bool borrowed) {
  pull_dense_vector(A, x, row_mask(*A.device, {}, A.rows.extent(), /*any_order=*/true), semiring,
                    {.any_order = true, .borrowed = borrowed}, [&](const PullFacts& /*facts*/) { return plan; });
}

}  // namespace rig::detail
