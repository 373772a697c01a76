#pragma once

#include "graphblas/typed/container.hpp"

namespace rig {

/// One value or none, on the device. It lets a reduction feed the next operation without the host waiting for it,
/// unless the host does not know whether the reduction had any entry.
template <class T>
class Scalar : public detail::Container<Scalar<T>, T, detail::Rank::scalar> {
  using Base = detail::Container<Scalar<T>, T, detail::Rank::scalar>;

 public:
  using Base::Base;
  using Base::operator=;

  Scalar() : Scalar(Context{}) {}
  explicit Scalar(const Context& context) : Base({Base::rank, 1, 1}, context) {}
  explicit Scalar(const T& value, const Context& context = {}) : Scalar(context) { set(value); }

  /// Waits for the device.
  [[nodiscard]] std::optional<T> get() const { return this->entry(0, 0); }
  void set(const T& value) { *this = value; }
};

}  // namespace rig
