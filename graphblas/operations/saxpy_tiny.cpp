// SpGEMM for operands so small that launches and waits are all its time. It guesses the size of the result, so that one
// launch and one wait will do.
#include "graphblas/errors.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, TinyArgs> kTinyProduct{.name = "spgemm::tiny::product", .threads = 512};

/// A result keeps the room that it has not used, up to this much.
constexpr Offset kMostSpareBytes = 16 << 10;

bool are_tiny(const Storage& A, const Storage& B) {
  const Tuning& tuning = A.device->tuning();
  const double products = expected_products(A, B);
  return std::max({A.rows.extent(), B.rows.extent(), B.columns.extent()}) <= kTinySide &&
         A.slots() <= std::min(tuning.tiny_entries, tuning.tiny_row * A.rows.extent()) && products > 0 &&
         products <= static_cast<double>(tuning.tiny_products);
}

/// The result, with room for `capacity` entries; or nothing if it has more.
std::optional<Storage> multiply_within(Offset capacity, const Storage& A, const Storage& B, const Operator& semiring) {
  Device& device = *A.device;
  const Offset rows = A.rows.extent();
  const auto offsets = device.allocate<Offset>(rows + 1);
  const auto columns = device.allocate<Column>(capacity);
  const auto values = device.allocate_items(capacity, semiring.result->size);
  launch(device, kTinyProduct, {semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, B.values)},
         {.blocks = 1,
          .threads = static_cast<int>(divide_up(std::max(rows, capacity), kWordBits) * kWordBits),
          .shared_bytes = static_cast<int>(rows) * kTinySide / 8},
         semiring,
         TinyArgs{.left = {A.view(), A.values},
                  .right = {B.search_view(), B.values},
                  .offsets = offsets,
                  .columns = columns,
                  .values = values,
                  .capacity = capacity});
  const Offset count = device.read(offsets + rows);
  if (count > capacity) {
    device.chose(Path::by_rows, "the result has {} entries, which is more", count);
    return std::nullopt;
  }
  const int size = semiring.result->size;
  const bool trims = (capacity - count) * (size + Offset{sizeof(Column)}) > kMostSpareBytes;
  const auto kept = [&](const auto& used) { return trims ? device.duplicate(used) : used; };
  return sparse_matrix(device, A.rows, B.columns, std::make_shared<const Pattern>(offsets, kept(columns.first(count))),
                       per_slot(*semiring.result, kept(values.first(count * size))));
}

}  // namespace

std::optional<Storage> multiply_tiny(const Storage& A, const Storage& B, const ResolvedMask& mask,
                                     const Operator& semiring, std::size_t workspace_limit) {
  Device& device = *A.device;
  if (!device.runs_kernels() || mask.structure || workspace_limit > 0 || !are_tiny(A, B)) return std::nullopt;
  const Offset guess =
      std::min(static_cast<Offset>(2 * expected_products(A, B)) + 1, A.rows.extent() * B.columns.extent());
  device.chose(Path::numeric_tiny, "with room for {} entries", guess);
  try {
    const KeepCaches keep;
    return multiply_within(guess, A, B, semiring);
  } catch (const OutOfMemory&) {
    device.chose(Path::by_rows, "there is no room for more entries than the result may have");
    return std::nullopt;
  }
}

}  // namespace rig::detail
