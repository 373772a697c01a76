// save and load: what survives, what is converted, what is refused, and the files of earlier releases.
#include "graphblas/io/save.hpp"

#include "tests/fuzz/resealed.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/io/reading.hpp"
#include "tests/support/invariants.hpp"

namespace rig::test {
namespace {

RIG_STRUCT(Trip, float length; int stops;);
RIG_STRUCT(Stay, float length; int nights;);

template <class Typed>
std::string printed(const Typed& A) {
  return (std::ostringstream() << A).str();
}

template <class Typed>
Typed reloaded(const Typed& A) {
  const Scratch scratch;
  save(scratch.path("A"), A);
  Typed copy = rig::load<Typed>(scratch.path("A"), A.context());
  CHECK(broken_invariant(detail::Access::object(copy)).empty());
  return copy;
}

std::string saved_bytes(const auto&... arguments) {
  const Scratch scratch;
  save(scratch.path("A"), arguments...);
  return scratch.read("A");
}

/// The object as it prints, or the cause in the ParseError.
template <class T>
std::string loading(const std::string& bytes) {
  const Scratch scratch;
  const std::string path = scratch.write("A", bytes);
  try {
    return printed(rig::load<T>(path, context()));
  } catch (const ParseError& error) {
    REQUIRE(std::string(error.what()).starts_with(path + ":"));
    return std::string(error.what()).substr(path.size() + 2);
  }
}

std::filesystem::path tests_folder() { return std::filesystem::path(__FILE__).parent_path().parent_path(); }

/// A machine may have only the built programs.
doctest::skip with_sample_files() { return {!std::filesystem::exists(tests_folder() / "io/saved")}; }

std::string sample_file(const std::string& name) {
  return (std::ostringstream() << std::ifstream(tests_folder() / name, std::ios::binary).rdbuf()).str();
}

TEST_CASE("save: every layout comes back") {
  in_every_setting([](const Setting& s) {
    for (const char* entries : {". 2 0; . . .; -1 . 9", "1 2; 3 4", "7 . 7; . 7 .", "7 7; 7 7", ". .; . ."})
      CHECK(text(reloaded(s.matrix<int>(entries))) == entries);
    for (const char* entries : {". 2 0 . 5", "1 2 3", "7 . 7", ". ."})
      CHECK(text(reloaded(s.vector(entries))) == entries);
  });
  CHECK(printed(reloaded(Matrix<bool>(0, 5, context()))) == "0x5 matrix, 0 entries");
}

TEST_CASE("save: a huge shape, and one value for many entries, take no room") {
  constexpr Index kHuge = Index{1} << 60;
  for (const Index columns : {kHuge, Index{1} << 32, Index{7}}) {
    const auto A =
        Matrix<int>::from_tuples(kHuge, columns, {0, 0, kHuge - 1}, {1, columns - 1, 0}, {1, 2, 3}, context());
    CHECK(reloaded(A) == A);
  }
  const auto u = Vector<int>::from_tuples(kHuge, {4, kHuge - 1}, {1, 2}, context());
  CHECK(reloaded(u) == u);

  const auto everywhere = Matrix<double>::full(1'000'000, 1'000'000, 2.5, context());
  CHECK(saved_bytes(everywhere).size() < 128);
  CHECK(reloaded(everywhere).memory_bytes() == sizeof(double));
  CHECK(reloaded(everywhere).get(999'999, 5) == 2.5);
  const auto pattern = Matrix<double>::from_pattern(1, 9000, std::vector<Index>(1000), slice(0, 1000), 2.5, context());
  CHECK(saved_bytes(pattern).size() < 4200);
  CHECK(reloaded(pattern).memory_bytes() < 8000);
}

TEST_CASE("save: a matrix of many pieces, plain and gzip" * on_real_devices()) {
  const Matrix<double> A = apply(generate_graph("urand:17:36", untuned_context()),
                                 RIG_LAMBDA((bool, Index i, Index j) { return static_cast<double>(3 * i - j); }));
  const Scratch scratch;
  save(scratch.path("A"), A);
  CHECK(rig::load<double>(scratch.path("A"), A.context()) == A);
  CHECK(rig::load<int>(scratch.path("A"), A.context()) == Matrix<int>(A));
  // Longer than any line may be.
  auto u = Vector<Index>::full(1 << 20, 0, A.context());
  u.set(5, 1);
  save(scratch.path("u.gz"), u);
  CHECK(scratch.read("u.gz").size() < 100'000);
  CHECK(rig::load<Vector<Index>>(scratch.path("u.gz"), A.context()) == u);
}

TEST_CASE("save: values keep their bits, and convert as those of text files do") {
  const auto bytes_of = []<class T>(T value) {
    return saved_bytes(Vector<T>::from_tuples(2, {1}, {value}, context()));
  };
  const auto payload = std::bit_cast<float>(0xffc01234U);
  CHECK(std::bit_cast<unsigned>(reloaded(Vector<float>::full(1, payload, context())).get(0).value_or(0)) ==
        0xffc01234U);

  CHECK(loading<Vector<double>>(bytes_of(Half(-1.5))).ends_with("(1)=-1.5"));
  CHECK(loading<Vector<std::int8_t>>(bytes_of(-128.0)).ends_with("(1)=-128"));
  CHECK(loading<Vector<bool>>(bytes_of(0.25)).ends_with("(1)=1"));
  CHECK(loading<Vector<Complex<float>>>(bytes_of(-3)).ends_with("(1)=-3+0i"));
  CHECK(loading<Vector<std::uint64_t>>(bytes_of(INT64_MAX)).ends_with("(1)=9223372036854775807"));
  CHECK(loading<Vector<int>>(bytes_of(0.5)) == "the value 0.5, saved as double, does not fit the type int32_t");
  CHECK(contains(loading<Vector<unsigned>>(bytes_of(-1)), "does not fit"));
  CHECK(contains(loading<Vector<float>>(bytes_of(1e300)), "does not fit"));
  CHECK(contains(loading<Vector<double>>(bytes_of(Complex<float>{1, 2})), "1+2i"));
}

TEST_CASE("save: a struct loads only as itself, and a vector only as a vector") {
  const auto trips = Matrix<Trip>::from_tuples(2, 4, {1, 0}, {3, 0}, {Trip{2.5, 7}, Trip{1, 0}}, context());
  CHECK(reloaded(trips) == trips);
  CHECK(loading<Stay>(saved_bytes(trips)) ==
        "each value is a struct 'Trip' of 8 bytes, which cannot be read as a struct 'Stay' of 8 bytes");
  CHECK(loading<double>(saved_bytes(trips)).ends_with("cannot be read as double"));
  CHECK(loading<Trip>(saved_bytes(Setting{}.matrix("1"))).starts_with("each value is double"));
  CHECK(loading<double>(saved_bytes(Setting{}.vector("1"))).starts_with("it holds a vector"));
  CHECK(loading<Vector<double>>(saved_bytes(Setting{}.matrix("1"))).starts_with("it holds a matrix"));
}

TEST_CASE("save: names come back, through load and through the readers") {
  const auto A = Setting{}.matrix<float>(". 2 .; . . 0.5");
  CHECK(outcome(saved_bytes(A)) == "0>1=2 1>2=0.5");
  CHECK(outcome(saved_bytes(A, VertexNames(-1, 3))) == "-1>0=2 0>1=0.5");
  CHECK(outcome(saved_bytes(A, VertexNames(std::vector<Index>{4, 9, 20})), {.pattern = true}) == "4>9=1 9>20=1");
  const VertexNames texts(Samples{"Zoë", "", "a\nb"});
  CHECK(outcome(gzipped(saved_bytes(A, texts))) == "Zoë>=2 >a\nb=0.5");

  const Scratch scratch;
  const std::string path = scratch.path("u");
  save(path, Setting{}.vector("1 . 3"), texts);
  VertexNames names;
  CHECK(text(rig::load<Vector<double>>(path, names, context())) == "1 . 3");
  CHECK(names.find("a\nb") == 2);

  CHECK_THROWS_AS(save(path, A, VertexNames(0, 2)), DimensionMismatch);
  CHECK_THROWS_AS(save(path, A, VertexNames(std::vector<Index>{1, 1, 2})), InvalidValue);
  CHECK_THROWS_AS(save(path, A, VertexNames(Samples{"a", "b", "\xff"})), InvalidValue);
  CHECK_THROWS_AS(save(scratch.path("absent/A"), A), Error);
  CHECK(text(rig::load<Vector<double>>(path, context())) == "1 . 3");
  CHECK(scratch.count_files() == 1);
}

TEST_CASE("save: read_exact takes a type that holds the values") {
  const Scratch scratch;
  const auto alternative = [&](const auto& A) {
    return experimental::read_exact(scratch.write("A", saved_bytes(A)), {}, context()).matrix.index();
  };
  CHECK(alternative(Setting{}.matrix<bool>("1 .")) == 0);
  CHECK(alternative(Setting{}.matrix<bool>("1 0")) == 1);
  CHECK(alternative(Setting{}.matrix<unsigned>("1 0")) == 1);
  CHECK(alternative(Setting{}.matrix<std::uint64_t>("1 0")) == 2);
  CHECK(alternative(Setting{}.matrix<float>("1 0")) == 3);
  CHECK(alternative(Matrix<Complex<float>>(1, 1, context())) == 4);
}

TEST_CASE("save: a file that is cut short, or has any bit changed, is refused" * cpu_only()) {
  const std::string sound = saved_bytes(Setting{}.matrix<short>(". 2; 4 5"), VertexNames(Samples{"a", "b"}));
  for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    std::string bytes = sound;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
    CHECK(contains(loading<short>(bytes), bit < 64 ? "not in rigblas's binary format" : "damaged"));
  }
  for (std::size_t size = 8; size < sound.size(); ++size)
    CHECK(loading<short>(sound.substr(0, size)).starts_with("it is cut short"));
  CHECK(loading<short>(sound + "x") == "it is damaged: other bytes follow its end");
  CHECK(contains(loading<short>(std::string(sound).replace(8, 1, "\3")), "later release: it has version 3"));
  const Scratch scratch;
  CHECK(read_matrix<int>(scratch.write("text.rig", "1 2\n"), context()).nvals() == 1);
  CHECK_THROWS_WITH_AS(read_matrix<int>(scratch.write("A.rig", std::string(40, '\0')), context()),
                       doctest::Contains("not in rigblas's binary format"), ParseError);
}

TEST_CASE("save: damage behind a right checksum gives an error or a sound object" * with_sample_files()) {
  const Scratch scratch;
  int loaded = 0;
  std::set<std::string> causes;
  for (const char* name : {"texts", "ids-iso", "range-merged", "full", "full-iso", "hypersparse", "keys", "empty"}) {
    const std::string sound = sample_file(fmt::format("io/saved/2-{}.rig", name));
    for (std::size_t at = 12; at < sound.size() - 4; at += backend() == BackendKind::cpu ? 1 : 4) {
      for (const char byte : {'\0', '\2', '\xff'}) {
        INFO(name, ", byte ", at);
        const std::string path = scratch.write("A", resealed(std::string(sound).replace(at, 1, 1, byte)));
        try {
          const Matrix<double> A = rig::load<double>(path, untuned_context());
          CHECK(broken_invariant(detail::Access::object(A)).empty());
          ++loaded;
        } catch (const ParseError& error) {
          CHECK(is_printable(error.what()));
          if (contains(error.what(), "it is damaged:")) causes.insert(error.what());
        }
      }
    }
  }
  CHECK(loaded > 100);
  CHECK(causes.size() >= 12);
}

TEST_CASE("save: the sample files of version 2 open, and are what is written" * with_sample_files()) {
  const auto sample = [](const char* name) { return sample_file(fmt::format("io/saved/2-{}.rig", name)); };
  CHECK(outcome(sample("texts")) == "Ann>Zoë=0.5 Ann>a\tb=-2 a\tb>Ann=0");
  CHECK(outcome(sample("ids-iso")) == "-5>7=1 7>1000000000000=1");
  CHECK(outcome<Index>(sample("range-merged")) == "2>1=3 2>2=-9223372036854775808");
  CHECK(summary_of(sample("range-merged")).merged == experimental::Duplicates::min);
  CHECK(summary_of(sample("range-merged")).declared_type == "int8_t");
  CHECK(loading<float>(sample("full")) == "2x3 matrix, 6 entries: (0,0)=1 (0,1)=2 (0,2)=3 (1,0)=4 (1,1)=5 (1,2)=6");
  CHECK(loading<short>(sample("full-iso")).starts_with("1000000x1000000 matrix, 1000000000000 entries: (0,0)=-7 "));
  CHECK(outcome<Half>(sample("hypersparse")) == "5>1099511627775=1.5 1152921504606846975>0=-0.25");
  CHECK(outcome(sample("keys")) == "0>9=1 0>1099511627775=2 2>9=3");
  CHECK(loading<Vector<Complex<double>>>(sample("vector")) == "vector of size 9, 2 entries: (2)=1-2i (8)=0+3i");
  CHECK(loading<std::uint8_t>(sample("empty")) == "4x0 matrix, 0 entries");
  const Scratch scratch;
  CHECK(rig::load<Trip>(scratch.write("A", sample("struct")), context()).get(1, 3).value_or(Trip{}).stops == 7);

  CHECK(saved_bytes(Setting{}.matrix(". 0.5 -2; . . .; 0 . ."), VertexNames(Samples{"Ann", "Zoë", "a\tb"})) ==
        sample("texts"));
}

TEST_CASE("save: the blobs of version 1 open" * with_sample_files()) {
  RIG_STRUCT(Twelve, int words[3];);
  const auto sample = [](const char* name) {
    return sample_file(fmt::format("released/0.1.0/serialized/{}.blob", name));
  };
  CHECK(loading<std::int8_t>(sample("INT8-sparse"))
            .starts_with("40x300 matrix, 12 entries: (0,0)=0 (0,70)=-1 (0,140)=-128 (13,0)=111 "));
  CHECK(outcome(sample("UINT8-hypersparse")).starts_with("0>0=0 0>576460752303423487=255 "));
  CHECK(loading<bool>(sample("BOOL-full")).starts_with("4x6 matrix, 24 entries: (0,0)=0 (0,1)=1 "));
  CHECK(loading<float>(sample("FP32-empty")) == "3x5 matrix, 0 entries");
  CHECK(loading<Twelve>(sample("UDT-bitmap")).starts_with("4x6 matrix, 22 entries: (0,0) (0,1) "));
  CHECK(loading<Trip>(sample("UDT-bitmap")).starts_with("each value is a struct of 12 bytes"));
}

}  // namespace
}  // namespace rig::test
