// The loops of kernels/portable/operate.hpp.
#include <cstring>

#include "graphblas/dynamic/loops.hpp"
#include "graphblas/dynamic/sums.hpp"

namespace rig::detail::dynamic {
namespace {

/// For rising slots. It looks a row up once for all its slots, and only if it is not the next.
template <class Slots>
void locate(const operate::Locator locator, Slots slots, int count, Place* places) {
  const StructureView& structure = locator.structure;
  const auto locate_by = [&](const auto& place) {
    Offset row = structure.row_of(slots[0]);
    for (int k = 0; k < count; ++row) {
      if (slots[k] >= structure.end(row)) row = structure.row_of(slots[k]);
      for (const Offset end = structure.end(row); k < count && slots[k] < end; ++k) places[k] = place(row, slots[k]);
    }
  };
  if (structure.dense() || structure.rows.keys != nullptr || structure.columns.keys != nullptr || locator.vector ||
      locator.block.row != 0) {
    locate_by([&](Offset row, Offset slot) { return locator.place_at({row, structure.column_of(slot, row)}); });
    return;
  }
  // Without the tests of place_at, `tril` takes 0.8 of the time.
  locate_by(
      [&](Offset row, Offset slot) { return Place{{row, structure.indices[slot], structure.indices[slot]}, row}; });
}

/// Calls body(slots, count, places) for blocks of the result's entries, with their operands loaded.
template <class Body>
void for_each_block(Caller& caller, const operate::MapArgs& args, Offset begin, Offset end, const Body& body) {
  Offset listed[kMostCalls];
  Place places[kMostCalls];
  const auto run = [&](auto slots, int count) {
    for (int k = 0; k < std::ssize(caller.function().operands); ++k) {
      if (((args.by_row | args.by_column) & bit_of(k)) == 0) {
        caller.load(k, args.operands[k], slots, count);
        continue;
      }
      Offset in_vector[kMostCalls];
      for (int call = 0; call < count; ++call) in_vector[call] = args.place_in(k, slots[call]);
      caller.load<const Offset*>(k, args.operands[k], &in_vector[0], count);
    }
    if (caller.function().positional()) locate(args.result, slots, count, &places[0]);
    body(slots, count, &places[0]);
  };
  for (Offset slot = begin; slot < end;) {
    int count = 0;
    if (args.result.structure.present == nullptr) {
      count = static_cast<int>(std::min<Offset>(caller.capacity(), end - slot));
      run(Consecutive{slot}, count);
      slot += count;
      continue;
    }
    for (const int capacity = caller.capacity(); slot < end && count < capacity; ++slot) {
      listed[count] = slot;
      count += args.result.structure.has(slot) ? 1 : 0;
    }
    if (count > 0) run(static_cast<const Offset*>(&listed[0]), count);
  }
}

void map(const Algebra& algebra, const operate::MapArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const Type& type = *algebra.function->result->type;
  Caller caller(*algebra.function, type, algebra.origin);
  for_each_block(caller, args, begin, end, [&]<class Slots>(Slots slots, int count, const Place* places) {
    if constexpr (std::is_same_v<Slots, Consecutive>) caller.call_into(args.out.bytes(slots.first), count, places);
    else write_block(args.out, slots, caller.call(count, places), type, count);
  });
}

/// The bits for 32 bools. The product brings the low bit of each byte into its top byte.
Word pack_bools(const bool* flags) {
  Word word = 0;
  for (int k = 0; k < kWordBits; k += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, flags + k, sizeof(bytes));
    word |= static_cast<Word>(bytes * 0x0102'0408'1020'4080 >> 56) << k;
  }
  return word;
}

void test(const Algebra& algebra, const operate::MapArgs& args, Offset begin, Offset end, Word* bits) {
  static_assert(std::endian::native == std::endian::little);
  Caller caller(*algebra.function, type_of<bool>, algebra.origin);
  std::fill(bits + word_of(begin), bits + divide_up(end, kWordBits), 0);
  for_each_block(caller, args, begin, end, [&]<class Slots>(Slots slots, int count, const Place* places) {
    const auto* passes = static_cast<const bool*>(caller.call(count, places));
    int k = 0;
    if constexpr (std::is_same_v<Slots, Consecutive>) {
      for (; k + kWordBits <= count; k += kWordBits) bits[word_of(slots[k])] = pack_bools(passes + k);
    }
    for (; k < count; ++k) bits[word_of(slots[k])] |= passes[k] ? bit_of(slots[k]) : 0;
  });
}

/// Both operands have every item, in its own slot.
void combine_aligned(const Function& function, const operate::CombineArgs& args, Offset begin, Offset end) {
  const Type& type = args.out.code == TypeCode::user ? *function.result->type : *builtin_domain(args.out.code)->type;
  Caller caller(function, type);
  for (Offset first = begin; first < end; first += caller.capacity()) {
    const auto count = static_cast<int>(std::min<Offset>(caller.capacity(), end - first));
    caller.load(0, args.left.values, Consecutive{first}, count);
    caller.load(1, args.right.values, Consecutive{first}, count);
    if (args.in_place) std::memmove(args.out.bytes(first), caller.call(count), Offset{count} * type.size);
    else caller.call_into(args.out.bytes(first), count, nullptr);
  }
}

/// The items of a block that the same operands have.
struct Group {
  Offset items[kMostCalls];
  Offset left[kMostCalls];
  Offset right[kMostCalls];
};

void combine_group(Caller& caller, const operate::CombineArgs& args, const Group& group, int count, bool has_left,
                   bool has_right) {
  if (count == 0) return;
  Offset moved[kMostCalls];
  const Offset* targets = &group.items[0];
  if (args.in_place) {
    std::transform(targets, targets + count, &moved[0], [&](Offset item) { return args.target(item); });
    targets = &moved[0];
  }
  const auto operate = [&](const ValuesView& x, const ValuesView& y) {
    Place places[kMostCalls];
    if (caller.function().positional()) locate(args.result, &group.items[0], count, &places[0]);
    caller.load(0, x, &group.left[0], count);
    caller.load(1, y, &group.right[0], count);
    write_block(args.out, targets, caller.call(count, &places[0]), caller.wanted(), count);
  };
  const auto copy = [&](const ValuesView& lone) {
    copy_block(args.out, targets, lone, has_left ? &group.left[0] : &group.right[0], count);
  };
  args.dispatch(has_left, has_right, operate, copy);
}

/// Sorts each block's items by which operands have them, without a branch that could not be predicted.
void combine(const Algebra& algebra, const operate::CombineArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const Function& function = *algebra.function;
  const auto aligned = [](const operate::Side& side) { return side.slots == nullptr && side.present == nullptr; };
  if (aligned(args.left) && aligned(args.right) && !function.positional()) {
    combine_aligned(function, args, begin, end);
    return;
  }
  Caller caller(function, *function.result->type, algebra.origin);
  Group both;
  Group left_only;
  Group right_only;
  const auto find = [](const operate::Side& side, Offset item) {
    return side.present == nullptr ? side.slot(item) : side.find(item);
  };
  for (Offset first = begin; first < end; first += caller.capacity()) {
    int in_both = 0;
    int in_left = 0;
    int in_right = 0;
    for (Offset item = first, last = std::min(end, first + caller.capacity()); item < last; ++item) {
      const Offset p = find(args.left, item);
      const Offset q = find(args.right, item);
      both.items[in_both] = left_only.items[in_left] = right_only.items[in_right] = item;
      both.left[in_both] = left_only.left[in_left] = p;
      both.right[in_both] = right_only.right[in_right] = q;
      const int has_left = p != kAbsent;
      const int has_right = q != kAbsent;
      in_both += has_left & has_right;
      in_left += has_left & ~has_right;
      in_right += has_right & ~has_left;
    }
    combine_group(caller, args, both, in_both, /*has_left=*/true, /*has_right=*/true);
    combine_group(caller, args, left_only, in_left, /*has_left=*/true, /*has_right=*/false);
    combine_group(caller, args, right_only, in_right, /*has_left=*/false, /*has_right=*/true);
  }
}

/// Each step of a fold needs the one before, so only a built-in monoid takes a group's values a block at a time.
void fold(const Algebra& algebra, const operate::FoldArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const Function& function = *algebra.function;
  const Domain& domain = *function.result;
  const int capacity = block_capacity(domain.type->size);
  Reader reader;
  reader.expect(*domain.type);
  const auto values = [&](Offset first, int count) { return reader.read(args.values, args.order + first, count); };
  Bytes folded(domain.type->size);
  Bytes next(domain.type->size);
  std::optional<LongSum> parts;
  if (algebra.add != nullptr) parts.emplace(*algebra.add);
  const auto step = [&](const void* x, const void* y) -> const void* {
    function.call(next.data(), x, y);
    std::swap(folded, next);
    return folded.data();
  };
  const auto fold_group = [&](Offset group, Offset first, Offset last) {
    const auto term = [&](Offset k) -> const void* {  // The first must outlast the reading of the second.
      return k == first ? std::memcpy(folded.data(), values(k, 1), domain.type->size) : values(k, 1);
    };
    if (parts) sum_range(folded.data(), first, last, capacity, *parts, values);
    else sum_of_range<0>(first, last, step, term);
    copy_value(args.out, group, domain.view(folded.data()), 0);
  };
  // Most groups have one value. Those are only cast.
  Offset singles[kMostCalls];
  Offset slots[kMostCalls];
  for (Offset group = begin; group < end;) {
    int count = 0;
    for (; group < end && count < capacity; ++group) {
      const Offset first = args.start_of(group);
      const Offset last = args.start_of(group + 1);
      if (last - first > 1) fold_group(group, first, last);
      singles[count] = group;
      slots[count] = args.order[first];
      count += last - first == 1 ? 1 : 0;
    }
    write_block(args.out, &singles[0], reader.read<const Offset*>(args.values, &slots[0], count), *domain.type, count);
  }
}

}  // namespace

Loops value_loops(Job job) {
  switch (job) {
    case Job::map: return {.map = range_loop<operate::MapArgs, map>};
    case Job::test: return {.test = range_loop<operate::MapArgs, test>};
    case Job::combine: return {.combine = range_loop<operate::CombineArgs, combine>};
    default: return {.fold = range_loop<operate::FoldArgs, fold>};
  }
}

}  // namespace rig::detail::dynamic
