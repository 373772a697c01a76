/* Part of GraphBLAS.h: the polymorphic names, which choose a function by the types of their arguments. */

/* Never defined. A call that fits no function fails to compile, with this name in the message. */
void rigblas_no_function_takes_these_types(void);

/* clang-format off */
#define RIG_OTHERWISE default: rigblas_no_function_takes_these_types
#define RIG_FIRST(first, ...) first

/* The cases for what only SuiteSparse has. */
#ifndef RIG_SUITESPARSE
#define RIG_COMPLEX_CASES(Case, name)
#define RIG_EACH_EXTRA_OBJECT(X)
#define RIG_EXTRA_FREE_CASES
#define RIG_EXTRA_GETTERS(value)
#define RIG_EXTRA_SETTERS(value)
#endif

/* A typed function's name is a prefix, `name` and a suffix. For complex types the prefix is always GxB. */
#define RIG_VALUE_CASE(suffix, Value, Item, name) Value: name##suffix,
#define RIG_ITEM_CASE(suffix, Value, Item, name) Item*: name##suffix,
#define RIG_CONST_ITEM_CASE(suffix, Value, Item, name) const Item*: name##suffix,
#define RIG_CASES(Case, prefix, name) RIG_EACH_TYPE(Case, prefix##name) RIG_COMPLEX_CASES(Case, name)
#define RIG_VALUES(prefix, name) RIG_CASES(RIG_VALUE_CASE, prefix, name) void*: prefix##name##_UDT
#define RIG_BY_VALUE(x, name) _Generic((x), RIG_VALUES(GrB, name), RIG_OTHERWISE)
#define RIG_BY_VALUE_OR_SCALAR(x, name) _Generic((x), RIG_VALUES(GrB, name), GrB_Scalar: GrB##name##_Scalar, RIG_OTHERWISE)
#define RIG_BY_ITEM(x, name) \
  _Generic((x), RIG_CASES(RIG_ITEM_CASE, GrB, name) RIG_CASES(RIG_CONST_ITEM_CASE, GrB, name) RIG_OTHERWISE)
