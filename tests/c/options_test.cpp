// The drop-in's start, options, contexts and printing.
#include "tests/c/comparison.hpp"

namespace rig::test {
namespace {

doctest::skip off_the_emulator() { return with_suitesparse_9_4(backend() == BackendKind::emulator); }

TEST_CASE("drop-in: the header's numbers" * off_the_emulator()) { compare_extensions("numbers"); }

TEST_CASE("drop-in: starting and ending" * off_the_emulator()) { compare_extensions("starting"); }

TEST_CASE("drop-in: options" * off_the_emulator()) {
  compare_extensions("global_options");
  compare_extensions("container_options");
  compare_extensions("descriptor_options");
  compare_extensions("contexts");
}

TEST_CASE("drop-in: every kind of object prints" * off_the_emulator()) { compare_extensions("print_codes"); }

TEST_CASE("drop-in: it speaks in its own words" * on_real_devices()) {
  const std::string out = run_part("extensions_on_rigblas", "own_words").out;
  CHECK(contains(out, "named == COUNT(fields): 1"));
  CHECK(contains(out, "This is rigblas "));
  CHECK(contains(out, "GrB_NAME: rigblas"));
  CHECK(contains(out, "  (29,0) 129\n  ...\n> v: GrB_Vector\n"));
  CHECK(contains(out, ">   (40,1) 139\nflushed\nA: GrB_Matrix\n"));
  CHECK(contains(out, "\n  (1,2) 2.5\n"));
  CHECK(contains(out, " 1.5-2i\n"));
}

}  // namespace
}  // namespace rig::test
