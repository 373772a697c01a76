// Operations at each entry. Blocks of one shape line up, so only a vector by_column has to travel.
#include "graphblas/distributed/collective_call.hpp"
#include "graphblas/distributed/halo.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/operations/apply.hpp"

namespace rig::detail {
namespace {

/// Calls local(output, A's block, B's block, step).
template <class Local>
void combine_blocks(const char* name, const Output& C, Operand A, Operand B, std::array<const Object*, 2> scalars,
                    const Operator& op, const Local& local) {
  CollectiveCall::run(name, C, {A.object, B.object, scalars[0], scalars[1]}, &op, [&](CollectiveCall& step) {
    require_fit(A.shape() == B.shape(), "the first operand", A.shape(), "the second", B.shape());
    step.expect(A.shape());
    const Operand left = step.read(A);
    const Operand right = step.read(B);
    const Located located(op, own_range(step.cluster(), A.shape()).first);
    local(step.output(), left, right, step);
  });
}

/// A vector of the whole size that has only the entries which this rank's rows read.
Operand along_halo(CollectiveCall& step, Operand matrix, Operand vector, bool with_values) {
  Cluster& cluster = step.cluster();
  const Halo halo = halo_of(cluster, *share_of(matrix, /*with_values=*/true));
  Storage fetched = halo.request->fetch(cluster, step.entries(vector, with_values));
  fetched.columns = halo.columns();
  return {.object = &step.keep(as_object(cluster, Rank::vector, fetched, vector.object->type())),
          .along = Along::columns};
}

/// Calls local(step, the operands' blocks).
template <class Local>
void map_blocks(const char* name, const Output& C, std::span<const Operand> operands, const Operator& op,
                const Local& local) {
  std::array<const Object*, operate::kMaxOperands> objects{};
  std::ranges::transform(operands, objects.begin(), &Operand::object);
  CollectiveCall::run(name, C, objects, &op, [&](CollectiveCall& step) {
    check_operands(operands);
    const Operand leader = operands[leader_of(operands)];
    step.expect(leader.shape());
    std::vector<Operand> blocks;
    for (const Operand& operand : operands)
      blocks.push_back(operand.along == Along::columns ? along_halo(step, leader, operand, op.reads(blocks.size()))
                                                       : step.read(operand));
    const Located located(op, own_range(step.cluster(), leader.shape()).first);
    local(step, blocks);
  });
}

}  // namespace

void collective::ewise_add(const Output& C, Operand A, Operand B, const Operator& op) {
  combine_blocks("ewise_add", C, A, B, {}, op,
                 [&](const Output& out, Operand left, Operand right, CollectiveCall& /*step*/) {
                   core::ewise_add(out, left, right, op);
                 });
}

void collective::ewise_mult(const Output& C, Operand A, Operand B, const Operator& op) {
  combine_blocks("ewise_mult", C, A, B, {}, op,
                 [&](const Output& out, Operand left, Operand right, CollectiveCall& /*step*/) {
                   core::ewise_mult(out, left, right, op);
                 });
}

void collective::ewise_union(const Output& C, Operand A, Constant a, Operand B, Constant b, const Operator& op) {
  combine_blocks("ewise_union", C, A, B, {a.scalar, b.scalar}, op,
                 [&](const Output& out, Operand left, Operand right, CollectiveCall& step) {
                   core::ewise_union(out, left, step.read(a), right, step.read(b), op);
                 });
}

void collective::apply(const Output& C, std::span<const Operand> operands, const Operator& op) {
  map_blocks("apply", C, operands, op, [&](CollectiveCall& step, std::span<const Operand> blocks) {
    if (std::ranges::count(operands, Along::nothing, &Operand::along) == std::ssize(operands))
      step.keeps_structure_of(*share_of(operands[leader_of(operands)], /*with_values=*/true));
    core::apply(step.output(), blocks, op);
  });
}

void collective::select(const Output& C, std::span<const Operand> operands, const Operator& predicate) {
  map_blocks("select", C, operands, predicate, [&](CollectiveCall& step, std::span<const Operand> blocks) {
    core::select(step.output(), blocks, predicate);
  });
}

void collective::erase_if(Object& C, std::span<const Operand> operands, const Operator& predicate) {
  map_blocks("erase_if", {&C}, operands, predicate, [&](CollectiveCall& step, std::span<const Operand> blocks) {
    core::erase_if(*step.output().object, blocks, predicate);
  });
}

}  // namespace rig::detail
