// An operator as the compiled library takes it: its type and state for the GPU, its loops for the CPU.
#pragma once

#include <array>
#include <utility>

#include "graphblas/core/type.hpp"
#include "kernels/cpu/loops.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail {

/// What an operator was described for. That settles what its type and state are, and which loops it has.
enum class Job : std::uint8_t { map, test, combine, fold, reduce, mxv, mxm, propagate, order, scan, sweep, peel };

/// The CPU's loops, with the arguments that each takes. Those of other jobs are null.
struct Loops {
  Loop map = nullptr;      // MapArgs
  Loop test = nullptr;     // MapArgs
  Loop combine = nullptr;  // CombineArgs
  Loop fold = nullptr;     // FoldArgs
  Loop reduce = nullptr;   // ReduceArgs
  Loop advance = nullptr;  // cpu::AdvanceArgs, for Job::propagate
  Loop settle = nullptr;   // SettleArgs, likewise
  Loop best = nullptr;     // RankingArgs, for Job::order
  Loop scan = nullptr;     // ScanArgs
  Loop sweep = nullptr;    // SweepArgs
  Loop peel = nullptr;     // cpu::PeelArgs

  // Job::mxv
  Loop pull = nullptr;  // PullArgs
  Loop push = nullptr;  // PushArgs

  // Job::mxm
  Loop dot = nullptr;           // DotArgs
  Loop saxpy = nullptr;         // cpu::SaxpyArgs
  Loop spmm = nullptr;          // SpmmArgs
  Loop swapped_spmm = nullptr;  // SpmmArgs, with the full operand as the multiply's first
  Loop sddmm = nullptr;         // SddmmArgs
};

/// It refers to the operator that it describes.
struct Operator {
  Job job;
  const Type* type;
  const void* state;       // A value of `type`, which kernels take as a parameter.
  const void* host_state;  // What the loops take.
  const Type* result;
  /// What each operand is cast to; null for one whose value does not matter.
  std::array<const Type*, operate::kMaxOperands> operands = {};
  /// The built-in operator without state that this is, bare or as a monoid; otherwise null.
  const Type* builtin = nullptr;
  /// For Job::mxm: the same semiring with its operands exchanged. Its state is the same.
  const Type* swapped_type = nullptr;
  bool positional = false;
  Stop stop = Stop::never;
  bool order_matters = true;  // To the bits of a sum.
  bool has_atomic = false;    // Whether a GPU has an instruction that adds a term to a sum in memory.
  Loops loops = {};
  /// Those within the two states of a positional operator. A distributed operation sets them while it runs.
  std::array<Origin*, 2> origins = {};

  [[nodiscard]] bool reads(std::size_t operand) const { return operands.at(operand) != nullptr; }

  /// For running full times sparse as its transpose.
  [[nodiscard]] Operator swapped_for_spmm() const {
    Operator swapped = *this;
    std::swap(swapped.type, swapped.swapped_type);
    std::swap(swapped.operands[0], swapped.operands[1]);
    swapped.loops = {.spmm = loops.swapped_spmm};
    return swapped;
  }
};

}  // namespace rig::detail
