#include "graphblas/operations/write_back.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/align.hpp"

namespace rig::detail {
namespace {

/// Which of the output's entries go, before the result's come.
struct Erasing {
  ResolvedMask& mask;
  const Coverage& coverage;
  bool allowed;    // Without an accumulator, those that the result speaks for.
  bool forbidden;  // Under replace.

  [[nodiscard]] bool anything() const { return allowed || forbidden; }

  [[nodiscard]] Presence survivors(const Storage& old) const {
    const align::Erasure erasure{mask.view(), allowed, coverage.region.view(), forbidden, coverage.scope.view()};
    return make_presence(mark<align::survives>(*old.device, old.slots(), old.walk(), erasure));
  }
};

/// Until its last kernels, each step leaves `output` with the entries it had, so that a failure loses nothing.
void write_in_place(Storage& output, const Storage& result, const Operator* accumulator, const Erasing& erasing) {
  Device& device = *output.device;
  output = to_dense(relabel(output, result.rows, result.columns));
  make_writable(device, output.slots(), output.values);

  const bool follows_mask = erasing.allowed && !erasing.forbidden && !erasing.coverage.region.bounded() &&
                            erasing.mask.selects() && !erasing.mask.structure->dense();
  if (erasing.anything() && !follows_mask) {
    device.chose(Path::write_in_place_sweep, "entries may go anywhere in {} positions", output.slots());
    Storage next = output.with(erasing.survivors(output));
    merge_in_place(next, result, accumulator);
    output = std::move(next);
    return;
  }
  if (output.presence || follows_mask) make_writable(device, output.slots(), output.presence);
  if (follows_mask) {
    const Storage& mask = *erasing.mask.structure;
    device.chose(Path::write_in_place_mask, "entries go only at the mask's {}", mask.slots());
    merge_in_place(output, result, accumulator, &mask);
  } else {
    device.chose(Path::write_in_place_result, "nothing goes, {} slots come", result.slots());
    merge_in_place(output, result, accumulator);
  }
}

}  // namespace

void ResolvedMask::relabel(const Axis& rows, const Axis& columns) {
  if (structure) structure = detail::relabel(*structure, rows, columns);
}

ResolvedMask ResolvedMask::restricted_to(const Axis& axis) const {
  return structure ? ResolvedMask{restrict_to(*structure, axis), complement} : *this;
}

MaskView ResolvedMask::view() {
  if (!structure) return {};
  structure = to_sorted(*structure);
  return {.structure = structure->search_view(), .exists = true, .complement = complement};
}

Storage apply_mask(Storage storage, ResolvedMask mask) {
  if (!mask.structure) return storage;
  Device& device = *storage.device;
  Storage& allowed = *mask.structure;
  if (!mask.complement) {
    share_axes_to_intersect(storage, allowed);
    const Alignment both = intersect(storage, allowed);
    return both.structure.with(gather(device, storage.values, both.left));
  }
  share_axes(storage, allowed);
  if (storage.dense()) {
    return storage.with(
        combine(device, storage.slots(), storage.presence, bits::Logic::first_only, to_dense(allowed).presence));
  }
  const Coverage everywhere;
  return keep_entries(
      storage, Erasing{.mask = mask, .coverage = everywhere, .allowed = false, .forbidden = true}.survivors(storage));
}

bool accumulates_by(const Operator& accumulator, const Operator& add) {
  const auto same = [](const Type* x, const Type* y) { return x != nullptr && y != nullptr && *x->id == *y->id; };
  return same(accumulator.builtin, add.builtin) && same(accumulator.result, add.result) &&
         same(accumulator.operands[0], add.result) && same(accumulator.operands[1], add.result);
}

void write_back(const Output& output, Shape shape, const Context& home, Storage result, ResolvedMask& mask,
                const Coverage& coverage) {
  Object& object = *output.object;
  Device& device = *result.device;
  Device& home_device = Device::of(home);
  const bool complete = coverage.complete || (result.full() && !result.hypersparse() && !coverage.masked);
  if (!coverage.masked) result = apply_mask(std::move(result), mask);

  const bool overwrites = output.accumulator == nullptr || coverage.accumulated;
  const bool keeps_nothing = overwrites && !coverage.region.bounded() && (!mask.structure || output.replace);
  if (keeps_nothing || object.contents() == nullptr) {
    result.values = cast_values(device, result.values, result.slots(), object.type());
    object.install(shape, home, transfer(result, home_device));
    return;
  }

  const Erasing erasing{mask, coverage, overwrites && !complete, output.replace && mask.structure};
  Storage old = transfer(object.contents()->materialised(Order::any), device);
  const Axis rows = common_axis(device, {&old.rows, &result.rows, erasing.anything() ? mask.rows() : nullptr});
  const Axis columns =
      common_axis(device, {&old.columns, &result.columns, erasing.anything() ? mask.columns() : nullptr});
  if (erasing.anything()) mask.relabel(rows, columns);
  result = relabel(result.has_zombies() ? to_sparse(result) : result, rows, columns);

  const bool suits_bitmap =
      shape.rank != Rank::matrix && !columns.hypersparse() && object.pinned_layout() != Layout::sparse;
  if (&device == &home_device && (old.dense() || suits_bitmap)) {
    old = {};
    write_in_place(object.contents()->edit(), result, output.accumulator, erasing);
    return;
  }
  device.chose(Path::write_merge, "{} slots and {}", old.slots(), result.slots());
  old = relabel(old, rows, columns);
  if (erasing.anything()) old = keep_entries(old, erasing.survivors(old));
  object.install(shape, home,
                 transfer(merge(std::move(old), std::move(result), output.accumulator, object.type()), home_device));
}

}  // namespace rig::detail
