// Generated graphs, for benchmarks and tests.
#pragma once

#include <string_view>

#include "graphblas/matrix.hpp"

namespace rig {

/// A symmetric graph without loops, made on the context's device. A name always gives the same graph.
///
/// | Name                | Graph                                                                      |
/// | kron:SCALE          | Graph500 power law, 2^SCALE scrambled vertices, 16 edges drawn for each    |
/// | urand:SCALE:DEGREE  | Uniform random, 2^SCALE vertices, DEGREE / 2 edges drawn for each          |
/// | road:SIDE           | A SIDE x SIDE grid with 30% of its edges cut                               |
/// | mesh:SIDE           | The 27-point stencil on a cube of SIDE^3 points                            |
///
/// Throws InvalidValue for a name that is none of these.
RIG_EXPORT Matrix<bool> generate_graph(std::string_view name, const Context& context = {});

namespace experimental {

using rig::generate_graph;

/// Whether the text begins like the name of a generated graph: `kron:`, `urand:`, `road:` or `mesh:`.
RIG_EXPORT bool names_generated_graph(std::string_view text);

}  // namespace experimental
}  // namespace rig
