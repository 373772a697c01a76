// Draws entries from listed rows. The numbers depend on the seed and on the row's place in the list.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/lists.hpp"
#include "kernels/portable/choosing.hpp"
#include "semirings/random.hpp"

namespace rig::detail::sampling {

struct Draws {
  StructureView matrix;  // Sparse or full.
  ListView rows;
  Offset skipped;  // The items of the list that come before `rows`.
  Offset k;
  std::uint64_t seed;
  bool replace;
  const double* weights;  // Null, or with `replace` the running sums of each row's weights.
};

/// The slots of a row from `begin` up to `end`, and how many draws fall on them.
struct Stretch {
  Offset begin;
  Offset end;
  Offset draws;
};

inline Stretch whole_row(const Draws& args, Offset pick) {
  const Offset row = args.matrix.rows.stored_as(args.rows[pick]);
  if (row == kAbsent) return {};
  const Offset begin = args.matrix.begin(row);
  const Offset end = args.matrix.end(row);
  return {begin, end, args.replace && end > begin ? args.k : std::min(args.k, end - begin)};
}

/// For each pick and one more, ready for a scan.
inline void count_draws(Offset pick, const Draws& args, Offset* counts) {
  counts[pick] = pick < args.rows.size ? whole_row(args, pick).draws : 0;
}

inline Offset row_length(Offset pick, const Draws& args) {
  const Stretch row = whole_row(args, pick);
  return row.end - row.begin;
}

/// One row's draws.
class Urn {
 public:
  Urn(const Draws& args, Offset pick, Offset first_slot)
      : args_(args), seed_(random_bits(random_bits(args.seed, 0), args.skipped + pick)), first_slot_(first_slot) {}

  /// How many of a stretch's draws fall before `middle`.
  Offset draws_before(const Stretch& stretch, Offset middle) {
    const double whole = mass(stretch.begin, stretch.end);
    const double part = mass(stretch.begin, middle);
    Offset before = 0;
    for (Offset draw = 0; draw < stretch.draws; ++draw) {
      const double gone = args_.replace ? 0 : 1;
      before += next() * (whole - gone * static_cast<double>(draw)) < part - gone * static_cast<double>(before) ? 1 : 0;
    }
    return before;
  }

  Offset draw_one(const Stretch& stretch) {
    const double point = next() * mass(stretch.begin, stretch.end);
    if (args_.weights == nullptr) return stretch.begin + static_cast<Offset>(point);
    return partition_point(stretch.begin, stretch.end - 1,
                           [&](Offset slot) { return mass(stretch.begin, slot + 1) <= point; });
  }

 private:
  double next() { return fraction_of(random_bits(seed_, used_++)); }

  [[nodiscard]] double mass(Offset begin, Offset end) const {
    if (args_.weights == nullptr) return static_cast<double>(end - begin);
    return args_.weights[end - 1] - (begin > first_slot_ ? args_.weights[begin - 1] : 0);
  }

  const Draws& args_;
  std::uint64_t seed_;
  Offset first_slot_;
  Index used_ = 0;
};

/// Halves the row, sharing the draws out between the halves, until each is placed. So the slots come in rising order,
/// from k log k random numbers however long the row is. A slot that is drawn again is written as kAbsent.
inline void draw(Offset pick, const Draws& args, const Offset* starts, Offset* chosen) {
  Stretch waiting[kWordBits];
  int depth = 0;
  Stretch stretch = whole_row(args, pick);
  Urn urn(args, pick, stretch.begin);
  for (Offset place = starts[pick]; place < starts[pick + 1];) {
    const Offset length = stretch.end - stretch.begin;
    if (stretch.draws > 1 && length > (args.replace ? 1 : stretch.draws)) {
      const Offset middle = stretch.begin + length / 2;
      const Offset before = urn.draws_before(stretch, middle);
      waiting[depth++] = {middle, stretch.end, stretch.draws - before};
      stretch = {stretch.begin, middle, before};
      continue;
    }
    if (stretch.draws == 1) {
      chosen[place++] = urn.draw_one(stretch);
    } else {
      for (Offset k = 0; k < stretch.draws; ++k) chosen[place++] = k < length ? stretch.begin + k : kAbsent;
    }
    if (depth > 0) stretch = waiting[--depth];
  }
}

/// What `draw` and taking its entries come to for a k of 1, in a matrix that has a slot for each pick. Returns whether
/// there is an entry.
inline bool draw_single(Offset pick, const Draws& args, ValuesView values, Offset* starts, Column* indices,
                        ValuesView out) {
  if (pick == 0) starts[0] = 0;
  starts[pick + 1] = pick + 1;
  const Stretch row = whole_row(args, pick);
  if (row.draws == 0) return false;
  choosing::take_slot(Urn(args, pick, row.begin).draw_one(row), args.matrix, values, pick, indices, out);
  return true;
}

/// Whether an entry can be drawn. A weight that is negative or not finite sets `fault`.
inline bool has_weight(Offset slot, ValuesView values, Word* fault) {
  const auto weight = load<double>(values, slot);
  if (weight < 0 || !std::isfinite(weight)) set_bit(fault, 0);
  return weight > 0;
}

inline Offset overflows(Offset slot, const double* sums) { return std::isfinite(sums[slot]) ? 0 : 1; }

/// The entries with the k greatest keys are a weighted sample without replacement (Efraimidis and Spirakis, 2006).
inline void key_of_entry(Offset slot, StructureView matrix, ValuesView values, std::uint64_t seed, Offset skipped,
                         double* keys) {
  const Cell cell = matrix.true_cell(slot);
  const double uniform = 1 - fraction_of(random_bits(seed, skipped + cell.row, cell.column));
  keys[slot] = std::log(load<double>(values, slot)) - std::log(-std::log(uniform));
}

}  // namespace rig::detail::sampling
