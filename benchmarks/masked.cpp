// Masked mxm: the method that the library chooses, against the faster of the two.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

constexpr double kMostRegret = 3;

/// Collects undirected edges.
struct Edges {
  std::vector<Index> rows;
  std::vector<Index> columns;

  void join(Index i, Index j) {
    if (i == j) return;
    rows.insert(rows.end(), {i, j});
    columns.insert(columns.end(), {j, i});
  }
  [[nodiscard]] Matrix<bool> matrix(Index n) const { return Matrix<bool>::from_pattern(n, n, rows, columns, true); }
};

/// `count` vertices, `stride` apart, are joined to all others.
Matrix<bool> hubs(Index n, Index count, Index stride) {
  Edges edges;
  for (Index hub = 0; hub < count; ++hub) {
    for (Index i = 0; i < n; ++i) edges.join(hub * stride, i);
  }
  return edges.matrix(n);
}

/// Each vertex is a leaf of one of `count` centres, which come last, and the next vertex of a path.
Matrix<bool> stars(Index n, Index count) {
  Edges edges;
  for (Index i = 0; i + 1 < n; ++i) {
    edges.join(i, n - 1 - i % count);
    edges.join(i, i + 1);
  }
  return edges.matrix(n);
}

/// What factoring leaves: a band, and a dense border that ends in a dense corner.
Matrix<bool> arrow(Index n, Index band, Index border) {
  Edges edges;
  for (Index i = 0; i < n; ++i) {
    for (Index j = i + 1; j < std::min(n, i + band); ++j) edges.join(i, j);
    for (Index j = n - border; j < n; ++j) edges.join(i, j);
  }
  return edges.matrix(n);
}

Matrix<bool> graph_named(const std::string& name) {
  if (name == "hubs") return hubs(20'000, 11, 1);
  if (name == "spread hubs") return hubs(10'000, 40, 250);
  if (name == "star") return stars(40'000, 1);
  if (name == "stars") return stars(400'000, 200);
  if (name == "arrow") return arrow(8'000, 20, 100);
  if (name == "clique") return arrow(800, 800, 0);
  if (std::filesystem::exists(name)) return experimental::read_file<bool>(name, {.pattern = true}).matrix;
  return Input::load(name).pattern;
}

RIG_STRUCT(OneIn, Index rows; Index entries; bool operator()(float /*value*/, Index row, Index column) const { return row % rows == 1 % rows && (row * 7 + column * 3) % entries == 0;
});

struct Product {
  const char* name;
  Matrix<float> mask;
  Matrix<float> left;
  Matrix<float> right;
  bool transposed = false;
};

std::vector<Product> products_of(const Matrix<bool>& graph) {
  const Matrix<float> A = with_random_values<float>(graph);
  const Matrix<float> L = select(A, tril(-1));
  const Matrix<float> U = select(A, triu(1));
  const Matrix<float> few = select(A, OneIn{.rows = 1, .entries = 101});
  const Matrix<float> rows = select(A, OneIn{.rows = 101, .entries = 1});
  Matrix<float> narrow(A.nrows(), 4);
  narrow = 1.0F;
  const Matrix<float> fifth = select(narrow, OneIn{.rows = 1, .entries = 5});
  return {{"fifth: A narrow", fifth, A, narrow},
          {"A: A A", A, A, A},
          {"A: L U", A, L, U},
          {"A: U L", A, U, L},
          {"L: L L", L, L, L},
          {"U: U U", U, U, U},
          {"L: L U'", L, L, U, true},
          {"L: L L'", L, L, L, true},
          {"U: U U'", U, U, U, true},
          {"few: A A", few, A, A},
          {"rows: A A'", rows, A, A, true},
          {"A: few A", A, few, A},
          {"A: A few'", A, A, few, true}};
}

/// A slow method is run once.
double time_method(const Product& product, Method method, bool cached, Matrix<float>& C) {
  const auto call = [&] {
    C = Matrix<float>(product.mask.nrows(), product.mask.ncols());
    if (product.transposed)
      C(structure(product.mask)) = mxm(product.left, transposed(product.right), plus_times<float>, {.method = method});
    else C(structure(product.mask)) = mxm(product.left, product.right, plus_times<float>, {.method = method});
  };
  const auto prepare = [&] {
    if (!cached) product.right.drop_caches();
  };
  if (cached) std::ignore = Matrix<float>(transposed(product.right));
  const Index compiled = Context().counters().compilations;
  prepare();
  const double first = time_once(call);
  constexpr double kSlow = 100;
  return first > kSlow && Context().counters().compilations == compiled ? first : time_median(call, 3, prepare);
}

}  // namespace

std::vector<std::string> masked_shapes() {
  return {"hubs",    "spread hubs", "star",        "stars",        "arrow",     "clique",
          "kron:10", "kron:18",     "urand:18:16", "urand:17:128", "road:1024", "mesh:48"};
}

void measure_masked(const Run& run, const std::string& input) {
  std::vector<Row> rows;
  for (const Product& product : products_of(graph_named(input))) {
    for (const bool cached : {false, true}) {
      Matrix<float> by_dot(0, 0);
      Matrix<float> by_saxpy(0, 0);
      Matrix<float> chosen(0, 0);
      const double dot = time_method(product, Method::dot, cached, by_dot);
      const double saxpy = time_method(product, Method::saxpy, cached, by_saxpy);
      const Index dots = Context().counters().kernels["mxm.dot"];
      const double time = time_method(product, Method::automatic, cached, chosen);
      require(alike(by_dot, by_saxpy) && alike(chosen, by_saxpy), fmt::format("{} on {}", product.name, input));
      rows.push_back({.operation = "Masked mxm, the worst choice",
                      .input = input,
                      .milliseconds = time,
                      .peer = dot < saxpy ? "dot" : "saxpy",
                      .peer_milliseconds = std::min(dot, saxpy),
                      .target = {1 / kMostRegret},
                      .note = fmt::format("{}{} by {}", product.name, cached ? ", transpose cached," : "",
                                          Context().counters().kernels["mxm.dot"] > dots ? "dot" : "saxpy")});
    }
  }
  double logarithms = 0;
  for (const Row& row : rows) logarithms += std::log(row.ratio());
  Row worst = std::ranges::min(rows, {}, &Row::ratio);
  worst.note += fmt::format("; the mean of {} is {}", rows.size(),
                            figure(std::exp(logarithms / static_cast<double>(rows.size()))));
  run.report.add(worst);
}

}  // namespace rig::bench
