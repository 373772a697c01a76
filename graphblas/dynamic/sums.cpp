#include "graphblas/dynamic/sums.hpp"

#include <cstring>

namespace rig::detail::dynamic {
namespace {

constexpr Offset kFirstTarget = 0;

void scatter_by_calls(const Monoid& add, void* sums, const void* terms, const Offset* targets, const bool* continues,
                      int count) {
  const Offset size = add.size();
  Block result;
  result.make_room(add.size());
  for (int k = 0; k < count; ++k) {
    void* sum = static_cast<std::byte*>(sums) + targets[k] * size;
    const void* term = static_cast<const std::byte*>(terms) + k * size;
    if (continues[k] && add.finished(sum)) continue;
    if (continues[k]) add.op.call(result.data(), sum, term);
    std::memcpy(sum, continues[k] ? result.data() : term, size);
  }
}

void sum_runs_by_calls(const Monoid& add, void* sums, const void* terms, const Offset* starts, int runs) {
  const Offset size = add.size();
  const int block = add.block_terms() > 0 ? add.block_terms() : std::numeric_limits<int>::max();
  const auto terms_from = [&](Offset k, int /*count*/ = 0) {
    return static_cast<const std::byte*>(terms) + (k - starts[0]) * size;
  };
  Block result;
  result.make_room(add.size());
  LongSum parts(add);
  for (int run = 0; run < runs; ++run) {
    void* sum = static_cast<std::byte*>(sums) + run * size;
    const Offset length = starts[run + 1] - starts[run];
    if (length > block) sum_range(sum, starts[run], starts[run + 1], block, parts, terms_from);
    if (length > block || length == 0) continue;
    std::memcpy(sum, terms_from(starts[run]), size);
    for (Offset k = starts[run] + 1; k < starts[run + 1] && !add.finished(sum); ++k) {
      add.op.call(result.data(), sum, terms_from(k));
      std::memcpy(sum, result.data(), size);
    }
  }
}

}  // namespace

const Summing kSummingByCalls{.sum_runs = sum_runs_by_calls, .scatter = scatter_by_calls};

void LongSum::prepend(int level) {
  add_.op.call(spare_.data(), held_[level].data(), last_.data());
  std::swap(last_, spare_);
}

bool LongSum::push(const void* terms, int count) {
  if (last_.empty()) last_ = spare_ = Bytes(add_.size());
  if (!std::exchange(empty_, false)) {
    const int level = levels_.carry([&](int held) { prepend(held); });
    if (level == std::ssize(held_)) held_.emplace_back(add_.size());
    std::swap(held_[level], last_);
  }
  const std::array<Offset, 2> run{0, count};
  add_.summing.sum_runs(add_, last_.data(), terms, run.data(), 1);
  return add_.finished(last_.data());
}

void LongSum::finish(void* sum) {
  levels_.finish([&](int held) { prepend(held); });
  std::memcpy(sum, last_.data(), add_.size());
  levels_ = {};
  empty_ = true;
}

GatheredSums::GatheredSums(const Monoid& add, Pairs& terms, void* sums)
    : add_(add),
      terms_(terms),
      sums_(sums),
      // A sum of bools is often final at its first term, and finding a second may mean reading a whole row.
      first_part_(add.stop == Stop::at_terminal && add.domain().type->code == TypeCode::boolean ? 1 : terms.capacity()),
      parts_(add) {
  starts_[0] = 0;
  block_.make_room(add.size());
  set_limit(first_part_);
}

void GatheredSums::flush() {
  if (ended_ == 0) return;
  add_.summing.sum_runs(add_, block_.data(), terms_.pop(static_cast<int>(starts_[ended_])), &starts_[0], ended_);
  add_.summing.scatter(add_, sums_, block_.data(), &targets_[0], &continues_[0], ended_);
  ended_ = 0;
  set_limit(part_);
}

bool GatheredSums::make_room() {
  flush();
  const int count = terms_.size();
  if (count < part_) return false;
  set_limit(std::min(4 * part_, terms_.capacity()));
  return parts_.push(terms_.pop(count), count);
}

void GatheredSums::end_long_sum() {
  if (const int count = terms_.size(); count > 0) parts_.push(terms_.pop(count), count);
  parts_.finish(block_.data());
  add_.summing.scatter(add_, sums_, block_.data(), &targets_[0], &continues_[0], 1);
}

void SideBySideSums::join(const void* earlier, const void* later, int count) {
  const std::array operands{earlier, later};
  add_.op.evaluate(add_.op, {.results = spare_.data(), .operands = operands.data(), .places = nullptr, .count = count});
  std::swap(sums_, spare_);
}

void SideBySideSums::add(const void* terms, int count) {
  if (sums_.empty()) sums_ = spare_ = Bytes(bytes_);
  if (block_terms_ > 0 && terms_ == block_terms_) {
    const int level = levels_.carry([&](int held) { join(held_[held].data(), sums_.data(), count); });
    if (level == std::ssize(held_)) held_.emplace_back(bytes_);
    std::swap(held_[level], sums_);
    terms_ = 0;
  }
  if (terms_++ > 0) join(sums_.data(), terms, count);
  else std::memcpy(sums_.data(), terms, static_cast<std::size_t>(count) * add_.size());
}

void SideBySideSums::finish(const ValuesView& to, Strided slots, int count) {
  levels_.finish([&](int held) { join(held_[held].data(), sums_.data(), count); });
  Offset listed[kMostCalls];
  for (int k = 0; k < count; ++k) listed[k] = slots[k];
  write_block(to, &listed[0], sums_.data(), *add_.domain().type, count);
  levels_ = {};
  terms_ = 0;
}

void ScatteredTerms::flush() {
  if (const int count = terms_.size(); count > 0)
    add_.summing.scatter(add_, sums_, terms_.pop(count), &targets_[0], &continues_[0], count);
}

void ScatteredTerms::operator()(void* sum, const void* later) const {
  constexpr bool kContinues = true;
  add_.summing.scatter(add_, sum, later, &kFirstTarget, &kContinues, 1);
}

}  // namespace rig::detail::dynamic
