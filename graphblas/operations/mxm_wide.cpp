// The structure of the result comes first, from words of bits; then its values, stripe by stripe.
#include "graphblas/operations/mxm_wide.hpp"

#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/frontier.hpp"
#include "kernels/portable/stripes.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, stripes::SumArgs> kWideTiles{.name = "wide::sums::tiles", .threads = 128};
constexpr Kernel<Operator, stripes::SumArgs> kWideCarries{.name = "wide::sums::carries"};

Offset stripes_in(Offset rows) { return divide_up(rows, kWordBits); }

struct WideTiling {
  Offset tile_slots;
  Offset tiles;
  Offset carry_bytes;

  static WideTiling of(Offset slots, int sum_bytes, const Tuning& tuning) {
    const Offset each = Offset{stripes::kCarries} * kWordBits * 2 * sum_bytes;  // A Sum<T> is at most twice a T.
    const Offset share = divide_up(slots, std::max<Offset>(tuning.wide_carry_bytes / each, 1));
    const Offset tile_slots = std::max(tuning.wide_tile, divide_up(share, kWordBits) * kWordBits);
    const Offset tiles = divide_up(slots, tile_slots);
    return {tile_slots, tiles, tiles * each};
  }
};

Array<Word> no_stripes(Device& device, const Axis& rows, const Axis& columns) {
  return device.zeros<Word>(words_for(stripes_in(rows.extent()) * kWordBits * columns.extent()));
}

Array<Word> stripes_of(const Storage& matrix) {
  auto words = no_stripes(*matrix.device, matrix.rows, matrix.columns);
  for_each<stripes::set_entry>(*matrix.device, matrix.slots(), matrix.view(), words);
  return words;
}

/// The stripes of the result, given those of A.
Array<Word> reach_stripes(const Axis& rows, const Word* left, const Storage& right, const ResolvedMask& mask) {
  Device& device = *right.device;
  auto reached = no_stripes(device, rows, right.rows);
  const auto walk = right.walk();
  for (Offset stripe = 0; stripe < stripes_in(rows.extent()); ++stripe) {
    for_each<stripes::reach>(device, divide_up(right.slots(), stripes::kRun), right.slots(),
                             left + stripe * right.columns.extent(), walk, reached + stripe * right.rows.extent());
  }
  if (mask.structure) {
    for_each<bits::combine>(device, reached.size(), (reached.size() - 1) * kWordBits, reached,
                            mask.complement ? bits::Logic::first_only : bits::Logic::both, stripes_of(*mask.structure),
                            reached);
  }
  return reached;
}

Values values_by_stripes(const Storage& A, const Ranks& bits) {
  if (A.values.iso) return A.values;
  Values listed = values_like(*A.device, A.values, A.count());
  for_each<stripes::list_value>(*A.device, A.slots(), A.view(), A.values, bits, listed);
  return listed;
}

}  // namespace

bool may_be_wide(Shape result, const Descriptor& descriptor, const Tuning& tuning) {
  return descriptor.method == Method::automatic && descriptor.workspace_limit == 0 && result.rows <= tuning.wide_rows &&
         result.rows * tuning.wide_aspect <= result.columns;
}

std::optional<Offset> wide_break_even(const WideFacts& facts, const Tuning& tuning) {
  const Offset stripes = stripes_in(facts.rows);
  // A set of bits with its ranks takes three words for each of its own. There is one for A, and for C one more set.
  const Offset scratch = stripes * (3 * facts.inner + 4 * facts.columns) * Offset{sizeof(Word)} +
                         WideTiling::of(facts.right_slots, facts.sum_bytes, tuning).carry_bytes;
  if (scratch > tuning.wide_bytes) return std::nullopt;
  const Offset steps = stripes * (facts.right_slots + tuning.wide_column_steps * (facts.inner + facts.columns));
  const Offset sorted =
      tuning.wide_products + steps / tuning.wide_steps + (facts.adds_transpose ? facts.right_slots : 0);
  if (facts.left_slots < tuning.slow_row * facts.rows) return sorted;
  return std::min(sorted, std::max(most_regrouped_products(tuning), sorted / tuning.slow_row_cost));
}

bool names_enough(const Storage& naming, const Storage& lines, Offset least) {
  Device& device = *naming.device;
  const auto may_suffice = [&](Offset length) { return length > 0 && naming.slots() >= divide_up(least, length); };
  return may_suffice(lines.columns.extent()) && may_suffice(lines.pattern->profile(device).longest_row) &&
         tally<frontier::degree>(device, naming.slots(), naming.view(), lines.pattern->offsets()) >= least;
}

bool lists_slow_dot(const Storage& mask, const Storage& A, const Storage& B_columns, Offset least) {
  Device& device = *mask.device;
  const Offset length = divide_up(least, device.tuning().lone_dot_cost);
  return A.slots() >= length * A.rows.extent() && B_columns.pattern->profile(device).longest_row >= length &&
         tally<frontier::has_degree>(device, mask.slots(), mask.view(), B_columns.pattern->offsets(), length) > 0;
}

Storage multiply_wide(const Storage& A, const Storage& B_columns, const ResolvedMask& mask, const Operator& semiring) {
  Device& device = *A.device;
  const Ranks left = rank_bits(device, stripes_of(A));
  const Array<Word> wanted = reach_stripes(A.rows, left.words, B_columns, mask);
  const Storage positions = dense_matrix(device, A.rows, B_columns.rows, {});
  const Ranks places = rank_bits(device, mark<stripes::has_entry>(device, positions.slots(), positions.view(), wanted));
  const Offset count = places.total(device);
  const Storage result = keep_slots(positions, places, count).with(allocate_values(device, *semiring.result, count));
  if (count == 0) return result;

  const Values left_values = values_by_stripes(A, left);
  const auto tiling = WideTiling::of(B_columns.slots(), semiring.result->size, device.tuning());
  const auto carries = device.allocate<std::byte>(tiling.carry_bytes);
  const auto walk = B_columns.walk();
  const TypeList types{semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, B_columns.values)};
  for (Offset stripe = 0; stripe < stripes_in(A.rows.extent()); ++stripe) {
    const Offset first_word = stripe * A.columns.extent();
    const stripes::SumArgs args{.rows = A.rows,
                                .first_row = stripe * kWordBits,
                                .left = {left.words + first_word, left.before + first_word},
                                .left_values = left_values,
                                .right = {walk, B_columns.values},
                                .slots = B_columns.slots(),
                                .wanted = wanted + stripe * B_columns.rows.extent(),
                                .places = places,
                                .values = result.values.bytes,
                                .tile_slots = tiling.tile_slots,
                                .carries = carries};
    const Offset threads = tiling.tiles * kWordBits;
    launch(device, kWideTiles, types, {divide_up(threads, kWideTiles.threads)}, semiring, args);
    launch(device, kWideCarries, {semiring.type}, {divide_up(stripes::kCarries * threads, kWideCarries.threads)},
           semiring, args);
  }
  return result;
}

}  // namespace rig::detail
