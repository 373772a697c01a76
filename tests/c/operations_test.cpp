// The drop-in's own operations, in extensions/operations.c.
#include "tests/c/comparison.hpp"

namespace rig::test {
namespace {

TEST_CASE("drop-in: subassign, ranges, unions and casts" * with_suitesparse_9_4(backend() == BackendKind::emulator)) {
  for (const char* part : {"subassign", "ranges", "entries", "casts"}) {
    INFO(std::string(part));
    CHECK_FALSE(contains(compare_extensions(part), "host_only"));
  }
}

TEST_CASE("drop-in: diagonals, tiles and reshaping" * with_suitesparse_9_4()) { compare_extensions("blocks"); }

TEST_CASE("drop-in: sorting" * with_suitesparse_9_4()) { compare_extensions("sorting"); }

TEST_CASE("drop-in: a handle cannot be cast to a kind that its shape does not fit" * on_real_devices()) {
  const std::string out = run_part("extensions_on_rigblas", "misfit_casts").out;
  CHECK(contains(out, "A): -104\n  3x4: (0,0)=1 "));
  CHECK(contains(out, "an object that is 3x4 was cast to a GrB_Vector"));
  CHECK(contains(out, "\"1 2\")): -104\n"));
}

}  // namespace
}  // namespace rig::test
