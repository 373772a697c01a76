// extract, by ranges and by lists on the host and the device.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

void draw_matrix_extract(Draft& draft) {
  Case& drawn = draft.drawn();
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension();
  drawn.rows = draft.selection(rows);
  drawn.columns = draft.selection(columns);
  draft.matrix(kA, rows, columns);
  draft.matrix(kC, drawn.rows.positions, drawn.columns.positions);
}

/// Whichever way the line runs, `rows` holds its number and `columns` the list.
template <bool kRow>
void draw_line(Draft& draft) {
  const Dimension across = draft.occupied_dimension();
  const Dimension along = draft.dimension();
  draft.drawn().rows = draft.single(across);
  draft.drawn().columns = draft.selection(along);
  draft.matrix(kA, kRow ? across : along, kRow ? along : across);
  draft.vector(kC, draft.drawn().columns.positions);
}

void draw_vector_extract(Draft& draft) {
  const Dimension size = draft.dimension(300);
  draft.drawn().columns = draft.selection(size);
  draft.vector(kA, size);
  draft.vector(kC, draft.drawn().columns.positions);
}

GrB_Info refer_column(const Reference& r, const Foreign& source) {
  return GrB_Col_extract(r.C, r.vector_mask(), r.accumulator, source, r.columns.data(), r.columns.count,
                         r.drawn.rows.first, r.descriptor);
}

const bool kExtractEnlisted = enlist({
    operation<IntMatrix, IntMatrix>(
        "extract of a matrix", draw_matrix_extract,
        [](auto& in, auto... how) { in.C(how...) = extract(in.A, in.objects.rows(), in.objects.columns()); },
        [](const Reference& r) {
          return GrB_Matrix_extract(r.C, r.matrix_mask(), r.accumulator, r.A, r.rows.data(), r.rows.count,
                                    r.columns.data(), r.columns.count, r.descriptor);
        }),
    operation<IntVector, Matrix<double>>(
        "extract of a row", draw_line<true>,
        [](auto& in, auto... how) { in.C(how...) = extract(in.A, in.drawn.rows.first, in.objects.columns()); },
        [](const Reference& r) { return refer_column(r, Foreign(transposed(r.drawn.operands[kA].as_read()))); }),
    operation<IntVector, IntMatrix>(
        "extract of a column", draw_line<false>,
        [](auto& in, auto... how) { in.C(how...) = extract(in.A, in.objects.columns(), in.drawn.rows.first); },
        [](const Reference& r) { return refer_column(r, r.A); }),
    operation<IntVector, IntVector>(
        "extract of a vector", draw_vector_extract,
        [](auto& in, auto... how) { in.C(how...) = extract(in.A, in.objects.columns()); },
        [](const Reference& r) {
          return GrB_Vector_extract(r.C, r.vector_mask(), r.accumulator, r.A, r.columns.data(), r.columns.count,
                                    r.descriptor);
        }),
});

}  // namespace
}  // namespace rig::test
