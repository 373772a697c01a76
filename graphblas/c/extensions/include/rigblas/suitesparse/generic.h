/* Part of GraphBLAS.h: the polymorphic names of the extensions, and their cases in the standard's. */

/* clang-format off */
#define RIG_COMPLEX_CASES(Case, name) RIG_EACH_COMPLEX(Case, GxB##name)
#define RIG_EACH_EXTRA_OBJECT(X) X(GxB_IndexBinaryOp) X(GxB_Context)
#define RIG_EXTRA_FREE_CASES RIG_FREE_CASE(GxB_Iterator)
#define RIG_EXTRA_GETTERS(value) \
  GxB_IndexBinaryOp: RIG_GETTER(GxB_IndexBinaryOp, value), \
  GxB_Context: RIG_GETTER_WITH(GxB_Context_get_INT, GxB_Context, value), \
  void*: RIG_GETTER(GxB_Serialized, value), const void*: RIG_GETTER(GxB_Serialized, value),
#define RIG_EXTRA_SETTERS(value) \
  GxB_IndexBinaryOp: RIG_SETTER(GxB_IndexBinaryOp, value), \
  GxB_Context: RIG_SETTER_WITH(GxB_Context_set_INT, GxB_Context, value),

/* A global option has no object, so its field comes first. */
#define RIG_BY_OWNER(first, verb) \
  _Generic((first), GrB_Vector: GxB_Vector_Option##verb, GrB_Matrix: GxB_Matrix_Option##verb, \
           GrB_Descriptor: GxB_Desc##verb, GxB_Context: GxB_Context##verb, default: GxB_Global_Option##verb)
#define GxB_get(first, ...) RIG_BY_OWNER(first, _get)(first, __VA_ARGS__)
#define GxB_set(first, ...) RIG_BY_OWNER(first, _set)(first, __VA_ARGS__)

#define RIG_PRINTER(object) \
  _Generic((object), GrB_Type: GxB_Type_fprint, GrB_UnaryOp: GxB_UnaryOp_fprint, GrB_BinaryOp: GxB_BinaryOp_fprint, \
           GrB_IndexUnaryOp: GxB_IndexUnaryOp_fprint, GxB_IndexBinaryOp: GxB_IndexBinaryOp_fprint, \
           GxB_SelectOp: GxB_SelectOp_fprint, GrB_Monoid: GxB_Monoid_fprint, GrB_Semiring: GxB_Semiring_fprint, \
           GrB_Descriptor: GxB_Descriptor_fprint, GrB_Scalar: GxB_Scalar_fprint, GrB_Vector: GxB_Vector_fprint, \
           GrB_Matrix: GxB_Matrix_fprint, GxB_Context: GxB_Context_fprint)
#define GxB_fprint(object, level, file) RIG_PRINTER(object)(object, #object, level, file)
#define GxB_print(object, level) GxB_fprint(object, level, NULL)

#define GxB_Monoid_terminal_new(monoid, op, identity, terminal) \
  _Generic((identity), RIG_VALUES(GxB, _Monoid_terminal_new))(monoid, op, identity, terminal)
#define GxB_Scalar_setElement(s, x) GrB_Scalar_setElement(s, x)
#define GxB_Scalar_extractElement(x, s) GrB_Scalar_extractElement(x, s)

#define RIG_BY_RANK(C, name) _Generic((C), GrB_Vector: GxB_Vector##name, GrB_Matrix: GxB_Matrix##name)
#define GxB_eWiseUnion(C, ...) RIG_BY_RANK(C, _eWiseUnion)(C, __VA_ARGS__)
#define GxB_resize(C, ...) RIG_BY_RANK(C, _resize)(C, __VA_ARGS__)
#define GxB_select(C, ...) RIG_BY_RANK(C, _select)(C, __VA_ARGS__)
#define GxB_sort(C, ...) RIG_BY_RANK(C, _sort)(C, __VA_ARGS__)

#define GxB_subassign(C, mask, accum, source, where, ...) \
  _Generic((C), \
           GrB_Vector: _Generic((source), RIG_VALUES(GxB, _Vector_subassign), GrB_Scalar: GxB_Vector_subassign_Scalar, \
                                default: GxB_Vector_subassign), \
           GrB_Matrix: _Generic((source), RIG_VALUES(GxB, _Matrix_subassign), GrB_Scalar: GxB_Matrix_subassign_Scalar, \
                                GrB_Vector: _Generic((where), GrB_Index*: GxB_Col_subassign, \
                                                     const GrB_Index*: GxB_Col_subassign, default: GxB_Row_subassign), \
                                default: GxB_Matrix_subassign)) \
  (C, mask, accum, source, where, __VA_ARGS__)
/* clang-format on */
