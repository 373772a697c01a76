// The graph algorithms. Each takes its options in the order of their struct.
#include <nanobind/stl/vector.h>

#include "graphblas/graphblas.hpp"
#include "python/binding/target.hpp"

namespace rig::python {
namespace {

using namespace nb::literals;
using Vertices = std::vector<Index>;

template <class Typed>
Handle handle_of(const Typed& object) {
  return Handle(detail::Access::object(object));
}

template <class T>
bool holds(const Handle& A) {
  return A.domain()->type->code == detail::code_of<T>();
}

/// The values cast to T. A matrix that holds them already shares its caches with the result.
template <class T>
Matrix<T> cast_to(const Handle& A) {
  if (holds<T>(A)) return detail::matrix_of<T>(A.snapshot());
  Matrix<T> cast(0, 0, A.context());
  core::assign({.object = &detail::Access::object(cast), .adopts = true}, {}, A.operand());
  return cast;
}

/// As detail::adjacency.
Matrix<bool> pattern_of(const Handle& A) {
  if (holds<bool>(A)) return cast_to<bool>(A);
  Matrix<bool> pattern(0, 0, A.context());
  const auto one = builtin_function(dynamic::OpCode::one, dynamic::builtin_domain(detail::TypeCode::boolean));
  core::apply({.object = &detail::Access::object(pattern), .adopts = true}, std::array{A.operand()},
              Described(Job::map, one));
  return pattern;
}

void require_real(const Handle& A) {
  if (A.domain()->is_user() || holds<Complex<float>>(A) || holds<Complex<double>>(A))
    throw dynamic::DomainMismatch("weights must be real numbers");
}

/// Calls body(a Matrix<bool> or a Matrix<double>).
template <class Body>
auto with_graph(const Handle& A, bool weighted, const Body& body) {
  const Locks locks({&A});
  if (!weighted || holds<bool>(A)) return body(pattern_of(A));
  require_real(A);
  return body(cast_to<double>(A));
}

template <class Body>
auto with_pattern(const Handle& A, const Body& body) {
  const Locks locks({&A});
  return body(pattern_of(A));
}

std::tuple<Handle, Handle> paths_from(const Handle& A, Index source, bool parents) {
  const Locks locks({&A});
  require_real(A);
  const auto search = [&]<class T>(T /*zero*/) {
    const auto found = shortest_paths(cast_to<T>(A), {source, parents});
    return std::tuple(handle_of(found.distances), handle_of(found.parents));
  };
  const detail::TypeCode code = A.domain()->type->code;
  if (code < detail::TypeCode::uint64) return search(std::int64_t{});
  if (code == detail::TypeCode::uint64) return search(std::uint64_t{});
  return holds<double>(A) ? search(double{}) : search(float{});
}

std::tuple<Handle, int, bool> rank_pages(const Handle& A, double damping, double tolerance, int iterations,
                                         bool weighted, const Handle* personalization, bool in_float) {
  const Locks locks({&A, personalization});
  PageRankOptions options{damping, tolerance, iterations, weighted};
  if (personalization != nullptr) options.personalization = detail::vector_of<double>(personalization->object());
  if (weighted) require_real(A);
  const auto rank = [&]<class Real>(Real /*zero*/) {
    const auto found = !weighted         ? pagerank<Real>(pattern_of(A), options)
                       : holds<float>(A) ? pagerank<Real>(cast_to<float>(A), options)
                                         : pagerank<Real>(cast_to<double>(A), options);
    return std::tuple(handle_of(found.scores), found.iterations, found.converged);
  };
  return in_float ? rank(float{}) : rank(double{});
}

void bind_paths(nb::module_& module) {
  module.def("bfs", [](const Handle& A, Index source, bool parents) {
    const BfsResult found = with_pattern(A, [&](const auto& G) { return bfs(G, {source, parents}); });
    return std::tuple(handle_of(found.levels), handle_of(found.parents));
  });
  module.def("shortest_paths", paths_from);
  module.def("distances_from", [](const Handle& A, const Vertices& sources, bool weighted) {
    return handle_of(with_graph(A, weighted, [&](const auto& G) { return distances_from(G, {sources, weighted}); }));
  });
  module.def("random_walks",
             [](const Handle& A, const Vertices& starts, Index length, std::uint64_t seed, bool weighted) {
               const RandomWalksOptions options{starts, length, seed, weighted};
               return handle_of(with_graph(A, weighted, [&](const auto& G) { return random_walks(G, options); }));
             });
}

void bind_centralities(nb::module_& module) {
  module.def("pagerank", rank_pages, "A"_a, "damping"_a, "tolerance"_a, "iterations"_a, "weighted"_a,
             "personalization"_a.none(), "in_float"_a);
  module.def("betweenness", [](const Handle& A, const Vertices& sources, Index samples, std::uint64_t seed) {
    return handle_of(with_pattern(A, [&](const auto& G) { return betweenness(G, {sources, samples, seed}); }));
  });
  module.def("closeness", [](const Handle& A, bool harmonic, const Vertices& sources, Index samples, std::uint64_t seed,
                             bool weighted) {
    const ClosenessOptions options{harmonic, sources, samples, seed, weighted};
    return handle_of(with_graph(A, weighted, [&](const auto& G) { return closeness(G, options); }));
  });
  module.def("eigenvector_centrality", [](const Handle& A, double tolerance, int iterations, bool weighted) {
    const EigenvectorOptions options{tolerance, iterations, weighted};
    const auto found = with_graph(A, weighted, [&](const auto& G) { return eigenvector_centrality(G, options); });
    return std::tuple(handle_of(found.scores), found.iterations, found.converged);
  });
  module.def("katz", [](const Handle& A, double alpha, double beta, bool normalized, double tolerance, int iterations,
                        bool weighted) {
    const KatzOptions options{alpha, beta, normalized, tolerance, iterations, weighted};
    const auto found = with_graph(A, weighted, [&](const auto& G) { return katz(G, options); });
    return std::tuple(handle_of(found.scores), found.iterations, found.converged);
  });
  module.def("hits", [](const Handle& A, double tolerance, int iterations, bool weighted) {
    const auto found =
        with_graph(A, weighted, [&](const auto& G) { return hits(G, {tolerance, iterations, weighted}); });
    return std::tuple(handle_of(found.hubs), handle_of(found.authorities), found.iterations, found.converged);
  });
}

void bind_structure(nb::module_& module) {
  const auto without_options = [&](const char* name, const auto& algorithm) {
    module.def(name, [algorithm](const Handle& A) { return handle_of(with_pattern(A, algorithm)); });
  };
  without_options("connected_components", [](const auto& G) { return connected_components(G); });
  without_options("strong_components", [](const auto& G) { return strong_components(G); });
  without_options("core_numbers", [](const auto& G) { return core_numbers(G); });
  without_options("local_clustering", [](const auto& G) { return local_clustering(G); });
  without_options("jaccard", [](const auto& G) { return jaccard(G); });
  module.def("triangle_count",
             [](const Handle& A) { return with_pattern(A, [](const auto& G) { return triangle_count(G); }); });
  module.def("k_truss", [](const Handle& A, std::int64_t k) {
    return handle_of(with_pattern(A, [&](const auto& G) { return k_truss(G, {k}); }));
  });
  module.def("similar_vertices", [](const Handle& A, const Vertices& vertices, Index top, bool neighbors) {
    return handle_of(with_pattern(A, [&](const auto& G) { return similar_vertices(G, {vertices, top, neighbors}); }));
  });
  module.def("label_propagation", [](const Handle& A, int iterations) {
    return handle_of(with_pattern(A, [&](const auto& G) { return label_propagation(G, {iterations}); }));
  });
  module.def("communities", [](const Handle& A, bool refined, double resolution, std::uint64_t seed, bool weighted) {
    const LouvainOptions options{resolution, seed, weighted};
    const auto found =
        with_graph(A, weighted, [&](const auto& G) { return refined ? leiden(G, options) : louvain(G, options); });
    return std::tuple(handle_of(found.labels), found.modularity);
  });
}

}  // namespace

void bind_algorithms(nb::module_& module) {
  bind_paths(module);
  bind_centralities(module);
  bind_structure(module);
}

}  // namespace rig::python
