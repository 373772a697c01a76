/* Starting the library, options in every spelling, and contexts. */
#include "tests/c/extensions/parts.h"

/* Each prints a call's code and what it left in the variable of that name. */
#define INTEGER(call) (integer = -9, SAY(call), printf("  %d\n", (int)integer))
#define REAL(call) (real = -9, SAY(call), printf("  %.10g\n", real))
#define FIELD(field) ((GrB_Field)(field))

static int32_t integer;
static double real;

static void* own_malloc(size_t size) { return malloc(size); }
static void own_free(void* memory) { free(memory); }

static void read_mode(void) {
  INTEGER(GxB_Global_Option_get_INT32(GxB_MODE, &integer));
  INTEGER(GrB_Global_get_INT32(GrB_GLOBAL, &integer, GrB_BLOCKING_MODE));
}

void GB_Global_GrB_init_called_set(bool called); /* NOLINT(readability-identifier-naming) */

STARTING_PART(starting) {
  read_mode();
  SAY(GxB_init((GrB_Mode)9, malloc, calloc, realloc, free));
  SAY(GxB_init(GrB_BLOCKING, NULL, calloc, realloc, free));
  SAY(GxB_init(GrB_BLOCKING, malloc, calloc, realloc, NULL));
  read_mode();
  SAY(GxB_init(GrB_BLOCKING, own_malloc, NULL, NULL, own_free));
  read_mode();
  void* (*found_malloc)(size_t) = NULL;
  void (*found_free)(void*) = NULL;
  void* found = &integer;
  SAY(GxB_Global_Option_get(GxB_MALLOC_FUNCTION, &found_malloc));
  SAY(GrB_Global_get_VOID(GrB_GLOBAL, (void*)&found_free, FIELD(GxB_FREE_FUNCTION)));
  SAY(GxB_Global_Option_get_FUNCTION(GxB_REALLOC_FUNCTION, &found));
  SAY(found_malloc == own_malloc && found_free == own_free && found == NULL);
  SAY(GxB_Global_Option_set_FUNCTION(GxB_MALLOC_FUNCTION, NULL));
  SAY(GrB_init(GrB_NONBLOCKING));

  SAY(GrB_finalize());
  SAY(GrB_init(GrB_NONBLOCKING));
  read_mode();
  GB_Global_GrB_init_called_set(false);
  read_mode();
  SAY(GrB_init(GxB_NONBLOCKING_GPU));
  read_mode();
}

static void global_numbers(void) {
  const GxB_Option_Field fields[] = {GxB_FORMAT,         GxB_BURBLE,          GxB_PRINT_1BASED, GxB_JIT_USE_CMAKE,
                                     GxB_LIBRARY_OPENMP, GxB_GLOBAL_NTHREADS, GxB_MODE,         GxB_SPARSITY_CONTROL};
  for (size_t k = 0; k < COUNT(fields); ++k) {
    printf("field %d\n", (int)fields[k]);
    INTEGER(GxB_Global_Option_get_INT32(fields[k], &integer));
    if (fields[k] == GxB_BURBLE) continue; /* SuiteSparse would print. */
    SAY(GxB_Global_Option_set(fields[k], 5));
    INTEGER(GrB_Global_get_INT32(GrB_GLOBAL, &integer, FIELD(fields[k])));
    SAY(GrB_Global_set_INT32(GrB_GLOBAL, 0, FIELD(fields[k])));
    INTEGER(GxB_Global_Option_get_INT32(fields[k], &integer));
    REAL(GxB_Global_Option_get_FP64(fields[k], &real));
  }
  const GxB_Option_Field flags[] = {GxB_BURBLE, GxB_PRINT_1BASED, GxB_JIT_USE_CMAKE, GxB_LIBRARY_OPENMP};
  for (size_t k = 0; k < COUNT(flags); ++k) {
    unsigned char bytes[4] = {7, 7, 7, 7};
    SAY(GxB_Global_Option_get(flags[k], bytes));
    printf("  %d %d\n", bytes[0], bytes[1]);
  }
  SAY(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, -5));
  INTEGER(GxB_Global_Option_get(GxB_JIT_C_CONTROL, &integer));
  SAY(GxB_Global_Option_get_INT32(GxB_FORMAT, NULL));

  GrB_Scalar s = scalar(GrB_FP64, "0.3");
  REAL(GxB_Global_Option_get(GxB_HYPER_SWITCH, &real));
  SAY(GrB_Global_set_Scalar(GrB_GLOBAL, s, FIELD(GxB_HYPER_SWITCH)));
  REAL(GxB_Global_Option_get_FP64(GxB_HYPER_SWITCH, &real));
  SAY(GxB_Global_Option_set(GxB_HYPER_SWITCH, GxB_NEVER_HYPER));
  SHOW(s, GrB_Global_get_Scalar(GrB_GLOBAL, s, FIELD(GxB_HYPER_SWITCH)));
  SHOW(s, GrB_Global_get_Scalar(GrB_GLOBAL, s, FIELD(GxB_HYPER_HASH)));
  SAY(GxB_Global_Option_set_INT32(GxB_HYPER_SWITCH, 1));
  SAY(GrB_Global_set_Scalar(GrB_GLOBAL, scalar(GrB_FP64, "."), FIELD(GxB_HYPER_SWITCH)));
  printf("%d %g %g %g\n", (int)GxB_FORMAT_DEFAULT, GxB_ALWAYS_HYPER, GxB_NEVER_HYPER, GxB_HYPER_DEFAULT);
}

