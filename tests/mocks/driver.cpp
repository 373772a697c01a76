// A libcuda that can do nothing but give $MOCK_DRIVER_VERSION: 11040 for CUDA 11.4, and 0 as if there were no driver.
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): the driver's name.
extern "C" int cuDriverGetVersion(int* version) {
  const char* text = std::getenv("MOCK_DRIVER_VERSION");
  *version = text == nullptr ? 0 : std::atoi(text);
  return 0;
}
