#include "graphblas/runtime/path.hpp"

namespace rig::detail {

// NOLINTNEXTLINE(readability-function-size): a table, which the compiler checks for gaps.
std::string_view name_of(Path path) {
  switch (path) {
    case Path::mxv_pending: return "mxv.pending";
    case Path::mxv_pull: return "mxv.pull";
    case Path::mxv_push: return "mxv.push";
    case Path::spmv_cpu: return "spmv.cpu";
    case Path::spmv_groups: return "spmv.groups";
    case Path::spmv_onto: return "spmv.onto";
    case Path::spmv_panels: return "spmv.panels";
    case Path::spmv_plain: return "spmv.plain";
    case Path::spmv_plan: return "spmv.plan";
    case Path::spmv_probes: return "spmv.probes";
    case Path::spmv_narrow: return "spmv.narrow";
    case Path::spmv_striped: return "spmv.striped";
    case Path::spmv_slices: return "spmv.slices";
    case Path::spmv_streamed: return "spmv.streamed";
    case Path::spmv_tiles: return "spmv.tiles";
    case Path::no_plan: return "no_plan";
    case Path::push_atomic: return "push.atomic";
    case Path::push_claim: return "push.claim";
    case Path::push_cpu: return "push.cpu";
    case Path::push_regroup: return "push.regroup";
    case Path::mxm_count_dot: return "mxm.count_dot";
    case Path::mxm_count_saxpy: return "mxm.count_saxpy";
    case Path::mxm_dot: return "mxm.dot";
    case Path::mxm_saxpy: return "mxm.saxpy";
    case Path::dot3_cpu: return "dot3.cpu";
    case Path::dot3_dense_left: return "dot3.dense_left";
    case Path::dot3_dense_right: return "dot3.dense_right";
    case Path::dot3_empty: return "dot3.empty";
    case Path::dot3_long: return "dot3.long";
    case Path::dot3_lopsided: return "dot3.lopsided";
    case Path::dot3_short: return "dot3.short";
    case Path::dot3_staged: return "dot3.staged";
    case Path::symbolic_batches: return "symbolic.batches";
    case Path::symbolic_bitmap: return "symbolic.bitmap";
    case Path::symbolic_bitmap_sliding: return "symbolic.bitmap.sliding";
    case Path::symbolic_cpu: return "symbolic.cpu";
    case Path::symbolic_hash_large: return "symbolic.hash.large";
    case Path::symbolic_hash_small: return "symbolic.hash.small";
    case Path::symbolic_registers: return "symbolic.registers";
    case Path::numeric_cpu: return "numeric.cpu";
    case Path::numeric_parts: return "numeric.parts";
    case Path::numeric_registers: return "numeric.registers";
    case Path::numeric_regroup: return "numeric.regroup";
    case Path::numeric_sorted: return "numeric.sorted";
    case Path::numeric_tiny: return "numeric.tiny";
    case Path::numeric_wide: return "numeric.wide";
    case Path::by_rows: return "by_rows";
    case Path::full_operand_empty_rows: return "full_operand.empty_rows";
    case Path::full_operand_few_rows: return "full_operand.few_rows";
    case Path::full_operand_repack: return "full_operand.repack";
    case Path::full_operand_swapped: return "full_operand.swapped";
    case Path::spmm_blocks: return "spmm.blocks";
    case Path::spmm_cpu: return "spmm.cpu";
    case Path::spmm_packed: return "spmm.packed";
    case Path::spmm_padded: return "spmm.padded";
    case Path::spmm_refold: return "spmm.refold";
    case Path::spmm_rows: return "spmm.rows";
    case Path::spmm_strided: return "spmm.strided";
    case Path::spmm_tiles: return "spmm.tiles";
    case Path::sddmm_cpu: return "sddmm.cpu";
    case Path::sddmm_groups: return "sddmm.groups";
    case Path::sddmm_packed: return "sddmm.packed";
    case Path::sddmm_strided: return "sddmm.strided";
    case Path::sddmm_threads: return "sddmm.threads";
    case Path::propagate_on_cpu: return "propagate_on_cpu";
    case Path::propagate_on_gpu: return "propagate_on_gpu";
    case Path::apply_each: return "apply.each";
    case Path::apply_iso: return "apply.iso";
    case Path::assign_along_mask: return "assign.along_mask";
    case Path::assign_fill: return "assign.fill";
    case Path::assign_log: return "assign.log";
    case Path::assign_object: return "assign.object";
    case Path::build: return "build";
    case Path::ewise_dense: return "ewise.dense";
    case Path::ewise_sparse: return "ewise.sparse";
    case Path::extract_dense: return "extract.dense";
    case Path::extract_sparse: return "extract.sparse";
    case Path::extract_table: return "extract.table";
    case Path::host_only: return "host_only";
    case Path::hypersparse_keys: return "hypersparse.keys";
    case Path::hypersparse_relabel: return "hypersparse.relabel";
    case Path::kronecker_along_mask: return "kronecker.along_mask";
    case Path::kronecker_pairs: return "kronecker.pairs";
    case Path::map_cpu: return "map.cpu";
    case Path::map_plain: return "map.plain";
    case Path::reduce: return "reduce";
    case Path::select: return "select";
    case Path::sort_order: return "sort_order";
    case Path::transpose: return "transpose";
    case Path::updates_absorb: return "updates.absorb";
    case Path::updates_compact: return "updates.compact";
    case Path::updates_grow: return "updates.grow";
    case Path::write_in_place_mask: return "write.in_place.mask";
    case Path::write_in_place_result: return "write.in_place.result";
    case Path::write_in_place_sweep: return "write.in_place.sweep";
    case Path::write_merge: return "write.merge";
  }
  return {};
}

}  // namespace rig::detail
