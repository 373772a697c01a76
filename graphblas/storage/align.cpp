#include "graphblas/storage/align.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/cpu/structures.hpp"
#include "kernels/portable/align.hpp"
#include "kernels/portable/layout.hpp"

namespace rig::detail {
namespace {

Alignment intersect_by_walking(const Storage& walked, Storage& searched) {
  if (searched.full() && searched.values.iso) return {walked.bare(), {}, {}};
  searched = to_sorted(searched);
  Device& device = *walked.device;
  const auto partners = device.allocate<Offset>(walked.slots());
  const auto found = mark<align::find_partner>(device, walked.slots(), walked.walk(), searched.search_view(), partners);
  if (searched.full()) return {walked.bare(), {}, partners};

  const Ranks matched = rank_bits(device, found);
  const Offset count = matched.total(device);
  if (count == walked.slots()) return {walked.bare(), {}, partners};
  Alignment result{keep_slots(walked.bare(), matched, count), device.allocate<Offset>(count),
                   device.allocate<Offset>(count)};
  for_each<align::list_pair>(device, walked.slots(), matched, partners, result.left, result.right);
  return result;
}

/// On the CPU, for two that have entries. A thread lists the origins of a range of rows one after another, from where
/// they would begin if the two had nothing in common.
Alignment unite_by_merging(const Storage& left, const Storage& right) {
  Device& device = *left.device;
  const Offset rows = left.rows.extent();
  const StructureView x = left.view();
  const StructureView y = right.view();
  const Offset width = range_width(rows, grain_for(device, (left.slots() + right.slots()) / rows));
  const auto origins = device.allocate<cpu::Origin>(left.slots() + right.slots());
  const auto for_each_range = [&](const auto& body) {
    device.count(&Counters::launches);
    parallel_for(divide_up(rows, width), 1, [&](Offset first, Offset last) {
      for (Offset row = first * width; row < last * width; row += width)
        body(row, std::min(rows, row + width), origins + (x.offsets[row] + y.offsets[row]));
    });
  };
  const auto offsets = device.allocate<Offset>(rows + 1);
  offsets[rows] = 0;
  for_each_range([&](Offset begin, Offset end, cpu::Origin* next) {
    for (Offset row = begin; row < end; ++row) next += offsets[row] = cpu::merge_rows(x, y, row, next);
  });
  device.scan(offsets);
  const Offset count = device.read(offsets + rows);
  Alignment result{left.bare(), device.allocate<Offset>(count), device.allocate<Offset>(count)};
  const auto indices = device.allocate<Column>(count);
  for_each_range([&](Offset begin, Offset end, const cpu::Origin* listed) {
    const Offset at = offsets[begin];
    cpu::list_union(x, y, begin, listed, offsets[end] - at, indices + at, result.left + at, result.right + at);
  });
  result.structure.pattern = std::make_shared<const Pattern>(offsets, indices);
  return result;
}

Alignment unite_sparse(const Storage& left, const Storage& right) {
  Device& device = *left.device;
  if (!device.runs_kernels() && left.rows.extent() >= thread_count() && left.slots() > 0 && right.slots() > 0)
    return unite_by_merging(left, right);
  const auto left_before = device.allocate<Offset>(right.slots());
  const Ranks right_only = rank_bits(
      device, mark<align::is_right_only>(device, right.slots(), right.walk(), left.search_view(), left_before));
  const Offset count = left.slots() + right_only.total(device);

  Alignment result{left.bare(), device.allocate<Offset>(count), device.zeros<Offset>(count)};
  const auto lacks_left = device.zeros<Word>(words_for(count));
  const auto offsets = device.allocate<Offset>(left.rows.extent() + 1);
  const auto indices = device.allocate<Column>(count);
  for_each<align::place_right>(device, right.slots(), right_only, left_before, result.right, lacks_left);
  for_each<align::finish_union>(device, count, rank_bits(device, lacks_left), left.pattern->indices(),
                                right.pattern->indices(), result.left, result.right, indices);
  for_each<align::union_offset>(device, offsets.size(), left.pattern->offsets(), right.pattern->offsets(), right_only,
                                offsets);
  result.structure.pattern = std::make_shared<const Pattern>(offsets, indices);
  return result;
}

}  // namespace

SlotMatch line_up_slots(const Storage& walked, const Storage& searched) {
  if (walked.same_structure(searched)) return {.same = true, .slots = {}};
  if (walked.count() != searched.count()) return {.same = false, .slots = {}};
  Device& device = *walked.device;
  const auto slots = device.allocate<Offset>(walked.slots());
  return {tally<align::lacks_partner>(device, walked.slots(), walked.walk(), searched.search_view(), slots) == 0,
          slots};
}

Alignment intersect(Storage& left, Storage& right) {
  assert(left.rows == right.rows && left.columns == right.columns);
  if (left.same_structure(right)) return {left.bare(), {}, {}};
  if (left.dense() && right.dense()) {
    if (left.full() || right.full()) return {(left.full() ? right : left).bare(), {}, {}};
    return {left.bare().with(combine(*left.device, left.slots(), left.presence, bits::Logic::both, right.presence)),
            {},
            {}};
  }
  if (right.dense() || (!left.dense() && left.slots() <= right.slots())) return intersect_by_walking(left, right);
  Alignment swapped = intersect_by_walking(right, left);
  std::swap(swapped.left, swapped.right);
  return swapped;
}

Alignment unite(Storage& left, Storage& right) {
  assert(left.rows == right.rows && left.columns == right.columns);
  if (left.same_structure(right)) return {left.bare(), {}, {}};
  if (!left.dense() && !right.dense()) {
    left = to_sorted(left);
    right = to_sorted(right);
    return unite_sparse(left, right);
  }
  left = to_dense(left);
  right = to_dense(right);
  if (left.full() || right.full()) return {left.bare().with(Presence{}), {}, {}};
  return {left.bare().with(combine(*left.device, left.slots(), left.presence, bits::Logic::either, right.presence)),
          {},
          {}};
}

Storage merge(Storage left, Storage right, const Operator* combiner, const Type& type) {
  Device& device = *left.device;
  if (left.known_count() == 0) return right.with(cast_values(device, right.values, right.slots(), type));
  if (right.known_count() == 0) return left.with(cast_values(device, left.values, left.slots(), type));

  const Alignment aligned = unite(left, right);
  const Offset slots = aligned.structure.slots();
  const Values values = allocate_values(device, type, slots);
  const operate::Side x = side_of(left, aligned.left);
  const operate::Side y = side_of(right, aligned.right);
  if (combiner == nullptr) {
    for_each<align::prefer_right>(device, slots, x, y, values);
  } else {
    for_each_value(device, slots, *combiner,
                   operate::CombineArgs{.left = x, .right = y, .lone = operate::Lone::copied, .out = values});
  }
  return aligned.structure.with(values);
}

void merge_in_place(Storage& dense, const Storage& from, const Operator* combiner, const Storage* withdrawn) {
  assert(withdrawn == nullptr || combiner == nullptr);
  Device& device = *dense.device;
  Word* present = words_of(dense.presence);
  Word* set_one_by_one = from.dense() ? nullptr : present;
  const bool set_at_once = from.dense() && present != nullptr;

  // All that may fail comes before the first kernel that writes.
  const auto walk = from.walk();
  if (from.slots() > 0 && (combiner == nullptr || set_one_by_one != nullptr)) load_for_each<layout::deposit>(device);
  if (set_at_once) load_for_each<bits::combine>(device);

  if (combiner == nullptr) {
    if (withdrawn != nullptr) for_each<layout::withdraw>(device, withdrawn->slots(), withdrawn->walk(), present);
    for_each<layout::deposit>(device, from.slots(), walk, from.values, set_one_by_one, dense.values);
  } else {
    const auto targets = from.dense() ? Array<Offset>{} : device.allocate<Offset>(from.slots());
    for_each<layout::list_dense_slot>(device, targets.size(), walk, targets);
    for_each_value(device, from.slots(), *combiner,
                   operate::CombineArgs{.left = side_of(dense, targets),
                                        .right = side_of(from, {}),
                                        .lone = operate::Lone::copied,
                                        .out = dense.values,
                                        .in_place = true});
    if (set_one_by_one != nullptr)
      for_each<layout::deposit>(device, from.slots(), walk, ValuesView{}, present, ValuesView{});
  }
  if (set_at_once) {
    for_each<bits::combine>(device, words_for(dense.slots()), dense.slots(), present, bits::Logic::either,
                            words_of(from.presence), present);
  }
  if (dense.presence) dense.presence->set_count(kUnknown);
}

}  // namespace rig::detail
