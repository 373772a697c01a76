// A libFuzzer target for the readers, from a file's bytes to its sorted entries. scripts/fuzz builds and runs it.
// It starts from the samples of the corpus that an argument such as --metis names.
#include <algorithm>
#include <cstdio>
#include <span>

#include "graphblas/errors.hpp"
#include "graphblas/io/encoding.hpp"
#include "graphblas/io/formats.hpp"
#include "graphblas/io/numbering.hpp"
#include "graphblas/io/sorted_entries.hpp"
#include "graphblas/io/source.hpp"
#include "graphblas/io/vertex_list.hpp"
#include "kernels/views.hpp"
#include "tests/fuzz/samples.hpp"

namespace rig::test {
namespace {

using namespace detail;
using namespace detail::io;
using experimental::Names;
using experimental::ReadOptions;

Corpus corpus;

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
  if (sometimes()) options.format = corpus.format;
  if (sometimes()) options.columns = sometimes() ? std::vector{2, 1} : std::vector{1, 3, 2};
  else if (options.header != false && sometimes())
    options.column_names = sometimes() ? Samples{"source", "target"} : Samples{"1", "2", "weight"};
  if (sometimes()) options.comments = sometimes() ? "" : "\"-";
  if (sometimes()) options.encoding = Samples{"UTF-8", "UTF-16", "CP1255", "SHIFT_JIS"}[random() % 4];
  return options;
}

void check_entries(Parsed parsed) {
  Entries& entries = parsed.entries;
  require(std::ranges::all_of(parsed.summary.notes, is_printable), "notes are safe on a terminal");
  if (entries.count == 0) return;
  std::set<std::pair<Index, Index>> positions;
  for (Offset k = 0; k < entries.count; ++k) {
    const Index row = entries.rows[k];
    const Index column = entries.columns[k];
    require(row >= 0 && row < parsed.rows && column >= 0 && column < parsed.columns, "entries lie in the matrix");
    require(parsed.summary.names.find(parsed.summary.names.name(row)) == row, "a name finds its vertex");
    positions.emplace(row, column);
  }
  const auto has_mirror = [&](const auto& position) { return positions.contains({position.second, position.first}); };
  if (parsed.symmetric || parsed.summary.format == experimental::Format::metis)
    require(std::ranges::all_of(positions, has_mirror), "an undirected graph has each edge both ways");
  const Index rows = std::ssize(rank_ids({&entries.rows}));
  const Index columns = std::ssize(rank_ids({&entries.columns}));
  const SortedEntries sorted = sort_entries(std::move(entries), rows, columns, {});
  require(std::ranges::is_sorted(std::span(sorted.keys.as<Key>(), sorted.starts.back())), "the keys rise");
  require(sorted.positions.back() == std::ssize(positions), "sorting keeps every position");
}

Text text_of(std::string_view contents, const ReadOptions& options) {
  const std::string file = "input";
  Bytes bytes(contents.size());
  contents.copy(bytes.data(), contents.size());
  return decode(file, unpacked(std::move(bytes), file), options.encoding);
}

void check_reading(std::string_view contents, ReadOptions options, std::optional<TypeCode> type) try {
  const auto [graph, vertices] = files_of(contents);
  if (vertices) options.vertices = "input";
  options.pattern = !type;
  const Text text = text_of(graph, options);
  const std::optional<MarketHeader> header = find_market_header(text, options);
  Parsed parsed = header ? parse_matrix_market(*header, type) : parse_graph(text, options, type);
  if (vertices) take_vertices(text_of(*vertices, options), options, parsed);
  require(accounts_for_rows(text.bytes.view(), parsed.entries.count + options.skip_lines, parsed.summary),
          "no row is dropped");
  check_entries(std::move(parsed));
} catch (const ParseError& error) {
  const std::string message = error.what();
  require(message.starts_with("input:") && is_digit(message[6]), "an error names its line");
  require(is_printable(message), "an error is safe on a terminal");
}

}  // namespace
}  // namespace rig::test

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer fixes these.
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace rig::test;
  for (const Corpus& each : corpora()) {
    if (std::count(*arguments, *arguments + *count, std::string("--") + each.name) > 0) corpus = each;
  }
  require(!corpus.samples.empty(), "an argument names a corpus");
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
  using namespace rig::test;
  std::mt19937 random(seed);
  if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  const bool afresh = random() % 16 == 0;
  return mutated(afresh ? corpus.samples[random() % corpus.samples.size()] : std::string(data, size), random)
      .copy(data, most);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace rig::test;
  using rig::detail::TypeCode;
  const std::string_view contents(data, size);
  check_reading(contents, {}, TypeCode::float64);
  check_reading(contents, {.format = corpus.format}, TypeCode::float64);
  // The contents choose the options and the type, so that a saved input fails again.
  std::minstd_rand random(std::hash<std::string_view>{}(contents));
  const auto type = static_cast<TypeCode>(random() % (static_cast<unsigned>(TypeCode::user) + 1));
  check_reading(contents, drawn_options(random), type == TypeCode::user ? std::nullopt : std::optional(type));
  return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
