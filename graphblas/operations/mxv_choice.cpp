#include "graphblas/operations/mxv_choice.hpp"

#include <algorithm>

namespace rig::detail {
namespace {

DirectionChoice by_pull(const char* reason) { return {Direction::pull, reason}; }

/// The number of edges at which a push costs as much as a pull.
Offset break_even(const DirectionFacts& facts, const Tuning& tuning) {
  const DirectionFacts::Matrix& matrix = *facts.matrix;
  Offset pulled = matrix.slots;
  if (*facts.mask_entries != kUnknown)
    pulled = std::min(pulled, *facts.mask_entries * divide_up(matrix.slots, matrix.stored_rows));
  return (pulled + matrix.stored_rows) / (facts.stops_early ? tuning.pull_share_stopping : tuning.pull_share);
}

bool has_plain_operands(const PullFacts& facts) {
  const bool reads_iso = (facts.reads_values && facts.matrix_iso) || (facts.reads_vector && facts.vector_iso);
  return !facts.dense && !facts.zombies && !facts.holes && !reads_iso;
}

bool is_regular(const RowLengths& lengths, const Tuning& tuning) {
  return are_regular_rows(lengths.longest, lengths.mean, tuning) && !lengths.scattered;
}

/// Streaming sums in another order than tiles do, and reads past the end of the library's padded arrays.
bool can_stream(const PullFacts& facts, const Tuning& tuning) {
  if (!facts.any_order || !has_plain_operands(facts) || facts.borrowed || facts.masked || facts.stops_early)
    return false;
  if (!facts.reads_vector || facts.reads_values) return false;
  return facts.slots >= tuning.streamed_slots && facts.lengths && is_regular(*facts.lengths, tuning) &&
         facts.lengths->mean >= tuning.streamed_mean && facts.lengths->longest <= tuning.streamed_length;
}

/// Whether tiles lose nothing by reading every entry, and by staging every sum.
bool suits_tiles(const PullFacts& facts) {
  return facts.on_gpu && !facts.dense && !facts.masked && !facts.stops_early && facts.sum_bytes <= kSmallTiledSum;
}

bool is_always_tiled(const PullFacts& facts, const Tuning& tuning) {
  return suits_tiles(facts) && facts.slots >= tuning.tiled_slots;
}

PullKernel kernel_for(const PullFacts& facts, const Tuning& tuning) {
  if (!facts.on_gpu) return PullKernel::cpu;
  if (facts.planned && (!facts.striped_plan || can_stripe(facts)))
    return by_layout(*facts.planned, PullKernel::panels, PullKernel::narrow, PullKernel::slices);
  if (can_stream(facts, tuning)) return PullKernel::streamed;
  if (is_always_tiled(facts, tuning)) return PullKernel::tiles;
  if (facts.sum_bytes > kLargestTiledSum) return facts.stops_early ? PullKernel::probes : PullKernel::groups;
  const RowLengths& lengths = facts.lengths.value();
  if (suits_tiles(facts) && lengths.mean > tuning.tiled_row) return PullKernel::tiles;
  const Offset share = facts.stops_early ? tuning.bearable_share_stopping : tuning.bearable_share;
  if (lengths.longest > std::max(tuning.bearable_length, facts.slots / share)) return PullKernel::tiles;
  if (facts.stops_early) return PullKernel::probes;
  return is_regular(lengths, tuning) ? PullKernel::groups : PullKernel::tiles;
}

OperandForm operand_form_for(PullKernel kernel, const PullFacts& facts) {
  if (kernel == PullKernel::cpu || !has_plain_operands(facts)) return OperandForm::any;
  if (!goes_by_tiles(kernel)) return OperandForm::plain;
  if (kernel == PullKernel::narrow ? facts.striped_plan : can_stripe(facts)) return OperandForm::striped;
  return facts.masked ? OperandForm::any : OperandForm::plain;
}

Epilogue epilogue_for(PullKernel kernel, const PullFacts& facts) {
  if (facts.masked || !facts.lengths) return Epilogue::marked_rows;
  // To write every row, a tile has to go through its empty ones, however many they are.
  const bool writes_all = kernel != PullKernel::cpu && !(goes_by_tiles(kernel) && facts.lengths->crowds_tiles);
  // Tiles add to the output before their carries, which rounds otherwise than adding afterwards.
  if (facts.may_add_onto && writes_all && (facts.any_order || !goes_by_tiles(kernel))) return Epilogue::added_onto;
  if (facts.wants_zeros && writes_all) return Epilogue::zeroed_rows;
  return facts.holes || facts.zombies ? Epilogue::marked_rows : Epilogue::occupied_rows;
}

}  // namespace

// Inlined into the loop that gathers the facts, it makes GCC 12 warn of reading empty optionals.
[[gnu::noinline]] std::variant<DirectionChoice, CostlyFact> choose_direction(const DirectionFacts& facts,
                                                                             const Tuning& tuning) {
  if (facts.requested != Direction::automatic) return DirectionChoice{facts.requested, "the descriptor says so"};
  if (!facts.vector_full) return CostlyFact::vector_full;
  if (*facts.vector_full) return by_pull("the vector is full");

  if (!facts.matrix) return CostlyFact::matrix;
  const DirectionFacts::Matrix& matrix = *facts.matrix;
  if (!matrix.sparse || matrix.slots == 0) return by_pull("the matrix is not sparse");
  if (facts.on_gpu && std::max(matrix.slots, matrix.largest_dimension) <= tuning.tiny_matrix)
    return by_pull("the matrix is so small that a push's wait would cost more");

  if (!facts.mask_entries) return CostlyFact::mask_entries;
  const Offset limit = break_even(facts, tuning);
  if (!facts.push_ready) return CostlyFact::push_ready;
  if (!*facts.push_ready) {
    if (!facts.vector_entries) return CostlyFact::vector_entries;
    if (*facts.vector_entries * divide_up(matrix.slots, matrix.stored_columns) > limit)
      return by_pull("the vector is too dense to repay a transpose");
  }

  if (!facts.edge_bound) return CostlyFact::edge_bound;
  if (*facts.edge_bound != kUnknown && *facts.edge_bound <= limit)
    return DirectionChoice{Direction::push, "even the longest rows would give few edges", *facts.edge_bound};
  if (!facts.edges) return CostlyFact::edges;
  if (*facts.edges > limit) return by_pull("the frontier has many edges");
  return DirectionChoice{Direction::push, "the frontier has few edges", *facts.edges};
}

// A plan helps to gather x from every row, so it is no use to a product that gathers or reads little.
bool wants_plan(const PullFacts& facts, const Tuning& tuning) {
  if (!facts.on_gpu || !facts.any_order || facts.vector_iso || facts.positional || facts.stops_early) return false;
  if (facts.sum_bytes > kLargestTiledSum) return false;
  return facts.allowed_rows == kUnknown || facts.allowed_rows >= facts.rows / tuning.plan_mask_share;
}

// On an H100 striping saves up to 13% on 32-bit columns. With holes or a mask it costs 30%.
bool can_stripe(const PullFacts& facts) {
  return has_plain_operands(facts) && !facts.masked && facts.reads_vector && facts.sum_bytes <= 8;
}

bool is_candidate(PlanLayout layout, const PlanFacts& facts, const Tuning& tuning) {
  if (layout == PlanLayout::panels) return facts.fits_panels && facts.far_percent >= tuning.panel_far_percent;
  return facts.longest_row <= tuning.slice_length && facts.far_percent <= tuning.slice_far_percent;
}

bool needs_lengths(const PullFacts& facts, const Tuning& tuning) {
  return facts.may_add_onto || !is_always_tiled(facts, tuning);
}

PullChoice choose_pull(const PullFacts& facts, const Tuning& tuning) {
  const PullKernel kernel = kernel_for(facts, tuning);
  return {kernel, operand_form_for(kernel, facts), epilogue_for(kernel, facts)};
}

}  // namespace rig::detail
