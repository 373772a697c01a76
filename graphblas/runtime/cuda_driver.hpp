// Whether the driver and a GPU will do. Each function throws DeviceError, saying what to do, if not.
#pragma once

namespace rig::detail {

void require_device(int device);

/// `architecture` is the compute capability times ten. It also requires NVRTC.
void require_architecture(const char* gpu, int architecture);

}  // namespace rig::detail
