#include <doctest/doctest.h>

#include "graphblas/graphblas.hpp"
#include "graphblas/io/drawn_graph.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

using detail::io::generate_in_bands;

TEST_CASE("generated graphs are the same in any number of bands") {
  for (const std::string name : {"kron:5", "urand:5:6", "urand:3:0", "road:1", "road:7", "mesh:3"}) {
    INFO(name);
    const auto whole = experimental::generate_graph(name, context()).tuples();
    const auto banded = generate_in_bands(name, 100, context()).tuples();
    CHECK(banded.rows == whole.rows);
    CHECK(banded.columns == whole.columns);
    CHECK(banded.values == std::vector<bool>(whole.rows.size(), true));
  }
}

TEST_CASE("generated graphs have their known counts, in little more memory than they take" *
          doctest::skip(backend() == BackendKind::emulator)) {
  struct Known {
    const char* name;
    Index band_entries;
    Index products;  // Of A * A: the sum of the squares of the degrees.
  };
  for (const Known known : {Known{"kron:15", 1 << 17, 443'893'676}, Known{"road:2048", 1 << 22, 36'372'790}}) {
    INFO(known.name);
    const Context own = make_context();
    const Matrix<bool> A = generate_in_bands(known.name, known.band_entries, own);
    CHECK(own.counters().peak_bytes < 3 * static_cast<Index>(A.memory_bytes()));
    const Vector<Index> degree = reduce_rows(A, plus<Index>);
    CHECK(reduce(Vector<Index>(ewise_mult(degree, degree, times<Index>)), plus<Index>) == known.products);
  }
}

}  // namespace
}  // namespace rig::test
