// The profile of a sparse pattern, in one pass over its offsets.
//
// Mapping   The grid strides over the rows. Only a sample is looked at for its columns.
// Writes    Whole words of `occupied`, and adds to a zeroed profile.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/portable/rows.hpp"

namespace rig::detail::spmv::row_profile {

/// As Tuning::near_columns describes. For a row that has entries.
inline bool is_scattered(const StructureView& matrix, Offset row, Column near) {
  const auto ends = [&](Offset k) {
    return Cell{matrix.indices[matrix.offsets[k]], matrix.indices[matrix.offsets[k + 1] - 1]};
  };
  const auto apart = [](Index x, Index y) { return std::max(x, y) - std::min(x, y); };  // A row may be unsorted.
  const auto [first, last] = ends(row);
  if (apart(first, last) <= near) return false;
  if (row == 0 || !rows::has_entries(row - 1, matrix.offsets)) return true;
  const auto [first_before, last_before] = ends(row - 1);
  return apart(first, first_before) > near / 32 && apart(last, last_before) > near / 32;
}

inline void profile(const StructureView& matrix, const rows::Survey& survey, Word* occupied, rows::Profile* totals) {
  constexpr int kInFlight = 4;
  const Offset count = matrix.rows.extent;
  rows::Profile own{};
  for (Offset first = thread_in_grid(); first - lane() <= count; first += kInFlight * grid_size()) {
    Offset lengths[kInFlight];
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      const Offset row = first + k * grid_size();
      lengths[k] = matrix.offsets[std::min(row + 1, count)] - matrix.offsets[std::min(row, count)];
    }
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      const Offset row = first + k * grid_size();
      const Word word = ballot(lengths[k] > 0);
      if (lane() == 0 && row <= count) occupied[word_of(row)] = word;
      own.longest = std::max(own.longest, lengths[k]);
      own.occupied += lengths[k] > 0 ? 1 : 0;
    }
  }
  for (Offset row = thread_in_grid() * survey.sample; row < count; row += grid_size() * survey.sample) {
    if (rows::has_entries(row, matrix.offsets)) own.scatter += is_scattered(matrix, row, survey.near) ? 1 : -1;
  }
  for (Offset end = (thread_in_grid() + 1) * survey.stretch; end <= count; end += grid_size() * survey.stretch) {
    if (matrix.offsets[end] - matrix.offsets[end - survey.stretch] <= survey.tile_slots) ++own.thin;
  }
  if (own.thin > 0) atomic_add(&totals->thin, own.thin);
  for (int width = 1; width < kWarpSize; width *= 2) {
    const rows::Profile other = shuffle(own, lane() ^ width);
    own = {std::max(own.longest, other.longest), own.occupied + other.occupied, own.scatter + other.scatter, 0};
  }
  if (lane() != 0) return;
  if (own.longest > 0) atomic_max(&totals->longest, own.longest);
  if (own.occupied > 0) atomic_add(&totals->occupied, own.occupied);
  if (own.scatter != 0) atomic_add(&totals->scatter, own.scatter);
}

}  // namespace rig::detail::spmv::row_profile
