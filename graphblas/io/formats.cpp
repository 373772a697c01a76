// A format is known by its first line where that tells, and otherwise by its name and the shape of its rows. What is
// left is an edge list, and so is a file whose layout the options describe.
#include "graphblas/io/formats.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/io/adjacency_list.hpp"
#include "graphblas/io/adjacency_matrix.hpp"
#include "graphblas/io/dimacs.hpp"
#include "graphblas/io/edge_list.hpp"
#include "graphblas/io/foreign.hpp"
#include "graphblas/io/konect.hpp"
#include "graphblas/io/metis.hpp"

namespace rig::detail::io {
namespace {

using experimental::Format;
using experimental::ReadOptions;

class Dispatch {
 public:
  Dispatch(const Text& text, const ReadOptions& options, std::optional<TypeCode> type)
      : text_(text), options_(options), type_(type) {}

  [[nodiscard]] Parsed as(Format format) const {
    Parsed parsed;
    text_.team().together([&] { parsed = parse(format); });
    parsed.summary.format = format;
    return parsed;
  }

  [[nodiscard]] Parsed as_found() const {
    const bool has_columns = !options_.columns.empty() || !options_.column_names.empty();
    const bool described = has_columns || options_.skip_lines > 0 || options_.header || options_.comments;
    if (!described) refuse_text_formats(text_);
    if (is_konect(start())) return as(Format::konect);
    if (is_dimacs(start())) {
      if (!has_columns) return as(Format::dimacs);
      return as_edges_or("it begins like DIMACS", "dimacs");
    }
    if (has_columns) return as(Format::edge_list);
    return described ? as_table() : as_metis_or_table();
  }

 private:
  [[nodiscard]] Lines start() const { return after_lines(text_, options_.skip_lines); }
  [[nodiscard]] Sample sample() const { return take_sample(text_, options_); }

  [[nodiscard]] Parsed parse(Format format) const {
    if (text_.portion && (format == Format::adjacency_list || format == Format::adjacency_matrix))
      throw InvalidValue(fmt::format("{}: {}", text_.file, not_in_parts("an adjacency table")));
    switch (format) {
      case Format::metis: return parse_metis(start(), type_);
      case Format::dimacs: return parse_dimacs(start(), type_);
      case Format::konect: return parse_konect(text_, options_, type_);
      case Format::adjacency_list: return parse_adjacency_list(sample(), options_);
      case Format::adjacency_matrix: return parse_adjacency_matrix(sample(), options_, type_);
      default: return parse_edge_list(sample(), options_, type_);
    }
  }

  /// An edge list, with a note or an error that points to the other format.
  [[nodiscard]] Parsed as_edges_or(const char* sign, const char* format) const {
    const std::string advice = fmt::format("{}: pass --format {} to read it so", sign, format);
    try {
      Parsed parsed = as(Format::edge_list);
      parsed.summary.notes.push_back("the file was read as an edge list, but " + advice);
      return parsed;
    } catch (const ParseError& error) {
      throw ParseError(fmt::format("{}. The file was read as an edge list, but {}", error.what(), advice));
    }
  }

  /// Only the whole file can show that its first line is no edge. One that is named and begins as METIS does is held to
  /// that format, so that a damaged one does not pass as an edge list.
  [[nodiscard]] Parsed as_metis_or_table() const {
    const MetisSigns signs = signs_of_metis(start());
    const bool named = has_extension(text_, "graph metis mgraph chaco");
    if (!signs.header || !(named || signs.counts_fit)) return as_table();
    try {
      return as(Format::metis);
    } catch (const ParseError& error) {
      if (!named && !signs.mutual) return as_table();
      if (named && signs.mutual)
        throw ParseError(fmt::format("{} (if it is an edge list, pass --format edge-list)", error.what()));
      return as_table_despite(error, named);
    }
  }

  [[nodiscard]] Parsed as_table_despite(const ParseError& as_metis, bool named) const try {
    Parsed parsed = as_table();
    if (named)
      parsed.summary.notes.push_back(
          fmt::format("despite its name, the file was not read as METIS: {}", as_metis.what()));
    return parsed;
  } catch (const ParseError& as_edges) {
    throw ParseError(fmt::format("{}. Nor is the file an edge list: {}", as_metis.what(), as_edges.what()));
  }

  [[nodiscard]] Parsed as_table() const {
    const Sample rows = sample();
    const Likelihood matrix = likeness_to_adjacency_matrix(rows);
    if (matrix == Likelihood::sure) return as(Format::adjacency_matrix);
    const Likelihood list = likeness_to_adjacency_list(rows);
    if (list == Likelihood::sure || has_extension(text_, "adjlist")) return as(Format::adjacency_list);
    if (std::max(matrix, list) == Likelihood::none) return as(Format::edge_list);

    const char* sign = matrix >= list ? "it is square like an adjacency matrix"
                                      : "each row may list a vertex and its neighbours, as an adjacency list does";
    const char* format = matrix >= list ? "adjacency-matrix" : "adjacency-list";
    if (std::max(matrix, list) == Likelihood::possible || options_.header == true) return as_edges_or(sign, format);
    rows.rows[0].at.fail("the file may be an edge list, but {}: pass --format {} or --format edge-list", sign, format);
  }

  const Text& text_;
  const ReadOptions& options_;
  std::optional<TypeCode> type_;
};

}  // namespace

std::optional<MarketHeader> find_market_header(const Text& text, const ReadOptions& options) {
  const bool asked = options.format == Format::matrix_market;
  if (!asked && options.format != Format::automatic) return std::nullopt;
  std::optional<MarketHeader> header = read_market_header(text);
  // Read as an edge list, its size line would become an edge.
  if (!header && (asked || has_extension(text, "mtx")))
    fail_at(text.file, 1, "the %%MatrixMarket banner is missing; if this is an edge list, pass --format edge-list");
  return header;
}

Parsed parse_graph(const Text& text, const ReadOptions& options, std::optional<TypeCode> type) {
  const Dispatch dispatch(text, options, type);
  return options.format == Format::automatic ? dispatch.as_found() : dispatch.as(options.format);
}

}  // namespace rig::detail::io
