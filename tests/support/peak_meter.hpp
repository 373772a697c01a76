// The most memory that a stretch of code uses.
#pragma once

#include "graphblas/runtime/device.hpp"

namespace rig::test {

/// A context's peak never falls, so ballast first raises its memory in use to that peak.
class PeakMeter {
 public:
  explicit PeakMeter(const Context& context)
      : context_(context),
        excess_(context.counters().peak_bytes - context.counters().bytes),
        ballast_(detail::Device::beneath(context).allocate<std::byte>(excess_)) {}

  /// The most in use since it was made.
  [[nodiscard]] double bytes() const { return static_cast<double>(context_.counters().peak_bytes - excess_); }

 private:
  Context context_;
  std::int64_t excess_;
  detail::Array<std::byte> ballast_;
};

}  // namespace rig::test
