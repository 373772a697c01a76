#include "graphblas/dynamic/sums.hpp"

#include <cstring>

#include "kernels/cpu/structures.hpp"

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

/// The runs, and all their terms, fit a block. `terms` points to the first of those.
template <class Size>
void halve_runs(const Monoid& add, std::byte* sums, const std::byte* terms, const Offset* starts, int runs, Size size) {
  struct Run {
    const std::byte* items;  // Side by side, but for the last.
    const std::byte* last;
    std::byte* sum;
    Offset count;
  };
  Run open[kMostCalls];
  int opened = 0;
  for (int run = 0; run < runs; ++run) {
    const Offset count = starts[run + 1] - starts[run];
    const std::byte* items = terms + (starts[run] - starts[0]) * size;
    if (count > 0) open[opened++] = {items, items + (count - 1) * size, sums + Offset{run} * size, count};
  }
  Block left;
  Block right;
  Block partial_sums;  // Of all rounds: they are fewer than the terms.
  const std::array<const void*, 2> operands{left.data(), right.data()};
  for (std::byte* results = partial_sums.data(); opened > 0;) {
    Offset pairs = 0;
    for (int k = 0, before = std::exchange(opened, 0); k < before; ++k) {
      const Run run = open[k];
      if (run.count == 1) {
        std::memcpy(run.sum, run.last, size);
        continue;
      }
      const std::byte* first_sum = results + pairs * size;
      for (Offset item = 0; item + 1 < run.count; item += 2, ++pairs) {
        std::memcpy(left.data() + pairs * size, run.items + item * size, size);
        std::memcpy(right.data() + pairs * size, item + 2 == run.count ? run.last : run.items + (item + 1) * size,
                    size);
      }
      open[opened++] = {first_sum, run.count % 2 == 1 ? run.last : results + (pairs - 1) * size, run.sum,
                        (run.count + 1) / 2};
    }
    if (pairs == 0) return;
    add.op.evaluate(
        add.op, {.results = results, .operands = operands.data(), .places = nullptr, .count = static_cast<int>(pairs)});
    results += pairs * size;
  }
}

void sum_runs_in_rounds(const Monoid& add, void* sums, const void* terms, const Offset* starts, int runs) {
  const int capacity = block_capacity(add.size());
  const auto terms_from = [&](Offset k, int /*count*/ = 0) {
    return static_cast<const std::byte*>(terms) + (k - starts[0]) * add.size();
  };
  for (int first = 0, end = 0; first < runs; first = end) {
    std::byte* sum = static_cast<std::byte*>(sums) + Offset{first} * add.size();
    while (end < std::min(runs, first + kMostCalls) && starts[end + 1] - starts[first] <= capacity) ++end;
    if (end > first) {
      cpu::with_size(add.size(), [&](auto size) {
        halve_runs(add, sum, terms_from(starts[first]), starts + first, end - first, size);
      });
    } else {
      LongSum parts(add);
      sum_range(sum, starts[first], starts[++end], capacity, parts, terms_from);
    }
  }
}

}  // namespace

const Summing kSummingByCalls{.sum_runs = sum_runs_by_calls, .scatter = scatter_by_calls};
const Summing kSummingInRounds{.sum_runs = sum_runs_in_rounds, .scatter = scatter_by_calls};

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
