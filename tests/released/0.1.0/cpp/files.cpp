// Reading and writing files.
#include <cmath>
#include <fstream>
#include <limits>
#include <sstream>

#include "expect.hpp"

namespace released {
namespace {

namespace io = rig::experimental;

std::string saved(const std::string& text, const std::string& name = "edges.txt") {
  std::ofstream(name, std::ios::binary) << text;
  return name;
}

std::string text_of(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(name).rdbuf();
  return text.str();
}

std::string market(const std::string& text) { return saved("%%MatrixMarket matrix " + text, "matrix.mtx"); }

Matrix<double> edges(const std::string& text, const io::ReadOptions& options = {}) {
  return io::read_file<double>(saved(text), options).matrix;
}

void matrix_market() {
  EXPECT_MATRIX("15 . .; . . 3",
                rig::read_matrix<double>(market("coordinate real general\n2 3 3\n1 1 1.5D+01\n2 3 1\n2 3 2\n")));
  EXPECT_MATRIX("1 1; 1 .",
                rig::read_matrix<bool>(market("coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n"), rig::Context::cpu()));
  EXPECT_MATRIX(". -4; 4 .",
                rig::read_matrix<std::int8_t>(market("coordinate integer skew-symmetric\n2 2 1\n2 1 4\n")));
  EXPECT_MATRIX("1 3; 2 4", rig::read_matrix<rig::Half>(market("array real general\n2 2\n1\n2\n3\n4\n")));
  const auto Z = rig::read_matrix<rig::Complex<float>>(market("coordinate complex hermitian\n2 2 1\n2 1 1 2\n"));
  EXPECT(Z.get(0, 1) == rig::Complex<float>{1, -2});
  EXPECT_THROWS(rig::ParseError, rig::read_matrix<std::int8_t>(market("coordinate integer general\n1 1 1\n1 1 300\n")));
  EXPECT_THROWS(rig::ParseError, rig::read_matrix<double>(market("coordinate real general\n2 2 2\n1 1 1\n")));
  EXPECT_THROWS(rig::ParseError, rig::read_matrix<double>("absent.mtx"));

  const io::Loaded<Matrix<int>> loaded = io::read_file<int>(
      market("coordinate integer general\n%%GraphBLAS type int16_t\n2 2 2\n1 2 5\n1 2 1\n"), {}, rig::Context());
  const io::FileSummary& file = loaded.file;
  EXPECT(file.matrix_market && file.has_values && file.declared_type == "int16_t" && file.duplicates == 1);
  EXPECT(file.names.size() == 2 && file.names.name(0) == "1" && loaded.matrix.get(0, 1) == 6);
}

void edge_lists() {
  EXPECT_MATRIX(". 1 .; . . 1; . . .", edges("# a comment\r\n10 20\r\n\r\n20 30.0\r\n"));
  EXPECT_MATRIX(". 2.5; . .", edges("target;source;weight\nBo;Ada;2,5\n"));
  EXPECT_MATRIX(". 1; . .", edges(std::string("\xff\xfe"
                                              "1\0\t\0"
                                              "2\0\n\0",
                                              10)));
  const auto [calls, file] = io::read_file<double>(saved("from,to\n\"Lovelace, Ada\",Ren\xe9\n", "calls.csv"));
  EXPECT(!file.matrix_market && !file.has_values && !file.notes.empty() && !file.names.numeric() && calls.nvals() == 1);
  EXPECT(file.names.find("Lovelace, Ada") == 0 && file.names.name(1) == "Ren\xc3\xa9" && !file.names.find("Bo"));

  EXPECT_MATRIX(". 1; . .", edges("1 2 5\n", {.pattern = true}));
  EXPECT_MATRIX(". 8; . .",
                edges("1 2 5\n1 2 3\n", {.duplicates = io::Duplicates::sum, .names = io::Names::automatic}));
  EXPECT_MATRIX(". 3; . .", edges("1 2 5\n1 2 3\n", {.duplicates = io::Duplicates::min}));
  EXPECT_MATRIX(". 5; . .", edges("1 2 5\n1 2 3\n", {.duplicates = io::Duplicates::max}));
  EXPECT_MATRIX(". . .; . . 1; . . .", edges("1 2\n", {.names = io::Names::indices}));
  EXPECT_MATRIX("1", edges("7 007\n", {.names = io::Names::numbers}));
  EXPECT_MATRIX(". 1; . .", edges("x 7\n", {.names = io::Names::text, .header = false}));
  EXPECT_MATRIX(". 1.234; . .", edges("1:2:1,234\n", {.delimiter = ':', .decimal = ','}));
  EXPECT_MATRIX(". 1; . .", edges("9\nhere there\na b\n", {.header = true, .skip_lines = 1}));
  EXPECT_MATRIX(". .; 4 .", edges("e 1 2 4\n", {.columns = {3, 2, 4}}));
  EXPECT_MATRIX(". 1; . .", edges("! a remark\n#a #b\n", {.header = false, .comments = "!"}));
  EXPECT_MATRIX(". .; 2.5 .",
                edges("skip\nu|v|w\n! no\n0|1|2,5\n0|1|1\n",
                      {false, io::Duplicates::max, io::Names::indices, '|', ',', true, 1, {2, 1, 3}, "!"}));
  EXPECT_THROWS(rig::InvalidValue, edges("1 2\n", {.columns = {0, 1}}));
}

void exact_values() {
  const auto read = [](const std::string& text) -> io::ExactMatrix {
    return io::read_exact(market("coordinate " + text), {}, rig::Context()).matrix;
  };
  EXPECT(std::get<Matrix<bool>>(read("pattern general\n1 1 1\n1 1\n")).get(0, 0) == true);
  EXPECT(std::get<Matrix<std::int64_t>>(read("integer general\n1 1 1\n1 1 -9007199254740993\n")).get(0, 0) ==
         -9007199254740993);
  EXPECT(std::get<Matrix<std::uint64_t>>(read("integer general\n1 1 1\n1 1 18446744073709551615\n")).get(0, 0) ==
         ~std::uint64_t{0});
  EXPECT(std::get<Matrix<double>>(read("real general\n1 1 1\n1 1 0.1\n")).get(0, 0) == 0.1);
  EXPECT(std::get<Matrix<rig::Complex<double>>>(read("complex general\n1 1 1\n1 1 1 2\n")).get(0, 0).value().imag == 2);
}

void names() {
  EXPECT(io::VertexNames().size() == 0 && io::VertexNames(5, 3).name(2) == "7" && io::VertexNames(5, 3).numeric());
  EXPECT(io::VertexNames(std::vector<Index>{4, 9}).find("9") == 1);
  EXPECT_THROWS(rig::IndexOutOfBounds, io::VertexNames(5, 3).name(3));
}

void writing() {
  const double infinity = std::numeric_limits<double>::infinity();
  const auto A = Matrix<double>::from_tuples(2, 3, {0, 0, 1}, {0, 2, 1}, {0.1 + 0.2, -infinity, -0.0});
  for (const std::string name : {"out.mtx", "out.mtx.gz"}) {
    io::write_matrix(name, A);
    const auto B = rig::read_matrix<double>(name);
    EXPECT_MATRIX("0.3 . -inf; . -0 .", B);
    EXPECT(B.get(0, 0) == 0.1 + 0.2);
  }
  EXPECT(text_of("out.mtx").starts_with("%%MatrixMarket matrix coordinate real general"));
  EXPECT(text_of("out.mtx.gz").starts_with("\x1f\x8b"));

  const io::VertexNames people(std::vector<std::string>{"Ada", "Bo"});
  io::write_matrix("out.mtx", matrix(". 1; . ."), io::WriteOptions{.declared_type = "int8_t", .names = &people});
  EXPECT(io::read_file<int>("out.mtx").file.declared_type == "int8_t" &&
         text_of("out.mtx").find("Ada") != std::string::npos);
  io::write_matrix("out.mtx", Matrix<bool>::full(1, 1, true), {"", nullptr});
  EXPECT(text_of("out.mtx").starts_with("%%MatrixMarket matrix coordinate pattern general"));
  EXPECT_THROWS(rig::Error, io::write_matrix("absent/out.mtx", A));

  const std::string name = saved("old");
  io::OutputFile(name).write("abandoned");
  io::OutputFile file(name);
  file.write("new");
  EXPECT(text_of(name) == "old");
  file.commit();
  EXPECT(text_of(name) == "new");
}

}  // namespace

void check_files() {
  matrix_market();
  edge_lists();
  exact_values();
  names();
  writing();
}

}  // namespace released
