// The sizes by which both phases of SpGEMM fit their kernels to a GPU.
#pragma once

#include "graphblas/storage/storage.hpp"

namespace rig::detail {

inline constexpr Offset kSlotUnit = 16;

/// What a warp that merges rows has room for in shared memory: a multiple of kSlotUnit.
Offset most_gathered_slots(int value_size);
/// Whether a word has room for the key by which a product is sorted.
bool fits_word(Offset columns, int sorted_products);

/// The type in which a GPU's kernels number the slots of B.
const Type& slot_type(const Tuning& tuning, Offset slots);
/// The rows that one warp takes in turn, in a kernel that gives each row a warp: a power of two, up to 32.
int choose_warp_rows(const Device& device, Offset rows);

/// The limits that hold for any product with B. The kernels for short rows need narrow slots.
SaxpyLimits limits_for(const Storage& B);
/// The limits at which a GPU's kernels for short rows fit values of this size in shared memory. Sorting takes a bit for
/// every row, so a workspace limit rules it out. Without it, a thread sums every row whose columns a thread counts.
SaxpyLimits limits_for(const Storage& B, int value_size, std::size_t workspace_limit);

/// The slots that one warp of a GPU sums. Small parts let more warps share a multiprocessor; large ones cut a long row
/// less often.
int choose_part_slots(const Tuning& tuning, Offset mean_row, int value_size);

}  // namespace rig::detail
