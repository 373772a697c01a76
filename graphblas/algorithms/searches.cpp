#include "graphblas/algorithms/searches.hpp"

#include <numeric>
#include <random>

#include "graphblas/algorithms/checks.hpp"

namespace rig::detail {

std::vector<Index> sources_of(const char* algorithm, Index vertices, const std::vector<Index>& listed, Index samples,
                              std::uint64_t seed) {
  require_at_least(algorithm, "samples", samples, 0);
  if (samples > 0 && !listed.empty())
    throw InvalidValue(fmt::format("{}: give either sources or samples, not both", algorithm));
  for (const Index source : listed) require_vertex(algorithm, source, vertices);
  if (!listed.empty()) return listed;
  if (vertices > std::numeric_limits<Column>::max())
    throw OutOfMemory(fmt::format("{}: cannot list all of {} vertices", algorithm, vertices));
  std::vector<Index> sources(vertices);
  std::iota(sources.begin(), sources.end(), Index{0});
  if (samples == 0 || samples >= vertices) return sources;
  // std::sample draws differently in each standard library.
  std::mt19937_64 random(seed);
  for (Index k = 0; k < samples; ++k)
    std::swap(sources[k], sources[k + static_cast<Index>(random() % static_cast<std::uint64_t>(vertices - k))]);
  sources.resize(samples);
  return sources;
}

std::vector<std::span<const Index>> batches_of(const std::vector<Index>& sources, Index size, const Matrix<bool>& A) {
  constexpr Index kLargestBatch = 1024;
  constexpr Index kEntriesPerPosition = 128;  // A search needs about as much memory for these as for one vertex.
  const Index positions = Index{1} << (A.context().is_gpu() ? 26 : 22);
  const Index each = A.nrows() + A.nvals() / kEntriesPerPosition + 1;
  if (size == 0) size = std::min(positions / each, kLargestBatch);
  size = std::max<Index>(std::min(size, std::numeric_limits<Column>::max() / each), 1);
  std::vector<std::span<const Index>> batches;
  for (Index first = 0; first < std::ssize(sources); first += size)
    batches.push_back(std::span(sources).subspan(first, std::min(size, std::ssize(sources) - first)));
  return batches;
}

Matrix<std::int32_t> levels_from(std::span<const Index> sources, const Matrix<bool>& A) {
  constexpr PropagateOptions kOnce{.keep = Keep::first};
  const auto start = starts_at<std::int32_t>(sources, 0, A.nrows(), A.context());
  if (experimental::is_repeatable(A.context()))
    return propagate(start, A, semiring(min<std::int32_t>, NextLevel{}), kOnce);
  return propagate(start, A, semiring(any<std::int32_t>, NextLevel{}), kOnce);
}

}  // namespace rig::detail
