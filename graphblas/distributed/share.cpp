#include "graphblas/distributed/share.hpp"

#include "graphblas/distributed/fetcher.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {

std::shared_ptr<Share> share_of(const Object& A) {
  if (A.share()) return A.share();
  const Cluster& cluster = Cluster::of(A.context());
  return std::make_shared<Share>(Object(A.type(), block_shape(cluster, A.shape()), cluster.local(), A.pinned_layout()));
}

void agree_on_object(Cluster& cluster, const Object& A) {
  const std::array<Offset, 5> facts{A.shape().rows, A.shape().columns, A.type().size,
                                    static_cast<Offset>(A.type().code), A.share() ? A.share()->made_at : -1};
  cluster.agree_on(facts.data(), sizeof(facts));
}

Storage entries_of(const Object& block) {
  if (block.contents() != nullptr) return block.contents()->materialised();
  return empty_storage(Device::of(block.context()), block.shape(), block.type());
}

Object as_object(const Cluster& cluster, Rank rank, Storage storage, const Type& type, Layout pinned) {
  if (storage.values.type == nullptr)
    storage.values = {.type = &type, .bytes = cluster.device().zeros<std::byte>(type.size), .iso = true};
  const Shape shape{rank, storage.rows.size, storage.columns.size};
  Object object(type, shape, cluster.local(), pinned);
  object.install(shape, cluster.local(), std::move(storage));
  return object;
}

Object from_block(const Context& context, Shape shape, Object block) {
  assert(block.shape() == block_shape(Cluster::of(context), shape));
  Object whole(block.type(), shape, context);
  const Layout pinned = block.pinned_layout();
  whole.install(shape, context, std::make_shared<Share>(std::move(block)), pinned);
  whole.share()->made_at = Cluster::of(context).votes();
  return whole;
}

Storage without_column_keys(Storage storage) {
  storage.columns = {storage.columns.extent()};
  return storage;
}

const Object& collective::block_of(const Object& A) { return A.share()->block; }

std::size_t collective::memory_bytes(const Object& A) {
  const Share& share = *A.share();
  const auto transpose = share.transpose.get();
  return share.block.memory_bytes() + (share.halo ? share.halo->bytes() : 0) +
         (transpose ? transpose->memory_bytes() : 0);
}

void collective::drop_caches(const Object& A) {
  Share& share = *A.share();
  share.block.drop_caches();
  share.halo = share.structure->halo = nullptr;
  share.transpose.take();
}

void collective::declare_symmetric(const Object& A) {
  if (A.shape().rank != Rank::matrix || A.shape().rows != A.shape().columns) return;
  Share& share = *A.share();
  share.symmetric = share.structure->symmetric = true;
  share.transpose.take();
}

bool collective::has_symmetric_pattern(const Object& A) { return A.share()->structure->symmetric; }

}  // namespace rig::detail
