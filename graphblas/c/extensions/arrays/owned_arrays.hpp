// Arrays of the program's allocator that the library holds.
#pragma once

#include "graphblas/c/entry.hpp"
#include "graphblas/core/host_arrays.hpp"

namespace rig::detail::c {

using Form = HostArrays::Form;
using Part = HostArrays::Part;

/// By GxB_HYPERSPARSE and the others.
int sparsity_of(Form form);

/// Never null, even for no items. Fails with GrB_OUT_OF_MEMORY.
HostArrays::Block allocate_block(std::uint64_t count, std::size_t item_bytes);

/// It frees whichever blocks it still has.
struct OwnedArrays {
  /// Of a container of this rank, with no blocks yet.
  explicit OwnedArrays(Rank of_rank) : rank(of_rank), free(open(GrB_GLOBAL).allocator.free) {}
  OwnedArrays(const OwnedArrays&) = delete;
  OwnedArrays(OwnedArrays&&) = delete;
  OwnedArrays& operator=(const OwnedArrays&) = delete;
  OwnedArrays& operator=(OwnedArrays&&) = delete;
  ~OwnedArrays();

  [[nodiscard]] bool has_form(Rank of_rank, const HostArrays& wanted) const {
    return rank == of_rank && arrays.form == wanted.form && arrays.by_column == wanted.by_column;
  }

  Rank rank;
  void (*free)(void*);
  HostArrays arrays = {};
};

/// As core::to_arrays makes them, and no shorter than the blocks of `wanted`.
std::shared_ptr<OwnedArrays> copy_to_host(const Object& object, const HostArrays& wanted);

}  // namespace rig::detail::c
