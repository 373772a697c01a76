#include "graphblas/io/printouts.hpp"

#include "graphblas/io/weight_column.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kWiderThanEdges = 10;

/// `(0, 1)  1.5`.
bool is_printed_entry(const Row& row) {
  const std::string_view place = row.cell(0);
  return row.cells.size() == 2 && row.has_number(1) && place.starts_with('(') && std::ranges::count(place, ',') == 1 &&
         place.find_first_not_of("0123456789, ", 1) == place.size() - 1 && place.ends_with(')');
}

/// A row of sources, one of targets and perhaps one of weights, as in PyTorch Geometric's edge_index.
bool may_be_transposed(const Sheet& sheet) {
  const Rows rows = sheet.edges;
  if (sheet.has_header() || rows.size() < 2 || rows.size() > 3 || sheet.width() < rows.size() + 2) return false;
  for (std::size_t k = 0; k < sheet.width(); ++k) {
    if (!rows[0].has_integer(k) || !rows[1].has_integer(k) || !rows.back().has_number(k)) return false;
  }
  return true;
}

}  // namespace

void check_printouts(const Sheet& sheet, std::vector<std::string>& notes) {
  const auto tell = [&](bool likely, const char* cause) {
    if (likely)
      sheet.edges[0].at.fail("{}, or pass {} if the rows are edges", cause,
                             as_option(with_likeliest_weight(sheet, {0, 1})));
    notes.emplace_back(cause);
  };
  if (most(sheet.edges, is_printed_entry)) {
    const auto has_fraction = [](const Row& row) {
      return row.has_number(1) && row.cell(1).find('.') != std::string_view::npos;
    };
    tell(
        std::ranges::any_of(sheet.edges, has_fraction),
        "the rows look like a sparse matrix as SciPy or MATLAB prints it, which is not read: save it as Matrix Market");
  } else if (may_be_transposed(sheet)) {
    tell(sheet.width() >= kWiderThanEdges,
         "the first row may hold all sources and the second all targets, as an edge_index does: if so, save it "
         "transposed");
  }
}

}  // namespace rig::detail::io
