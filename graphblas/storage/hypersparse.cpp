#include "graphblas/storage/hypersparse.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/axes.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail {
namespace {

Array<Index> distinct_keys(Device& device, Index size, Array<Key> indices) {
  if (indices.size() < 2) return indices.as<Index>();
  Array<Offset> no_payload;
  device.sort(indices, no_payload, 0, bits_below(size));
  const Ranks firsts = find_groups(device, indices, 0);
  const Offset count = firsts.total(device);
  if (count > kMaxExtent) {
    throw OutOfMemory(fmt::format("{}: {} indices of one dimension are in use; the most is {}", Trace::operation(),
                                  count, kMaxExtent));
  }
  const auto keys = device.allocate<Index>(count);
  for_each<tuples::list_group>(device, indices.size(), indices.size(), indices, 0, firsts, keys, nullptr);
  return keys;
}

}  // namespace

Array<Index> distinct(Device& device, Index size, const Indices& indices) {
  const auto keys = device.allocate<Key>(indices.size);
  for_each<tuples::key_of_index>(device, indices.size, indices, keys, nullptr);
  return distinct_keys(device, size, keys);
}

bool wants_keys(const Device& device, Index size, Offset entries) {
  const Tuning& tuning = device.tuning();
  if (size > kMaxExtent) return true;
  return size > tuning.hypersparse_above && (tuning.populous_ratio == 0 || entries < size / tuning.populous_ratio);
}

Axis axis_for(Device& device, Index size, const Indices& used) {
  if (!wants_keys(device, size, used.size)) return {size};
  device.chose(Path::hypersparse_keys, "{} indices of {}", used.size, size);
  return {size, distinct(device, size, used)};
}

Axis common_axis(Device& device, std::initializer_list<const Axis*> axes) {
  const Axis* largest = *axes.begin();
  for (const Axis* axis : axes) {
    if (axis == nullptr) continue;
    if (!axis->hypersparse()) return *axis;
    if (axis->extent() > largest->extent()) largest = axis;
  }
  const auto adds_keys = [&](const Axis* axis) { return axis != nullptr && *axis != *largest; };
  Offset extra = 0;
  for (const Axis* axis : axes) extra += adds_keys(axis) ? axis->extent() : 0;
  if (extra == 0) return *largest;

  const auto indices = device.allocate<Key>(largest->extent() + extra);
  Key* next = indices;
  const auto append = [&](const Axis& axis) {
    device.backend().copy(next, axis.keys, axis.keys.bytes());
    next += axis.extent();
  };
  append(*largest);
  for (const Axis* axis : axes) {
    if (adds_keys(axis)) append(*axis);
  }
  return {largest->size, distinct_keys(device, largest->size, indices)};
}

Storage relabel(const Storage& storage, const Axis& rows, const Axis& columns) {
  if (storage.rows == rows && storage.columns == columns) return storage;
  Device& device = *storage.device;
  device.chose(Path::hypersparse_relabel, "{} slots", storage.slots());
  const Storage from = to_sparse(storage);
  Array<Offset> offsets = from.pattern->offsets();
  Array<Column> indices = from.pattern->indices();
  if (from.rows != rows) {
    offsets = device.allocate<Offset>(rows.extent() + 1);
    for_each<axes::relabel_row>(device, offsets.size(), from.view(), rows, offsets);
  }
  if (from.columns != columns) {
    indices = device.allocate<Column>(from.slots());
    for_each<axes::relabel_column>(device, from.slots(), from.view(), columns, indices);
  }
  return sparse_matrix(device, rows, columns, std::make_shared<const Pattern>(offsets, indices, from.sorted()),
                       from.values);
}

Storage restrict_to(const Storage& vector, const Axis& axis) {
  if (!axis.hypersparse() || vector.columns == axis) return relabel(vector, {1}, axis);
  Device& device = *vector.device;
  if (vector.dense() && !vector.hypersparse()) {
    Storage picked = vector.with(gather(device, vector.values, axis.keys));
    picked.columns = axis;
    if (vector.presence)
      picked.presence = make_presence(mark<axes::has_key>(device, axis.extent(), axis.keys, words_of(vector.presence)));
    return picked;
  }
  const Storage entries = to_sparse(vector);
  const auto kept = mark<axes::lies_on>(device, entries.slots(), entries.view(), axis);
  return relabel(keep_entries(entries, make_presence(kept)), {1}, axis);
}

void share_axes(Storage& first, Storage& second) {
  const Axis rows = common_axis(*first.device, {&first.rows, &second.rows});
  const Axis columns = common_axis(*first.device, {&first.columns, &second.columns});
  first = relabel(first, rows, columns);
  second = relabel(second, rows, columns);
}

void share_axes_to_intersect(Storage& first, Storage& second) {
  const auto follow = [](Storage& uniform, const Storage& other) {
    if (!uniform.full() || !uniform.values.iso) return;
    uniform.rows = other.rows;
    uniform.columns = other.columns;
  };
  follow(first, second);
  follow(second, first);
  share_axes(first, second);
}

Storage review_keys(const Storage& storage) {
  const auto stale = [&](const Axis& axis) {
    return axis.hypersparse() && !axis.halo &&
           (axis.extent() > 4 * storage.slots() || !wants_keys(*storage.device, axis.size, storage.slots()));
  };
  if (!stale(storage.rows) && !stale(storage.columns)) return storage;
  return with_shape(storage, {Rank::matrix, storage.rows.size, storage.columns.size});
}

}  // namespace rig::detail
