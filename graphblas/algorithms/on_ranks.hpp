// What makes an algorithm fail alike on all ranks of a distributed context. On any other, these do nothing.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "graphblas/matrix.hpp"

namespace rig::detail {

/// Throws InvalidValue unless all ranks have these numbers and lists, and a graph of this shape. Any check of them
/// then fails on all ranks or none.
template <class T, class... Options>
void agree_on_options(const char* algorithm, const Matrix<T>& A, const Options&... options) {
  if (!is_distributed(A.context())) return;
  const auto agree = [&]<class Option>(const Option& option) {
    if constexpr (std::is_arithmetic_v<Option>) agree_on(A.context(), std::as_bytes(std::span(&option, 1)));
    else agree_on(A.context(), std::as_bytes(std::span(option)));
  };
  together(A.context(), algorithm, [&] {
    agree(std::array{A.nrows(), A.ncols()});
    (agree(options), ...);
  });
}

/// What the body returns. It may allocate on the host between its operations: what it throws on one rank, all throw.
template <class Body>
auto as_one_call(const Context& context, const char* algorithm, const Body& body) {
  std::optional<std::invoke_result_t<const Body&>> result;
  together(context, algorithm, [&] { result.emplace(body()); });
  return std::move(result).value();
}

}  // namespace rig::detail
