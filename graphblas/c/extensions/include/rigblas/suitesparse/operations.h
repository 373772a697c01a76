/* Part of GraphBLAS.h: the operations that the standard lacks. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

/* As assign, but the mask has the shape of the part that is written, and replace reaches only that part. */
GrB_Info GxB_Vector_subassign(RIG_OUTPUT(GrB_Vector), GrB_Vector u, const GrB_Index* indices, GrB_Index count,
                              GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                              const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
GrB_Info GxB_Row_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                           const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
GrB_Info GxB_Col_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                           GrB_Index row_count, GrB_Index column, GrB_Descriptor desc);
#define RIG_DECLARE_SUBASSIGN(suffix, Value, Item, unused)                                                           \
  GrB_Info GxB_Vector_subassign##suffix(RIG_OUTPUT(GrB_Vector), Value x, const GrB_Index* indices, GrB_Index count,  \
                                        GrB_Descriptor desc);                                                        \
  GrB_Info GxB_Matrix_subassign##suffix(RIG_OUTPUT(GrB_Matrix), Value x, const GrB_Index* rows, GrB_Index row_count, \
                                        const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
RIG_EACH_TYPE_AND_SCALAR(RIG_DECLARE_SUBASSIGN, )
RIG_EACH_COMPLEX(RIG_DECLARE_SUBASSIGN, )

/* As eWiseAdd, but alpha stands in for a missing entry of A, and beta for one of B. */
GrB_Info GxB_Vector_eWiseUnion(RIG_OUTPUT(GrB_Vector), GrB_BinaryOp op, GrB_Vector A, GrB_Scalar alpha, GrB_Vector B,
                               GrB_Scalar beta, GrB_Descriptor desc);
GrB_Info GxB_Matrix_eWiseUnion(RIG_OUTPUT(GrB_Matrix), GrB_BinaryOp op, GrB_Matrix A, GrB_Scalar alpha, GrB_Matrix B,
                               GrB_Scalar beta, GrB_Descriptor desc);

/* One value at all the listed positions, which may repeat. */
GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index* indices, GrB_Scalar x, GrB_Index count);
GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index* rows, const GrB_Index* columns, GrB_Scalar x,
                                 GrB_Index count);
/* GrB_SUCCESS or GrB_NO_VALUE. */
GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i);
GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j);

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc);
GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc);

/* The tiles are listed row by row. */
GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix* tiles, GrB_Index tile_rows, GrB_Index tile_columns,
                           GrB_Descriptor desc);
GrB_Info GxB_Matrix_split(GrB_Matrix* tiles, GrB_Index tile_rows, GrB_Index tile_columns, const GrB_Index* heights,
                          const GrB_Index* widths, GrB_Matrix A, GrB_Descriptor desc);

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_column, GrB_Index rows, GrB_Index columns, GrB_Descriptor desc);
GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix* C, GrB_Matrix A, bool by_column, GrB_Index rows, GrB_Index columns,
                               GrB_Descriptor desc);

/* Sorts each row, or with GrB_DESC_T0 each column. P gets where the entries were. C or P may be NULL. */
GrB_Info GxB_Vector_sort(GrB_Vector C, GrB_Vector P, GrB_BinaryOp op, GrB_Vector A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc);
/* NOLINTEND(bugprone-macro-parentheses) */
