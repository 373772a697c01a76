/* Blobs that the library allocates. */
#include "tests/c/extensions/arrays.h"

static void show_description(const void* blob, GrB_Index size) {
  char text[GxB_MAX_NAME_LEN] = "";
  int32_t code = 0;
  size_t length = 0;
  SAY(GxB_deserialize_type_name(text, blob, size));
  puts(text);
  SAY(GxB_Serialized_get_String(blob, text, GrB_NAME, size));
  puts(text);
  SAY(GxB_Serialized_get_SIZE(blob, &length, GrB_NAME, size) == GrB_SUCCESS && length > strlen(text));
  SAY(GxB_Serialized_get_String(blob, text, GrB_EL_TYPE_STRING, size));
  puts(text);
  MUST(GxB_Serialized_get_INT32(blob, &code, GrB_EL_TYPE_CODE, size));
  SAY(code);
  GrB_Scalar s = scalar(GrB_INT32, "");
  SHOW(s, GxB_Serialized_get_Scalar(blob, s, GrB_EL_TYPE_CODE, size));
  SAY(GxB_Serialized_get_VOID(blob, text, GrB_NAME, size));
}

static void matrix_blob(GrB_Matrix A) {
  void* blob = NULL;
  GrB_Index size = 0;
  GrB_Matrix B = NULL;
  SAY(GxB_Matrix_serialize(&blob, &size, A, NULL));
  show_description(blob, size);
  SHOW(B, GxB_Matrix_deserialize(&B, NULL, blob, size, NULL));
  MUST(GrB_free(&B));
  SHOW(B, GrB_Matrix_deserialize(&B, NULL, blob, size));
  MUST(GrB_free(&B));
  SAY(GxB_Matrix_deserialize(&B, GrB_UINT8, blob, size, NULL));
  SAY(GxB_Matrix_deserialize(&B, NULL, blob, size - 5, NULL));
  SAY(GxB_Matrix_deserialize(&B, NULL, NULL, size, NULL));
  free(blob);
}

static void vector_blob(void) {
  void* blob = NULL;
  GrB_Index size = 0;
  GrB_Vector v = NULL;
  GrB_Matrix A = NULL;
  SAY(GxB_Vector_serialize(&blob, &size, vector(GrB_INT16, "4 . 5"), NULL));
  SHOW(v, GxB_Vector_deserialize(&v, GrB_INT16, blob, size, NULL));
  SHOW(A, GxB_Matrix_deserialize(&A, NULL, blob, size, NULL));
  MUST(GrB_free(&v));
  MUST(GrB_free(&A));
  free(blob);
}

/* Of 16 bytes. It goes through the standard's blob as well. */
static void wide_blob(GrB_Type type) {
  GrB_Matrix A = NULL;
  Arrays a = {0};
  void* blob = NULL;
  GrB_Index size = 0;
  FILL(a, values, double, 1, 2, 3, 4);
  MUST(GxB_Matrix_import_FullR(&A, type, 1, 2, &a.values, a.values_size, false, NULL));
  MUST(GxB_Matrix_serialize(&blob, &size, A, NULL));
  MUST(GrB_free(&A));
  show_description(blob, size);
  MUST(GxB_Matrix_deserialize(&A, type, blob, size, NULL));
  free(blob);
  MUST(GrB_Matrix_serializeSize(&size, A));
  blob = malloc(size);
  MUST(GrB_Matrix_serialize(blob, &size, A));
  MUST(GrB_free(&A));
  MUST(GrB_Matrix_deserialize(&A, type, blob, size));
  MUST(unpack_matrix(A, kFullR, &a));
  for (int k = 0; k < 4; ++k) SAY(((const double*)a.values)[k]);
  MUST(GrB_free(&A));
  free_arrays(&a);
  free(blob);
}

PART(blobs) {
  matrix_blob(matrix(GrB_FP32, "1 . 2; . 3 ."));
  matrix_blob(matrix(GrB_INT64, ". .; . ."));
  GrB_Matrix named = matrix(GrB_BOOL, "1 1; 1 1");
  MUST(GrB_Matrix_set_String(named, (char[]){"ones"}, GrB_NAME));
  matrix_blob(named);
  vector_blob();
  GrB_Type pair = NULL;
  MUST(GxB_Type_new(&pair, 16, "pair", "typedef struct { double x, y; } pair;"));
  MUST(GrB_Type_set_String(pair, (char[]){"a pair"}, GrB_NAME));
  wide_blob(pair);
  wide_blob(GxB_FC64);
  MUST(GrB_free(&pair));
}

/* In hexadecimal. */
PART(print_blob) {
  void* blob = NULL;
  GrB_Index size = 0;
  MUST(GxB_Matrix_serialize(&blob, &size, matrix(GrB_UINT16, "1 . 2; . 3 ."), NULL));
  for (GrB_Index k = 0; k < size; ++k) printf("%02x", ((const uint8_t*)blob)[k]);
  free(blob);
}

/* What print_blob gave, from the variable BLOB. */
PART(read_blob) {
  uint8_t blob[1024];
  GrB_Index size = 0;
  for (const char* digits = getenv("BLOB"); digits != NULL && digits[0] != '\0' && size < sizeof(blob); digits += 2)
    blob[size++] = (uint8_t)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16);
  GrB_Matrix A = NULL;
  GrB_Vector v = NULL;
  char name[GxB_MAX_NAME_LEN] = "";
  const char* message = "";
  MUST(GxB_deserialize_type_name(name, blob, size));
  puts(name);
  say("vector", GxB_Vector_deserialize(&v, NULL, blob, size, NULL));
  say("extension", GxB_Matrix_deserialize(&A, NULL, blob, size, NULL));
  say("standard", GrB_Matrix_deserialize(&A, NULL, blob, size));
  GrB_error(&message, A);
  puts(message);
}
