// Inclusive sums along each row.
#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/rows.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/running.hpp"

namespace rig::detail {
namespace {

/// Returns the chunks that have a head.
Array<Word> add_up_chunks(Device& device, const Operator& add, const ScanArgs& args) {
  constexpr Kernel<Offset, Operator, ScanArgs, Word*> kAddUp{"running::add_up", Driver::mark};
  const Offset chunks = divide_up(args.count, kScanChunk);
  Array<Word> heads = allocate_marks(device, chunks);
  if (device.runs_kernels())
    launch(device, kAddUp, {add.type}, grid_over(device, chunks + 1), chunks, add, args, heads);
  else run_loop(device, add.loops.scan, add, &args, chunks, grain_for(device, kScanChunk), heads);
  return heads;
}

Values scan_segments(Device& device, const Operator& add, const Values& values, const Word* heads, Offset count) {
  ScanArgs args{.values = values, .heads = heads, .count = count, .by_chunk = true, .open = nullptr, .out = nullptr};
  Values open;
  if (const Offset chunks = divide_up(count, kScanChunk); chunks > 1) {
    const Values own = allocate_values(device, *add.result, chunks);
    args.out = own.bytes;
    open = scan_segments(device, add, own, add_up_chunks(device, add, args), chunks);
  }
  Values sums = allocate_values(device, *add.result, count);
  args.by_chunk = false;
  args.open = open.bytes;
  args.out = sums.bytes;
  add_up_chunks(device, add, args);
  return sums;
}

}  // namespace

Values running_sums(const Storage& A, const Operator& add) {
  Device& device = *A.device;
  if (A.slots() == 0) return allocate_values(device, *add.result, 0);
  device.chose(Path::scan, "{} slots", A.slots());
  return scan_segments(device, add, A.values, A.pattern->row_index(device).heads.words, A.slots());
}

void core::scan(const Output& C, Operand A, const Operator& add) {
  if (is_distributed(A)) return collective::scan(C, A, add);
  Operation operation(A.shape().rank == Rank::matrix ? "scan_rows" : "scan", C, {A.object}, &add);
  operation.expect(A.shape());
  const Storage entries = to_sparse(operation.read(A));
  operation.write(entries.with(running_sums(entries, add)));
}

}  // namespace rig::detail
