// Runs the C program of this folder on rigblas, and on SuiteSparse where that can judge.
#include "tests/c/comparison.hpp"

namespace rig::test {
namespace {

/// Returns rigblas's trace.
std::string compare(const std::string& part) {
  const ToolRun ours = run_part("c_on_rigblas", part, "export RIG_TRACE=1;");
  check_same_lines(ours.out, run_part("c_on_suitesparse", part).out);
  return ours.errors;
}

TEST_CASE("C API: scalars, vectors and matrices" * on_real_devices()) { compare("containers"); }

TEST_CASE("C API: operations" * on_real_devices()) { CHECK_FALSE(contains(compare("operations"), "host_only")); }

TEST_CASE("C API: long sums" * doctest::skip(backend() != BackendKind::cpu)) {
  CHECK(contains(run_part("c_on_rigblas", "long_sums").out, "sums: 10000.0 10000.0 10000.0 10000.0 10000.0"));
}

TEST_CASE("C API: get and set" * on_real_devices()) { compare("properties"); }

TEST_CASE("C API: user types of awkward sizes" * on_real_devices()) { compare("sizes"); }

// Off the CPU it compiles a thousand kernels.
TEST_CASE("C API: every predefined operator" *
          doctest::skip(backend() == BackendKind::emulator || (backend() == BackendKind::gpu && sweep_width() == 1))) {
  compare("predefined");
}

TEST_CASE("C API: an operator without text runs on the host, and the trace says so") {
  CHECK(contains(compare("pointers"), "host_only") == (backend() != BackendKind::cpu));
}

TEST_CASE("C API: an operator with its text runs on the device") {
  CHECK_FALSE(contains(compare("text"), "host_only"));
}

TEST_CASE("C API: a mistake in an operator's text is reported with the text" *
          doctest::skip(backend() == BackendKind::cpu)) {
  const std::string out = run_part("c_on_rigblas", "bad_text").out;
  CHECK(contains(out, "v, NULL): -104\n  2: 0=1 1=2\n"));
  CHECK(contains(out, "*z = two * *x;"));
}

TEST_CASE("C API: the stored sample, printing and messages" * on_real_devices()) {
  const std::string out = run_part("c_on_rigblas", "own").out;
  for (const std::string expected :
       {"3x3: (0,0)=1 (0,2)=-2 (2,1)=300\n", "== 0: 1\n", "damaged blobs accepted: 0\n",
        "A: GrB_Matrix\n  2x3 float, 2 entries, on ", "\n  (0,0) 1.5\n  (0,2) 3\n",
        "GrB_PLUS_INT8: GrB_BinaryOp GrB_PLUS_INT8\n", "GrB_mxm: mxm: A is 2x3 but B is 2x3\n",
        "GrB_Vector_clear((GrB_Vector)A): -104\n", "2x3: (0,0)=10 (0,2)=12\n"}) {
    INFO(expected, " in ", out);
    CHECK(contains(out, expected));
  }
}

TEST_CASE("C API: the departures from the standard, and what failed calls leave" * on_real_devices()) {
  const std::string out = run_part("c_on_rigblas", "departures").out;
  for (const std::string expected :
       {"GrB_ALL, 1, NULL): 0\n  3: 0=7 1=7 2=7\n", "\"1; 2; 3\"), NULL): -8\n", "\n  3: 0=1 1=2\n", "\n  3: 0=3 1=4\n",
        "GrB_INT8_CODE: 1\n", "u, 2, GrB_ALL, 2, NULL): -105\n", "u, GrB_ALL, 2, 2, NULL): -105\n", "(freed): -2\n",
        "beyond, inside, x, 3, 2, 2, GrB_CSR_FORMAT): -3\n", "outside, x, 3, 2, 2, GrB_CSR_FORMAT): -105\n",
        "(&message, none) leaves \"\"\n", "(&message, miscast) leaves \"\"\n", "(name, none) leaves \"\"\n",
        "(none, name, GrB_NAME) leaves \"\"\n", "(miscast, name, GrB_NAME) leaves \"\"\n", "copy == NULL: 1\n"}) {
    INFO(expected, " in ", out);
    CHECK(contains(out, expected));
  }
}

}  // namespace
}  // namespace rig::test
