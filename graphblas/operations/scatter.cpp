// scatter is a push in which each entry has one edge.
#include "graphblas/operations/arguments.hpp"
#include "graphblas/operations/push.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/frontier.hpp"

namespace rig::detail {

void core::scatter(const Output& w, const Object& u, const IndexList& targets, Index size, const Operator& semiring,
                   const Descriptor& descriptor) {
  if (is_distributed(u)) return collective::scatter(w, u, targets, size, semiring, descriptor);
  Operation operation("scatter", w, {&u, targets.list.vector()}, &semiring);
  Device& device = operation.device();
  operation.expect(vector_shape(size));
  const Indices listed = read_indices(operation, targets, {"target", size});
  require_fit(listed.size == u.shape().columns, "the vector", u.shape(), "the list of targets",
              vector_shape(listed.size));

  const Storage entries = to_sparse(operation.read({&u}));
  const Offset count = entries.slots();
  const auto wanted = device.allocate<Index>(count);
  for_each<frontier::target_of_entry>(device, count, entries.view(), listed, wanted);
  const Edges edges{entries,
                    device.allocate<Offset>(count + 1),
                    device.allocate<Offset>(count + 1),
                    count,
                    axis_for(device, size, Indices::of(wanted)),
                    device.allocate<Column>(count),
                    nullptr,
                    {},
                    {}};
  for_each<frontier::run_of_one>(device, count + 1, count, wanted, edges.outer, edges.starts, edges.before,
                                 edges.targets);
  ResolvedMask unmasked;
  operation.write(push(edges, unmasked, semiring, operation.repeatable(descriptor)));
}

}  // namespace rig::detail
