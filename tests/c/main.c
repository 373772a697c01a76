/* usage: PROGRAM PART */
#include "tests/c/support.h"

static const struct {
  const char* name;
  void (*run)(void);
} kParts[] = {
    {"containers", containers},
    {"operations", operations},
    {"predefined", predefined},
    {"properties", properties},
    {"pointers", operators_by_pointer},
    {"text", operators_by_text},
    {"sizes", sizes},
#ifndef GxB_SUITESPARSE_GRAPHBLAS
    {"long_sums", long_sums},
    {"own", only_rigblas},
    {"bad_text", bad_text},
    {"departures", departures},
#endif
};

int main(int argc, char** argv) {
  GrB_Vector early = NULL;
  unsigned version[2];
  SAY(GrB_Vector_new(&early, GrB_BOOL, 1));
  SAY(GrB_getVersion(&version[0], &version[1]));
  printf("version %u.%u, or %d.%d\n", version[0], version[1], GRB_VERSION, GRB_SUBVERSION);
  SAY(GrB_init((GrB_Mode)99));
  MUST(GrB_init(GrB_NONBLOCKING));
  SAY(GrB_init(GrB_NONBLOCKING));
#ifdef GxB_SUITESPARSE_GRAPHBLAS
  MUST(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_OFF));
#endif
  for (size_t k = 0; argc == 2 && k < COUNT(kParts); ++k) {
    if (strcmp(argv[1], kParts[k].name) != 0) continue;
    kParts[k].run();
    free_all();
    return GrB_finalize();
  }
  return 2;
}
