#include "graphblas/storage/layout.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/cpu/structures.hpp"
#include "kernels/portable/layout.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail {
namespace {

Storage drop_flags_if_full(Storage storage) {
  if (storage.dense() && storage.known_count() == storage.slots()) storage.presence = nullptr;
  return storage;
}

/// Compacts into room for every slot, so that the wait for the count comes after all the work and not amid it.
Storage compact_then_count(const Storage& storage) {
  constexpr Kernel<StructureView, Offset, ValuesView, Offset*, Column*, ValuesView> kCompact{"compaction::small"};
  Device& device = *storage.device;
  const Offset slots = storage.slots();
  const auto offsets = device.allocate<Offset>(storage.rows.extent() + 1);
  const auto indices = device.allocate<Column>(slots);
  Values values = values_like(device, storage.values, slots);
  Grid grid = grid_over(device, std::max(offsets.size(), slots), 8);
  grid.shared_bytes = static_cast<int>((words_for(slots) + 1) * sizeof(Offset));
  launch(device, kCompact, {}, grid, storage.view(), slots, storage.values, offsets, indices, values.unless_iso());

  const Offset count = device.read(offsets + storage.rows.extent());
  storage.presence->set_count(count);
  if (!storage.dense() && count == slots) return storage.with(Presence{});
  if (!values.iso) values.bytes = values.bytes.first(count * values.type->size);
  auto pattern = std::make_shared<const Pattern>(offsets, indices.first(count), storage.sorted());
  return sparse_matrix(device, storage.rows, storage.columns, std::move(pattern), values);
}

Storage by_density(Storage storage, Rank rank) {
  const Tuning& tuning = storage.device->tuning();
  const Densities densities = rank == Rank::matrix ? tuning.matrix_densities : tuning.vector_densities;
  const Offset positions = storage.rows.extent() * storage.columns.extent();
  if (!storage.dense()) {
    const bool crowded = !storage.has_zombies() && storage.slots() > positions / densities.dense_above;
    try {
      const KeepCaches keep;
      return crowded ? drop_flags_if_full(to_dense(storage)) : storage;
    } catch (const OutOfMemory&) {
      return storage;  // Any layout is right, and this one fits.
    }
  }
  // A vector's count is not worth a wait: its bitmap is small.
  const Offset count = rank == Rank::matrix ? storage.count() : storage.known_count();
  if (count != kUnknown && count < positions / densities.sparse_below) return to_sparse(storage);
  return drop_flags_if_full(std::move(storage));
}

}  // namespace

Storage empty_storage(Device& device, const Axis& rows, const Axis& columns, const Type& type) {
  auto pattern = std::make_shared<const Pattern>(device.zeros<Offset>(rows.extent() + 1), device.allocate<Column>(0));
  return sparse_matrix(device, rows, columns, std::move(pattern), allocate_values(device, type, 0));
}

Storage empty_storage(Device& device, Shape shape, const Type& type) {
  return empty_storage(device, axis_for(device, shape.rows, {}), axis_for(device, shape.columns, {}), type);
}

Storage full_storage(Device& device, Shape shape, Values iso) {
  if (shape.rows == 0 || shape.columns == 0) return empty_storage(device, shape, *iso.type);
  if (const Index size = std::max(shape.rows, shape.columns); size > kMaxExtent) {
    throw OutOfMemory(
        fmt::format("{}: cannot fill a dimension of {}; the most is {}", Trace::operation(), size, kMaxExtent));
  }
  return dense_matrix(device, {shape.rows}, {shape.columns}, std::move(iso));
}

