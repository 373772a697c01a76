// A libFuzzer target for the binary format, from a file's bytes to its entries, names and converted values.
// scripts/fuzz builds it, and starts it from the sample files. Each input is also tried with its checksum mended.
#include <cstdio>

#include "graphblas/errors.hpp"
#include "graphblas/io/saved_file.hpp"
#include "graphblas/io/source.hpp"
#include "tests/fuzz/resealed.hpp"
#include "tests/fuzz/samples.hpp"

namespace rig::test {
namespace {

using namespace detail;

RIG_STRUCT(Trip, float length; int stops;);

void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "it does not hold that %s\n", claim);
  std::abort();
}

/// All that the making of an object relies on.
void check_entries(const blob::Parts& parts) {
  const blob::Header& header = parts.header;
  require(parts.shape.rows >= 0 && parts.shape.columns >= 0, "the shape is one");
  require(parts.values.size() / header.value_bytes == header.listed_values(), "the values are all there");
  if (header.has(blob::Header::kFull)) {
    require(std::cmp_equal(parts.shape.rows * parts.shape.columns, header.entries), "a full object has every entry");
    return;
  }
  std::pair<Index, Index> last{-1, -1};
  std::size_t slot = 0;
  for (std::size_t k = 0; k < header.runs; ++k) {
    const auto run = blob::item_at<blob::Run>(parts.runs, k);
    require(run.row < header.rows && std::cmp_greater(run.row, last.first), "rows rise within the shape");
    require(run.length > 0 && run.length <= header.entries - slot, "a row has entries that are there");
    for (const std::size_t end = slot + run.length; slot < end; ++slot) {
      const std::pair<Index, Index> cell{run.row, parts.column(slot)};
      require(cell.second >= 0 && cell.second < parts.shape.columns && last < cell, "columns rise within the shape");
      last = cell;
    }
  }
  require(slot == header.entries, "every entry has a row");
}

template <class Call>
void expect_only_parse_errors(const Call& call) try {
  call();
} catch (const ParseError& error) {
  require(std::string_view(error.what()).starts_with("input:"), "an error names its file");
  require(is_printable(error.what()), "an error is safe on a terminal");
}

void check_file(std::string_view contents) {
  io::Bytes bytes(contents.size());
  contents.copy(bytes.data(), contents.size());
  io::SavedFile file(io::unpacked(std::move(bytes), "input"), "input");
  check_entries(file.parts());
  for (const Type* type : {&type_of<bool>, &type_of<std::int8_t>, &type_of<std::uint64_t>, &type_of<float>,
                           &type_of<Complex<float>>, &type_of<Float8E4M3>, &type_of<Trip>})
    expect_only_parse_errors([&] { static_cast<void>(file.converted(*type)); });
  const Index vertices = io::vertices_in(file.parts().shape);
  const VertexNames names = std::move(file).summarise({}).names;
  require(names.size() == vertices, "each vertex has a name");
  if (vertices > 0) require(names.find(names.name(vertices - 1)).has_value(), "a name finds a vertex");
}

}  // namespace
}  // namespace rig::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes it.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace rig::test;
  const std::string contents(data, size);
  expect_only_parse_errors([&] { check_file(contents); });
  expect_only_parse_errors([&] { check_file(resealed(contents)); });
  return 0;
}
