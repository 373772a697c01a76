// What lies below every format: compression, encodings and limits.
#include "graphblas/io/output_file.hpp"
#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

using namespace std::string_literals;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST_CASE("files: gzip" * cpu_only()) {
  const std::string packed = gzipped("1 2\n2 3\n");
  REQUIRE(packed.starts_with("\x1f\x8b"));
  CHECK(outcome(packed) == "1>2=1 2>3=1");
  CHECK(outcome(packed + gzipped("3 4\n") + "\0\0"s) == "1>2=1 2>3=1 3>4=1");
  for (std::size_t size = 2; size < packed.size(); ++size)
    CHECK(contains(outcome(packed.substr(0, size)), "truncated"));
  check_refused(packed + "3 4\n", 3, "other data follows");
  std::string damaged = packed;
  damaged[damaged.size() - 6] ^= 1;
  check_refused(damaged, 3, "corrupt");
}

TEST_CASE("files: encodings" * cpu_only()) {
  const std::string expected = "Zoë>€5=1 €5>Zoë=1";
  CHECK(outcome("\ufeffZoë,€5\n\ufeff€5,Zoë\n") == expected);
  CHECK(outcome("Zo\xeb,\x80"
                "5\r\n\x80"
                "5,Zo\xeb\r\n\x1a") == expected);
  CHECK(outcome("JOS\xc9\x92S,Zo\xeb\n") == "JOSÉ’S>Zoë=1");
  CHECK(outcome("Zo\xeb,x\nx,Zoë\n") == "Zoë>x=1 x>Zoë=1");
  for (const bool big_endian : {false, true}) {
    CHECK(outcome(utf16(u"\ufeffZoë\t€5\r\n€5\tZoë\r\n", big_endian)) == expected);
    CHECK(outcome(utf16(u"Zoë\t\U0001f600\n", big_endian)) == "Zoë>\U0001f600=1");
    check_refused(utf16(u"\ufeff1 2\n2 3", big_endian) + "4", 2, "UTF-16");
  }
  CHECK(outcome("\ufeff" + market("coordinate real general/1 1 1/1 1 2")) == "1>1=2");
}

TEST_CASE("files: dialects combine" * cpu_only()) {
  const std::u16string sheet = u"\ufeffUmfrage;;\r;;\rVon;Nach;Gewicht\r\"Jörg; Jr.\";Zoë;1.000,5\r# Rest\rZoë;7;2\r";
  CHECK(outcome(gzipped(utf16(sheet, true))) == "Jörg; Jr.>Zoë=1000.5 Zoë>7=2");
}

TEST_CASE("files: other formats are refused by name" * cpu_only()) {
  for (const auto& [head, name] :
       std::initializer_list<std::pair<std::string, const char*>>{{"BZh91AY&SY\x12\0\0"s, "bzip2"},
                                                                  {"\xfd"
                                                                   "7zXZ\0\0"s,
                                                                   "xz"},
                                                                  {"PAR1\x15\4\0PAR1"s, "Parquet"},
                                                                  {"ARROW1\0\0"s, "Arrow"},
                                                                  {"\x93NUMPY\1\0v\0"s, ".npy"},
                                                                  {"\x89HDF\r\n\x1a\n", "HDF5"},
                                                                  {"\x80\4\x95\0"s, "pickle"},
                                                                  {"<?xml version='1.0'?>\n<graphml>\n", "GraphML"},
                                                                  {"graph [\n  node [\n", "GML"},
                                                                  {R"({"nodes": [], "links": []})", "JSON"},
                                                                  {"digraph G {\n a -> b;\n}\n", "Graphviz"},
                                                                  {"*Vertices 2\n*Edges\n1 2\n", "Pajek"}}) {
    check_refused(head, 1, name);
    check_refused(gzipped(head), 1, name);
  }
  CHECK(outcome("PAR1 BZh\nBZh PAR1\n") == "PAR1>BZh=1 BZh>PAR1=1");
}

TEST_CASE("files: what is not text, or is beyond the limits" * cpu_only()) {
  check_refused("1 2\n2 3\n\0\0\0"s, 3, "NUL");
  check_refused("PK\3\4....", 1, "zip");
  const std::string long_line(5 << 20, '7');
  std::string rows;
  for (int k = 0; k < 100000; ++k) rows += "1 2\n";
  check_refused(rows + long_line + "\n1 2\n", 100001, "longer than the limit");
  check_refused(gzipped("1 2\n" + long_line), 2, "longer than the limit");

  constexpr std::size_t kLimit = 1 << 20;
  CHECK(outcome("1" + std::string(kLimit - 2, ' ') + "2\r\n") == "1>2=1");
  check_refused("1" + std::string(kLimit - 1, ' ') + "2\r\n", 1, "longer than the limit");

  // A terabyte of holes, which only a reader that gives up early can refuse.
  const Scratch scratch;
  std::filesystem::resize_file(scratch.write("huge", ""), std::uintmax_t{1} << 40);
  CHECK_THROWS_AS(read_matrix<bool>(scratch.path("huge"), context()), ParseError);
  CHECK_THROWS_AS(read_matrix<bool>(scratch.path("absent"), context()), ParseError);
  CHECK_THROWS_AS(read_matrix<bool>(scratch.path("."), context()), ParseError);
}

}  // namespace
}  // namespace rig::test
