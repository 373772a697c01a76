// A file that lists some of a graph's vertices, each perhaps with a weight. docs/tool.md has its forms.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graphblas/io/read_options.hpp"

namespace rig::detail {

struct WeightedVertices {
  std::vector<Index> vertices;  ///< Rising.
  std::vector<double> weights;  ///< At least 0, and with a finite sum above 0.
  std::vector<std::string> notes;
};

/// It takes two steps, so that an unreadable file is refused before a large graph is loaded. Each throws ParseError.
class RIG_EXPORT VertexWeightsFile {
 public:
  /// Of the options, `encoding`, `comments` and `decimal` apply.
  VertexWeightsFile(const std::string& path, const ReadOptions& options);
  VertexWeightsFile(const VertexWeightsFile&) = delete;
  VertexWeightsFile& operator=(const VertexWeightsFile&) = delete;
  ~VertexWeightsFile();

  [[nodiscard]] WeightedVertices among(const VertexNames& names) const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace rig::detail
