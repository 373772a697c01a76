// A command's figures, for a person or as JSON.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "graphblas/io/read_options.hpp"

namespace rig::tool {

struct Vertex {
  std::string name;
  bool numeric;
};

/// Vertices with their scores, the best first.
using Ranking = std::vector<std::pair<Vertex, double>>;

/// How a file was read.
struct Reading {
  experimental::Format format;
  std::optional<experimental::FileColumns> columns;
};

/// The formats as --format and JSON spell them, in the order of experimental::Format.
inline constexpr std::array kFormatNames{
    "auto", "matrix-market", "edge-list", "adjacency-list", "adjacency-matrix", "metis", "dimacs", "konect", "rig"};

/// For a person: `edge list; source column 3 'sender', ...`.
std::string describe(const Reading& reading);

struct Report {
  using Figure = std::variant<std::int64_t, double, bool, Vertex, Ranking>;

  struct Entry {
    std::string section;
    std::string key;
    Figure figure;
  };

  /// The key is the JSON key. A person sees it with spaces for its underscores.
  void add(const char* key, const Figure& figure);

  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string summary() const;

  /// If not empty, `add` puts its figure in an object of this name.
  std::string section;
  std::vector<Entry> figures;
  std::optional<Reading> input;
  bool on_gpu = false;
  std::string device_name;
  double load_seconds = 0;
  double compute_seconds = 0;
};

}  // namespace rig::tool
