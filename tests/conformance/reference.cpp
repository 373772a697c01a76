#include "tests/conformance/reference.hpp"

namespace rig::test {
namespace {

GrB_BinaryOp accumulator_for(Accumulate accumulator) {
  if (accumulator == Accumulate::no) return nullptr;
  return accumulator == Accumulate::minus_int64 ? GrB_MINUS_INT64 : GrB_TIMES_FP64;
}

GrB_Descriptor descriptor_for(Mode mode) {
  const std::array<GrB_Descriptor, 8> descriptors{nullptr,    GrB_DESC_C,  GrB_DESC_S,  GrB_DESC_SC,
                                                  GrB_DESC_R, GrB_DESC_RC, GrB_DESC_RS, GrB_DESC_RSC};
  return descriptors.at((mode.replace ? 4 : 0) + (mode.mask == MaskKind::structure ? 2 : 0) +
                        (mode.complement ? 1 : 0));
}

}  // namespace

ForeignList::ForeignList(const Selection& selection)
    : is_all(selection.kind == Selection::Kind::all),
      items(selection.items.begin(), selection.items.end()),
      count(selection.positions.size) {
  constexpr Index kLongestListed = 1 << 16;
  const bool is_slice = selection.kind == Selection::Kind::slice && count > 0;
  if (is_slice && selection.step < 0 && count <= kLongestListed) {
    // With GxB_BACKWARDS, SuiteSparse's masked assignment can give entries that lie outside the output.
    for (Index k = 0; k < selection.positions.size; ++k) items.push_back(selection.first + k * selection.step);
  } else if (is_slice) {
    for (const Index number :
         {selection.first, selection.first + (selection.positions.size - 1) * selection.step, std::abs(selection.step)})
      items.push_back(number);
    count = selection.step > 0 ? GxB_STRIDE : GxB_BACKWARDS;
  }
  items.push_back(selection.first);  // The single index; and even an empty list may not be null.
}

Reference::Reference(const Case& given)
    : drawn(given),
      A(given.operands[kA].as_read()),
      B(given.operands[kB].as_read()),
      C(given.operands[kC].stored),
      accumulator(accumulator_for(given.accumulator)),
      descriptor(descriptor_for(given.mode)),
      rows(given.rows),
      columns(given.columns) {
  if (given.mode.mask != MaskKind::none) mask.emplace(given.operands[kMask].stored);
}

GrB_Info Reference::write(const Foreign& result) const {
  const Shape shape = drawn.output_shape();
  if (shape.rank == Rank::vector)
    return GrB_Vector_assign(C, vector_mask(), accumulator, result, GrB_ALL, shape.columns, descriptor);
  return GrB_Matrix_assign(C, matrix_mask(), accumulator, result, GrB_ALL, shape.rows, GrB_ALL, shape.columns,
                           descriptor);
}

}  // namespace rig::test
