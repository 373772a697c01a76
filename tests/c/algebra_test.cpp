// The drop-in's types, operators, monoids and semirings, with SuiteSparse as the judge.
#include "tests/c/comparison.hpp"

namespace rig::test {
namespace {

bool on_emulator() { return backend() == BackendKind::emulator; }
/// For a part that compiles hundreds of kernels off the CPU.
bool too_many_kernels() { return on_emulator() || (backend() == BackendKind::gpu && sweep_width() == 1); }

void compare_on_device(const std::string& part) { CHECK_FALSE(contains(compare_extensions(part), "host_only")); }

TEST_CASE("drop-in: every predefined operator, monoid and semiring" * with_suitesparse_9_4(too_many_kernels())) {
  for (const std::string part : {"every_operator", "every_monoid", "every_semiring", "every_position"}) {
    INFO(part);
    compare_on_device(part);
  }
}

TEST_CASE("drop-in: operators of each sort" * with_suitesparse_9_4(on_emulator())) {
  compare_on_device("some_operators");
}

TEST_CASE("drop-in: the extensions' operators in kernels" * with_suitesparse_9_4()) {
  compare_on_device("few_kernels");
}

TEST_CASE("drop-in: operators on both operands' indices" * with_suitesparse_9_4(on_emulator())) {
  compare_on_device("index_binary");
}

TEST_CASE("drop-in: complex values" * with_suitesparse_9_4(on_emulator())) { compare_on_device("complex_values"); }

TEST_CASE("drop-in: GxB_select and other old names" * with_suitesparse_9_4(on_emulator())) {
  compare_on_device("old_functions");
}

TEST_CASE("drop-in: monoids and their parts" * with_suitesparse_9_4(on_emulator())) { compare_extensions("monoids"); }

TEST_CASE("drop-in: names, and sources that are set late" * with_suitesparse_9_4(on_emulator())) {
  compare_on_device("names_and_sources");
}

TEST_CASE("drop-in: what is refused of the algebra" * on_real_devices()) {
  CHECK(run_part("extensions_on_rigblas", "refused_algebra").out ==
        "text alone: -8\noutside build: -5\nno theta: -106\nfreed type: -1\n");
}

}  // namespace
}  // namespace rig::test