static void show_switches(void) {
  double switches[GxB_NBITMAP_SWITCH] = {0};
  SAY(GxB_Global_Option_get_FP64(GxB_BITMAP_SWITCH, switches));
  for (size_t k = 0; k < COUNT(switches); ++k) printf(" %.6g", switches[k]);
  puts("");
}

static void global_arrays_and_texts(void) {
  double switches[GxB_NBITMAP_SWITCH] = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8};
  size_t size = 0;
  show_switches();
  SAY(GrB_Global_set_VOID(GrB_GLOBAL, switches, FIELD(GxB_BITMAP_SWITCH), 8));
  SAY(GrB_Global_set_VOID(GrB_GLOBAL, switches, FIELD(GxB_BITMAP_SWITCH), sizeof(switches)));
  show_switches();
  SAY(GxB_Global_Option_set_FP64_ARRAY(GxB_BITMAP_SWITCH, NULL));
  show_switches();
  SAY(GrB_Global_get_SIZE(GrB_GLOBAL, &size, FIELD(GxB_BITMAP_SWITCH)));
  SAY(size);

  int64_t pool[64] = {1};
  SAY(GxB_Global_Option_set_INT64_ARRAY(GxB_MEMORY_POOL, pool));
  SAY(GxB_Global_Option_get_INT64(GxB_MEMORY_POOL, pool));
  SAY(pool[0]);

  int32_t version[3] = {0};
  SAY(GxB_Global_Option_get(GxB_LIBRARY_VERSION, version));
  printf("%d.%d.%d\n", version[0], version[1], version[2]);
  SAY(GxB_Global_Option_get_INT32(GxB_API_VERSION, version));
  printf("%d.%d.%d\n", version[0], version[1], version[2]);
  INTEGER(GrB_Global_get_INT32(GrB_GLOBAL, &integer, GrB_LIBRARY_VER_MAJOR));

  char preface[] = "int one;";
  char copy[32] = "";
  const char* text = "";
  SAY(GrB_Global_set_String(GrB_GLOBAL, preface, FIELD(GxB_JIT_C_PREFACE)));
  preface[0] = '\0';
  SAY(GxB_Global_Option_get_CHAR(GxB_JIT_C_PREFACE, &text));
  puts(text);
  SAY(GxB_Global_Option_set_CHAR(GxB_JIT_C_PREFACE, "int two;"));
  SAY(GrB_Global_get_String(GrB_GLOBAL, copy, FIELD(GxB_JIT_C_PREFACE)));
  puts(copy);
  SAY(GxB_Global_Option_set_CHAR(GxB_JIT_C_PREFACE, NULL));
  SAY(GxB_Global_Option_set_CHAR(GxB_LIBRARY_NAME, "mine"));
  SAY(GxB_Global_Option_get_CHAR(GxB_FORMAT, &text));
}

