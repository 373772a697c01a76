// A == B, and stream << A.
#include <iomanip>
#include <sstream>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

RIG_STRUCT(Unadorned, short low; short high;);
RIG_STRUCT(Tagged, double weight; char tag; bool operator==(const Tagged& other) const { return tag == other.tag; });

std::ostream& operator<<(std::ostream& stream, const Tagged& tagged) { return stream << '#' << tagged.tag; }

std::string streamed(const auto& A) { return (std::ostringstream() << A).str(); }

TEST_CASE("equality is of shape, positions and values, in any two layouts") {
  in_every_setting([](const Setting& s) {
    const auto A = s.matrix("1 . 0; . 4 .");
    const auto u = s.vector("7 7 7");
    for (const Form form : kForms) {
      const Setting other{s.context, form};
      CHECK(A == other.matrix("1 . 0; . 4 ."));
      for (const char* entries : {"1 . 0; . 5 .", "1 0 .; . 4 .", "1 . .; . 4 .", "1 . 0 .; . 4 . ."})
        CHECK(A != other.matrix(entries));
      CHECK(u == other.vector("7 7 7"));
      for (const char* entries : {"7 7 8", "8 8 8", "7 . 7"}) CHECK(u != other.vector(entries));
    }
    CHECK(transposed(A) == s.matrix("1 .; . 4; 0 ."));
    CHECK(s.vector(". .") == s.vector(". ."));
    CHECK(s.vector(". .") != s.vector(". . ."));
  });
}

TEST_CASE("equality compares numbers as numbers, and structs by their operator or their bytes") {
  const auto of = []<class T>(T value) { return Vector<T>::from_tuples(3, {0, 2}, {T{}, value}, context()); };
  CHECK(of(-0.0) == of(0.0));
  CHECK(of(std::nan("")) != of(std::nan("")));
  CHECK(of(Half(2)) != of(Half(3)));
  CHECK(of(Unadorned{1, 2}) == of(Unadorned{1, 2}));
  CHECK(of(Unadorned{1, 2}) != of(Unadorned{1, 3}));
  CHECK(of(Tagged{1, 'a'}) == of(Tagged{2, 'a'}));
  CHECK(of(Tagged{1, 'a'}) != of(Tagged{1, 'b'}));
}

TEST_CASE("neither equality nor printing brings a matrix to the host") {
  const Matrix<int> A = generate_graph("urand:9:16", untuned_context());
  const Matrix<int> B = transposed(A);
  const auto before = A.context().counters().read_back_bytes;
  CHECK(A == B);
  CHECK(streamed(A).ends_with("=1 ..."));
  CHECK(A.context().counters().read_back_bytes - before < 1000);
}

TEST_CASE("printing shows the shape and the first entries") {
  in_every_setting([](const Setting& s) {
    CHECK(streamed(s.matrix(". 0.5 .; 0 . -3")) == "2x3 matrix, 3 entries: (0,1)=0.5 (1,0)=0 (1,2)=-3");
    CHECK(streamed(s.matrix<std::int8_t>("65 65")) == "1x2 matrix, 2 entries: (0,0)=65 (0,1)=65");
    CHECK(streamed(s.vector(". 2 .")) == "vector of size 3, 1 entry: (1)=2");
    CHECK(streamed(s.vector(". .")) == "vector of size 2, 0 entries");
  });
  CHECK(streamed(Vector<int>::full(20, 1, context())).ends_with(" (19)=1"));
  CHECK(streamed(Vector<int>::full(21, 1, context())).ends_with(" (19)=1 ..."));
  CHECK(streamed(Vector<Tagged>::full(1, {1, 'x'}, context())).ends_with(": (0)=#x"));
  CHECK(streamed(Vector<Unadorned>::full(2, {}, context())).ends_with(": (0) (1)"));
  CHECK((std::ostringstream() << std::setprecision(2) << Setting{}.vector("0.126")).str().ends_with("=0.13"));
}

}  // namespace
}  // namespace rig::test
