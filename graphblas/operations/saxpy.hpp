// SpGEMM by rows, in two phases. The operands are sparse and on common axes.
#pragma once

#include "graphblas/operations/write_back.hpp"

namespace rig::detail {

enum class Slots : std::uint8_t {
  exact,     // There is one for each position that has a term.
  reached,   // Each has a term, but some terms have no slot.
  anywhere,  // A slot without a term becomes a zombie.
};

/// A pattern with room for values: what the symbolic phase hands to the numeric one.
struct Frame {
  Storage result;
  Slots slots;
  /// On a GPU, short rows have no columns yet, since summing them finds those again.
  bool lacks_short_columns = false;
  /// Whether any row may be left for these kernels of a GPU.
  bool needs_merging = true;
  bool needs_sorting = true;
  bool needs_parts = true;
  /// Of all rows, if a GPU's symbolic phase has just found them.
  Array<Bin> bins = {};
};

/// The pattern of A * B where the mask allows it. It is complete if `type` is null; otherwise it has room for values of
/// that type, and must go to fill_values.
/// Scratch memory is 7 bytes a row, for as many rows at a time as `workspace_limit` allows (0: all).
/// Throws OutOfMemory, with the size needed, before it writes any column.
Frame find_pattern(const Storage& A, const Storage& B, ResolvedMask& mask, const Type* type,
                   std::size_t workspace_limit);

/// The values of A * B at the frame's slots.
Storage fill_values(const Frame& frame, const Storage& A, const Storage& B, const Operator& semiring,
                    std::size_t workspace_limit);

/// Both phases in one launch, where the operands are tiny and there is no mask or limit; otherwise nothing. It gives
/// the same bits as they do.
std::optional<Storage> multiply_tiny(const Storage& A, const Storage& B, const ResolvedMask& mask,
                                     const Operator& semiring, std::size_t workspace_limit);

/// The products of A * B, if all rows of B were equally long.
inline double expected_products(const Storage& A, const Storage& B) {
  return static_cast<double>(A.slots()) * static_cast<double>(B.slots()) /
         static_cast<double>(std::max<Index>(B.rows.extent(), 1));
}

/// Both phases at once, where A has long rows and the products are few enough to sort, or at most one for each entry of
/// A; otherwise nothing. It gives the same bits as they do.
std::optional<Storage> multiply_by_regrouping(const Storage& A, const Storage& B, ResolvedMask& mask,
                                              const Operator& semiring, std::size_t workspace_limit);

/// Whether it would try.
bool may_regroup(const Storage& A, std::size_t workspace_limit);
/// Whether it is then likely to succeed, under a mask that has this share of all positions.
bool expects_to_regroup(const Storage& A, Offset products, double mask_density);
/// About as many as it takes without a mask.
Offset most_regrouped_products(const Tuning& tuning);

}  // namespace rig::detail
