// Generated graphs as the text of files.
#pragma once

#include <fmt/core.h>

#include "graphblas/graphblas.hpp"

namespace rig::test {

/// The graph with its vertices by falling degree, so that equal ranges of them are as uneven as can be.
inline Matrix<bool> hubs_first(const std::string& name) {
  const Matrix<bool> A = generate_graph(name, Context::cpu());
  const Vector<Index> degrees = reduce_rows(A, plus<Index>);
  std::vector<Index> order = Vector<Index>(sort_order(degrees)).tuples().values;
  std::ranges::reverse(order);
  return extract(A, order, order);
}

/// Each vertex is named by the prefix and its number.
inline std::string edge_list_of(const Matrix<bool>& A, const std::string& prefix = "") {
  const auto entries = A.tuples();
  std::string text = "source target\n";
  for (std::size_t k = 0; k < entries.rows.size(); ++k)
    text += fmt::format("{0}{1} {0}{2}\n", prefix, entries.rows[k], entries.columns[k]);
  return text;
}

}  // namespace rig::test
