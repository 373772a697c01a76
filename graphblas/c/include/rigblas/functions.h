/* Part of GraphBLAS.h: the functions. The build installs it expanded, so no macro defined here reaches users. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

GrB_Info GrB_init(GrB_Mode mode);
GrB_Info GrB_finalize(void);
GrB_Info GrB_getVersion(unsigned* version, unsigned* subversion);

/* Every kind of object. */

#define RIG_DECLARE_PROPERTIES(kind)                                           \
  GrB_Info kind##_get_Scalar(kind object, GrB_Scalar value, GrB_Field field);  \
  GrB_Info kind##_get_String(kind object, char* value, GrB_Field field);       \
  GrB_Info kind##_get_INT32(kind object, int32_t* value, GrB_Field field);     \
  GrB_Info kind##_get_SIZE(kind object, size_t* value, GrB_Field field);       \
  GrB_Info kind##_get_VOID(kind object, void* value, GrB_Field field);         \
  GrB_Info kind##_set_Scalar(kind object, GrB_Scalar value, GrB_Field field);  \
  GrB_Info kind##_set_String(kind object, const char* value, GrB_Field field); \
  GrB_Info kind##_set_INT32(kind object, int32_t value, GrB_Field field);      \
  GrB_Info kind##_set_VOID(kind object, const void* value, GrB_Field field, size_t size);
#define RIG_DECLARE_OBJECT(kind)                        \
  GrB_Info kind##_free(kind* object);                   \
  GrB_Info kind##_wait(kind object, GrB_WaitMode mode); \
  GrB_Info kind##_error(const char** message, kind object);
RIG_EACH_OBJECT(RIG_DECLARE_OBJECT)
RIG_EACH_OBJECT(RIG_DECLARE_PROPERTIES)
RIG_DECLARE_PROPERTIES(GrB_Global)

/* What GxB_print calls. */
GrB_Info rigblas_print(const void* object, const char* name, int level);

/* Types and operators. Those that come with their name and source text run on the GPU. */

GrB_Info GrB_Type_new(GrB_Type* type, size_t size);
GrB_Info GxB_Type_new(GrB_Type* type, size_t size, const char* name, const char* text);
GrB_Info GrB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type z, GrB_Type x);
GrB_Info GxB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type z, GrB_Type x, const char* name,
                         const char* text);
GrB_Info GrB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y);
GrB_Info GxB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y,
                          const char* name, const char* text);
GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y);
GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y, const char* name, const char* text);
GrB_Info GrB_Semiring_new(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply);
GrB_Info GrB_Descriptor_new(GrB_Descriptor* desc);
GrB_Info GrB_Descriptor_set(GrB_Descriptor object, GrB_Desc_Field field, GrB_Desc_Value value);

/* Scalars, vectors and matrices. A type's name has at most GxB_MAX_NAME_LEN bytes. */

#define RIG_DECLARE_CONTAINER(kind, extension)          \
  GrB_Info kind##_dup(kind* copy, kind object);         \
  GrB_Info kind##_clear(kind object);                   \
  GrB_Info kind##_nvals(GrB_Index* count, kind object); \
  GrB_Info extension##_type_name(char* name, kind object);
RIG_DECLARE_CONTAINER(GrB_Scalar, GxB_Scalar)
RIG_DECLARE_CONTAINER(GrB_Vector, GxB_Vector)
RIG_DECLARE_CONTAINER(GrB_Matrix, GxB_Matrix)

GrB_Info GrB_Scalar_new(GrB_Scalar* s, GrB_Type type);
GrB_Info GrB_Vector_new(GrB_Vector* v, GrB_Type type, GrB_Index size);
GrB_Info GrB_Vector_size(GrB_Index* size, GrB_Vector v);
GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size);
GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector v, GrB_Scalar x, GrB_Index i);
GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Matrix_new(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns);
GrB_Info GrB_Matrix_nrows(GrB_Index* rows, GrB_Matrix A);
GrB_Info GrB_Matrix_ncols(GrB_Index* columns, GrB_Matrix A);
GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns);
GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix A, GrB_Scalar x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_diag(GrB_Matrix* A, GrB_Vector v, int64_t k);
GrB_Info GrB_Matrix_exportHint(GrB_Format* format, GrB_Matrix A);
GrB_Info GrB_Matrix_exportSize(GrB_Index* first_count, GrB_Index* second_count, GrB_Index* value_count,
                               GrB_Format format, GrB_Matrix A);
