// A libFuzzer target for the readers, from a file's bytes to its sorted entries. scripts/fuzz builds and runs it.
// It starts from the samples of edge lists, or with --matrix_market from those of that format.
#include <algorithm>
#include <cstdio>
#include <span>

#include "graphblas/errors.hpp"
#include "graphblas/io/edge_list.hpp"
#include "graphblas/io/encoding.hpp"
#include "graphblas/io/matrix_market.hpp"
#include "graphblas/io/numbering.hpp"
#include "graphblas/io/sorted_entries.hpp"
#include "graphblas/io/source.hpp"
#include "kernels/views.hpp"
#include "tests/fuzz/samples.hpp"

namespace rig::test {
namespace {

using namespace detail;
using namespace detail::io;
using experimental::Names;
using experimental::ReadOptions;

bool fuzzing_matrix_market = false;

void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "it does not hold that %s\n", claim);
  std::abort();
}

/// Each is left unset half of the time.
ReadOptions drawn_options(std::minstd_rand& random) {
  const auto sometimes = [&] { return random() % 2 == 0; };
  ReadOptions options;
  if (sometimes()) options.names = static_cast<Names>(random() % 4);
  if (sometimes()) options.delimiter = " \t,;|:"[random() % 6];
  if (sometimes()) options.decimal = sometimes() ? '.' : ',';
  if (sometimes()) options.header = sometimes();
  if (sometimes()) options.skip_lines = static_cast<Index>(random() % 3);
  if (sometimes()) options.columns = sometimes() ? std::vector{2, 1} : std::vector{1, 3, 2};
  if (sometimes()) options.comments = sometimes() ? "" : "\"-";
  return options;
}

void check_entries(Parsed parsed) {
  Entries& entries = parsed.entries;
  if (entries.count == 0) return;
  std::set<std::pair<Index, Index>> positions;
  for (Offset k = 0; k < entries.count; ++k) {
    const Index row = entries.rows[k];
    const Index column = entries.columns[k];
    require(row >= 0 && row < parsed.rows && column >= 0 && column < parsed.columns, "entries lie in the matrix");
    require(parsed.summary.names.find(parsed.summary.names.name(row)) == row, "a name finds its vertex");
    positions.emplace(row, column);
  }
  const Index rows = std::ssize(rank_ids({&entries.rows}));
  const Index columns = std::ssize(rank_ids({&entries.columns}));
  const SortedEntries sorted = sort_entries(std::move(entries), rows, columns, {});
  require(std::ranges::is_sorted(std::span(sorted.keys.as<Key>(), sorted.starts.back())), "the keys rise");
  require(sorted.positions.back() == std::ssize(positions), "sorting keeps every position");
}

void check_reading(std::string_view contents, const ReadOptions& options, std::optional<TypeCode> type) try {
  const std::string file = "input";
  Bytes bytes(contents.size());
  contents.copy(bytes.data(), contents.size());
  const Text text = decode(file, unpacked(std::move(bytes), file));
  const std::optional<MarketHeader> header = read_market_header(text);
  if (header.has_value() != fuzzing_matrix_market) return;
  Parsed parsed = header ? parse_matrix_market(*header, type) : parse_edge_list(text, options, type);
  require(accounts_for_rows(text.bytes.view(), parsed.entries.count + options.skip_lines, parsed.summary),
          "no row is dropped");
  check_entries(std::move(parsed));
} catch (const ParseError& error) {
  const std::string_view message = error.what();
  require(message.starts_with("input:") && is_digit(message[6]), "an error names its line");
}

}  // namespace
}  // namespace rig::test

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer fixes these.
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  rig::test::fuzzing_matrix_market = std::count(*arguments, *arguments + *count, std::string("--matrix_market")) > 0;
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
  using namespace rig::test;
  static const Samples kSamples = fuzzing_matrix_market ? matrix_market_samples() : edge_list_samples();
  std::mt19937 random(seed);
  if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  const bool afresh = random() % 16 == 0;
  return mutated(afresh ? kSamples[random() % kSamples.size()] : std::string(data, size), random).copy(data, most);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace rig::test;
  using rig::detail::TypeCode;
  const std::string_view contents(data, size);
  check_reading(contents, {}, TypeCode::float64);
  // The contents choose the options and the type, so that a saved input fails again.
  std::minstd_rand random(std::hash<std::string_view>{}(contents));
  const auto type = static_cast<TypeCode>(random() % (static_cast<unsigned>(TypeCode::user) + 1));
  check_reading(contents, drawn_options(random), type == TypeCode::user ? std::nullopt : std::optional(type));
  return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
