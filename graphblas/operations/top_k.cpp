// The first entries of each row in an order, or all of them.
#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/rows.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/choosing.hpp"
#include "kernels/ranking_args.hpp"

namespace rig::detail {
namespace {

constexpr Offset kMostByWarps = 32;

/// A value for each slot, in the type that the operator takes.
Values as_operands(const Storage& A, const Values& keys, const Operator& order) {
  return expand(*A.device, cast_values(*A.device, keys, A.slots(), *order.operands[0]), A.slots());
}

/// On a GPU k is at most kMostByWarps.
Choice choose_best(const Storage& A, const Values& given, Offset k, const Operator& order) {
  constexpr Kernel<Operator, RankingArgs> kOfTiles{.name = "best::of_tiles", .threads = kRankingThreads};
  constexpr Kernel<Operator, RankingArgs> kOfRows{.name = "best::of_rows", .threads = kRankingThreads};
  Device& device = *A.device;
  const Offset rows = A.rows.extent();
  const auto places = device.allocate<Offset>(rows + 1);
  for_each<choosing::count_kept>(device, rows + 1, rows, A.pattern->offsets(), k, places);
  device.scan(places);
  const Pattern::Profile profile = A.pattern->profile(device);
  const auto chosen = device.allocate<Offset>(k == 1 ? profile.occupied_rows : device.read(places + rows));
  const Values keys = as_operands(A, given, order);
  // In the longest row, the tiles' candidates are about as many as a tile's slots.
  const int tile_shift = std::max(device.tuning().ranked_tile_shift, bits_below(profile.longest_row * k) / 2);
  const Offset tiles = device.runs_kernels() && profile.longest_row >> tile_shift > 0 ? A.slots() >> tile_shift : 0;
  const auto of_tiles = device.allocate<Offset>(tiles * k);
  const Storage::Walk walk = tiles > 0 ? A.walk() : Storage::Walk{A.view(), {}};
  const RankingArgs args{.values = keys.bytes,
                         .matrix = walk,
                         .k = k,
                         .places = places,
                         .chosen = chosen,
                         .tile_shift = tile_shift,
                         .of_tiles = of_tiles};
  device.chose(device.runs_kernels() ? Path::top_warps : Path::top_cpu, "{} of each row", k);
  if (!device.runs_kernels()) {
    run_loop(device, order.loops.best, order, &args, rows, grain_for(device, A.slots() / rows));
    return {places, chosen};
  }
  if (tiles > 0) device.chose(Path::top_pieces, "a row has {} entries", profile.longest_row);
  launch(device, kOfTiles, {order.type}, {divide_up(tiles * kWordBits, kRankingThreads)}, order, args);
  launch(device, kOfRows, {order.type}, {divide_up(rows, kRankingThreads)}, order, args);
  return {places, chosen};
}

/// The slots of each row that is longer than `spared`, with its first k in order. The others stay as they are.
Array<Offset> merge_sort(const Storage& A, const Values& given, Offset k, Offset spared, const Operator& order) {
  constexpr Kernel<Offset, Operator, MergeArgs> kMerge{"best::merge", Driver::for_each};
  Device& device = *A.device;
  const Values keys = as_operands(A, given, order);
  const Storage::Walk walk = A.walk();
  auto sorted = device.allocate<Offset>(A.slots());
  auto spare = device.allocate<Offset>(A.slots());
  for_each<choosing::own_slot>(device, A.slots(), sorted, spare);
  for (Offset width = 1; width < A.pattern->profile(device).longest_row; width *= 2) {
    const MergeArgs args{
        .matrix = walk, .values = keys.bytes, .k = k, .spared = spared, .width = width, .from = sorted, .to = spare};
    launch(device, kMerge, {order.type}, grid_over(device, A.slots()), A.slots(), order, args);
    std::swap(sorted, spare);
  }
  return sorted;
}

Storage best_by_merging(const Storage& A, const Values& given, Offset k, const Operator& order) {
  Device& device = *A.device;
  device.chose(Path::top_merged, "{} of each row are more than a warp holds", k);
  const auto chosen = device.zeros<Word>(words_for(A.slots()));
  for_each<choosing::mark_first>(device, A.slots(), A.walk(), k, merge_sort(A, given, k, k, order), chosen);
  return keep_entries(A, make_presence(chosen));
}

Array<Offset> sorted_slots(const Storage& A, const Operator& order) {
  Device& device = *A.device;
  if (device.runs_kernels()) return merge_sort(A, A.values, A.slots(), 1, order);
  const Values keys = as_operands(A, A.values, order);
  const auto sorted = device.allocate<Offset>(A.slots());
  const RankingArgs args{.values = keys.bytes,
                         .matrix = A.view(),
                         .k = kAllInOrder,
                         .places = A.pattern->offsets(),
                         .chosen = sorted,
                         .tile_shift = 0,
                         .of_tiles = nullptr};
  run_loop(device, order.loops.best, order, &args, A.rows.extent(), grain_for(device, A.slots() / A.rows.extent()));
  return sorted;
}

}  // namespace

Storage take_choice(const Storage& A, const Axis& rows, const Choice& choice) {
  Device& device = *A.device;
  const auto indices = device.allocate<Column>(choice.slots.size());
  const Values values = values_like(device, A.values, indices.size());
  for_each<choosing::take>(device, indices.size(), choice.slots, A.view(), A.values, indices, values.unless_iso());
  return sparse_matrix(device, rows, A.columns, std::make_shared<const Pattern>(choice.starts, indices), values);
}

Storage best_of_rows(const Storage& A, const Values& keys, Offset k, const Operator& order) {
  Device& device = *A.device;
  if (k == 0) return empty_storage(device, A.rows, A.columns, *A.values.type);
  if (A.slots() == 0 || A.pattern->profile(device).longest_row <= k) return A;
  if (device.runs_kernels() && k > kMostByWarps) return best_by_merging(A, keys, k, order);
  return take_choice(A, A.rows, choose_best(A, keys, k, order));
}

void core::top_k(const Output& C, Operand A, Index k, const Operator& order) {
  if (k < 0) throw InvalidValue(fmt::format("top_k: k must be at least 0, but it is {}", k));
  if (is_distributed(A)) return collective::top_k(C, A, k, order);
  Operation operation("top_k", C, {A.object}, &order);
  operation.expect(A.shape());
  const Storage entries = to_sparse(operation.read(A));
  operation.write(best_of_rows(entries, entries.values, k, order));
}

void core::sort_rows(Object& values, Object& columns, Operand A, const Operator& order) {
  const auto write = [&](Object& object, const auto& result) {
    const Output output{.object = &object, .adopts = true};
    Operation operation("sort", output, {A.object}, &order);
    operation.expect(A.shape());
    operation.write(result(operation));
  };
  Storage moved;
  write(values, [&](const Operation& operation) {
    Device& device = operation.device();
    const Storage entries = to_sparse(operation.read(A));
    const Array<Offset> sorted = entries.slots() == 0 ? device.allocate<Offset>(0) : sorted_slots(entries, order);
    const Cells cells = allocate_cells(device, entries.slots());
    const auto origins = device.allocate<Index>(entries.slots());
    for_each<choosing::list_sorted>(device, cells.size(), entries.walk(), sorted, cells.rows.items, cells.columns.items,
                                    origins);
    moved = assemble(device, A.shape(), cells, per_slot(type_of<Index>, origins.as<std::byte>()), /*in_order=*/true);
    return moved.with(gather(device, entries.values, sorted));
  });
  write(columns, [&](const Operation& /*operation*/) { return moved; });
}

void core::best_columns(const char* name, const Output& w, Operand A, const Operator& order) {
  if (is_distributed(A)) return collective::best_columns(name, w, A, order);
  Operation operation(name, w, {A.object}, &order);
  Device& device = operation.device();
  operation.expect(vector_shape(A.shape().rows));
  const Storage entries = to_sparse(operation.read(A));
  if (entries.slots() == 0) {
    operation.write(empty_storage(device, {1}, entries.rows, type_of<Index>));
    return;
  }
  const Choice best = choose_best(entries, entries.values, 1, order);
  const auto columns = device.allocate<Index>(entries.rows.extent());
  const auto found =
      mark<choosing::first_column>(device, columns.size(), best.starts, best.slots, entries.view(), columns);
  operation.write(dense_vector(device, entries.rows, per_slot(type_of<Index>, columns.as<std::byte>()),
                               make_presence(found, best.slots.size())));
}

}  // namespace rig::detail
