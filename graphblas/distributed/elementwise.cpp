// Operations at each entry. Blocks of one shape line up, so only a vector by_column has to travel.
#include "graphblas/distributed/collective_call.hpp"
#include "graphblas/distributed/halo.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/operations/apply.hpp"

namespace rig::detail {
namespace {

/// Calls local(output, A's block, B's block, call).
template <class Local>
void combine_blocks(const char* name, const Output& C, Operand A, Operand B, std::array<const Object*, 2> scalars,
                    const Operator& op, const Local& local) {
  CollectiveCall::run(name, C, {A.object, B.object, scalars[0], scalars[1]}, &op, [&](CollectiveCall& call) {
    require_fit(A.shape() == B.shape(), "the first operand", A.shape(), "the second", B.shape());
    call.expect(A.shape());
    const Operand left = call.read(A);
    const Operand right = call.read(B);
    const Located located(op, own_range(call.cluster(), A.shape()).first);
    local(call.output(), left, right, call);
  });
}

/// A vector of the whole size that has only the entries which this rank's rows read.
Operand along_halo(CollectiveCall& call, Operand matrix, Operand vector, bool with_values) {
  Cluster& cluster = call.cluster();
  const Halo halo = halo_of(cluster, *share_of(matrix, /*with_values=*/true));
  Storage fetched = halo.fetcher->fetch(cluster, call.entries(vector, with_values));
  if (halo.columns().hypersparse()) fetched.columns = halo.columns();
  return {.object = &call.keep(as_object(cluster, Rank::vector, fetched, vector.object->type())),
          .along = Along::columns};
}

/// Calls local(call, the operands' blocks).
template <class Local>
void map_blocks(const char* name, const Output& C, std::span<const Operand> operands, const Operator& op,
                const Local& local) {
  std::array<const Object*, operate::kMaxOperands> objects{};
  std::ranges::transform(operands, objects.begin(), &Operand::object);
  CollectiveCall::run(name, C, objects, &op, [&](CollectiveCall& call) {
    check_operands(operands);
    const Operand leader = operands[leader_of(operands)];
    call.expect(leader.shape());
    std::vector<Operand> blocks;
    for (const Operand& operand : operands)
      blocks.push_back(operand.along == Along::columns ? along_halo(call, leader, operand, op.reads(blocks.size()))
                                                       : call.read(operand));
    const Located located(op, own_range(call.cluster(), leader.shape()).first);
    if (!leader.transposed) call.may_keep_halo_of(*leader.object);
    local(call, blocks);
  });
}

}  // namespace

void collective::ewise_add(const Output& C, Operand A, Operand B, const Operator& op) {
  combine_blocks("ewise_add", C, A, B, {}, op,
                 [&](const Output& out, Operand left, Operand right, CollectiveCall& /*call*/) {
                   core::ewise_add(out, left, right, op);
                 });
}

void collective::ewise_mult(const Output& C, Operand A, Operand B, const Operator& op) {
  combine_blocks("ewise_mult", C, A, B, {}, op,
                 [&](const Output& out, Operand left, Operand right, CollectiveCall& /*call*/) {
                   core::ewise_mult(out, left, right, op);
                 });
}

void collective::ewise_union(const Output& C, Operand A, Constant a, Operand B, Constant b, const Operator& op) {
  combine_blocks("ewise_union", C, A, B, {a.scalar, b.scalar}, op,
                 [&](const Output& out, Operand left, Operand right, CollectiveCall& call) {
                   core::ewise_union(out, left, call.read(a), right, call.read(b), op);
                 });
}

void collective::apply(const Output& C, std::span<const Operand> operands, const Operator& op) {
  map_blocks("apply", C, operands, op, [&](CollectiveCall& call, std::span<const Operand> blocks) {
    if (std::ranges::count(operands, Along::nothing, &Operand::along) == std::ssize(operands))
      call.keeps_structure_of(*share_of(operands[leader_of(operands)], /*with_values=*/true));
    core::apply(call.output(), blocks, op);
  });
}

void collective::select(const Output& C, std::span<const Operand> operands, const Operator& predicate) {
  map_blocks("select", C, operands, predicate, [&](CollectiveCall& call, std::span<const Operand> blocks) {
    core::select(call.output(), blocks, predicate);
  });
}

void collective::erase_if(Object& C, std::span<const Operand> operands, const Operator& predicate) {
  map_blocks("erase_if", {&C}, operands, predicate, [&](CollectiveCall& call, std::span<const Operand> blocks) {
    core::erase_if(*call.output().object, blocks, predicate);
  });
}

}  // namespace rig::detail
