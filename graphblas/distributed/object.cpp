// The members of a distributed Object that read it, or move it.
#include <cstring>

#include "graphblas/distributed/lists.hpp"

namespace rig::detail {
namespace {

void copy_own_tuples(const Object& A, Offset count, Index* rows, Index* columns, void* values) {
  collective::block_of(A).copy_first_tuples(count, rows, columns, values);
  const Index first = own_range(Cluster::of(A.context()), A.shape()).first;
  Index* const major = A.shape().rank == Rank::matrix ? rows : columns;
  for (Offset k = 0; k < count && major != nullptr; ++k) major[k] += first;
}

/// Each rank has all of A, and keeps what it owns.
Object divide(const Object& A, const Context& context) {
  Object result(A.type(), A.shape(), context, A.pinned_layout());
  const Output output{&result};
  CollectiveCall::run("to", output, {}, nullptr, [&](CollectiveCall& call) {
    call.cluster().agree_on(A.nvals());
    call.write(pick_lines(A.shape().rank, entries_of(A), indices_in(own_range(call.cluster(), A.shape()))));
  });
  return result;
}

Object gather_whole(const Object& A, const Context& context) {
  Object whole(A.type(), A.shape(), context, A.pinned_layout());
  together(A.context(), "to", [&] {
    const auto count = static_cast<std::size_t>(A.nvals());
    std::vector<Index> rows(count);
    std::vector<Index> columns(count);
    std::vector<std::max_align_t> values(count * A.type().size / sizeof(std::max_align_t) + 1);
    A.copy_tuples(rows.data(), columns.data(), values.data());
    core::build(whole, rows, columns, {A.type(), values.data(), count}, nullptr);
  });
  return whole;
}

}  // namespace

Offset collective::nvals(const Object& A) {
  Offset& known = A.share()->structure->nvals;
  if (known != kUnknown) return known;
  Cluster& cluster = Cluster::of(A.context());
  Offset count = 0;
  cluster.together("nvals", [&] {
    agree_on_object(cluster, A);
    count = A.shape().rank == Rank::scalar ? block_of(A).nvals() : cluster.sum(block_of(A).nvals());
  });
  return known = count;
}

// Each rank may ask for another cell. An answer is the value, and then whether there is one.
bool collective::get(const Object& A, Index row, Index column, void* value) {
  Cluster& cluster = Cluster::of(A.context());
  const Shape shape = A.shape();
  bool found = false;
  cluster.together("get", [&] {
    check_cell("get", shape, row, column);
    agree_on_object(cluster, A);
    const std::shared_ptr<Share> share = share_of(A);
    if (shape.rank == Rank::scalar) {
      found = share->block.get(0, 0, value);
      return;
    }
    const auto major_of = [&](Cell& cell) -> Index& { return shape.rank == Rank::matrix ? cell.row : cell.column; };
    const std::size_t bytes = A.type().size + 1;
    const Range own = own_range(cluster, shape);
    std::vector<Cell> cells = cluster.gather(Cell{row, column});
    std::vector<char> answers((cells.size() + 1) * bytes);
    Parts sent(cells.size(), Range{0, 0});
    Parts received = sent;
    received[cluster.partition(divided(shape)).owner(major_of(cells[cluster.rank()]))] = {cluster.ranks(), 1};
    for (int peer = 0; peer < cluster.ranks(); ++peer) {
      if (!own.contains(major_of(cells[peer]))) continue;
      major_of(cells[peer]) -= own.first;
      char* answer = &answers[peer * bytes];
      answer[bytes - 1] = share->block.get(cells[peer].row, cells[peer].column, answer) ? 1 : 0;
      sent[peer] = {peer, 1};
    }
    cluster.exchange_on_hosts(answers.data(), sent, answers.data(), received, bytes);
    found = answers.back() != 0;
    if (found) std::memcpy(value, &answers[cells.size() * bytes], bytes - 1);
  });
  return found;
}

void collective::copy_local_tuples(const Object& A, Index* rows, Index* columns, void* values) {
  copy_own_tuples(A, block_of(A).nvals(), rows, columns, values);
}

void collective::copy_first_tuples(const Object& A, Offset count, Index* rows, Index* columns, void* values) {
  if (A.shape().rank == Rank::scalar) return block_of(A).copy_first_tuples(count, rows, columns, values);
  if (A.nvals() == 0) return;  // The arrays may be null on some ranks only.
  Cluster& cluster = Cluster::of(A.context());
  cluster.together("tuples", [&] {
    agree_on_object(cluster, A);
    cluster.agree_on(count);
    Parts parts = cluster.line_up(block_of(A).nvals());
    for (Range& part : parts)
      part = {std::min(part.first, count), std::clamp<Offset>(count - part.first, 0, part.size)};
    const Range own = parts[cluster.rank()];
    const std::size_t bytes = A.type().size;
    const auto own_part = [&]<class T>(T* items, std::size_t each) {
      return items == nullptr ? nullptr : items + own.first * each;
    };
    copy_own_tuples(A, own.size, own_part(rows, 1), own_part(columns, 1),
                    own_part(static_cast<std::byte*>(values), bytes));
    const auto fill = [&](void* items, std::size_t item_bytes) {
      cluster.agree_on(items == nullptr ? 0 : 1);
      if (items != nullptr) cluster.exchange_on_hosts(items, Parts(parts.size(), own), items, parts, item_bytes);
    };
    fill(rows, sizeof(Index));
    fill(columns, sizeof(Index));
    fill(values, bytes);
  });
}

void collective::wait(const Object& A) {
  together(A.context(), "wait", [&] { share_of(A)->block.wait(); });
}

Object collective::to(const Object& A, const Context& context) {
  if (!is_distributed(A)) return divide(A, context);
  if (!is_distributed(context)) return gather_whole(A, context);
  throw InvalidValue("to: an object cannot move between two distributed contexts; build it there from local_tuples()");
}

void collective::pin_layout(Object& A, Layout layout) {
  const Output output{&A};
  CollectiveCall::run("pin_layout", output, {&A}, nullptr, [&](CollectiveCall& call) {
    call.cluster().agree_on(static_cast<Offset>(layout));
    call.keeps_structure_of(*share_of(A));
    call.output().object->pin_layout(layout);
  });
}

}  // namespace rig::detail
