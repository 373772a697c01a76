// The arguments of a Case as SuiteSparse takes them. A and B are transposed already, and nothing is aliased.
#pragma once

#include "tests/conformance/case.hpp"
#include "tests/conformance/suitesparse.hpp"

namespace rig::test {

struct ForeignList {
  explicit ForeignList(const Selection& selection);

  [[nodiscard]] const GrB_Index* data() const { return is_all ? GrB_ALL : items.data(); }

  bool is_all;
  std::vector<GrB_Index> items;
  GrB_Index count;
};

struct Reference {
  explicit Reference(const Case& given);

  /// Writes a result that was computed some other way through the mask, accumulator and replace.
  [[nodiscard]] GrB_Info write(const Foreign& result) const;
  /// Without entries, in the output's shape.
  [[nodiscard]] Table blank(TypeCode type) const { return {drawn.output_shape(), type}; }

  /// Null where the case has no mask.
  [[nodiscard]] GrB_Matrix matrix_mask() const { return mask ? GrB_Matrix{*mask} : nullptr; }
  [[nodiscard]] GrB_Vector vector_mask() const { return mask ? GrB_Vector{*mask} : nullptr; }

  const Case& drawn;
  Foreign A;
  Foreign B;
  Foreign C;
  std::optional<Foreign> mask;
  GrB_BinaryOp accumulator;
  GrB_Descriptor descriptor;
  ForeignList rows;
  ForeignList columns;
};

}  // namespace rig::test