PART(global_options) {
  global_numbers();
  global_arrays_and_texts();
}

static void show_options(GrB_Matrix A) {
  int32_t format = -9;
  int32_t control = -9;
  double hyper = -9;
  double bitmap = -9;
  MUST(GxB_Matrix_Option_get(A, GxB_FORMAT, &format));
  MUST(GrB_Matrix_get_INT32(A, &control, FIELD(GxB_SPARSITY_CONTROL)));
  MUST(GxB_Matrix_Option_get_FP64(A, GxB_HYPER_SWITCH, &hyper));
  MUST(GxB_Matrix_Option_get(A, GxB_BITMAP_SWITCH, &bitmap));
  printf("  format %d, control %d, switches %.10g %.10g\n", format, control, hyper, bitmap);
}

static void options_of_new_matrices(void) {
  const GrB_Index shapes[][2] = {{0, 0},  {1, 1},  {1, 5},   {5, 1},   {2, 99},
                                 {3, 99}, {99, 5}, {64, 99}, {65, 99}, {999, 999}};
  for (size_t k = 0; k < COUNT(shapes); ++k) {
    GrB_Matrix A = NULL;
    MUST(GrB_Matrix_new(&A, GrB_BOOL, shapes[k][0], shapes[k][1]));
    show_options(A);
    GrB_Matrix_free(&A);
  }
}

/* Of a new matrix with that many entries on its diagonal, or with all. */
static void show_statuses(GrB_Index rows, GrB_Index columns, GrB_Index count) {
  printf("%dx%d with %d:", (int)rows, (int)columns, (int)count);
  GrB_Index i[16];
  GrB_Index j[16];
  const bool values[16] = {true};
  for (GrB_Index k = 0; k < count; ++k) {
    i[k] = k % rows;
    j[k] = (count > rows ? k / rows : k) % columns;
  }
  for (int control = 1; control <= GxB_ANY_SPARSITY; ++control) {
    GrB_Matrix A = NULL;
    MUST(GrB_Matrix_new(&A, GrB_BOOL, rows, columns));
    MUST(GrB_Matrix_build_BOOL(A, i, j, values, count, GrB_LOR));
    MUST(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, control));
    MUST(GxB_Matrix_Option_get(A, GxB_SPARSITY_STATUS, &integer));
    printf(" %d", integer);
    GrB_Matrix_free(&A);
  }
  puts("");
}

