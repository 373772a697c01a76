// The passes of SpGEMM by rows on the CPU. Each thread takes whole rows.
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/runtime/device.hpp"
#include "kernels/cpu/saxpy.hpp"

namespace rig::detail {

/// Writes each row's length to `offsets` or, given `indices`, its columns to where `offsets` says.
void find_columns_on_cpu(Device& device, const SymbolicArgs& args, Offset* offsets, Column* indices);

void fill_on_cpu(Device& device, const NumericArgs& args, const Operator& semiring, std::size_t workspace_limit);

/// The rows of the result that are worth a thread in fill_on_cpu.
Offset fill_grain(const Device& device, Offset slots, Offset rows);

}  // namespace rig::detail
