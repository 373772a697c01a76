#include "graphblas/c/extensions/arrays/owned_arrays.hpp"

#include <sys/mman.h>

namespace rig::detail::c {
namespace {

/// Only a hint: it spares most of the page faults.
void advise_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace

int sparsity_of(Form form) {
  constexpr std::array kSparsities{GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP, GxB_FULL};
  return kSparsities.at(static_cast<std::size_t>(form));
}

HostArrays::Block allocate_block(std::uint64_t count, std::size_t item_bytes) {
  count = std::max<std::uint64_t>(count, 1);
  void* memory = count <= GxB_INDEX_MAX / item_bytes ? open(GrB_GLOBAL).allocator.malloc(count * item_bytes) : nullptr;
  if (memory == nullptr)
    fail(GrB_OUT_OF_MEMORY, fmt::format("the host has no room for {} items of {} bytes", count, item_bytes));
  advise_huge_pages(memory, count * item_bytes);
  return {memory, count * item_bytes};
}

OwnedArrays::~OwnedArrays() {
  for (const HostArrays::Block& block : arrays.blocks) {
    if (block.data != nullptr) free(block.data);
  }
}

std::shared_ptr<OwnedArrays> copy_to_host(const Object& object, const HostArrays& wanted) {
  auto copy = std::make_shared<OwnedArrays>(object.shape().rank);
  copy->arrays = {.form = wanted.form, .by_column = wanted.by_column, .iso = wanted.iso};
  core::to_arrays(object, copy->arrays, [&](Part part, std::uint64_t count, std::size_t item_bytes) {
    return allocate_block(std::max<std::uint64_t>(count, wanted[part].bytes / item_bytes), item_bytes);
  });
  return copy;
}

}  // namespace rig::detail::c
