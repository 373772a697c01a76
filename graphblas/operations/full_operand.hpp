// What SpMM and SDDMM share: how their kernels read a full operand.
#pragma once

#include <bit>

#include "graphblas/operations/dense_products.hpp"

namespace rig::detail {

inline constexpr Offset kWarpLanes = 32;

inline int floor_log2(Offset x) { return 63 - std::countl_zero(static_cast<Key>(x) | 1U); }
inline int ceil_log2(Offset x) { return floor_log2(2 * x - 1); }

/// Left to itself the compiler saves registers by waiting for each load before it starts the next. With floats, these
/// are the most resident blocks at which its code for sm_90 keeps a whole batch in flight and spills a word at most.
struct ResidentBlocks {
  int packed;
  int strided;  // Each value has an address of its own.
  int large_sums;

  [[nodiscard]] int of(Offset pack, Offset items, bool small_sums) const {
    if (!small_sums) return large_sums;
    return pack < items ? strided : packed;
  }
};

bool has_aligned_rows(const StridedMatrix& matrix, Offset alignment);
bool needs_padding(const StridedMatrix& matrix, Offset pack);

/// Not with a workspace: a call that did without would try again each time, and so might allocate when it must not.
bool is_padding_optional();

/// A full operand as the kernels read it.
class Gathered {
 public:
  /// It is copied if `reads` of its rows repay that, and they are not contiguous or not aligned packs of `pack` values.
  Gathered(Device& device, const StridedMatrix& matrix, bool is_read, Offset reads, Offset pack = 1);

  [[nodiscard]] const StridedMatrix& matrix() const { return matrix_; }
  [[nodiscard]] const Type* stored() const { return matrix_.type != nullptr ? matrix_.type : &type_of<Ignored>; }

 private:
  void repack(Device& device, Offset pack);

  StridedMatrix matrix_;
  Values copy_;
};

/// The values that a lane loads at once from operands that it reads side by side. Above 1 they are PackedRows.
Offset pack_items(const Tuning& tuning, std::initializer_list<const Gathered*> operands);

inline const Type* form_of(Offset pack) { return pack > 1 ? &type_of<PackedRows> : &type_of<StridedRows>; }

}  // namespace rig::detail
