// The reader of METIS and Chaco graphs: a line `vertices edges [fmt [ncon]]`, then a line of neighbours for each
// vertex.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

/// What the first lines show. The header alone has the form of an edge.
struct MetisSigns {
  bool header = false;
  bool counts_fit = false;  // The lines differ in length, or their one length gives the declared number of edges.
  bool mutual = false;      // Most neighbours list each other.
};

MetisSigns signs_of_metis(Lines at);

/// Vertices' sizes and weights are checked and passed over.
Parsed parse_metis(Lines at, std::optional<TypeCode> type);

}  // namespace rig::detail::io
