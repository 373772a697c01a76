// SpGEMM for a few long rows, which would keep few multiprocessors busy: all products are listed, sorted by position
// and summed. The cost follows the products, whatever the shape.
#include "graphblas/errors.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/terms.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, terms::SumArgs> kSumTerms{"spgemm::regroup::sum_terms"};

/// An upper bound. A product takes a bit and its rank; a term that the mask allows, both halves of a sort and its
/// counters.
Offset scratch_bytes(Offset entries, Offset products, Offset terms) { return 8 * entries + products / 2 + 34 * terms; }

/// The products that the mask allows, or nothing if they need more than `budget` bytes.
std::optional<SortedCells> sort_products(const Storage& A, const Storage& B, ResolvedMask& mask, Offset budget) {
  Device& device = *A.device;
  const Offset entries = A.slots();
  if (scratch_bytes(entries, 0, 0) > budget) return std::nullopt;
  const auto before = device.allocate<Offset>(entries + 1);
  const Storage::Walk left = A.walk();
  const terms::Numbering numbering{left, B.view(), entries, before};
  for_each<terms::count>(device, before.size(), numbering, before);
  device.scan(before);
  const Offset products = device.read(before + entries);

  if (scratch_bytes(entries, products, mask.structure ? products / device.tuning().hoped_share : products) > budget)
    return std::nullopt;
  const Ranks kept =
      mask.structure ? rank_bits(device, mark<terms::allowed>(device, products, numbering, mask.view())) : Ranks{};
  const Offset count = mask.structure ? kept.total(device) : products;
  if (scratch_bytes(entries, products, count) > budget) return std::nullopt;

  SortedCells sorted{A.rows, B.columns, bits_below(B.columns.extent()), device.allocate<Key>(count),
                     device.allocate<Offset>(count)};
  for_each<terms::list>(device, products, numbering, kept, sorted.shift, sorted.keys, sorted.order);
  device.sort(sorted.keys, sorted.order, 0, sorted.shift + bits_below(A.rows.extent()));
  return sorted;
}

/// Whether B only renames and merges A's columns, and some row of A is so long that going by rows would read it once
/// for each part of its result. On an H100 sorting is then five times as quick.
bool renames_columns_of_hubs(const Storage& A, const Storage& B, std::size_t workspace_limit) {
  Device& device = *A.device;
  const Offset slow_row = device.tuning().slow_row;
  return device.runs_kernels() && workspace_limit == 0 && B.slots() <= B.rows.extent() && A.slots() >= slow_row &&
         A.slots() <= kMaxExtent && A.pattern->profile(device).longest_row >= slow_row &&
         B.pattern->profile(device).longest_row == 1;
}

}  // namespace

bool may_regroup(const Storage& A, std::size_t workspace_limit) {
  const bool long_rows = A.slots() > 0 && A.slots() >= A.device->tuning().regrouped_row * A.rows.extent();
  return A.device->runs_kernels() && long_rows && workspace_limit == 0;
}

bool expects_to_regroup(const Storage& A, Offset products, double mask_density) {
  const auto terms = static_cast<Offset>(mask_density * static_cast<double>(products));
  return scratch_bytes(A.slots(), products, std::max(terms, products / A.device->tuning().hoped_share)) <=
         A.device->tuning().regroup_bytes;
}

Offset most_regrouped_products(const Tuning& tuning) { return tuning.regroup_bytes / scratch_bytes(0, 1, 1); }

std::optional<Storage> multiply_by_regrouping(const Storage& A, const Storage& B, ResolvedMask& mask,
                                              const Operator& semiring, std::size_t workspace_limit) {
  Device& device = *A.device;
  const Tuning& tuning = device.tuning();
  const bool renames = !mask.structure && renames_columns_of_hubs(A, B, workspace_limit);
  if (!(renames || may_regroup(A, workspace_limit)) || B.slots() == 0) return std::nullopt;
  const Offset budget = renames ? scratch_bytes(A.slots(), A.slots(), A.slots()) : tuning.regroup_bytes;
  try {
    const KeepCaches keep;
    const std::optional<SortedCells> sorted = sort_products(A, B, mask, budget);
    if (!sorted) return std::nullopt;
    const Offset count = sorted->keys.size();
    const Ranks firsts = find_groups(device, sorted->keys, 0);
    const Storage pattern = structure_of(device, *sorted, firsts, firsts.total(device));
    const Values values = allocate_values(device, *semiring.result, pattern.slots());
    device.chose(Path::numeric_regroup, "{} terms from {} rows", count, A.rows.extent());
    launch(device, kSumTerms, {semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, B.values)},
           {divide_up(count, kSumTerms.threads)}, semiring,
           terms::SumArgs{.left = {A.view(), A.values},
                          .right = {B.view(), B.values},
                          .count = count,
                          .terms = sorted->order,
                          .firsts = firsts,
                          .values = values.bytes});
    return pattern.with(values);
  } catch (const OutOfMemory&) {
    // Going by rows takes no memory for products, and says how large a result is that cannot fit.
    device.chose(Path::by_rows, "there is no room to sort the products");
    return std::nullopt;
  }
}

}  // namespace rig::detail