PART(container_options) {
  options_of_new_matrices();
  show_statuses(4, 4, 16);
  show_statuses(4, 4, 9);
  show_statuses(20, 20, 10);
  show_statuses(500, 500, 3);
  show_statuses(500, 1, 3);

  GrB_Matrix A = matrix(GrB_INT32, "1 . 3; . 5 6");
  SAY(GxB_Matrix_Option_set(A, GxB_FORMAT, GxB_BY_COL));
  INTEGER(GrB_Matrix_get_INT32(A, &integer, GrB_STORAGE_ORIENTATION_HINT));
  SAY(GxB_Matrix_Option_set_INT32(A, GxB_FORMAT, GxB_NO_FORMAT));
  SAY(GxB_Matrix_Option_set_INT32(A, GxB_SPARSITY_STATUS, GxB_SPARSE));
  SAY(GxB_Matrix_Option_set_INT32(A, GxB_SPARSITY_CONTROL, 16 + GxB_SPARSE));
  SAY(GxB_Matrix_Option_set_FP64(A, GxB_HYPER_SWITCH, 0.3));
  SAY(GxB_Matrix_Option_set_FP64(A, GxB_FORMAT, 0));
  SAY(GxB_Matrix_Option_set(A, GxB_BURBLE, 0));
  SAY(GxB_Matrix_Option_set(NULL, GxB_FORMAT, 0));
  SAY(GxB_Matrix_Option_get(A, GxB_FORMAT, NULL));
  SAY(GrB_Matrix_set_INT32(A, 0, FIELD(GxB_HYPER_HASH)));
  INTEGER(GrB_Matrix_get_INT32(A, &integer, FIELD(GxB_HYPER_HASH)));
  show_matrix(A);
  GrB_Matrix copy = NULL;
  MUST(GrB_Matrix_dup(&copy, A));
  show_options(copy);
  SAY(GrB_Matrix_set_INT32(copy, 0, FIELD(GxB_SPARSITY_CONTROL)));
  show_options(copy);
  GrB_Matrix_free(&copy);
  SAY(GrB_Matrix_set_Scalar(A, scalar(GrB_FP64, "0.7"), FIELD(GxB_BITMAP_SWITCH)));
  show_options(A);
  bool hyper = true;
  SAY(GxB_Matrix_Option_get(A, GxB_IS_HYPER, &hyper));
  SAY(hyper);
  char name[GxB_MAX_NAME_LEN] = "";
  SAY(GrB_Matrix_get_String(A, name, GxB_JIT_C_NAME));
  puts(name);

  GrB_Vector v = vector(GrB_INT32, "1 . 3");
  INTEGER(GxB_Vector_Option_get(v, GxB_SPARSITY_STATUS, &integer));
  SAY(GrB_Vector_set_INT32(v, GxB_BY_ROW, FIELD(GxB_FORMAT)));
  SAY(GxB_Vector_Option_set_FP64(v, GxB_BITMAP_SWITCH, 0.25));
  REAL(GxB_Vector_Option_get_FP64(v, GxB_BITMAP_SWITCH, &real));
  GrB_Index count = 0;
  MUST(GrB_Matrix_nvals(&count, (GrB_Matrix)v));
  SAY(GxB_Vector_Option_set(v, GxB_SPARSITY_CONTROL, GxB_HYPERSPARSE));
  SAY(GrB_Matrix_setElement_INT32((GrB_Matrix)v, 2, 1, 0));
  SAY(GrB_Matrix_wait((GrB_Matrix)v, GrB_MATERIALIZE));
  show_options((GrB_Matrix)v);
  INTEGER(GxB_Vector_Option_get_INT32(v, GxB_SPARSITY_STATUS, &integer));
  INTEGER(GrB_Scalar_get_INT32(scalar(GrB_BOOL, "."), &integer, FIELD(GxB_SPARSITY_STATUS)));

  MUST(GxB_Global_Option_set(GxB_FORMAT, GxB_BY_COL));
  MUST(GxB_Global_Option_set_FP64(GxB_HYPER_SWITCH, 0.1));
  options_of_new_matrices();
}

PART(descriptor_options) {
  GrB_Descriptor desc = NULL;
  MUST(GrB_Descriptor_new(&desc));
  const int settings[][2] = {
      {GrB_OUTP, GrB_REPLACE},   {GrB_OUTP, GrB_TRAN}, {GrB_MASK, GrB_COMP},
      {GrB_MASK, GrB_STRUCTURE}, {GrB_INP1, GrB_TRAN}, {GxB_AxB_METHOD, GxB_AxB_DOT},
      {GxB_AxB_METHOD, 7082},    {GxB_SORT, GxB_SORT}, {GxB_COMPRESSION, GxB_COMPRESSION_LZ4HC + 9},
      {GxB_IMPORT, 5},           {GxB_NTHREADS, 1}};
  for (size_t k = 0; k < COUNT(settings); ++k) {
    const GrB_Desc_Field field = (GrB_Desc_Field)settings[k][0];
    printf("field %d\n", (int)field);
    INTEGER(GxB_Desc_get(NULL, field, &integer));
    INTEGER(GxB_Desc_get_INT32(GrB_DESC_RT1, field, &integer));
    SAY(GxB_Desc_set(desc, field, settings[k][1]));
    INTEGER(GrB_Descriptor_get_INT32(desc, &integer, FIELD(field)));
    SAY(GxB_Desc_set_INT32(GrB_DESC_RT1, field, 0));
  }
  GrB_Desc_Value value = GxB_DEFAULT;
  SAY(GrB_Descriptor_set(desc, GxB_AxB_METHOD, GxB_AxB_HASH));
  SAY(GxB_Descriptor_get(&value, desc, GxB_AxB_METHOD));
  SAY(value);
  SAY(GxB_Desc_set_INT32(NULL, GxB_SORT, 1));
  SAY(GxB_Desc_set_FP64(desc, GxB_SORT, 1));
  REAL(GxB_Desc_get_FP64(desc, GxB_SORT, &real));
  GrB_Descriptor_free(&desc);
}

