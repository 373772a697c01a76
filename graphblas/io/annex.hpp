// The part of a saved file that tells of the graph and not the matrix.
#pragma once

#include "graphblas/io/read_options.hpp"

namespace rig::detail::io {

struct Annex {
  std::optional<VertexNames> names;
  std::optional<experimental::Duplicates> merged;
  bool counts_from_one = false;  // The names are a range of ids that does.
};

/// `names` may be null. Throws InvalidValue for names that decode_annex would refuse.
std::string encode_annex(const VertexNames* names, std::optional<experimental::Duplicates> merged);

/// Throws ParseError for bytes that encode_annex does not give for so many vertices.
Annex decode_annex(std::string_view bytes, Index vertices, const std::string& file);

}  // namespace rig::detail::io
