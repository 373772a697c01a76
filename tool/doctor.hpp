// The command `doctor`.
#pragma once

#include <string>

namespace rig::tool {

/// The version, devices, driver, NVRTC and kernel cache, each with what is wrong with it: for a person, or as JSON.
std::string diagnose(bool json);

}  // namespace rig::tool
