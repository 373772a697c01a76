// A command's figures, for a person or as JSON.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace rig::tool {

struct Vertex {
  std::string name;
  bool numeric;
};

/// Vertices with their scores, the best first.
using Ranking = std::vector<std::pair<Vertex, double>>;

struct Report {
  using Figure = std::variant<std::int64_t, double, bool, Vertex, Ranking>;

  /// The key is the JSON key. A person sees it with spaces for its underscores.
  void add(const char* key, const Figure& figure);

  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string summary() const;

  std::vector<std::pair<std::string, Figure>> figures;
  bool on_gpu = false;
  std::string device_name;
  double load_seconds = 0;
  double compute_seconds = 0;
};

/// A name from a file without its control characters, which could steer a terminal.
std::string printable(std::string name);

}  // namespace rig::tool
