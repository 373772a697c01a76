/* Part of GraphBLAS.h: starting the library, options, contexts and printing. */

/* The functions serve for arrays that are packed, unpacked, imported and exported. The middle two may be NULL. */
GrB_Info GxB_init(GrB_Mode mode, void* (*user_malloc)(size_t), void* (*user_calloc)(size_t, size_t),
                  void* (*user_realloc)(void*, size_t), void (*user_free)(void*));

extern const GxB_Format_Value GxB_FORMAT_DEFAULT;
extern const double GxB_ALWAYS_HYPER;
extern const double GxB_NEVER_HYPER;
extern const double GxB_HYPER_DEFAULT;

/* Options are remembered and read back, but change neither how an object is stored nor how an operation runs.
   These are older spellings of GrB_get and GrB_set. */
GrB_Info GxB_Global_Option_get(GxB_Option_Field field, ...);
GrB_Info GxB_Global_Option_get_INT32(GxB_Option_Field field, int32_t* value);
GrB_Info GxB_Global_Option_get_INT64(GxB_Option_Field field, int64_t* value);
GrB_Info GxB_Global_Option_get_FP64(GxB_Option_Field field, double* value);
GrB_Info GxB_Global_Option_get_CHAR(GxB_Option_Field field, const char** value);
GrB_Info GxB_Global_Option_get_FUNCTION(GxB_Option_Field field, void** value);
GrB_Info GxB_Global_Option_set(GxB_Option_Field field, ...);
GrB_Info GxB_Global_Option_set_INT32(GxB_Option_Field field, int32_t value);
GrB_Info GxB_Global_Option_set_INT64_ARRAY(GxB_Option_Field field, int64_t* value);
GrB_Info GxB_Global_Option_set_FP64(GxB_Option_Field field, double value);
GrB_Info GxB_Global_Option_set_FP64_ARRAY(GxB_Option_Field field, double* value);
GrB_Info GxB_Global_Option_set_CHAR(GxB_Option_Field field, const char* value);
GrB_Info GxB_Global_Option_set_FUNCTION(GxB_Option_Field field, void* value);

#define RIG_DECLARE_OPTIONS(prefix, kind, Field)                         \
  GrB_Info prefix##_get(kind object, Field field, ...);                  \
  GrB_Info prefix##_get_INT32(kind object, Field field, int32_t* value); \
  GrB_Info prefix##_get_FP64(kind object, Field field, double* value);   \
  GrB_Info prefix##_set(kind object, Field field, ...);                  \
  GrB_Info prefix##_set_INT32(kind object, Field field, int32_t value);  \
  GrB_Info prefix##_set_FP64(kind object, Field field, double value);
RIG_DECLARE_OPTIONS(GxB_Matrix_Option, GrB_Matrix, GxB_Option_Field)
RIG_DECLARE_OPTIONS(GxB_Vector_Option, GrB_Vector, GxB_Option_Field)
RIG_DECLARE_OPTIONS(GxB_Desc, GrB_Descriptor, GrB_Desc_Field)
RIG_DECLARE_OPTIONS(GxB_Context, GxB_Context, GxB_Context_Field)
#undef RIG_DECLARE_OPTIONS
GrB_Info GxB_Descriptor_get(GrB_Desc_Value* value, GrB_Descriptor desc, GrB_Desc_Field field);

extern GxB_Context GxB_CONTEXT_WORLD;
GrB_Info GxB_Context_new(GxB_Context* context);
GrB_Info GxB_Context_free(GxB_Context* object);
GrB_Info GxB_Context_wait(GxB_Context object, GrB_WaitMode mode);
GrB_Info GxB_Context_error(const char** message, GxB_Context object);
GrB_Info GxB_Context_engage(GxB_Context context);
GrB_Info GxB_Context_disengage(GxB_Context context);
GrB_Info GxB_Context_get_Scalar(GxB_Context object, GrB_Scalar value, GrB_Field field);
GrB_Info GxB_Context_get_String(GxB_Context object, char* value, GrB_Field field);
GrB_Info GxB_Context_get_INT(GxB_Context object, int32_t* value, GrB_Field field);
GrB_Info GxB_Context_get_SIZE(GxB_Context object, size_t* value, GrB_Field field);
GrB_Info GxB_Context_get_VOID(GxB_Context object, void* value, GrB_Field field);
GrB_Info GxB_Context_set_Scalar(GxB_Context object, GrB_Scalar value, GrB_Field field);
GrB_Info GxB_Context_set_String(GxB_Context object, const char* value, GrB_Field field);
GrB_Info GxB_Context_set_INT(GxB_Context object, int32_t value, GrB_Field field);
GrB_Info GxB_Context_set_VOID(GxB_Context object, const void* value, GrB_Field field, size_t size);

/* Without a file they call the function of GxB_PRINTF, or write to stdout. */
#define RIG_DECLARE_PRINT(prefix, kind) \
  GrB_Info GxB_##kind##_fprint(prefix##_##kind object, const char* name, GxB_Print_Level level, FILE* file);
RIG_DECLARE_PRINT(GrB, Type)
RIG_DECLARE_PRINT(GrB, UnaryOp)
RIG_DECLARE_PRINT(GrB, BinaryOp)
RIG_DECLARE_PRINT(GrB, IndexUnaryOp)
RIG_DECLARE_PRINT(GxB, IndexBinaryOp)
RIG_DECLARE_PRINT(GxB, SelectOp)
RIG_DECLARE_PRINT(GrB, Monoid)
RIG_DECLARE_PRINT(GrB, Semiring)
RIG_DECLARE_PRINT(GrB, Descriptor)
RIG_DECLARE_PRINT(GxB, Context)
RIG_DECLARE_PRINT(GrB, Scalar)
RIG_DECLARE_PRINT(GrB, Vector)
RIG_DECLARE_PRINT(GrB, Matrix)
#undef RIG_DECLARE_PRINT
