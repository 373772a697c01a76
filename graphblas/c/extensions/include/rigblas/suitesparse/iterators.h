/* Part of GraphBLAS.h: iterators. They walk a copy on the host, which does not see later changes. It lasts until its
   container is freed, or has changed and is attached to again. */

/* Programs that were compiled with SuiteSparse's header read and write these members. A line is a row or a column. */
struct GB_Iterator_opaque {
  int64_t pstart; /* The current line has the positions from here */
  int64_t pend;   /* to before here. */
  int64_t p;      /* The current position. */
  int64_t k;      /* The current line's place among those that are held. */
  size_t header_size;
  int64_t pmax;      /* The number of positions. */
  int64_t avlen;     /* The length of a line. */
  int64_t avdim;     /* The number of lines, */
  int64_t anvec;     /* and of those that are held. */
  const int64_t* Ap; /* Offsets, */
  const int64_t* Ah; /* listed lines, */
  const int8_t* Ab;  /* flags */
  const int64_t* Ai; /* and indices, each NULL unless the layout has them. */
  const void* Ax;
  size_t type_size;
  int A_sparsity;
  bool iso;
  bool by_col;
};

GrB_Info GxB_Iterator_new(GxB_Iterator* iterator);
GrB_Info GxB_Iterator_free(GxB_Iterator* iterator);

/* Only the functions that attach check their arguments. A move gives GrB_NO_VALUE if the line has no more entries, and
   GxB_EXHAUSTED past the end. */

GrB_Info GxB_rowIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GrB_Index GxB_rowIterator_kount(GxB_Iterator iterator);
GrB_Info GxB_rowIterator_seekRow(GxB_Iterator iterator, GrB_Index row);
GrB_Info GxB_rowIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GrB_Info GxB_rowIterator_nextRow(GxB_Iterator iterator);
GrB_Info GxB_rowIterator_nextCol(GxB_Iterator iterator);
GrB_Index GxB_rowIterator_getRowIndex(GxB_Iterator iterator);
GrB_Index GxB_rowIterator_getColIndex(GxB_Iterator iterator);

GrB_Info GxB_colIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GrB_Index GxB_colIterator_kount(GxB_Iterator iterator);
GrB_Info GxB_colIterator_seekCol(GxB_Iterator iterator, GrB_Index column);
GrB_Info GxB_colIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GrB_Info GxB_colIterator_nextCol(GxB_Iterator iterator);
GrB_Info GxB_colIterator_nextRow(GxB_Iterator iterator);
GrB_Index GxB_colIterator_getColIndex(GxB_Iterator iterator);
GrB_Index GxB_colIterator_getRowIndex(GxB_Iterator iterator);

GrB_Info GxB_Matrix_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GrB_Index GxB_Matrix_Iterator_getpmax(GxB_Iterator iterator);
GrB_Info GxB_Matrix_Iterator_seek(GxB_Iterator iterator, GrB_Index p);
GrB_Info GxB_Matrix_Iterator_next(GxB_Iterator iterator);
GrB_Index GxB_Matrix_Iterator_getp(GxB_Iterator iterator);
void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index* row, GrB_Index* column);

GrB_Info GxB_Vector_Iterator_attach(GxB_Iterator iterator, GrB_Vector v, GrB_Descriptor desc);
GrB_Index GxB_Vector_Iterator_getpmax(GxB_Iterator iterator);
GrB_Info GxB_Vector_Iterator_seek(GxB_Iterator iterator, GrB_Index p);
GrB_Info GxB_Vector_Iterator_next(GxB_Iterator iterator);
GrB_Index GxB_Vector_Iterator_getp(GxB_Iterator iterator);
GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator);

/* These do not cast: the type must be the container's. */
bool GxB_Iterator_get_BOOL(GxB_Iterator iterator);
int8_t GxB_Iterator_get_INT8(GxB_Iterator iterator);
int16_t GxB_Iterator_get_INT16(GxB_Iterator iterator);
int32_t GxB_Iterator_get_INT32(GxB_Iterator iterator);
int64_t GxB_Iterator_get_INT64(GxB_Iterator iterator);
uint8_t GxB_Iterator_get_UINT8(GxB_Iterator iterator);
uint16_t GxB_Iterator_get_UINT16(GxB_Iterator iterator);
uint32_t GxB_Iterator_get_UINT32(GxB_Iterator iterator);
uint64_t GxB_Iterator_get_UINT64(GxB_Iterator iterator);
float GxB_Iterator_get_FP32(GxB_Iterator iterator);
double GxB_Iterator_get_FP64(GxB_Iterator iterator);
GxB_FC32_t GxB_Iterator_get_FC32(GxB_Iterator iterator);
GxB_FC64_t GxB_Iterator_get_FC64(GxB_Iterator iterator);
void GxB_Iterator_get_UDT(GxB_Iterator iterator, void* value);

/* What the macros of SuiteSparse's header call. */
GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GxB_Format_Value format, GrB_Descriptor desc);
GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index line, bool among_held);
GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator);
GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator, GrB_Index unused);
