#include "graphblas/operations/mxv_pending.hpp"

#include "graphblas/operations/push.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {

Storage add_pending(Storage result, const Pending::Side& pending, const Storage& x, const ResolvedMask& mask,
                    const Operator& semiring, const Operator& add, bool repeatable) {
  ResolvedMask allowed = mask.restricted_to(pending.axis);
  // A dense vector may be far longer than a hypersparse matrix has entries.
  const Index size = x.columns.size;
  const Storage sources = x.dense() && size > x.device->tuning().hypersparse_above
                              ? restrict_to(x, {size, distinct(*x.device, size, Indices::of(pending.majors))})
                              : x;
  Storage more = push(Edges::leaving(frontier_of(sources, repeatable), pending), allowed, semiring, repeatable);
  if (more.slots() == 0) return result;
  if (result.hypersparse()) result = review_keys(to_sparse(result));
  share_axes(result, more);
  return merge(std::move(result), std::move(more), &add, *semiring.result);
}

}  // namespace rig::detail
