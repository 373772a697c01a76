/* Part of GraphBLAS.h: containers from and to the caller's arrays and blobs.

   Pack and import take the arrays over and set the caller's pointers to NULL. Unpack and export give arrays that the
   caller must free, and leave the container empty or free it. All arrays are of the allocator that GxB_init was given,
   and sizes are in bytes. To unpack and export, `iso` and `jumbled` may be NULL: each entry then has its own value, or
   the indices are sorted. */

/* The parameters of each form. `OUT` is a star where they are results. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define RIG_COMPRESSED_ARRAYS(OUT)                                                                                 \
  GrB_Index **offsets, GrB_Index **indices, void **values, GrB_Index OUT offsets_size, GrB_Index OUT indices_size, \
      GrB_Index OUT values_size, bool OUT iso, bool OUT jumbled
#define RIG_HYPERSPARSE_ARRAYS(OUT)                                                                       \
  GrB_Index **offsets, GrB_Index **lines, GrB_Index **indices, void **values, GrB_Index OUT offsets_size, \
      GrB_Index OUT lines_size, GrB_Index OUT indices_size, GrB_Index OUT values_size, bool OUT iso,      \
      GrB_Index OUT line_count, bool OUT jumbled
#define RIG_LISTED_ARRAYS(OUT)                                                                             \
  GrB_Index **indices, void **values, GrB_Index OUT indices_size, GrB_Index OUT values_size, bool OUT iso, \
      GrB_Index OUT nvals, bool OUT jumbled
#define RIG_BITMAP_ARRAYS(OUT)                                                                          \
  int8_t **present, void **values, GrB_Index OUT present_size, GrB_Index OUT values_size, bool OUT iso, \
      GrB_Index OUT nvals
#define RIG_FULL_ARRAYS(OUT) void **values, GrB_Index OUT values_size, bool OUT iso

/* X(suffix, form, whether it goes by column) */
/* clang-format off */
#define RIG_EACH_MATRIX_FORM(X) \
  X(CSR, COMPRESSED, false) X(CSC, COMPRESSED, true) X(HyperCSR, HYPERSPARSE, false) X(HyperCSC, HYPERSPARSE, true) \
  X(BitmapR, BITMAP, false) X(BitmapC, BITMAP, true) X(FullR, FULL, false) X(FullC, FULL, true)
#define RIG_EACH_VECTOR_FORM(X) X(CSC, LISTED, false) X(Bitmap, BITMAP, false) X(Full, FULL, false)
/* clang-format on */

#define RIG_DECLARE_MATRIX_FORM(suffix, form, by_column)                                                  \
  GrB_Info GxB_Matrix_pack_##suffix(GrB_Matrix A, RIG_##form##_ARRAYS(), GrB_Descriptor desc);            \
  GrB_Info GxB_Matrix_unpack_##suffix(GrB_Matrix A, RIG_##form##_ARRAYS(*), GrB_Descriptor desc);         \
  GrB_Info GxB_Matrix_import_##suffix(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns,    \
                                      RIG_##form##_ARRAYS(), GrB_Descriptor desc);                        \
  GrB_Info GxB_Matrix_export_##suffix(GrB_Matrix* A, GrB_Type* type, GrB_Index* rows, GrB_Index* columns, \
                                      RIG_##form##_ARRAYS(*), GrB_Descriptor desc);
#define RIG_DECLARE_VECTOR_FORM(suffix, form, by_column)                                                      \
  GrB_Info GxB_Vector_pack_##suffix(GrB_Vector v, RIG_##form##_ARRAYS(), GrB_Descriptor desc);                \
  GrB_Info GxB_Vector_unpack_##suffix(GrB_Vector v, RIG_##form##_ARRAYS(*), GrB_Descriptor desc);             \
  GrB_Info GxB_Vector_import_##suffix(GrB_Vector* v, GrB_Type type, GrB_Index size, RIG_##form##_ARRAYS(),    \
                                      GrB_Descriptor desc);                                                   \
  GrB_Info GxB_Vector_export_##suffix(GrB_Vector* v, GrB_Type* type, GrB_Index* size, RIG_##form##_ARRAYS(*), \
                                      GrB_Descriptor desc);
/* NOLINTEND(bugprone-macro-parentheses) */
RIG_EACH_MATRIX_FORM(RIG_DECLARE_MATRIX_FORM)
RIG_EACH_VECTOR_FORM(RIG_DECLARE_VECTOR_FORM)

/* No matrix has such a hash: the first gives NULL, and the second leaves Y with the caller. */
GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc);
GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc);

/* Whether unpacking it would give one value for all entries. */
GrB_Info GxB_Matrix_iso(bool* iso, GrB_Matrix A);
GrB_Info GxB_Vector_iso(bool* iso, GrB_Vector v);

/* On the device and on the host together. */
GrB_Info GxB_Matrix_memoryUsage(size_t* size, GrB_Matrix A);
GrB_Info GxB_Vector_memoryUsage(size_t* size, GrB_Vector v);
GrB_Info GxB_Scalar_memoryUsage(size_t* size, GrB_Scalar s);

/* Blobs are in rigblas's format, and are not compressed. The caller frees them. */
GrB_Info GxB_Matrix_serialize(void** blob, GrB_Index* size, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Vector_serialize(void** blob, GrB_Index* size, GrB_Vector v, GrB_Descriptor desc);
GrB_Info GxB_Matrix_deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size, GrB_Descriptor desc);
GrB_Info GxB_Vector_deserialize(GrB_Vector* v, GrB_Type type, const void* blob, GrB_Index size, GrB_Descriptor desc);
GrB_Info GxB_deserialize_type_name(char* name, const void* blob, GrB_Index size);
GrB_Info GxB_Serialized_get_Scalar(const void* blob, GrB_Scalar value, GrB_Field field, size_t size);
GrB_Info GxB_Serialized_get_String(const void* blob, char* value, GrB_Field field, size_t size);
GrB_Info GxB_Serialized_get_INT32(const void* blob, int32_t* value, GrB_Field field, size_t size);
GrB_Info GxB_Serialized_get_SIZE(const void* blob, size_t* value, GrB_Field field, size_t size);
GrB_Info GxB_Serialized_get_VOID(const void* blob, void* value, GrB_Field field, size_t size);