#define RIG_BY_ITEM_OR_SCALAR(x, name) \
  _Generic((x), RIG_CASES(RIG_ITEM_CASE, GrB, name) GrB_Scalar: GrB##name##_Scalar, RIG_OTHERWISE)
#define RIG_BY_OPERATOR(op, name) \
  _Generic((op), GrB_BinaryOp: name##_BinaryOp, GrB_Monoid: name##_Monoid, GrB_Semiring: name##_Semiring, RIG_OTHERWISE)

#define RIG_FREE_CASE(kind) kind*: kind##_free,
#define RIG_WAIT_CASE(kind) kind: kind##_wait,
#define RIG_ERROR_CASE(kind) kind: kind##_error,
#define RIG_OBJECT_CASES(Case) RIG_EACH_OBJECT(Case) RIG_EACH_EXTRA_OBJECT(Case)
#define GrB_free(object) _Generic((object), RIG_OBJECT_CASES(RIG_FREE_CASE) RIG_EXTRA_FREE_CASES RIG_OTHERWISE)(object)
#define GrB_wait(object, mode) _Generic((object), RIG_OBJECT_CASES(RIG_WAIT_CASE) RIG_OTHERWISE)(object, mode)
#define GrB_error(message, object) _Generic((object), RIG_OBJECT_CASES(RIG_ERROR_CASE) RIG_OTHERWISE)(message, object)

#define RIG_BY_KIND(object, Choose, Extra, value) \
  _Generic((object), Extra(value) GrB_Type: Choose(GrB_Type, value), GrB_UnaryOp: Choose(GrB_UnaryOp, value), \
           GrB_BinaryOp: Choose(GrB_BinaryOp, value), GrB_IndexUnaryOp: Choose(GrB_IndexUnaryOp, value), \
           GrB_Monoid: Choose(GrB_Monoid, value), GrB_Semiring: Choose(GrB_Semiring, value), \
           GrB_Descriptor: Choose(GrB_Descriptor, value), GrB_Scalar: Choose(GrB_Scalar, value), \
           GrB_Vector: Choose(GrB_Vector, value), GrB_Matrix: Choose(GrB_Matrix, value), \
           GrB_Global: Choose(GrB_Global, value))
#define RIG_GETTER(kind, value) RIG_GETTER_WITH(kind##_get_INT32, kind, value)
#define RIG_GETTER_WITH(of_integer, kind, value) \
  _Generic((value), GrB_Scalar: kind##_get_Scalar, char*: kind##_get_String, int32_t*: of_integer, \
           size_t*: kind##_get_SIZE, void*: kind##_get_VOID)
#define RIG_SETTER(kind, value) RIG_SETTER_WITH(kind##_set_INT32, kind, value)
#define RIG_SETTER_WITH(of_integer, kind, value) \
  _Generic((value), GrB_Scalar: kind##_set_Scalar, char*: kind##_set_String, const char*: kind##_set_String, \
           int32_t: of_integer, uint32_t: of_integer, void*: kind##_set_VOID)
#define GrB_get(object, value, ...) RIG_BY_KIND(object, RIG_GETTER, RIG_EXTRA_GETTERS, value)(object, value, __VA_ARGS__)
#define GrB_set(object, value, ...) RIG_BY_KIND(object, RIG_SETTER, RIG_EXTRA_SETTERS, value)(object, value, __VA_ARGS__)

#define GrB_Monoid_new(monoid, op, identity) RIG_BY_VALUE(identity, _Monoid_new)(monoid, op, identity)
#define GrB_Scalar_setElement(s, x) RIG_BY_VALUE(x, _Scalar_setElement)(s, x)
#define GrB_Vector_setElement(v, x, i) RIG_BY_VALUE_OR_SCALAR(x, _Vector_setElement)(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) RIG_BY_VALUE_OR_SCALAR(x, _Matrix_setElement)(A, x, i, j)
#define GrB_Scalar_extractElement(x, s) RIG_BY_ITEM(x, _Scalar_extractElement)(x, s)
#define GrB_Vector_extractElement(x, v, i) RIG_BY_ITEM_OR_SCALAR(x, _Vector_extractElement)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) RIG_BY_ITEM_OR_SCALAR(x, _Matrix_extractElement)(x, A, i, j)
#define GrB_Vector_build(v, i, x, ...) RIG_BY_ITEM(x, _Vector_build)(v, i, x, __VA_ARGS__)
#define GrB_Matrix_build(A, i, j, x, ...) RIG_BY_ITEM(x, _Matrix_build)(A, i, j, x, __VA_ARGS__)
#define GrB_Vector_extractTuples(i, x, ...) RIG_BY_ITEM(x, _Vector_extractTuples)(i, x, __VA_ARGS__)
#define GrB_Matrix_extractTuples(i, j, x, ...) RIG_BY_ITEM(x, _Matrix_extractTuples)(i, j, x, __VA_ARGS__)
#define GrB_Matrix_import(A, type, rows, columns, first, second, x, ...) \
  RIG_BY_ITEM(x, _Matrix_import)(A, type, rows, columns, first, second, x, __VA_ARGS__)
#define GrB_Matrix_export(first, second, x, ...) RIG_BY_ITEM(x, _Matrix_export)(first, second, x, __VA_ARGS__)

#define GrB_eWiseAdd(C, mask, accum, op, ...) \
  _Generic((C), GrB_Vector: RIG_BY_OPERATOR(op, GrB_Vector_eWiseAdd), \
           GrB_Matrix: RIG_BY_OPERATOR(op, GrB_Matrix_eWiseAdd))(C, mask, accum, op, __VA_ARGS__)
#define GrB_eWiseMult(C, mask, accum, op, ...) \
  _Generic((C), GrB_Vector: RIG_BY_OPERATOR(op, GrB_Vector_eWiseMult), \
           GrB_Matrix: RIG_BY_OPERATOR(op, GrB_Matrix_eWiseMult))(C, mask, accum, op, __VA_ARGS__)
#define GrB_kronecker(C, mask, accum, op, ...) \
  RIG_BY_OPERATOR(op, GrB_Matrix_kronecker)(C, mask, accum, op, __VA_ARGS__)

#define RIG_APPLY(kind, op, first, second) \
  _Generic((op), GrB_UnaryOp: GrB##kind##_apply, GrB_IndexUnaryOp: RIG_BY_VALUE_OR_SCALAR(second, kind##_apply_IndexOp), \
           GrB_BinaryOp: _Generic((first), GrB##kind: RIG_BY_VALUE_OR_SCALAR(second, kind##_apply_BinaryOp2nd), \
                                  default: RIG_BY_VALUE_OR_SCALAR(first, kind##_apply_BinaryOp1st)))
#define GrB_apply(C, mask, accum, op, first, ...) \
  _Generic((C), GrB_Vector: RIG_APPLY(_Vector, op, first, RIG_FIRST(__VA_ARGS__, 0)), \
           GrB_Matrix: RIG_APPLY(_Matrix, op, first, RIG_FIRST(__VA_ARGS__, 0)))(C, mask, accum, op, first, __VA_ARGS__)
#define GrB_select(C, mask, accum, op, A, y, desc) \
  _Generic((C), GrB_Vector: RIG_BY_VALUE_OR_SCALAR(y, _Vector_select), \
           GrB_Matrix: RIG_BY_VALUE_OR_SCALAR(y, _Matrix_select))(C, mask, accum, op, A, y, desc)

#define GrB_extract(C, mask, accum, A, ...) \
  _Generic((C), GrB_Vector: _Generic((A), GrB_Vector: GrB_Vector_extract, default: GrB_Col_extract), \
           GrB_Matrix: GrB_Matrix_extract)(C, mask, accum, A, __VA_ARGS__)
#define GrB_assign(C, mask, accum, source, where, ...) \
  _Generic((C), \
           GrB_Vector: _Generic((source), GrB_Vector: GrB_Vector_assign, \
                                default: RIG_BY_VALUE_OR_SCALAR(source, _Vector_assign)), \
           GrB_Matrix: _Generic((source), GrB_Matrix: GrB_Matrix_assign, \
                                GrB_Vector: _Generic((where), GrB_Index*: GrB_Col_assign, \
                                                     const GrB_Index*: GrB_Col_assign, default: GrB_Row_assign), \
                                default: RIG_BY_VALUE_OR_SCALAR(source, _Matrix_assign))) \
  (C, mask, accum, source, where, __VA_ARGS__)

#define RIG_SUM(kind, sum, op) \
  _Generic((sum), GrB_Scalar: _Generic((op), GrB_BinaryOp: GrB##kind##_reduce_BinaryOp_Scalar, \
                                       default: GrB##kind##_reduce_Monoid_Scalar), \
           default: RIG_BY_ITEM(sum, kind##_reduce))
#define GrB_reduce(first, second, third, fourth, ...) \
  _Generic((fourth), GrB_Monoid: GrB_Matrix_reduce_Monoid, GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp, \
           GrB_Vector: RIG_SUM(_Vector, first, third), \
           GrB_Matrix: RIG_SUM(_Matrix, first, third))(first, second, third, fourth, __VA_ARGS__)
/* clang-format on */
