// An NVRTC 99.1 that compiles to nothing. Like the real one, it asks the loader for its builtins by their name alone.
#include <dlfcn.h>
#include <nvrtc.h>

// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-*)

nvrtcResult nvrtcCompileProgram(nvrtcProgram, int, const char* const*) {
  const bool found = dlopen("libnvrtc-builtins.so.99.1", RTLD_NOW) != nullptr;
  return found ? NVRTC_SUCCESS : NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
}

nvrtcResult nvrtcVersion(int* major, int* minor) { return *major = 99, *minor = 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetNumSupportedArchs(int* count) { return *count = 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetSupportedArchs(int* architectures) { return *architectures = 75, NVRTC_SUCCESS; }
const char* nvrtcGetErrorString(nvrtcResult) { return "an error of the mock"; }
nvrtcResult nvrtcDestroyProgram(nvrtcProgram*) { return NVRTC_SUCCESS; }
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, size_t* size) { return *size = 0, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char*) { return NVRTC_SUCCESS; }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram, size_t* size) { return *size = 0, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram, char*) { return NVRTC_SUCCESS; }

nvrtcResult nvrtcCreateProgram(nvrtcProgram*, const char*, const char*, int, const char* const*, const char* const*) {
  return NVRTC_SUCCESS;
}

// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-*)