GrB_Info GrB_Matrix_serializeSize(GrB_Index* size, GrB_Matrix A);
GrB_Info GrB_Matrix_serialize(void* blob, GrB_Index* size, GrB_Matrix A);
GrB_Info GrB_Matrix_deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size);

#define RIG_DECLARE_ACCESS(suffix, Value, Item, prefix)                                                               \
  GrB_Info prefix##_Monoid_new##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, Value identity);                          \
  GrB_Info prefix##_Scalar_setElement##suffix(GrB_Scalar s, Value x);                                                 \
  GrB_Info prefix##_Vector_setElement##suffix(GrB_Vector v, Value x, GrB_Index i);                                    \
  GrB_Info prefix##_Matrix_setElement##suffix(GrB_Matrix A, Value x, GrB_Index i, GrB_Index j);                       \
  GrB_Info prefix##_Scalar_extractElement##suffix(Item* x, GrB_Scalar s);                                             \
  GrB_Info prefix##_Vector_extractElement##suffix(Item* x, GrB_Vector v, GrB_Index i);                                \
  GrB_Info prefix##_Matrix_extractElement##suffix(Item* x, GrB_Matrix A, GrB_Index i, GrB_Index j);                   \
  GrB_Info prefix##_Vector_build##suffix(GrB_Vector v, const GrB_Index* indices, const Item* values, GrB_Index count, \
                                         GrB_BinaryOp dup);                                                           \
  GrB_Info prefix##_Matrix_build##suffix(GrB_Matrix A, const GrB_Index* rows, const GrB_Index* columns,               \
                                         const Item* values, GrB_Index count, GrB_BinaryOp dup);                      \
  GrB_Info prefix##_Vector_extractTuples##suffix(GrB_Index* indices, Item* values, GrB_Index* count, GrB_Vector v);   \
  GrB_Info prefix##_Matrix_extractTuples##suffix(GrB_Index* rows, GrB_Index* columns, Item* values, GrB_Index* count, \
                                                 GrB_Matrix A);                                                       \
  GrB_Info prefix##_Matrix_import##suffix(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns,            \
                                          const GrB_Index* first, const GrB_Index* second, const Item* values,        \
                                          GrB_Index first_count, GrB_Index second_count, GrB_Index value_count,       \
                                          GrB_Format format);                                                         \
  GrB_Info prefix##_Matrix_export##suffix(GrB_Index* first, GrB_Index* second, Item* values, GrB_Index* first_count,  \
                                          GrB_Index* second_count, GrB_Index* value_count, GrB_Format format,         \
                                          GrB_Matrix A);
RIG_EACH_TYPE(RIG_DECLARE_ACCESS, GrB)

/* Operations. Most begin with the same three parameters. */

#define RIG_OUTPUT(kind) kind C, kind mask, GrB_BinaryOp accum

