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
  CHECK(outcome("\xff\xfe\0\0"
                "1\0\0\0 \0\0\0"
                "2\0\0\0"s) == "1>2=1");
  CHECK(outcome("\0\0\xfe\xff\0\0\0"
                "1\0\0\0 \0\0\0"
                "2"s) == "1>2=1");
  for (const bool big_endian : {false, true}) {
    CHECK(outcome(utf16(u"\ufeffZoë\t€5\r\n€5\tZoë\r\n", big_endian)) == expected);
    CHECK(outcome(utf16(u"Zoë\t\U0001f600\n", big_endian)) == "Zoë>\U0001f600=1");
    check_refused(utf16(u"\ufeff1 2\n2 3", big_endian) + "4", 2, "UTF-16");
  }
  CHECK(outcome("\ufeff" + market("coordinate real general/1 1 1/1 1 2")) == "1>1=2");
}

TEST_CASE("files: a text has one encoding throughout" * cpu_only()) {
  const std::string mixed = "Zo\xeb,x\nx,Zoë\n";
  CHECK(outcome(mixed) == "Zoë>x=1 x>ZoÃ«=1");
  CHECK(has_note(summary_of("x,Zoë\nZo\xeb,x\n"), "read as Windows-1252 throughout, because of line 2"));
  check_refused("\ufeffx,Zoë\nZo\xeb,x\n", 2, "UTF-8");
  // Bytes that Windows-1252 leaves undefined, as in a comment that was typed under DOS.
  CHECK(outcome("# J\x81rgen " + std::string(5000, '\x8d') + "\n\x8f\x90,\x9d\n") == "\u008f\u0090>\u009d=1");

  // The parts that the threads check end at every byte of a character.
  for (std::size_t shift = 0; shift < 4; ++shift) {
    std::string comment = "#" + std::string(shift, ' ');
    while (comment.size() < 600000) comment += "\U0001f600";
    CHECK(outcome(comment + "\n#" + comment.substr(1 + shift) + "\nZoë x\n") == "Zoë>x=1");
  }
}

TEST_CASE("files: a named encoding" * cpu_only()) {
  CHECK(outcome("\xa3\xf3\x64\xbc,x\n", {.encoding = "ISO-8859-2"}) == "Łódź>x=1");
  CHECK(outcome("\x93\x8c\x8b\x9e,\x83\x7c\n", {.encoding = "shift_jis"}) == "東京>ポ=1");
  CHECK(outcome(utf16(u"東京,x\n", false), {.encoding = "UTF-16LE"}) == "東京>x=1");
  CHECK(outcome("Zoë,x\n", {.encoding = "latin1"}) == "ZoÃ«>x=1");
  CHECK(outcome("x,\xe0", {.encoding = "CP1255"}) == "x>\u05d0=1");  // iconv holds this letter back to the end.
  std::string euros;
  for (int k = 0; k < 1000; ++k) euros += "€";
  CHECK(outcome("x," + std::string(1000, '\x80'), {.encoding = "CP1252"}) == "x>" + euros + "=1");
  CHECK(outcome("x,\x81", {.encoding = "cp1252"}) == "x>\u0081=1");
  CHECK_FALSE(has_note(summary_of("Zo\xeb,x\n", {.encoding = "CP1252"}), "1252"));

  for (const std::string name : {"UTF-8", "utf8"}) {
    for (const std::string bad : {"\xeb", "\xed\xa0\x80", "\xf4\x90\x80\x80"})
      check_refused("a,b\nb," + bad + "\n", 2, "malformed", {.encoding = name});
  }
  CHECK_THROWS_AS(outcome("1 2\n", {.encoding = "no-such"}), InvalidValue);

  const Scratch scratch;
  CHECK(outcome("x,\xa3\n", {.vertices = scratch.write("v", "\xa3\nx\n"), .encoding = "ISO-8859-2"}) == "x>Ł=1");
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
  for (const char* name : {"huge", "absent", "."}) {
    CHECK_THROWS_AS(read_matrix<bool>(scratch.path(name), context()), ParseError);
    check_same_on_ranks(scratch.path(name));
  }
}

}  // namespace
}  // namespace rig::test
