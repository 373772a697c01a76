// peel: one cooperative kernel on a GPU, and one loop on the CPU.
#include "kernels/cpu/peel.hpp"

#include "graphblas/operations/traversal.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

Storage peel_on_cpu(const Traversal& traversal) {
  Device& device = *traversal.out.device;
  const Operator& semiring = traversal.semiring;
  const Storage& start = traversal.start;
  Storage result = to_dense(start.with(cast_values(device, start.values, start.slots(), *semiring.result)));
  make_writable(device, result.slots(), result.values);
  Presence waiting = result.presence;
  make_writable(device, result.slots(), waiting);
  const cpu::PeelArgs args{
      .out = {traversal.out.view(), traversal.out.values}, .waiting = words_of(waiting), .values = result.values.bytes};
  device.chose(Path::peel, "{} entries", start.slots());
  run_loop(device, semiring.loops.peel, semiring, &args, 1, 1);
  return result;
}

}  // namespace

void core::peel(const Output& w, Operand start, Operand A, const Operator& semiring, const Operator& product,
                const Operator& add) {
  if (is_distributed(A)) return collective::peel(w, start, A, semiring, product, add);
  Operation operation("peel", w, {start.object, A.object}, &semiring);
  const auto [matrix, entries] = read_graph(operation, start, A, semiring);
  const PropagateOptions options;
  const Traversal traversal{.out = matrix,
                            .in = {},
                            .start = entries,
                            .spread = semiring,
                            .semiring = semiring,
                            .options = options,
                            .holding = {},
                            .keep_first = false,
                            .repeatable = true};
  operation.write(operation.device().runs_kernels() ? run_on_gpu(traversal) : peel_on_cpu(traversal));
}

}  // namespace rig::detail
