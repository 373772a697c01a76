// Runs a small example with its operands in each form of storage.
#pragma once

#include <doctest/doctest.h>

#include <functional>

#include "graphblas/graphblas.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/forms.hpp"

namespace rig::test {

/// For what does not depend on the back end, and so runs once.
inline doctest::skip cpu_only() { return {backend() != BackendKind::cpu}; }

/// For the tool, which has no emulator, and for what would compile too many kernels there.
inline doctest::skip on_real_devices() { return {backend() == BackendKind::emulator}; }

/// Exact, and its multiply does not commute.
inline constexpr auto kPlusMinus = semiring(plus<Index>, minus<Index>);

/// Makes objects from the notation of parse_table.
struct Setting {
  Context context = test::context();
  Form form = Form::automatic;

  template <class T = double>
  [[nodiscard]] Vector<T> vector(std::string_view entries) const {
    Vector<T> u(0, context);
    fill(detail::Access::object(u), entries);
    return u;
  }

  template <class T = double>
  [[nodiscard]] Matrix<T> matrix(std::string_view entries) const {
    Matrix<T> A(0, 0, context);
    fill(detail::Access::object(A), entries);
    return A;
  }

  void fill(detail::Object& object, std::string_view entries) const;
};

/// Every form, and hypersparse too.
void in_every_setting(const std::function<void(const Setting&)>& example);

/// Runs an operation, and gives its result in the same notation.
template <class T, Rank kRank, class Run>
std::string text(detail::Request<T, kRank, Run>&& request) {
  return text(std::conditional_t < kRank == Rank::matrix, Matrix<T>, Vector < T >> (std::move(request)));
}

}  // namespace rig::test
