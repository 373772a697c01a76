// The names that some of the standard's functions had in SuiteSparse before it.
#include <GraphBLAS.h>

GrB_Info GxB_kron(RIG_OUTPUT(GrB_Matrix), GrB_BinaryOp op, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  return GrB_Matrix_kronecker_BinaryOp(C, mask, accum, op, A, B, desc);
}

GrB_Info GxB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns) {
  return GrB_Matrix_resize(A, rows, columns);
}
GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size) { return GrB_Vector_resize(v, size); }

GrB_Info GxB_Scalar_new(GrB_Scalar* s, GrB_Type type) { return GrB_Scalar_new(s, type); }
GrB_Info GxB_Scalar_dup(GrB_Scalar* copy, GrB_Scalar s) { return GrB_Scalar_dup(copy, s); }
GrB_Info GxB_Scalar_clear(GrB_Scalar s) { return GrB_Scalar_clear(s); }
GrB_Info GxB_Scalar_nvals(GrB_Index* count, GrB_Scalar s) { return GrB_Scalar_nvals(count, s); }
GrB_Info GxB_Scalar_free(GrB_Scalar* s) { return GrB_Scalar_free(s); }
GrB_Info GxB_Scalar_wait(GrB_Scalar* s) { return GrB_Scalar_wait(s == nullptr ? nullptr : *s, GrB_MATERIALIZE); }
GrB_Info GxB_Scalar_error(const char** message, GrB_Scalar s) { return GrB_Scalar_error(message, s); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE_OLD_ACCESS(suffix, Value, Item, unused)                                                      \
  GrB_Info GxB_Scalar_setElement##suffix(GrB_Scalar s, Value x) { return GrB_Scalar_setElement##suffix(s, x); } \
  GrB_Info GxB_Scalar_extractElement##suffix(Item* x, GrB_Scalar s) { return GrB_Scalar_extractElement##suffix(x, s); }

#define RIG_DEFINE_OLD_BOUND(kind, owner)                                                                            \
  GrB_Info owner##_apply_BinaryOp1st(RIG_OUTPUT(kind), GrB_BinaryOp op, GrB_Scalar x, kind A, GrB_Descriptor desc) { \
    return kind##_apply_BinaryOp1st_Scalar(C, mask, accum, op, x, A, desc);                                          \
  }                                                                                                                  \
  GrB_Info owner##_apply_BinaryOp2nd(RIG_OUTPUT(kind), GrB_BinaryOp op, kind A, GrB_Scalar y, GrB_Descriptor desc) { \
    return kind##_apply_BinaryOp2nd_Scalar(C, mask, accum, op, A, y, desc);                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

RIG_EACH_TYPE(RIG_DEFINE_OLD_ACCESS, )
RIG_DEFINE_OLD_BOUND(GrB_Vector, GxB_Vector)
RIG_DEFINE_OLD_BOUND(GrB_Matrix, GxB_Matrix)
