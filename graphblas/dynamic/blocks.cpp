#include "graphblas/dynamic/blocks.hpp"

#include <cstring>

#include "kernels/cpu/structures.hpp"

namespace rig::detail::dynamic {
namespace {

using cpu::with_size;

template <class Slots>
void gather_block(std::byte* to, const ValuesView& values, Slots slots, int count) {
  with_size(values.size, [to, slots, count, from = static_cast<const std::byte*>(values.data)](auto size) {
#pragma GCC unroll 4
    for (Offset k = 0; k < count; ++k)
      std::memcpy(to + k * size, from + Offset{slots[static_cast<int>(k)]} * size, size);
  });
}

ValuesView view_of(const void* items, TypeCode code) { return builtin_domain(code)->view(items); }

/// The operand that a built-in operator returns unchanged, or -1.
int copied_operand(const Function& function) {
  if (function.code == OpCode::identity || function.code == OpCode::first) return 0;
  return function.code == OpCode::second || function.code == OpCode::any ? 1 : -1;
}

}  // namespace

void cast_block(void* to, TypeCode to_code, const void* from, TypeCode from_code, int count) {
  if (is_narrow_code(to_code) || is_narrow_code(from_code)) {
    const ValuesView target = view_of(to, to_code);
    const ValuesView source = view_of(from, from_code);
    for (int k = 0; k < count; ++k) copy_value(target, k, source, k);
    return;
  }
  visit_wide_type(to_code, [&]<class To>(To /*zero*/) {
    visit_wide_type(from_code, [&]<class From>(From /*zero*/) {
      To* __restrict results = static_cast<To*>(to);
      for (int k = 0; k < count; ++k) results[k] = cast<To>(static_cast<const From*>(from)[k]);
    });
  });
}

void write_block(const ValuesView& to, const Offset* slots, const void* values, const Type& type, int count) {
  Block converted;
  if (to.code != type.code) cast_block(converted.data(), to.code, values, type.code, count);
  const auto* from = to.code != type.code ? converted.data() : static_cast<const std::byte*>(values);
  with_size(to.size, [to, slots, from, count](auto size) {
    for (Offset k = 0; k < count; ++k)
      std::memcpy(static_cast<std::byte*>(to.data) + (slots[k] & to.slot_mask) * size, from + k * size, size);
  });
}

void copy_block(const ValuesView& to, const Offset* to_slots, const ValuesView& from, const Offset* from_slots,
                int count) {
  if (to.code != from.code) {
    for (int k = 0; k < count; ++k) copy_value(to, to_slots[k], from, from_slots[k]);
    return;
  }
  with_size(to.size, [to, to_slots, from, from_slots, count](auto size) {
    for (int k = 0; k < count; ++k)
      std::memcpy(static_cast<std::byte*>(to.data) + (to_slots[k] & to.slot_mask) * size,
                  static_cast<const std::byte*>(from.data) + (from_slots[k] & from.slot_mask) * size, size);
  });
}

template <class Slots>
const void* Reader::read(const ValuesView& values, Slots slots, int count) {
  std::byte* block = block_.data();
  if (values.slot_mask == 0) {
    if (repeated_ != values.data) repeats_ = 0;
    repeated_ = values.data;
    const ValuesView copies{.data = block, .slot_mask = ~Offset{0}, .size = type_->size, .code = type_->code};
    for (; repeats_ < count; ++repeats_) copy_value(copies, repeats_, repeats_ == 0 ? values : copies, 0);
    return block;
  }
  repeated_ = nullptr;
  const bool casts = values.code != type_->code;
  if constexpr (std::is_same_v<Slots, Consecutive>) {
    if (!casts) return values.bytes(slots.first);
    cast_block(block, type_->code, values.bytes(slots.first), values.code, count);
  } else {
    Block stored;
    gather_block(casts ? stored.data() : block, values, slots, count);
    if (casts) cast_block(block, type_->code, stored.data(), values.code, count);
  }
  return block;
}

template const void* Reader::read(const ValuesView&, Consecutive, int);
template const void* Reader::read(const ValuesView&, Strided, int);
template const void* Reader::read(const ValuesView&, const Offset*, int);
template const void* Reader::read(const ValuesView&, const Column*, int);

Caller::Caller(const Function& function, const Type& wanted, const Origin& origin)
    : function_(function), wanted_(wanted) {
  const auto moves = [](const Numbering& side) { return side.first != 0 || side.listed != nullptr; };
  if (std::ranges::any_of(std::array{origin.row, origin.inner, origin.column, origin.second_row}, moves))
    origin_ = origin;
  int widest = std::max(wanted.size, function.result->type->size);
  results_.make_room(widest);
  for (std::size_t k = 0; k < function.operands.size(); ++k) {
    if (!function.reads(k)) continue;
    readers_[k].expect(*function.operands[k]->type);
    widest = std::max(widest, function.operands[k]->type->size);
  }
  capacity_ = block_capacity(widest);
}

bool Pairs::returns_left() const {
  const Function& function = caller_.function();
  const bool as_stored =
      left.slot_mask != 0 && left.code == function.result->type->code && left.code == caller_.wanted().code;
  return as_stored && copied_operand(function) == (swapped_ ? 1 : 0);
}

const void* Caller::call(int count, const Place* places) {
  const int copied = copied_operand(function_);
  if (copied >= 0 && function_.result->type->code == wanted_.code) return operands_[copied];
  call_into(results_.data(), count, places);
  return results_.data();
}

void Caller::call_into(void* results, int count, const Place* places) {
  const TypeCode code = function_.result->type->code;
  Block uncast;
  Place moved[kMostCalls];
  if (origin_) {
    std::transform(places, places + count, &moved[0], [&](const Place& place) { return origin_->of(place); });
    places = &moved[0];
  }
  function_.evaluate(function_, {.results = code == wanted_.code ? results : uncast.data(),
                                 .operands = &operands_[0],
                                 .places = function_.positional() ? places : nullptr,
                                 .count = count});
  if (code != wanted_.code) cast_block(results, wanted_.code, uncast.data(), code, count);
}

const void* Pairs::pop(int count) {
  const void* results = call<const Offset*, const Offset*>(&left_slots_[0], &right_slots_[0], count, &places_[0]);
  size_ -= count;
  std::copy_n(&left_slots_[0] + count, size_, &left_slots_[0]);
  std::copy_n(&right_slots_[0] + count, size_, &right_slots_[0]);
  if (positional_) std::copy_n(&places_[0] + count, size_, &places_[0]);
  return results;
}

}  // namespace rig::detail::dynamic
