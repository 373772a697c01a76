/* Uses the C API as its document offers it. With an argument it runs in the blocking mode. */
#include "expect.h"

int main(int argc, char** argv) {
  (void)argv;
  const GrB_Mode mode = argc > 1 ? GrB_BLOCKING : GrB_NONBLOCKING;
  OK(GrB_init(mode));
  unsigned version = 0, subversion = 0;
  OK(GrB_getVersion(&version, &subversion));
  EXPECT(version == GRB_VERSION && subversion == GRB_SUBVERSION && 10 * version + subversion >= 21);
  int32_t found = -1;
  OK(GrB_get(GrB_GLOBAL, &found, GrB_BLOCKING_MODE));
  EXPECT(found == (int32_t)mode);

  check_methods();
  check_operations();
  if (mode == GrB_NONBLOCKING) {
    check_predefined();
    check_typed();
  }
  OK(GrB_finalize());
  return summary(mode == GrB_BLOCKING ? "C, blocking" : "C");
}
