/* GrB_get, GrB_set and descriptors. */
#include "tests/c/support.h"

static int32_t number;
static char text[1024];
static size_t size;

#define NUMBER(object, field) \
  (number = -1, say(#object ", " #field, GrB_get(object, &number, field)), printf("  %d\n", number))
#define TEXT(object, field) \
  (text[0] = '\0', say(#object ", " #field, GrB_get(object, &text[0], field)), printf("  %s\n", text))
#define DOMAINS(object)                                                                                        \
  (NUMBER(object, GrB_INP0_TYPE_CODE), NUMBER(object, GrB_OUTP_TYPE_CODE), TEXT(object, GrB_INP0_TYPE_STRING), \
   TEXT(object, GrB_OUTP_TYPE_STRING))

static void of_containers(void) {
  GrB_Matrix A = matrix(GrB_UINT8, "1");
  GrB_Vector v = vector(GrB_FP32, "1");
  GrB_Scalar s = scalar(GrB_INT64, ".");
  NUMBER(A, GrB_EL_TYPE_CODE);
  NUMBER(v, GrB_EL_TYPE_CODE);
  TEXT(s, GrB_EL_TYPE_STRING);
  SHOW(s, GrB_get(v, s, GrB_EL_TYPE_CODE));
  TEXT(A, GrB_NAME);
  SAY(GrB_set(A, "first", GrB_NAME));
  SAY(GrB_set(A, "second {}", GrB_NAME));
  TEXT(A, GrB_NAME);
  SAY(GrB_get(A, &size, GrB_NAME));
  SAY(size > strlen(text));
  SAY(GrB_set(v, "vector", GrB_NAME));
  TEXT(v, GrB_NAME);
  SAY(GrB_set(A, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  NUMBER(v, GrB_STORAGE_ORIENTATION_HINT);
  A = matrix(GrB_UINT8, "1 2; 3 .");
  SHOW(A, GrB_set(A, scalar(GrB_INT32, "1"), GrB_STORAGE_ORIENTATION_HINT));
  NUMBER(A, GrB_STORAGE_ORIENTATION_HINT);
  NUMBER(A, GrB_INP0_FIELD);
  SAY(GrB_get(A, (void*)text, GrB_NAME));
  SAY(GrB_set(A, (void*)text, GrB_NAME, 1));
}

static void of_algebra(void) {
  GrB_Type type = NULL;
  GrB_Monoid monoid = NULL;
  GrB_Semiring ring = NULL;
  NUMBER(GrB_UINT32, GrB_EL_TYPE_CODE);
  TEXT(GrB_UINT32, GrB_NAME);
  MUST(GrB_Type_new(&type, 12));
  NUMBER(type, GrB_EL_TYPE_CODE);
  SAY(GrB_get(type, &size, GrB_SIZE));
  SAY(size);
  SAY(GrB_set(type, "triple", GrB_NAME));
  SAY(GrB_set(type, "again", GrB_NAME));
  TEXT(type, GrB_EL_TYPE_STRING);
  DOMAINS(GrB_ABS_INT16);
  DOMAINS(GrB_LT_FP32);
  DOMAINS(GrB_VALUEEQ_INT8);
  DOMAINS(GrB_MIN_MONOID_UINT64);
  DOMAINS(GrB_PLUS_TIMES_SEMIRING_FP64);
  NUMBER(GrB_LT_FP32, GrB_INP1_TYPE_CODE);
  NUMBER(GrB_ABS_INT16, GrB_INP1_TYPE_CODE);
  TEXT(GrB_PLUS_INT8, GrB_NAME);
  SAY(GrB_Monoid_new(&monoid, GrB_LT_FP32, 0.0F));
  SAY(GrB_Monoid_new(&monoid, GrB_PLUS_FP32, 0.0));
  SAY(GrB_Monoid_new(&monoid, GrB_PLUS_FP32, 0.0F));
  SAY(GrB_Semiring_new(&ring, monoid, GrB_LT_FP32));
  SAY(GrB_Semiring_new(&ring, monoid, GrB_ONEB_FP32));
  SAY(GrB_set(monoid, "sum", GrB_NAME));
  SAY(GrB_set(ring, "count", GrB_NAME));
  SAY(GrB_set(ring, "again", GrB_NAME));
  TEXT(monoid, GrB_NAME);
  TEXT(ring, GrB_NAME);
  SAY(GrB_wait(ring, GrB_MATERIALIZE));
  SAY(GrB_free(&ring) + GrB_free(&monoid) + GrB_free(&type));
  monoid = GrB_PLUS_MONOID_FP32;
  SAY(GrB_free(&monoid));
  TEXT(GrB_PLUS_MONOID_FP32, GrB_NAME);
}

static void of_descriptors(void) {
  GrB_Descriptor desc = NULL;
  const char* message = NULL;
  MUST(GrB_Descriptor_new(&desc));
  SAY(GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP));
  SAY(GrB_Descriptor_set(desc, GrB_MASK, GrB_STRUCTURE));
  NUMBER(desc, GrB_MASK_FIELD);
  SAY(GrB_Descriptor_set(desc, GrB_OUTP, GrB_TRAN));
  SAY(GrB_error(&message, desc));
  SAY(strlen(message) > 0);
  SAY(GrB_set(desc, GrB_REPLACE, GrB_OUTP_FIELD));
  SAY(GrB_set(desc, scalar(GrB_INT32, "3"), GrB_INP0_FIELD));
  NUMBER(desc, GrB_INP0_FIELD);
  NUMBER(desc, GrB_INP1_FIELD);
  GrB_Matrix A = matrix(GrB_FP64, "1 2; 3 4");
  SHOW(A, GrB_apply(A, matrix(GrB_BOOL, "0 .; . 1"), NULL, GrB_AINV_FP64, A, desc));
  SAY(GrB_Descriptor_set(desc, GrB_MASK, GrB_DEFAULT));
  NUMBER(desc, GrB_MASK_FIELD);
  SAY(GrB_Descriptor_set(GrB_DESC_R, GrB_INP0, GrB_TRAN));
  NUMBER(GrB_DESC_RSC, GrB_MASK_FIELD);
  TEXT(GrB_DESC_RSCT1, GrB_NAME);
  SAY(GrB_free(&desc));
}

void properties(void) {
  of_containers();
  of_algebra();
  of_descriptors();
  NUMBER(GrB_GLOBAL, GrB_API_VER_MAJOR);
  NUMBER(GrB_GLOBAL, GrB_API_VER_MINOR);
  NUMBER(GrB_GLOBAL, GrB_BLOCKING_MODE);
  SAY(GrB_get(GrB_GLOBAL, &number, GrB_LIBRARY_VER_MAJOR));
  SAY(GrB_set(GrB_GLOBAL, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  NUMBER(GrB_GLOBAL, GrB_STORAGE_ORIENTATION_HINT);
  SAY(GrB_set(GrB_GLOBAL, 1, GrB_BLOCKING_MODE));
}
