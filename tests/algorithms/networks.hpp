// Graphs on the host, for the references of the algorithms: odd ones, seeded ones, and those of the reference data.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "tests/io/scratch.hpp"
#include "tests/support/random.hpp"

namespace rig::test {

struct Arc {
  Index from;
  Index to;
  double weight = 1;
};

struct Network {
  std::string name;
  Index n;
  std::vector<std::vector<Arc>> out = std::vector<std::vector<Arc>>(n);

  /// An arc that is there already stays as it is.
  void add(Index from, Index to, double weight = 1) {
    if (find(from, to) == nullptr) out[from].push_back({from, to, weight});
  }

  void join(Index one, Index other, double weight = 1) {
    add(one, other, weight);
    add(other, one, weight);
  }

  [[nodiscard]] const Arc* find(Index from, Index to) const {
    for (const Arc& arc : out[from]) {
      if (arc.to == to) return &arc;
    }
    return nullptr;
  }

  template <class Visit>
  void for_arcs(const Visit& visit) const {
    for (const std::vector<Arc>& arcs : out) {
      for (const Arc& arc : arcs) visit(arc);
    }
  }

  /// In rising order, without directions and loops.
  [[nodiscard]] std::vector<std::vector<Index>> neighbours() const {
    std::vector<std::vector<Index>> lists(n);
    for_arcs([&](const Arc& arc) {
      if (arc.from == arc.to) return;
      lists[arc.from].push_back(arc.to);
      lists[arc.to].push_back(arc.from);
    });
    for (std::vector<Index>& list : lists) {
      std::ranges::sort(list);
      list.erase(std::ranges::unique(list).begin(), list.end());
    }
    return lists;
  }

  /// Vertex v is row v * spread.
  [[nodiscard]] Matrix<double> matrix(const Context& where = untuned_context(), Index spread = 1) const {
    Matrix<double>::Tuples entries;
    for_arcs([&](const Arc& arc) {
      entries.rows.push_back(arc.from * spread);
      entries.columns.push_back(arc.to * spread);
      entries.values.push_back(arc.weight);
    });
    return Matrix<double>::from_tuples(n * spread, n * spread, entries.rows, entries.columns, entries.values, where);
  }
};

/// Low vertices are hubs. The weights are whole, from 0 to 4.
inline Network random_network(int number, Index n, Index arcs, bool symmetric) {
  const std::uint64_t seed = seed_for("networks", number);
  Random random(seed);
  Network network{fmt::format("random, seed {}", seed), n};
  for (Index k = 0; k < arcs; ++k) {
    const Index from = random.between(0, n - 1);
    const Index to = random.between(0, random.between(0, n - 1));
    const auto weight = static_cast<double>(random.between(0, 4));
    if (symmetric) network.join(from, to, weight);
    else if (random.one_in(3)) network.add(to, from, weight);
    else network.add(from, to, weight);
  }
  return network;
}

inline Network star_network(Index n) {
  Network star{"star", n};
  for (Index leaf = 0; leaf < n - 1; ++leaf) star.join(n - 1, leaf, 2);
  return star;
}

/// It is numbered out of order, by steps of 7, which must not divide n.
inline Network path_network(Index n, bool symmetric) {
  Network path{symmetric ? "path" : "directed path", n};
  for (Index k = 0; k + 1 < n; ++k) {
    path.add(7 * k % n, 7 * (k + 1) % n, 3);
    if (symmetric) path.add(7 * (k + 1) % n, 7 * k % n, 3);
  }
  return path;
}

inline std::vector<Network> small_networks() {
  const bool emulated = backend() == BackendKind::emulator;
  if (emulated && sweep_width() == 1) return {{"no vertices", 0}, {"no edges", 3}, random_network(0, 14, 40, false)};
  Network loops{"only loops", 3};
  for (const Index v : {0, 2}) loops.add(v, v, 2);
  Network zeros{"weights of 0", 3};
  zeros.join(0, 2, 0);
  std::vector<Network> networks{{"no vertices", 0}, {"one vertex", 1},      {"no edges", 3},        loops, zeros,
                                star_network(70),   path_network(90, true), path_network(40, false)};
  for (int number = 0; number < 6 * (emulated ? 1 : sweep_width()); ++number) {
    const Index n = 15 + 13 * (number % 6);
    networks.push_back(random_network(number, n, n * (1 + 2 * (number % 3)), number % 2 == 1));
  }
  return networks;
}

/// The contexts that an algorithm is tried on.
inline std::vector<Context> network_contexts() {
  if (backend() == BackendKind::emulator && sweep_width() == 1) return {context()};
  return {context(), hypersparse_context(), untuned_context()};
}

using NetworkCheck = std::function<void(const Network&, const Matrix<double>&)>;

inline void for_networks(const std::vector<Network>& networks, const NetworkCheck& check) {
  for (const Network& network : networks) {
    int number = 0;
    for (const Context& where : network_contexts()) {
      INFO(network.name, ", ", network.n, " vertices, context ", number);
      check(network, network.matrix(where));
      ++number;
    }
  }
}

/// The weights lose their signs.
inline void for_real_networks(const std::vector<std::string>& files, const NetworkCheck& check) {
  for (const std::string& file : files) {
    INFO(file);
    const auto read = read_matrix<double>(reference_folder() + "/graphs/" + file, untuned_context());
    const Matrix<double> A = apply(read, abs<double>);
    const auto entries = A.tuples();
    Network network{file, A.nrows()};
    for (std::size_t k = 0; k < entries.rows.size(); ++k)
      network.out[entries.rows[k]].push_back({entries.rows[k], entries.columns[k], entries.values[k]});
    check(network, A);
  }
}

/// Empty if the vector is full, and each value is near what is wanted.
inline std::string misfit(const Vector<double>& got, const std::vector<double>& wanted, double tolerance) {
  const std::vector<double> values = got.tuples().values;
  if (got.size() != std::ssize(wanted) || values.size() != wanted.size()) return "it is not full, or of another size";
  for (std::size_t v = 0; v < values.size(); ++v) {
    if (std::abs(values[v] - wanted[v]) <= tolerance * std::max(1.0, std::abs(wanted[v]))) continue;
    return fmt::format("vertex {} has {} and not {}", v, values[v], wanted[v]);
  }
  return "";
}

/// Each vertex gets the smallest vertex that has its label. The labels are below their number.
inline std::vector<Index> by_smallest(std::vector<Index> labels) {
  std::vector<Index> smallest(labels.size(), -1);
  for (Index v = 0; v < std::ssize(labels); ++v) {
    Index& first = smallest.at(labels[v]);
    if (first < 0) first = v;
    labels[v] = first;
  }
  return labels;
}

/// The weak components, by union and find, along the arcs that count.
inline std::vector<Index> pieces_of(const Network& network, const std::function<bool(const Arc&)>& counts = {}) {
  std::vector<Index> parent(network.n);
  for (Index v = 0; v < network.n; ++v) parent[v] = v;
  const auto root = [&](Index v) {
    while (parent[v] != v) v = parent[v] = parent[parent[v]];
    return v;
  };
  network.for_arcs([&](const Arc& arc) {
    if (counts && !counts(arc)) return;
    const Index one = root(arc.from);
    const Index other = root(arc.to);
    parent[std::max(one, other)] = std::min(one, other);
  });
  for (Index v = 0; v < network.n; ++v) parent[v] = root(v);
  return parent;
}

}  // namespace rig::test
