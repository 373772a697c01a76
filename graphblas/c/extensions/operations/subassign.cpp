#include "graphblas/c/assign.hpp"

namespace rig::detail::c {
namespace {

Placement part(IndexList rows, IndexList columns) {
  return {.rows = std::move(rows), .columns = std::move(columns), .mask_covers_region = true};
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig;
using namespace rig::detail::c;

GrB_Info GxB_Vector_subassign(RIG_OUTPUT(GrB_Vector), GrB_Vector u, const GrB_Index* indices, GrB_Index count,
                              GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(u), part(all, index_list(indices, count))));
}

GrB_Info GxB_Matrix_subassign(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                              const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(A), part(index_list(rows, row_count), index_list(columns, column_count))));
}

GrB_Info GxB_Row_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                           const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(u), part(detail::IndexList::single(row), index_list(columns, column_count))));
}

GrB_Info GxB_Col_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                           GrB_Index row_count, GrB_Index column, GrB_Descriptor desc) {
  RIG_OPERATION(assign(out, open(u), part(index_list(rows, row_count), detail::IndexList::single(column))));
}

#define RIG_DEFINE_SUBASSIGN(suffix, Value, Item, unused)                                                            \
  GrB_Info GxB_Vector_subassign##suffix(RIG_OUTPUT(GrB_Vector), Value x, const GrB_Index* indices, GrB_Index count,  \
                                        GrB_Descriptor desc) {                                                       \
    RIG_OPERATION(fill(out, x, part(all, index_list(indices, count))));                                              \
  }                                                                                                                  \
  GrB_Info GxB_Matrix_subassign##suffix(RIG_OUTPUT(GrB_Matrix), Value x, const GrB_Index* rows, GrB_Index row_count, \
                                        const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc) {     \
    RIG_OPERATION(fill(out, x, part(index_list(rows, row_count), index_list(columns, column_count))));               \
  }
RIG_EACH_TYPE_AND_SCALAR(RIG_DEFINE_SUBASSIGN, )
RIG_EACH_COMPLEX(RIG_DEFINE_SUBASSIGN, )
