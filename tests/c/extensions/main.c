/* usage: PROGRAM PART */
#include "tests/c/extensions/parts.h"

static const Part* parts;

void enlist_part(Part* part) {
  part->next = parts;
  parts = part;
}

int main(int argc, char** argv) {
  for (const Part* part = parts; argc == 2 && part != NULL; part = part->next) {
    if (strcmp(argv[1], part->name) != 0) continue;
    if (!part->starts_library) MUST(GrB_init(GrB_NONBLOCKING));
#ifndef RIG_SUITESPARSE
    /* SuiteSparse would run the C compiler for every operator. */
    if (!part->starts_library) MUST(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_OFF, (GrB_Field)GxB_JIT_C_CONTROL));
#endif
    part->run();
    free_all();
    return GrB_finalize();
  }
  return 2;
}
