// One container under the handles of a scalar, a vector and a matrix. A vector is stored as a row, so to see it as a
// matrix of one column takes a copy.
#include "graphblas/c/entry.hpp"
#include "graphblas/core/operations.hpp"

namespace rig::detail::c {
namespace {

Rank rank_of(Kind kind) { return static_cast<Rank>(static_cast<int>(kind) - static_cast<int>(Kind::scalar)); }

Object as_vector(const Object& from) {
  const Shape shape = from.shape();
  if (shape.rank == Rank::vector) return from;
  Object vector(from.type(), {Rank::vector, 1, shape.rows}, from.context());
  if (shape.rank == Rank::matrix) core::extract({&vector}, {&from}, all, IndexList::single(0));
  else if (from.nvals() > 0) core::assign({&vector}, {}, Constant{&from.type(), nullptr, &from});
  return vector;
}

Container recast(const Container& from, Kind kind) {
  const Shape shape = from.object.shape();
  const Index rows = shape.rank == Rank::vector ? shape.columns : shape.rows;
  const Index columns = shape.rank == Rank::vector ? 1 : shape.columns;
  if (columns != 1 || (kind == Kind::scalar && rows != 1))
    fail(GrB_INVALID_OBJECT, fmt::format("an object that is {}x{} was cast to a {}", rows, columns, name_of(kind)));

  const Object vector = as_vector(from.object);
  Container to{kind == Kind::vector ? vector : Object(vector.type(), {rank_of(kind), rows, 1}, vector.context()),
               from.domain, from.options};
  to.options.hint = GrB_COLMAJOR;
  if (kind == Kind::matrix) core::assign({&to.object}, {all, IndexList::single(0)}, Operand{&vector});
  if (Bytes value(vector.type().size); kind == Kind::scalar && vector.get(0, 0, value.data()))
    core::assign({&to.object}, {}, Constant{&vector.type(), value.data(), nullptr});
  return to;
}

}  // namespace

Container& held_as(ContainerHandle& handle, Kind kind) {
  if (handle.held.object.shape().rank == rank_of(kind)) return handle.held;
  const std::scoped_lock lock(handle.casts.mutex);
  std::optional<Container>& cast = handle.casts.by_rank.at(static_cast<std::size_t>(rank_of(kind)));
  return cast ? *cast : cast.emplace(recast(handle.held, kind));
}

Changing::Changing(Handle* handle, Kind kind) {
  if (!kDropIn || !is_usable(handle) || !is_container(handle->kind) || !is_container(kind)) return;
  handle_ = static_cast<ContainerHandle*>(handle);
  if (Container& wanted = held_as(*handle_, kind); &wanted != &handle_->held) std::swap(wanted, handle_->held);
  handle_->casts.by_rank = {};
}

Changing::~Changing() {
  if (handle_ == nullptr) return;
  handle_->casts.by_rank = {};                           // The same call may have read it under another kind.
  if (std::uncaught_exceptions() > exceptions_) return;  // A call that fails changes nothing.
  handle_->held.options.packed_as = 0;
  handle_->on_host.packed = nullptr;
  handle_->on_host.snapshots_are_stale = true;
}

}  // namespace rig::detail::c
