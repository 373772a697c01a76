// Links between GPUs, by NCCL. It is loaded when first needed, so the library neither links it nor needs its header.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "graphblas/core/transport.hpp"

namespace rig::detail {

/// As ncclUniqueId: one rank makes it, and all join by it.
struct NcclId {
  std::array<char, 128> bytes;
};

/// The PCI address, by which NCCL tells the GPUs of a machine apart.
std::string bus_of_gpu(int device);

/// Throws DeviceError, saying what to do, if NCCL cannot be loaded.
void require_nccl();

NcclId make_nccl_id(const Context& gpu);

/// A link that works on the context's stream, and must not outlive it. Its first `wait` is for the ranks to join.
std::unique_ptr<Link> start_nccl(const Context& gpu, const NcclId& id, int rank, int ranks);

}  // namespace rig::detail
