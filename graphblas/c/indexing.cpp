// extract, assign and transpose.
#include "graphblas/c/assign.hpp"

namespace rig::detail::c {
namespace {

IndexList column_of(const OutputArguments& out, const Container& A, GrB_Index column) {
  return IndexList::single(checked_index(column, out.first(A).shape().columns));
}

void extract(const OutputArguments& out, const Container& A, const IndexList& rows, const IndexList& columns) {
  core::extract(out.taking(*A.domain), out.first(A), rows, columns);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig;
using namespace rig::detail::c;

GrB_Info GrB_transpose(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(detail::core::assign(out.taking(*open(A).domain), {}, flipped(out.first(open(A)))));
}

GrB_Info GrB_Vector_extract(RIG_OUTPUT(GrB_Vector), GrB_Vector u, const GrB_Index* indices, GrB_Index count,
                            GrB_Descriptor desc) {
  RIG_OPERATION(extract(out, open(u), all, index_list(indices, count)));
}

GrB_Info GrB_Matrix_extract(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                            const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {
  RIG_OPERATION(extract(out, open(A), index_list(rows, row_count), index_list(columns, column_count)));
}

GrB_Info GrB_Col_extract(RIG_OUTPUT(GrB_Vector), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                         GrB_Index column, GrB_Descriptor desc) {
  RIG_OPERATION(extract(out, open(A), index_list(rows, row_count), column_of(out, open(A), column)));
}

GrB_Info GrB_Vector_assign(RIG_OUTPUT(GrB_Vector), GrB_Vector u, const GrB_Index* indices, GrB_Index count,
                           GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(u), {all, index_list(indices, count)}));
}

GrB_Info GrB_Matrix_assign(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                           const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(A), {index_list(rows, row_count), index_list(columns, column_count)}));
}

GrB_Info GrB_Row_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                        const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(u), {detail::IndexList::single(row), index_list(columns, column_count)}));
}

GrB_Info GrB_Col_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                        GrB_Index row_count, GrB_Index column, GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(u), {index_list(rows, row_count), detail::IndexList::single(column)}));
}

#define RIG_DEFINE_FILL(suffix, Value, Item, prefix)                                                                   \
  GrB_Info prefix##_Vector_assign##suffix(RIG_OUTPUT(GrB_Vector), Value x, const GrB_Index* indices, GrB_Index count,  \
                                          GrB_Descriptor desc) {                                                       \
    RIG_OPERATION(fill(out, x, {all, index_list(indices, count)}));                                                    \
  }                                                                                                                    \
  GrB_Info prefix##_Matrix_assign##suffix(RIG_OUTPUT(GrB_Matrix), Value x, const GrB_Index* rows, GrB_Index row_count, \
                                          const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {     \
    RIG_OPERATION(fill(out, x, {index_list(rows, row_count), index_list(columns, column_count)}));                     \
  }
RIG_EACH_TYPE_AND_SCALAR(RIG_DEFINE_FILL, GrB)
RIG_EACH_COMPLEX(RIG_DEFINE_FILL, GxB)
