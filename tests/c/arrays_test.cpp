// The drop-in's ways between containers and the host's memory: arrays, iterators and blobs.
#include "tests/c/comparison.hpp"

namespace rig::test {
namespace {

int occurrences(const std::string& text, const std::string& phrase) {
  int count = 0;
  for (auto at = text.find(phrase); at != std::string::npos; at = text.find(phrase, at + 1)) ++count;
  return count;
}

TEST_CASE("drop-in: matrices in every form of arrays" * with_suitesparse_9_4()) {
  compare_extensions("packed_matrices");
}
TEST_CASE("drop-in: vectors in every form of arrays" * with_suitesparse_9_4()) { compare_extensions("packed_vectors"); }
TEST_CASE("drop-in: arrays that cross in many pieces" * with_suitesparse_9_4()) { compare_extensions("long_arrays"); }
TEST_CASE("drop-in: arrays that are too short" * with_suitesparse_9_4()) { compare_extensions("short_arrays"); }
TEST_CASE("drop-in: iterators" * with_suitesparse_9_4()) { compare_extensions("iterators"); }
TEST_CASE("drop-in: iterators and kept arrays outlast harmless calls" * with_suitesparse_9_4()) {
  compare_extensions("changes_while_walking");
}
TEST_CASE("drop-in: blobs" * with_suitesparse_9_4()) { compare_extensions("blobs"); }

TEST_CASE("drop-in: malformed arrays are refused, and nothing changes") {
  const std::string out = run_part("extensions_on_rigblas", "malformed_arrays").out;
  INFO(out);
  CHECK(occurrences(out, ": -3\n  packed: -3\n  kept: 1\n") == 2);
  CHECK(occurrences(out, ": -104\n  packed: -104\n  kept: 1\n") == 13);
  CHECK(out.ends_with("GxB_Matrix_pack_BitmapR: a byte of the bitmap is neither 0 nor 1\n  2x3: (0,0)=9 (1,2)=8\n"));
}

TEST_CASE("drop-in: an unpack whose allocations fail leaks nothing, and keeps the entries") {
  const std::string out = run_part("extensions_on_rigblas", "failed_allocations").out;
  INFO(out);
  CHECK(occurrences(out, "failures:  2x2: (0,0)=1 (0,1)=2 (1,0)=3 (1,1)=4\n") == 8);
  CHECK(occurrences(out, "0 failures") + occurrences(out, "leaked") == 0);
  CHECK(out.ends_with("blocks_held: 0\n"));
}

TEST_CASE("drop-in: iterators go either way, and share their snapshot") {
  CHECK(run_part("extensions_on_rigblas", "crossed_iterators").out ==
        "  row 1 (0): 0=3 1=4\n  column 1 (0): 0=2 1=4\nshared: 1\n");
}

TEST_CASE("drop-in: a blob of SuiteSparse's is refused by name" * with_suitesparse_9_4()) {
  const std::string blob = run_part("extensions_on_suitesparse", "print_blob").out;
  const std::string out = run_part("extensions_on_rigblas", "read_blob", "export BLOB=" + shell_word(blob) + ";").out;
  INFO(out);
  CHECK(
      out.starts_with("uint16_t\nvector: -8\nextension: -8\nstandard: -8\n"
                      "GrB_Matrix_deserialize: the blob was serialized by SuiteSparse:GraphBLAS 9.4."));
}

}  // namespace
}  // namespace rig::test