PART(contexts) {
  GxB_Context first = NULL;
  GxB_Context second = NULL;
  SAY(GxB_Global_Option_set(GxB_GLOBAL_NTHREADS, 7));
  INTEGER(GxB_Context_get(GxB_CONTEXT_WORLD, GxB_CONTEXT_NTHREADS, &integer));
  SAY(GxB_Context_new(NULL));
  SAY(GxB_Context_new(&first));
  SAY(GxB_Context_new(&second));
  INTEGER(GxB_Context_get_INT(first, &integer, FIELD(GxB_NTHREADS)));
  SAY(GxB_Context_set_INT(first, -2, FIELD(GxB_NTHREADS)));
  INTEGER(GxB_Context_get_INT32(first, GxB_CONTEXT_NTHREADS, &integer));
  SAY(GxB_Context_set_INT32(first, GxB_CONTEXT_GPU_ID, -5));
  INTEGER(GxB_Context_get_INT32(first, GxB_CONTEXT_GPU_ID, &integer));
  SAY(GxB_Context_set(first, GxB_CONTEXT_CHUNK, 7.5));
  GrB_Scalar s = scalar(GrB_FP64, ".");
  SHOW(s, GxB_Context_get_Scalar(first, s, FIELD(GxB_CHUNK)));
  SAY(GxB_Context_set_Scalar(second, s, FIELD(GxB_CHUNK)));
  SAY(GxB_Context_set_FP64(first, GxB_CONTEXT_CHUNK, 0));
  REAL(GxB_Context_get_FP64(first, GxB_CONTEXT_CHUNK, &real));
  REAL(GxB_Context_get(second, GxB_CONTEXT_CHUNK, &real));
  REAL(GxB_Global_Option_get(GxB_GLOBAL_CHUNK, &real));
  INTEGER(GxB_Context_get_INT(first, &integer, FIELD(GxB_FORMAT)));

  char name[GxB_MAX_NAME_LEN] = "mine";
  size_t size = 0;
  SAY(GxB_Context_set_String(first, name, GrB_NAME));
  SAY(GxB_Context_get_SIZE(first, &size, GrB_NAME));
  SAY(GxB_Context_get_String(GxB_CONTEXT_WORLD, name, GrB_NAME));
  puts(name);
  SAY(GxB_Context_get_String(first, name, GrB_NAME));
  puts(name);
  SAY(GxB_Context_get_VOID(first, name, GrB_NAME));
  SAY(GxB_Context_set_VOID(first, name, GrB_NAME, 1));

  SAY(GxB_Context_engage(NULL));
  SAY(GxB_Context_disengage(first));
  SAY(GxB_Context_engage(first));
  SAY(GxB_Context_disengage(second));
  SAY(GxB_Context_disengage(NULL));
  SAY(GxB_Context_disengage(second));

  const char* message = NULL;
  SAY(GxB_Context_error(&message, first));
  SAY(GxB_Context_wait(first, GrB_MATERIALIZE));
  GxB_Context world = GxB_CONTEXT_WORLD;
  SAY(GxB_Context_free(&world));
  SAY(GxB_Context_free(&first));
  SAY(GxB_Context_free(&second));
  SAY(first == NULL);
}