Storage keep_slots(const Storage& storage, const Ranks& kept, Offset count) {
  Device& device = *storage.device;
  const bool moves_values = count != storage.slots();  // Or else they are shared.
  const auto offsets = device.allocate<Offset>(storage.rows.extent() + 1);
  const auto indices = device.allocate<Column>(count);
  const Values values = moves_values ? values_like(device, storage.values, count) : storage.values;
  const Offset slots = count == 0 ? 0 : storage.slots();
  const ValuesView moved = moves_values ? values.unless_iso() : ValuesView{};
  const bool by_words = !device.runs_kernels() && !storage.dense();
  const Offset one_by_one = by_words ? 0 : slots;
  for_each<layout::compact>(device, std::max(offsets.size(), one_by_one), storage.view(), kept, one_by_one,
                            storage.values, offsets, indices, moved);
  if (by_words) {
    device.count(&Counters::launches);
    parallel_for(slots, device.tuning().grain, [&](Offset begin, Offset end) {
      cpu::compact_slots(begin, end, storage.pattern->indices(), kept, storage.values, indices, moved);
    });
  }
  auto pattern = std::make_shared<const Pattern>(offsets, indices, storage.sorted());
  return sparse_matrix(device, storage.rows, storage.columns, std::move(pattern), values);
}

Storage to_sparse(const Storage& storage) {
  if (!storage.presence) return storage.dense() ? keep_slots(storage, {}, storage.slots()) : storage;
  Device& device = *storage.device;
  const bool uncounted = storage.known_count() == kUnknown;
  if (uncounted && device.runs_kernels() && storage.slots() <= device.tuning().small_scan)
    return compact_then_count(storage);
  const Ranks kept = rank_bits(device, storage.presence->words());
  if (uncounted) storage.presence->set_count(kept.total(device));
  if (!storage.dense() && storage.count() == storage.slots()) return storage.with(Presence{});
  return keep_slots(storage, kept, storage.count());
}

Storage keep_entries(const Storage& storage, Presence kept) {
  const Storage marked = storage.with(std::move(kept));
  return storage.dense() ? marked : to_sparse(marked);
}

Storage to_dense(const Storage& storage) {
  if (storage.dense()) return storage;
  Device& device = *storage.device;
  Storage dense = dense_matrix(device, storage.rows, storage.columns, storage.values);
  if (storage.sorted() && storage.known_count() == dense.slots()) return dense;
  dense.presence = make_presence(device.zeros<Word>(words_for(dense.slots())), storage.known_count());
  dense.values = values_like(device, storage.values, dense.slots());
  for_each<layout::deposit>(device, storage.slots(), storage.walk(), storage.values, words_of(dense.presence),
                            dense.values.unless_iso());
  return dense;
}

Storage to_sorted(const Storage& storage) {
  if (storage.sorted()) return storage;
  assert(!storage.has_zombies());
  return sort_slots(storage, /*transposed=*/false);
}

Storage conform(Storage storage, Rank rank, Layout pinned) {
  if (storage.hypersparse()) storage = review_keys(to_sparse(storage));
  if (storage.hypersparse() || pinned == Layout::sparse) return storage.dense() ? to_sparse(storage) : storage;
  if (pinned == Layout::automatic) return by_density(std::move(storage), rank);

  storage = to_dense(storage);
  if (pinned == Layout::full) return storage.count() == storage.slots() ? storage.with(Presence{}) : storage;
  if (!storage.presence) make_writable(*storage.device, storage.slots(), storage.presence);
  return storage;
}

Storage transfer(const Storage& storage, Device& device) {
  Device& from = *storage.device;
  if (&from == &device) return storage;
  Storage moved = storage;
  moved.device = &device;
  moved.rows.keys = transfer(storage.rows.keys, from, device);
  moved.columns.keys = transfer(storage.columns.keys, from, device);
  moved.values.bytes = transfer(storage.values.bytes, from, device);
  if (storage.presence)
    moved.presence = make_presence(transfer(storage.presence->words(), from, device), storage.known_count());
  if (storage.pattern) {
    moved.pattern =
        std::make_shared<const Pattern>(transfer(storage.pattern->offsets(), from, device),
                                        transfer(storage.pattern->indices(), from, device), storage.sorted());
    if (storage.pattern->symmetric()) moved.pattern->set_symmetric();
  }
  return moved;
}

}  // namespace rig::detail
