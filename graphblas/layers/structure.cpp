#include "graphblas/layers/structure.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail::layers {
namespace {

/// Hands out one array after another, each aligned and padded as the pool's are. Without memory it only counts.
class Carver {
 public:
  explicit Carver(std::int64_t* memory) : memory_(memory) {}

  template <class T>
  Array<T> next(Offset count) {
    constexpr Offset kLineItems = 16;
    constexpr Offset kLine = kLineItems * sizeof(std::int64_t);
    const Offset first = std::exchange(used_, used_ + (count * Offset{sizeof(T)} / kLine + 1) * kLineItems);
    return borrow<T>(memory_ == nullptr ? nullptr : memory_ + first, count);
  }
  [[nodiscard]] Offset used() const { return used_; }

 private:
  std::int64_t* memory_;
  Offset used_ = 0;
};

struct LineArrays {
  Array<Offset> offsets;
  Array<Column> indices;
  Array<Column> edge_of_slot;
  RowIndex index;
  Array<Word> occupied;

  LineArrays(Carver& carver, Index lines, Offset edges)
      : offsets(carver.next<Offset>(lines + 1)),
        indices(carver.next<Column>(edges)),
        edge_of_slot(carver.next<Column>(edges)),
        index{{carver.next<Word>(words_for(edges)), carver.next<Offset>(words_for(edges) + 1)},
              carver.next<Column>(std::min(lines, edges))},
        occupied(carver.next<Word>(words_for(lines))) {}
};

struct GraphArrays {
  Carver carver;
  LineArrays by_row;
  LineArrays by_column;
  Array<Column> slot_of_edge;

  GraphArrays(std::int64_t* memory, const Facts& facts)
      : carver(memory),
        by_row(carver, facts.rows, facts.edges),
        by_column(carver, facts.columns, facts.edges),
        slot_of_edge(carver.next<Column>(facts.edges)) {}
};

GraphArrays arrays_in(const Tensor& structure, const Facts& facts) {
  const Offset size = structure_size(facts.rows, facts.columns, facts.edges);
  return {read_integers<std::int64_t>("the structure", structure, size), facts};
}

constexpr int kCountBits = 31;

std::int64_t summary_of(const Pattern::Profile& profile) {
  return (Offset{profile.scattered ? 1 : 0} << kCountBits | profile.longest_row) << kCountBits | profile.occupied_rows;
}

Pattern::Profile profile_from(std::int64_t summary, const LineArrays& arrays) {
  const Offset occupied = summary & kMaxExtent;
  return {.longest_row = summary >> kCountBits & kMaxExtent,
          .occupied_rows = occupied,
          .occupied = occupied == arrays.offsets.size() - 1 ? nullptr : make_presence(arrays.occupied, occupied),
          .scattered = summary >> 2 * kCountBits != 0};
}

/// One of the caller's two lists, and the size of the dimension that it indexes.
struct IndexList {
  foreign::IntegersView indices;
  Index size;
};

IndexList read_list(Device& device, const char* name, const Tensor& list, Offset edges, Index size) {
  const bool wide = list.code == TypeCode::int64;
  const foreign::IntegersView indices{read_packed(name, list, edges, 1, wide ? list.code : TypeCode::int32), wide};
  const auto found = device.zeros<Offset>(1);
  for_each<layering::find_stray>(device, edges, indices, edges, size, found);
  const Offset edge = edges - device.read(found.data());
  if (edge == edges) return {indices, size};
  const Index index = wide ? device.read(static_cast<const Index*>(list.data) + edge)
                           : device.read(static_cast<const Column*>(list.data) + edge);
  throw IndexOutOfBounds(fmt::format("Graph: {0}[{1}] is {2}, but there are {3} {0}", name, edge, index, size));
}

template <class T>
void copy_array(Device& device, const Array<T>& to, const Array<T>& from) {
  assert(to.size() == from.size());
  device.backend().copy(to, from, to.bytes());
}

/// Fills the arrays of a graph that has edges, and returns the summary of their profile.
std::int64_t orient(Device& device, IndexList major, IndexList minor, const LineArrays& arrays, Column* slot_of_edge) {
  const Offset edges = arrays.indices.size();
  SortedCells sorted{
      {major.size}, {minor.size}, bits_below(minor.size), device.allocate<Key>(edges), device.allocate<Offset>(edges)};
  for_each<layering::key_of_edge>(device, edges, major.indices, minor.indices, sorted.shift, sorted.keys, sorted.order);
  device.sort(sorted.keys, sorted.order, 0, sorted.shift + bits_below(major.size));
  for_each<layering::link_slot>(device, edges, sorted.order, arrays.edge_of_slot, slot_of_edge);
  for_each<tuples::offset_of_row>(device, major.size + 1, sorted.keys, edges, sorted.shift, Ranks{}, arrays.offsets);
  for_each<tuples::column_of_key>(device, edges, sorted.keys, sorted.shift, Ranks{}, arrays.indices);

  const Pattern::Profile profile = Pattern(arrays.offsets, arrays.indices, /*sorted=*/false).profile(device);
  const RowIndex index = index_rows(device, arrays.offsets, edges);
  copy_array(device, arrays.index.heads.words, index.heads.words);
  copy_array(device, arrays.index.heads.before, index.heads.before);
  copy_array(device, arrays.index.rows.first(profile.occupied_rows), index.rows.first(profile.occupied_rows));
  if (profile.occupied) copy_array(device, arrays.occupied, profile.occupied->words());
  return summary_of(profile);
}

Orientation orientation_of(Device& device, const LineArrays& arrays, const Array<Column>& indices, Index index_count,
                           std::int64_t summary) {
  const Pattern::Profile profile = profile_from(summary, arrays);
  auto pattern = std::make_shared<const Pattern>(arrays.offsets, indices, profile, arrays.index);
  return {sparse_matrix(device, {arrays.offsets.size() - 1}, {index_count}, std::move(pattern), {}),
          arrays.edge_of_slot, profile.occupied};
}

}  // namespace

