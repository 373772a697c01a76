#include "graphblas/blas/objects.hpp"

#include "graphblas/blas/arithmetic.hpp"
#include "graphblas/blas/copies.hpp"
#include "graphblas/operations/build.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/foreign.hpp"

namespace rig::detail {
namespace {

/// The offsets in the view of an object that has no storage. Such a view may be in use, so none is ever given up.
class LastingZeros final : public Scratch {
 public:
  const Offset* at_least(Device& device, Offset count) {
    const std::scoped_lock lock(mutex_);
    const Offset longest = arrays_.empty() ? 0 : arrays_.back().size();
    if (longest < count) arrays_.push_back(device.zeros<Offset>(std::max(count, 2 * longest)));
    return arrays_.back();
  }

 private:
  std::mutex mutex_;
  std::vector<Array<Offset>> arrays_;
};

const char* name_of_copy(Rank rank) { return rank == Rank::matrix ? "to_matrix" : "to_vector"; }

Storage with_every_value(const Storage& storage) {
  return storage.with(expand(*storage.device, storage.values, storage.slots()));
}

Object folded_copy(const Context& context, Rank rank, const RawCsr& A, const Operator& duplicates) {
  Device& device = Device::of(context);
  const SparseOperand given = read_csr(device, "A", A);
  const Shape shape{rank, shape_of(A).rows, shape_of(A).columns};
  Cells cells = list_cells(given.storage);
  cells.columns = cells.columns.plus(-given.base);
  if (A.transposed) std::swap(cells.rows, cells.columns);
  Object copy(*A.values.type, shape, context);
  copy.install(shape, context, build_folded(device, shape, cells, given.storage.values, copy.type(), duplicates));
  return copy;
}

}  // namespace

Storage to_csr(const Storage& materialised) {
  return to_sparse(relabel(materialised, {materialised.rows.size}, {materialised.columns.size}));
}

Object merged_copy(const Context& context, Rank rank, const RawCsr& A) {
  return with_zero_of(sum_type({A.values.type}), [&]<class T>(T /*zero*/) {
    return folded_copy(context, rank, A, for_fold(adapt<T, T>(plus_times<T>.add)));
  });
}

Object core::copy_csr(const Context& context, const RawCsr& A, const Operator& duplicates) {
  const Trace trace("to_matrix", Device::of(context, "to_matrix"));
  return folded_copy(context, Rank::matrix, A, duplicates);
}

Object core::copy_csr(const Context& context, Rank rank, const RawCsr& A) {
  const Trace trace(name_of_copy(rank), Device::of(context, name_of_copy(rank)));
  if (rank == Rank::vector && shape_of(A).rows != 1) {
    throw DimensionMismatch(fmt::format("to_vector: the view is {}, but must be one row", describe(shape_of(A))));
  }
  return merged_copy(context, rank, A);
}

Object core::copy_dense(const Context& context, Rank rank, const RawDense& A) {
  Device& device = Device::of(context, name_of_copy(rank));
  const Trace trace(name_of_copy(rank), device);
  const StridedMatrix given = read_dense(device, "A", A);
  const Shape shape{rank, A.rows, A.columns};
  const Values values = allocate_values(device, *A.values.type, A.rows * A.columns);
  for_each<foreign::pack>(device, A.rows * A.columns, given.view(), A.columns, values);
  Object copy(*A.values.type, shape, context);
  copy.install(shape, context, full_storage(device, shape, values));
  return copy;
}

RawCsr core::view_as_csr(const Object& object) {
  Device& device = Device::of(object.context(), "csr_view");
  const Trace trace("csr_view", device);
  const Shape shape = object.shape();
  check_extents("the object", shape);
  RawCsr view{};
  view.rows = shape.rows;
  view.columns = shape.columns;
  if (object.contents() == nullptr) {
    view.offsets.data = device.scratch<LastingZeros>().at_least(device, shape.rows + 1);
    return view;
  }
  const Storage rows = object.contents()->exported(
      Layout::sparse, [](const Storage& materialised) { return with_every_value(to_csr(materialised)); });
  view.entries = rows.slots();
  view.offsets.data = rows.pattern->offsets();
  view.indices.data = rows.pattern->indices();
  view.values.data = rows.values.bytes;
  return view;
}

const void* core::view_as_dense(const Object& object) {
  const Trace trace("dense_view", Device::of(object.context(), "dense_view"));
  const Shape shape = object.shape();
  check_extents("the object", shape);
  const Offset count = object.nvals();
  if (count != shape.rows * shape.columns) {
    throw InvalidValue(fmt::format("dense_view: the object is {} but has {} entries; it needs one at every position",
                                   describe(shape), count));
  }
  if (count == 0) return nullptr;
  // With an entry at every position, the slots of every layout are in row-major order.
  return object.contents()->exported(Layout::full, with_every_value).values.bytes;
}

}  // namespace rig::detail
