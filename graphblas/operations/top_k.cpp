// The first entries of each row in an order.
#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/rows.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/choosing.hpp"
#include "kernels/ranking_args.hpp"

namespace rig::detail {
namespace {

constexpr Offset kMostByWarps = 32;

Choice best_of_segments(Device& device, const Choice& given, const Values& keys, Offset k, const Operator& order) {
  const Offset segments = given.starts.size() - 1;
  const auto places = device.allocate<Offset>(segments + 1);
  for_each<choosing::count_kept>(device, places.size(), segments, given.starts, k, places);
  device.scan(places);
  const auto chosen = device.allocate<Offset>(device.read(places + segments));
  const RankingArgs args{.values = keys,
                         .list = given.slots,
                         .starts = given.starts,
                         .segments = segments,
                         .k = k,
                         .places = places,
                         .chosen = chosen};
  constexpr Kernel<Operator, RankingArgs> kByWarps{.name = "best::by_warps", .threads = 128};
  if (device.runs_kernels())
    launch(device, kByWarps, {order.type}, {divide_up(segments, kByWarps.threads)}, order, args);
  else run_loop(device, order.loops.best, order, &args, segments, grain_for(device, 8 * k));
  return {places, chosen};
}

/// Leaves k of each piece of a row.
Choice best_of_pieces(Device& device, const Choice& given, const Values& keys, Offset k, const Operator& order) {
  const Offset rows = given.starts.size() - 1;
  const Offset piece = device.tuning().ranked_piece;
  const auto first_pieces = device.allocate<Offset>(rows + 1);
  for_each<choosing::count_pieces>(device, rows + 1, rows, given.starts, piece, first_pieces);
  device.scan(first_pieces);
  const auto starts = device.allocate<Offset>(device.read(first_pieces + rows) + 1);
  for_each<choosing::start_pieces>(device, rows + 1, rows, given.starts, first_pieces, piece, starts);
  const Choice best = best_of_segments(device, {starts, given.slots}, keys, k, order);
  return {gather(device, per_slot(type_of<Offset>, best.starts.as<std::byte>()), first_pieces).bytes.as<Offset>(),
          best.slots};
}

/// On a GPU k is at most kMostByWarps.
Choice choose_best(const Storage& A, const Values& keys, Offset k, const Operator& order) {
  Device& device = *A.device;
  Choice choice{A.pattern->offsets(), {}};
  if (device.runs_kernels()) {
    const Offset piece = device.tuning().ranked_piece;
    for (Offset longest = A.pattern->profile(device).longest_row; longest > piece;
         longest = divide_up(longest, piece) * k) {
      device.chose(Path::top_pieces, "a row has up to {} candidates", longest);
      choice = best_of_pieces(device, choice, keys, k, order);
    }
  }
  device.chose(device.runs_kernels() ? Path::top_warps : Path::top_cpu, "{} of each row", k);
  return best_of_segments(device, choice, keys, k, order);
}

Storage best_by_merging(const Storage& A, const Values& keys, Offset k, const Operator& order) {
  constexpr Kernel<Offset, Operator, MergeArgs> kMerge{"best::merge", Driver::for_each};
  Device& device = *A.device;
  device.chose(Path::top_merged, "{} of each row are more than a warp holds", k);
  const Storage::Walk walk = A.walk();
  auto sorted = device.allocate<Offset>(A.slots());
  auto spare = device.allocate<Offset>(A.slots());
  for_each<choosing::own_slot>(device, A.slots(), sorted, spare);
  for (Offset width = 1; width < A.pattern->profile(device).longest_row; width *= 2) {
    const MergeArgs args{.matrix = walk, .values = keys, .k = k, .width = width, .from = sorted, .to = spare};
    launch(device, kMerge, {order.type}, grid_over(device, A.slots()), A.slots(), order, args);
    std::swap(sorted, spare);
  }
  const auto chosen = device.zeros<Word>(words_for(A.slots()));
  for_each<choosing::mark_first>(device, A.slots(), walk, k, sorted, chosen);
  return keep_entries(A, make_presence(chosen));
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
  Operation operation("top_k", C, {A.object}, &order);
  if (k < 0) throw InvalidValue(fmt::format("top_k: k must be at least 0, but it is {}", k));
  operation.expect(A.shape());
  const Storage entries = to_sparse(operation.read(A));
  operation.write(best_of_rows(entries, entries.values, k, order));
}

void core::best_columns(const char* name, const Output& w, Operand A, const Operator& order) {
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