GrB_Info GrB_mxm(RIG_OUTPUT(GrB_Matrix), GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_mxv(RIG_OUTPUT(GrB_Vector), GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_vxm(RIG_OUTPUT(GrB_Vector), GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_transpose(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, GrB_Descriptor desc);

#define RIG_DECLARE_PAIRWISE(name, kind)                                                            \
  GrB_Info name##_BinaryOp(RIG_OUTPUT(kind), GrB_BinaryOp op, kind A, kind B, GrB_Descriptor desc); \
  GrB_Info name##_Monoid(RIG_OUTPUT(kind), GrB_Monoid op, kind A, kind B, GrB_Descriptor desc);     \
  GrB_Info name##_Semiring(RIG_OUTPUT(kind), GrB_Semiring op, kind A, kind B, GrB_Descriptor desc);
RIG_DECLARE_PAIRWISE(GrB_Vector_eWiseAdd, GrB_Vector)
RIG_DECLARE_PAIRWISE(GrB_Matrix_eWiseAdd, GrB_Matrix)
RIG_DECLARE_PAIRWISE(GrB_Vector_eWiseMult, GrB_Vector)
RIG_DECLARE_PAIRWISE(GrB_Matrix_eWiseMult, GrB_Matrix)
RIG_DECLARE_PAIRWISE(GrB_Matrix_kronecker, GrB_Matrix)

GrB_Info GrB_Vector_apply(RIG_OUTPUT(GrB_Vector), GrB_UnaryOp op, GrB_Vector A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply(RIG_OUTPUT(GrB_Matrix), GrB_UnaryOp op, GrB_Matrix A, GrB_Descriptor desc);

#define RIG_EACH_TYPE_AND_SCALAR(X, ...) RIG_EACH_TYPE(X, __VA_ARGS__) X(_Scalar, GrB_Scalar, void, __VA_ARGS__)
#define RIG_DECLARE_BOUND(suffix, Value, Item, kind, owner)                                                            \
  GrB_Info owner##_apply_BinaryOp1st##suffix(RIG_OUTPUT(kind), GrB_BinaryOp op, Value x, kind A, GrB_Descriptor desc); \
  GrB_Info owner##_apply_BinaryOp2nd##suffix(RIG_OUTPUT(kind), GrB_BinaryOp op, kind A, Value y, GrB_Descriptor desc); \
  GrB_Info owner##_apply_IndexOp##suffix(RIG_OUTPUT(kind), GrB_IndexUnaryOp op, kind A, Value y, GrB_Descriptor desc); \
  GrB_Info owner##_select##suffix(RIG_OUTPUT(kind), GrB_IndexUnaryOp op, kind A, Value y, GrB_Descriptor desc);
RIG_EACH_TYPE_AND_SCALAR(RIG_DECLARE_BOUND, GrB_Vector, GrB_Vector)
RIG_EACH_TYPE_AND_SCALAR(RIG_DECLARE_BOUND, GrB_Matrix, GrB_Matrix)

GrB_Info GrB_Vector_extract(RIG_OUTPUT(GrB_Vector), GrB_Vector u, const GrB_Index* indices, GrB_Index count,
                            GrB_Descriptor desc);
GrB_Info GrB_Matrix_extract(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                            const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
GrB_Info GrB_Col_extract(RIG_OUTPUT(GrB_Vector), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                         GrB_Index column, GrB_Descriptor desc);

GrB_Info GrB_Vector_assign(RIG_OUTPUT(GrB_Vector), GrB_Vector u, const GrB_Index* indices, GrB_Index count,
                           GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign(RIG_OUTPUT(GrB_Matrix), GrB_Matrix A, const GrB_Index* rows, GrB_Index row_count,
                           const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
GrB_Info GrB_Row_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                        const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
GrB_Info GrB_Col_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                        GrB_Index row_count, GrB_Index column, GrB_Descriptor desc);
#define RIG_DECLARE_FILL(suffix, Value, Item, prefix)                                                                  \
  GrB_Info prefix##_Vector_assign##suffix(RIG_OUTPUT(GrB_Vector), Value x, const GrB_Index* indices, GrB_Index count,  \
                                          GrB_Descriptor desc);                                                        \
  GrB_Info prefix##_Matrix_assign##suffix(RIG_OUTPUT(GrB_Matrix), Value x, const GrB_Index* rows, GrB_Index row_count, \
                                          const GrB_Index* columns, GrB_Index column_count, GrB_Descriptor desc);
RIG_EACH_TYPE_AND_SCALAR(RIG_DECLARE_FILL, GrB)

GrB_Info GrB_Matrix_reduce_Monoid(RIG_OUTPUT(GrB_Vector), GrB_Monoid op, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_BinaryOp(RIG_OUTPUT(GrB_Vector), GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc);
#define RIG_DECLARE_SUM(suffix, Value, Item, kind, owner) \
  GrB_Info owner##_reduce##suffix(Item* sum, GrB_BinaryOp accum, GrB_Monoid op, kind A, GrB_Descriptor desc);
#define RIG_DECLARE_SUMS(kind)                                                                        \
  RIG_EACH_TYPE(RIG_DECLARE_SUM, kind, kind)                                                          \
  GrB_Info kind##_reduce_Monoid_Scalar(GrB_Scalar sum, GrB_BinaryOp accum, GrB_Monoid op, kind A,     \
                                       GrB_Descriptor desc);                                          \
  GrB_Info kind##_reduce_BinaryOp_Scalar(GrB_Scalar sum, GrB_BinaryOp accum, GrB_BinaryOp op, kind A, \
                                         GrB_Descriptor desc);
RIG_DECLARE_SUMS(GrB_Vector)
RIG_DECLARE_SUMS(GrB_Matrix)
/* NOLINTEND(bugprone-macro-parentheses) */
