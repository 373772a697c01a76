#include "benchmarks/graph_calls.hpp"

#include <fmt/core.h>

#include "benchmarks/report.hpp"

namespace rig::bench {
namespace {

constexpr Index kManySources = 64;

/// check(result) returns the note.
template <class Call, class Check>
ReadyCall ready(const Call& call, const Check& check) {
  const auto result = std::make_shared<std::optional<decltype(call())>>();
  return {[=] { result->emplace(call()); }, [=]() -> std::string { return check(result->value()); }};
}

Matrix<bool> undirected(const Matrix<bool>& A) {
  return select(Matrix<bool>(ewise_add(A, transposed(A), pair<bool>)), offdiag());
}

Vector<Index> degree_in(const Matrix<bool>& G) { return mxv(G, Vector<bool>::full(G.ncols(), true), plus_pair<Index>); }

Index count_labels(const Vector<Index>& labels) {
  return Vector<bool>::from_pattern(labels.size(), labels, true).nvals();
}

/// Whether the ends of each edge have different labels.
Matrix<bool> crossings(const Matrix<bool>& A, const Vector<Index>& labels) {
  return apply(A, by_row(labels), by_column(labels), RIG_LAMBDA((bool, Index from, Index to) { return from != to; }));
}

/// Spread evenly over the vertices that have edges.
std::vector<Index> busy_vertices(const Matrix<bool>& A, Index count) {
  const Vector<Index> busy = indices_of(degree_in(A));
  std::vector<Index> places(count);
  for (Index k = 0; k < count; ++k) places[k] = (k * busy.size() / count + 7919 * (k + 1)) % busy.size();
  return Vector<Index>(extract(busy, places)).tuples().values;
}

ReadyCall search(const Input& input) {
  return ready(
      [A = input.pattern, source = busy_vertices(input.pattern, 1).front()] { return bfs(A, {.source = source}); },
      [](const BfsResult& found) { return fmt::format("{} levels", reduce(found.levels, max<int>)); });
}

ReadyCall lengths(const Input& input) {
  const Index source = busy_vertices(input.pattern, 1).front();
  return ready([=, A = with_random_values<float>(input.pattern, 1)] { return shortest_paths(A, {.source = source}); },
               [=](const auto& found) {
                 require(found.distances.nvals() == bfs(input.pattern, {.source = source}).levels.nvals(), "distances");
                 return "";
               });
}

ReadyCall ranks(const Input& input) {
  return ready([A = input.pattern] { return pagerank<float>(A, {.tolerance = 0, .iterations = 20}); },
               [](const auto& found) {
                 require(std::abs(reduce(found.scores, plus<double>) - 1) < 1e-3, "the sum of the ranks");
                 return "";
               });
}

ReadyCall weak_components(const Input& input) {
  return ready([A = input.pattern] { return connected_components(A); },
               [A = input.pattern](const Vector<Index>& labels) {
                 require(!reduce(crossings(A, labels), logical_or<bool>), "components");
                 return fmt::format("{} components", count_labels(labels));
               });
}

ReadyCall triangles(const Input& input) {
  return ready([A = input.pattern] { return triangle_count(A); }, [](Index count) { return fmt::format("{}", count); });
}

ReadyCall truss(const Input& input) {
  return ready([A = input.pattern] { return k_truss(A, {.k = 4}); },
               [A = input.pattern](const Matrix<bool>& T) {
                 require(Matrix<bool>(ewise_mult(T, undirected(A), pair<bool>)).nvals() == T.nvals() &&
                             reduce(degree_in(T), min<Index>) >= 3,
                         "the truss");
                 return fmt::format("{} edges", T.nvals() / 2);
               });
}

/// A path of d edges has d - 1 vertices between its ends, which gives the sum of the scores.
ReadyCall between(const Input& input) {
  const std::vector<Index> sources = busy_vertices(input.pattern, kManySources);
  return ready([=, A = input.pattern] { return betweenness(A, {.sources = sources}); },
               [=, A = input.pattern](const Vector<double>& scores) {
                 double expected = 0;
                 int depth = 0;
                 for (const Index source : sources) {
                   const Vector<std::int32_t> levels = bfs(A, {.source = source}).levels;
                   expected += reduce(levels, plus<double>) - static_cast<double>(levels.nvals() - 1);
                   depth = std::max(depth, reduce(levels, max<int>));
                 }
                 require(std::abs(reduce(scores, plus<double>) - expected) <= 1e-8 * expected, "the sum of the scores");
                 return fmt::format("{} levels", depth);
               });
}

ReadyCall nearness(const Input& input) {
  return ready([A = input.pattern,
                sources = busy_vertices(input.pattern, kManySources)] { return closeness(A, {.sources = sources}); },
               [](const Vector<double>& scores) {
                 require(reduce(scores, min<double>) >= 0 && reduce(scores, max<double>) <= 1, "closeness");
                 return "";
               });
}

/// A vertex has at least as many neighbours of its own core number or more as that number.
ReadyCall cores(const Input& input) {
  return ready(
      [A = input.pattern] { return core_numbers(A); },
      [A = input.pattern](const Vector<Index>& core) {
        const auto is_as_deep = RIG_LAMBDA((bool, Index own, Index other) { return other >= own; });
        const Vector<Index> support = degree_in(select(undirected(A), by_row(core), by_column(core), is_as_deep));
        require(reduce(Vector<bool>(ewise_union(support, 0, core, 0, greater_equal<Index>)), logical_and<bool>),
                "cores");
        return fmt::format("degeneracy {}", reduce(core, max<Index>));
      });
}

/// The transpose is built in every call.
ReadyCall strong(const Input& input) {
  const Matrix<bool> A = select(Matrix<bool>(apply(input.pattern, random_uniform<bool>())), identity<bool>);
  return ready([=] { return A.drop_caches(), strong_components(A); },
               [=](const Vector<Index>& labels) {
                 const Index source = busy_vertices(A, 1).front();
                 const Vector<bool> around = ewise_mult(bfs(A, {.source = source}).levels,
                                                        bfs(transposed(A), {.source = source}).levels, pair<bool>);
                 const Vector<Index> alike = select(labels, bind_second(equal<Index>, labels.get(source).value()));
                 require(around == Vector<bool>(apply(alike, one<bool>)), "strong components");
                 return fmt::format("{} components", count_labels(labels));
               });
}

double recomputed_modularity(const Matrix<bool>& A, const Vector<Index>& labels) {
  const Matrix<bool> G = undirected(A);
  const auto loops = static_cast<double>(Vector<bool>(diagonal(A)).nvals());
  const double total = static_cast<double>(G.nvals()) + 2 * loops;
  const Vector<double> degree = ewise_add(
      degree_in(G), Vector<double>(apply(Vector<bool>(diagonal(A)), bind_second(second<double>, 2))), plus<double>);
  const Vector<double> volume = scatter(degree, labels, labels.size(), plus<double>);
  return 1 - reduce(crossings(G, labels), plus<double>) / total -
         reduce(Vector<double>(apply(volume, volume, times<double>)), plus<double>) / total / total;
}

template <bool kLeiden>
ReadyCall communities(const Input& input) {
  const double stated = kLeiden ? input.pick({0.066, 0.086, 0.995, 0.918}) : input.pick({0.066, 0.074, 0.995, 0.920});
  return ready([A = input.pattern] { return kLeiden ? leiden(A) : louvain(A); },
               [=, A = input.pattern](const LouvainResult& found) {
                 require(std::abs(found.modularity - recomputed_modularity(A, found.labels)) < 1e-9, "the modularity");
                 return fmt::format("modularity {:.4f}{}", found.modularity,
                                    stated > 0 ? fmt::format(", against {}", stated) : "");
               });
}

ReadyCall voting(const Input& input) {
  return ready([A = input.pattern] { return label_propagation(A, {.iterations = 10}); },
               [](const Vector<Index>& labels) { return fmt::format("{} labels", count_labels(labels)); });
}

ReadyCall clustering(const Input& input) {
  return ready([A = input.pattern] { return local_clustering(A); },
               [](const Vector<double>& found) {
                 require(reduce(found, min<double>) >= 0 && reduce(found, max<double>) <= 1, "clustering");
                 return fmt::format("average {:.4g}", reduce(found, plus<double>) / static_cast<double>(found.size()));
               });
}

/// A similarity J of degrees a and b means J (a + b) / (1 + J) common neighbours. They count each triangle six times.
ReadyCall similarity(const Input& input) {
  return ready([A = input.pattern] { return jaccard(A); },
               [A = input.pattern](const Matrix<double>& J) {
                 const Vector<Index> degree = degree_in(undirected(A));
                 const auto common =
                     RIG_LAMBDA((double j, double a, double b) { return std::llround(j * (a + b) / (1 + j)); });
                 require(reduce(Matrix<Index>(apply(J, by_row(degree), by_column(degree), common)), plus<Index>) ==
                             6 * triangle_count(A),
                         "Jaccard");
                 return "";
               });
}

ReadyCall most_alike(const Input& input) {
  return ready([A = input.pattern,
                asked = busy_vertices(input.pattern, 1024)] { return similar_vertices(A, {.vertices = asked}); },
               [](const Matrix<double>& found) {
                 require(found.nvals() <= 10 * found.nrows() && reduce(found, max<double>) <= 1, "similar vertices");
                 return "";
               });
}

template <int kWhich>
ReadyCall centrality(const Input& input) {
  return ready(
      [A = input.pattern] {
        if (kWhich == 0) return eigenvector_centrality(A, {.tolerance = 0, .iterations = 20}).scores;
        if (kWhich == 1) return katz(A, {.alpha = 1e-4, .tolerance = 0, .iterations = 20}).scores;
        return hits(A, {.tolerance = 0, .iterations = 20}).hubs;
      },
      [](const Vector<double>& scores) {
        const Vector<double> squares = apply(scores, scores, times<double>);
        require(std::abs(reduce(kWhich == 2 ? scores : squares, plus<double>) - 1) < 1e-9, "the scores' norm");
        return "";
      });
}

/// The last step of every walk that makes it is an edge.
ReadyCall walks(const Input& input) {
  constexpr Index kSteps = 32;
  const RandomWalksOptions options{.starts = busy_vertices(input.pattern, 1 << 20), .length = kSteps};
  return ready([=, A = input.pattern] { return random_walks(A, options); },
               [A = input.pattern](const Matrix<Index>& found) {
                 const Vector<Index> to = extract(found, all, kSteps);
                 const Vector<Index> from =
                     ewise_mult(Vector<Index>(extract(found, all, kSteps - 1)), to, first<Index>);
                 const auto steps = Matrix<bool>::from_pattern(A.nrows(), A.ncols(), Vector<Index>(values_of(from)),
                                                               Vector<Index>(values_of(to)), true);
                 require(Matrix<bool>(ewise_mult(steps, A, pair<bool>)).nvals() == steps.nvals(), "the walks");
                 return fmt::format("{} reach the end", to.nvals());
               });
}

/// Each hop starts from the different vertices that the last one drew.
ReadyCall neighbourhoods(const Input& input) {
  const auto seeds = Vector<Index>::from_tuples(1024, all, busy_vertices(input.pattern, 1024));
  return ready(
      [=, A = input.pattern] {
        std::vector<Matrix<bool>> hops;
        Vector<Index> from = seeds;
        for (const Index k : {15, 10, 5}) {
          if (!hops.empty())
            from = indices_of(Vector<bool>::from_pattern(A.nrows(), Vector<Index>(indices_of(hops.back())), true));
          hops.emplace_back(sample_rows(A, from, k, {.seed = hops.size()}));
        }
        return std::pair{hops, from};
      },
      [A = input.pattern](const auto& found) {
        const Matrix<bool> rows = extract(A, found.second, all);
        const Index expected = reduce(Vector<Index>(apply(degree_in(rows), bind_second(min<Index>, 5))), plus<Index>);
        require(Matrix<bool>(ewise_mult(found.first.back(), rows, pair<bool>)).nvals() == expected, "the sample");
        return fmt::format("{} edges in the last hop", expected);
      });
}

}  // namespace

const std::vector<GraphCall>& graph_calls() {
  static const std::vector<GraphCall> all{
      {"BFS", search},
      {"Shortest paths", lengths},
      {"PageRank, 20 iterations", ranks, {23.4, 30.4, 11.2, 3.9}},
      {"Components", weak_components, {21.7, 40.3, 58.9, 19.2}},
      {"Triangles", triangles, {772, 142, 38.8, 52.8}},
      {"k-truss, k = 4", truss, {4100, 94.6, 13.8, 40.6}},
      {"Betweenness, 64 sources", between, {2350, 3288, 1080, 994}},
      {"Closeness, 64 sources", nearness},
      {"Core numbers", cores, {292, 31.3, 11.5, 223}},
      {"Strong components of half the entries", strong, {3494, 38.5, 0, 78.3}},
      {"Louvain", communities<false>, {1403, 4063, 347, 6771}},
      {"Leiden", communities<true>, {1764, 2827, 477, 3189}},
      {"Label propagation, 10 iterations", voting},
      {"Local clustering", clustering},
      {"Jaccard on every edge", similarity, {3711, 296, 37.9, 63}},
      {"Similar vertices of 1,024", most_alike},
      {"Eigenvector centrality, 20 iterations", centrality<0>},
      {"Katz, 20 iterations", centrality<1>},
      {"HITS, 20 iterations", centrality<2>},
      {"Walks, 2^20 of 32 steps", walks, {6.7, 7.3, 8.9, 6.5}, 0.8},
      {"Sampling 15, 10 and 5 from 1,024", neighbourhoods, {2.3, 2.1, 2.8, 1.5}},
  };
  return all;
}

}  // namespace rig::bench
