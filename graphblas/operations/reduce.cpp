// The sum of all entries, in two passes whose shape depends on the number of slots alone, so that it repeats exactly.
#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, ReduceArgs> kReduce{"reduce::chunks"};
constexpr Offset kMostParts = 1024;

struct Sums {
  Values values;
  Array<Word> exist;
};

Sums sum_chunks(Device& device, const Operator& add, const Values& values, const Word* present, const Word* exists,
                Offset count, Offset chunk) {
  const Offset parts = divide_up(count, chunk);
  Sums sums{allocate_values(device, *add.result, parts), device.allocate<Word>(parts)};
  const ReduceArgs args{.values = values,
                        .present = present,
                        .exists = exists,
                        .count = count,
                        .chunk = chunk,
                        .sums = sums.values.bytes,
                        .sum_exists = sums.exist};
  if (device.runs_kernels()) launch(device, kReduce, {add.type, values.type}, {parts}, add, args);
  else run_loop(device, add.loops.reduce, add, &args, parts, divide_up(device.tuning().grain, chunk));
  return sums;
}

/// Zombies are skipped where they lie, so the result of a masked product is never compacted just to be summed.
/// `in_order` closes every gap instead, so that the place of a term depends on nothing but the entries.
Storage read_terms(const Operation& operation, Operand A, bool in_order) {
  if (in_order) {
    const Storage entries = operation.read({A.object});
    return entries.presence ? to_sparse(entries) : entries;
  }
  const Contents::Lazy lazy = operation.read_lazily({A.object}, /*with_values=*/true);
  return lazy.pending ? operation.read({A.object}, {.sorted = false}) : lazy.storage;
}

}  // namespace

void core::reduce(const Output& s, Operand A, const Operator& add, const Descriptor& descriptor) {
  if (is_distributed(A)) return collective::reduce(s, A, add, descriptor);
  const Shape shape{Rank::scalar, 1, 1};
  Operation operation("reduce", s, {A.object}, &add);
  operation.expect(shape);
  Device& device = operation.device();

  const Storage input = read_terms(operation, A, operation.repeatable(descriptor) && add.order_matters);
  if (input.slots() == 0 || input.known_count() == 0) {
    operation.write(empty_storage(device, shape, *add.result));
    return;
  }
  device.chose(Path::reduce, "{} slots", input.slots());
  const Offset chunk = std::max(device.tuning().reduce_chunk, divide_up(input.slots(), kMostParts));
  Sums sums = sum_chunks(device, add, input.values, words_of(input.presence), nullptr, input.slots(), chunk);
  if (const Offset parts = sums.exist.size(); parts > 1)
    sums = sum_chunks(device, add, sums.values, nullptr, sums.exist, parts, parts);
  const Presence presence = input.known_count() == kUnknown ? make_presence(sums.exist) : nullptr;
  operation.write(dense_vector(device, {1}, sums.values, presence));
}

}  // namespace rig::detail
