// What every call of a layer begins with: its device, its scratch memory, and the checks of its tensors.
#pragma once

#include "graphblas/blas/arrays.hpp"
#include "graphblas/layers/layers.hpp"
#include "graphblas/runtime/workspace.hpp"

namespace rig::detail::layers {

/// While it lives, this thread's errors name the operation, and its allocations go to the site's allocator.
class Running {
 public:
  Running(const char* operation, const Site& site)
      : device_(Device::of(site.context, operation)),
        trace_(operation, device_),
        workspace_(site.allocate),
        use_(&workspace_) {}

  [[nodiscard]] Device& device() const { return device_; }

 private:
  Device& device_;
  Trace trace_;
  Workspace workspace_;
  Workspace::Use use_;
};

// These throw DimensionMismatch for another shape than the one given, and InvalidValue for another type or layout.

StridedMatrix read_floats(std::string_view name, const Tensor& tensor, Index rows, Index columns);
/// One value for each edge, or a matrix without type and data.
StridedMatrix read_values(const std::optional<Tensor>& values, Index edges);
/// Floats without gaps, of this type if one is given.
StridedMatrix read_output(const Tensor& tensor, Index rows, Index columns, const Type* type = nullptr);
void* read_packed(std::string_view name, const Tensor& tensor, Index rows, Index columns, TypeCode code);

template <class T>
T* read_integers(std::string_view name, const Tensor& tensor, Index rows, Index columns = 1) {
  return static_cast<T*>(read_packed(name, tensor, rows, columns, code_of<T>()));
}

inline bool is_wide(const Type& type) { return type.code == TypeCode::float64; }

}  // namespace rig::detail::layers
