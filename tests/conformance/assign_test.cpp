// assign, whose mask covers the output, and subassign, whose mask covers the region.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

enum class Covers : std::uint8_t { output, region };
enum class Source : std::uint8_t { object, constant };

/// A constant can fill a huge region only along a mask.
Selection select_in(Draft& draft, const Dimension& dimension, Source source) {
  return draft.selection(dimension, source == Source::object || draft.drawn().mode.selects());
}

template <Covers kCovers, Source kSource>
void draw_matrix(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension();
  const Selection& i = draft.drawn().rows = select_in(draft, rows, kSource);
  const Selection& j = draft.drawn().columns = select_in(draft, columns, kSource);
  draft.matrix(kA, i.positions, j.positions);
  draft.matrix(kC, rows, columns);
  if (kCovers == Covers::region) draft.matrix(kMask, i.positions, j.positions);
}

template <Covers kCovers, Source kSource>
void draw_vector(Draft& draft) {
  const Dimension size = draft.dimension(200);
  const Selection& i = draft.drawn().columns = select_in(draft, size, kSource);
  draft.vector(kA, i.positions);
  draft.vector(kC, size);
  if (kCovers == Covers::region) draft.vector(kMask, i.positions);
}

/// Whichever way the line runs, `rows` holds its number and `columns` the list.
template <Covers kCovers, bool kRow>
void draw_line(Draft& draft) {
  const Dimension across = draft.occupied_dimension();
  const Dimension along = draft.dimension();
  draft.drawn().rows = draft.single(across);
  const Selection& i = draft.drawn().columns = draft.selection(along);
  draft.vector(kA, i.positions);
  draft.matrix(kC, kRow ? across : along, kRow ? along : across);
  draft.vector(kMask, kCovers == Covers::region ? i.positions : along);
}

// An odd constant is assigned as a plain value, and an even one as a Scalar, which is empty for 0.

template <class Target>
void assign_constant(Target&& target, const Objects& objects) {
  const Index k = objects.drawn().k;
  if (k % 2 != 0) std::forward<Target>(target) = k;
  else std::forward<Target>(target) = k == 0 ? Scalar<Int>(objects.context()) : Scalar<Int>(k, objects.context());
}

Foreign constant(const Reference& r) {
  return Foreign::scalar(r.drawn.k == 0 ? std::nullopt : std::optional(r.drawn.k));
}

template <auto kAssign, Source kSource>
GrB_Info refer_matrix(const Reference& r) {
  return kAssign(r.C, r.matrix_mask(), r.accumulator, kSource == Source::object ? r.A : constant(r), r.rows.data(),
                 r.rows.count, r.columns.data(), r.columns.count, r.descriptor);
}

template <auto kAssign, Source kSource>
GrB_Info refer_vector(const Reference& r) {
  return kAssign(r.C, r.vector_mask(), r.accumulator, kSource == Source::object ? r.A : constant(r), r.columns.data(),
                 r.columns.count, r.descriptor);
}

template <auto kAssign>
GrB_Info refer_row(const Reference& r) {
  return kAssign(r.C, r.vector_mask(), r.accumulator, r.A, r.drawn.rows.first, r.columns.data(), r.columns.count,
                 r.descriptor);
}

template <auto kAssign>
GrB_Info refer_column(const Reference& r) {
  return kAssign(r.C, r.vector_mask(), r.accumulator, r.A, r.columns.data(), r.columns.count, r.drawn.rows.first,
                 r.descriptor);
}

const bool kAssignEnlisted = enlist({
    operation<IntMatrix, IntMatrix>(
        "assign of a matrix", draw_matrix<Covers::output, Source::object>,
        [](auto& in, auto... how) { in.C(how...).at(in.objects.rows(), in.objects.columns()) = in.A; },
        refer_matrix<GrB_Matrix_assign, Source::object>),
    operation<IntMatrix, IntMatrix>(
        "subassign of a matrix", draw_matrix<Covers::region, Source::object>,
        [](auto& in, auto... how) { in.C.at(in.objects.rows(), in.objects.columns())(how...) = in.A; },
        refer_matrix<GxB_Matrix_subassign, Source::object>),
    operation<IntMatrix, IntMatrix>(
        "assign of a constant to a matrix", draw_matrix<Covers::output, Source::constant>,
        [](auto& in, auto... how) {
          assign_constant(in.C(how...).at(in.objects.rows(), in.objects.columns()), in.objects);
        },
        refer_matrix<GrB_Matrix_assign_Scalar, Source::constant>),
    operation<Matrix<double>, IntMatrix>(
        "subassign of a constant to a matrix", draw_matrix<Covers::region, Source::constant>,
        [](auto& in, auto... how) {
          assign_constant(in.C.at(in.objects.rows(), in.objects.columns())(how...), in.objects);
        },
        refer_matrix<GxB_Matrix_subassign_Scalar, Source::constant>),
    operation<IntVector, IntVector>(
        "assign of a vector", draw_vector<Covers::output, Source::object>,
        [](auto& in, auto... how) { in.C(how...).at(in.objects.columns()) = in.A; },
        refer_vector<GrB_Vector_assign, Source::object>),
    operation<IntVector, Vector<double>>(
        "subassign of a vector", draw_vector<Covers::region, Source::object>,
        [](auto& in, auto... how) { in.C.at(in.objects.columns())(how...) = in.A; },
        refer_vector<GxB_Vector_subassign, Source::object>),
    operation<IntVector, IntVector>(
        "assign of a constant to a vector", draw_vector<Covers::output, Source::constant>,
        [](auto& in, auto... how) { assign_constant(in.C(how...).at(in.objects.columns()), in.objects); },
        refer_vector<GrB_Vector_assign_Scalar, Source::constant>),
    operation<IntVector, IntVector>(
        "subassign of a constant to a vector", draw_vector<Covers::region, Source::constant>,
        [](auto& in, auto... how) { assign_constant(in.C.at(in.objects.columns())(how...), in.objects); },
        refer_vector<GxB_Vector_subassign_Scalar, Source::constant>),
    operation<IntMatrix, IntVector>(
        "assign of a row", draw_line<Covers::output, true>,
        [](auto& in, auto... how) { in.C(how...).at(in.drawn.rows.first, in.objects.columns()) = in.A; },
        refer_row<GrB_Row_assign>),
    operation<IntMatrix, IntVector>(
        "subassign of a row", draw_line<Covers::region, true>,
        [](auto& in, auto... how) { in.C.at(in.drawn.rows.first, in.objects.columns())(how...) = in.A; },
        refer_row<GxB_Row_subassign>),
    operation<IntMatrix, IntVector>(
        "assign of a column", draw_line<Covers::output, false>,
        [](auto& in, auto... how) { in.C(how...).at(in.objects.columns(), in.drawn.rows.first) = in.A; },
        refer_column<GrB_Col_assign>),
    operation<IntMatrix, IntVector>(
        "subassign of a column", draw_line<Covers::region, false>,
        [](auto& in, auto... how) { in.C.at(in.objects.columns(), in.drawn.rows.first)(how...) = in.A; },
        refer_column<GxB_Col_subassign>),
});

}  // namespace
}  // namespace rig::test