Offset structure_size(Index rows, Index columns, Index edges) {
  if (std::min({rows, columns, edges}) < 0 || std::max({rows, columns, edges}) > kMaxExtent) {
    throw InvalidValue(
        fmt::format("Graph: it is {}x{} with {} edges, but each must be from 0 to 2^31 - 1", rows, columns, edges));
  }
  return GraphArrays(nullptr, {rows, columns, edges, 0, 0}).carver.used();
}

Facts build(const Site& site, const Tensor& rows, const Tensor& columns, Index row_count, Index column_count,
            const Tensor& structure) {
  const Running running("Graph", site);
  Device& device = running.device();
  Facts facts{row_count, column_count, rows.rows, 0, 0};
  const GraphArrays arrays = arrays_in(structure, facts);
  const IndexList heads = read_list(device, "rows", rows, facts.edges, row_count);
  const IndexList tails = read_list(device, "columns", columns, facts.edges, column_count);
  device.backend().zero(structure.data, structure.rows * sizeof(std::int64_t));
  if (facts.edges > 0) {
    facts.row_profile = orient(device, heads, tails, arrays.by_row, arrays.slot_of_edge);
    facts.column_profile = orient(device, tails, heads, arrays.by_column, nullptr);
  }
  device.synchronize();  // From here on, any stream may read it.
  return facts;
}

Structure read_structure(Device& device, const Graph& graph) {
  const Facts& facts = graph.facts;
  const GraphArrays arrays = arrays_in(graph.structure, facts);
  const LineArrays& rows = arrays.by_row;
  const Orientation by_row = orientation_of(device, rows, rows.indices, facts.columns, facts.row_profile);
  StructureView pattern = by_row.pattern.view();
  pattern.row_index = rows.index.view();
  return {
      .by_row = by_row,
      .by_column = orientation_of(device, arrays.by_column, arrays.by_column.indices, facts.rows, facts.column_profile),
      .edges = {pattern, arrays.slot_of_edge},
      .incidence = orientation_of(device, rows, rows.edge_of_slot, facts.edges, facts.row_profile).pattern};
}

void list_edges(const Site& site, const Graph& graph, const Tensor& rows, const Tensor& columns) {
  const Running running("edges", site);
  const Offset edges = graph.facts.edges;
  for_each<layering::list_edge>(running.device(), edges, read_structure(running.device(), graph).edges,
                                read_integers<Index>("rows", rows, edges),
                                read_integers<Index>("columns", columns, edges));
}

}  // namespace rig::detail::layers
