#include "graphblas/distributed/collective_call.hpp"

#include "graphblas/distributed/transpose.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {

void CollectiveCall::begin(std::span<const Object* const> operands, const Operator* op) {
  Cluster& ranks = cluster();
  const auto agree_on_type = [&](const Type* type) { ranks.agree_on(static_cast<Offset>(fingerprint({&type, 1}))); };
  home_of(name_, output_, operands);
  const auto agree_on_any = [&](const Object* object) {
    if (object != nullptr) agree_on_object(ranks, *object);
  };
  std::ranges::for_each(operands, agree_on_any);
  agree_on_any(output_.mask.object);
  if (!output_.adopts) agree_on_any(output_.object);
  for (const Operator* each : {op, output_.accumulator}) agree_on_type(each == nullptr ? nullptr : each->type);
  const MaskOperand& mask = output_.mask;
  const std::array rules{output_.replace, mask.valued, mask.complement, mask.transposed};
  ranks.agree_on(rules.data(), rules.size());
  shape_ = output_.object->shape();
}

void CollectiveCall::expect(Shape result, Shape mask) {
  check_output(output_, result, mask);
  shape_ = result;
  cluster().agree_on(result.rows);
  cluster().agree_on(result.columns);
}

void CollectiveCall::keeps_structure_of(const Share& share) {
  if (output_.mask.object == nullptr && !output_.mask.complement && output_.accumulator == nullptr)
    structure_ = share.structure;
}

Operand CollectiveCall::read(Operand operand, bool with_values) {
  cluster().agree_on(operand.transposed ? 1 : 0);
  const std::shared_ptr<Share> share = share_of(operand, with_values);
  kept_.push_back(share);
  return {.object = &share->block, .along = operand.along};
}

Constant CollectiveCall::read(Constant constant) {
  if (constant.scalar != nullptr) constant.scalar = read(Operand{constant.scalar}).object;
  else cluster().agree_on_values(*constant.type, constant.value);
  return constant;
}

Storage CollectiveCall::entries(Operand operand, bool with_values) {
  const Storage block = entries_of(*read(operand, with_values).object);
  return with_values ? block : block.bare();
}

const Object& CollectiveCall::keep(Object object) {
  const auto kept = std::make_shared<const Object>(std::move(object));
  kept_.push_back(kept);
  return *kept;
}

MaskOperand CollectiveCall::mask() {
  const MaskOperand& whole = output_.mask;
  if (whole.object == nullptr) return whole;
  return {.object = read(Operand{whole.object, whole.transposed}, whole.valued).object,
          .valued = whole.valued,
          .complement = whole.complement};
}

Object& CollectiveCall::staged() {
  const Object& old = *output_.object;
  if (!result_) {
    result_ =
        std::make_shared<Share>(output_.adopts || !old.share() ? Object(old.type(), block_shape(cluster(), shape_),
                                                                        cluster().local(), old.pinned_layout())
                                                               : old.share()->block);
  }
  return result_->block;
}

Output CollectiveCall::output(const MaskOperand& mask) {
  return {.object = &staged(), .mask = mask, .accumulator = output_.accumulator, .replace = output_.replace};
}

void CollectiveCall::write(const Storage& block) {
  const Output local = output();
  Operation operation(name_, local, {});
  operation.expect(local.object->shape());
  operation.write(transfer(block, operation.device()));
}

void CollectiveCall::finish() {
  staged();
  result_->made_at = cluster().votes();
  if (structure_) result_->structure = structure_;
  result_->halo = halo_;
}

void CollectiveCall::commit() noexcept {
  const Layout pinned = result_->block.pinned_layout();
  output_.object->install(shape_, context_, std::move(result_), pinned);
}

Located::Located(const Operator& op, Index first) : op_(op) { set({.row = {first}, .second_row = {first}}); }

Located::Located(const Operator& semiring, Device& device, const Output& output, const Side& row, const Side& inner,
                 const Side& column)
    : op_(semiring) {
  if (!semiring.positional) return;
  const auto numbering = [&](const Side& side) -> Numbering {
    if (side.keys == nullptr) return {side.first};
    keys_ = transfer(side.keys, device, moves_to_host(device, output, &semiring) ? Device::of(Context::cpu()) : device);
    return {.listed = keys_};
  };
  const Numbering shared = numbering(inner);
  set({.row = numbering(row), .inner = shared, .column = numbering(column), .second_row = shared});
}

void Located::set(const Origin& origin) const {
  for (Origin* place : op_.origins) {
    if (place != nullptr) *place = origin;
  }
}

}  // namespace rig::detail
