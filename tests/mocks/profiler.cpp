// A profiler that NVTX loads through $NVTX_INJECTION64_PATH. It prints each range to standard error as `[domain name]`.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <cstdio>

namespace {

nvtxDomainHandle_t create_domain(const char* name) {
  return reinterpret_cast<nvtxDomainHandle_t>(const_cast<char*>(name));
}

int push_range(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* range) {
  return std::fprintf(stderr, "[%s %s", reinterpret_cast<const char*>(domain), range->message.ascii);
}

int pop_range(nvtxDomainHandle_t /*domain*/) { return std::fputs("]", stderr); }

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): NVTX's name.
extern "C" int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table) {
  NvtxFunctionTable hooks = nullptr;
  unsigned count = 0;
  static_cast<const NvtxExportTableCallbacks*>(get_table(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &hooks, &count);
  *hooks[NVTX_CBID_CORE2_DomainCreateA] = reinterpret_cast<NvtxFunctionPointer>(create_domain);
  *hooks[NVTX_CBID_CORE2_DomainRangePushEx] = reinterpret_cast<NvtxFunctionPointer>(push_range);
  *hooks[NVTX_CBID_CORE2_DomainRangePop] = reinterpret_cast<NvtxFunctionPointer>(pop_range);
  return 1;
}
