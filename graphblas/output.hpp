// The left side of an assignment: `C(mask, accum(op), replace)`, and `.at(rows, columns)` before or after it.
#pragma once

#include <concepts>
#include <utility>

#include "graphblas/typed/request.hpp"

namespace rig {
namespace detail {

struct Replace {};
struct NoAccumulator {};
/// In place of the accumulator until the parentheses have come.
struct NothingSaid : NoAccumulator {};

template <class Op>
struct Accumulator {
  Op op;
};

/// Where the output and the result both have an entry, the output takes op(old, new). It keeps its other entries.
template <class Op>
constexpr Accumulator<Op> accum(const Op& op) {
  return {op};
}

inline NoAccumulator accumulator_among() { return {}; }
template <class Part, class... Rest>
auto accumulator_among(const Part& part, const Rest&... rest) {
  if constexpr (std::is_same_v<Part, Mask> || std::is_same_v<Part, Replace>) return accumulator_among(rest...);
  else return part;
}

template <class T>
inline constexpr bool is_accumulator = false;
template <class Op>
inline constexpr bool is_accumulator<Accumulator<Op>> = true;

/// An object to be written, with what has been said about how. Assigning to it runs the operation.
template <class T, Rank kRank, class Accum = NothingSaid, bool kPlaced = false>
class [[nodiscard]] Target {
 public:
  explicit Target(Output output, Accum accumulator = {}, Placement placement = {})
      : output_(output), accumulator_(std::move(accumulator)), placement_(std::move(placement)) {}
  Target(const Target&) = delete;
  Target(Target&&) = delete;
  Target& operator=(const Target&) = delete;
  Target& operator=(Target&&) = delete;
  ~Target() = default;

  /// Takes a mask, an accumulator and `replace`, each at most once. After `at`, the mask covers the region.
  template <class... Parts>
  auto operator()(const Parts&... parts) && {
    constexpr int masks = (0 + ... + std::is_same_v<Parts, Mask>);
    constexpr int accumulators = (0 + ... + is_accumulator<Parts>);
    constexpr int replaces = (0 + ... + std::is_same_v<Parts, Replace>);
    static_assert(masks + accumulators + replaces == sizeof...(Parts),
                  "an output takes structure(M) or values(M), accum(op) and rig::replace; a bare object is not a mask");
    static_assert(masks <= 1 && accumulators <= 1 && replaces <= 1 && std::is_same_v<Accum, NothingSaid>,
                  "an output takes one mask, one accumulator and one replace, all in one pair of parentheses");
    (take_mask(parts), ...);
    output_.replace = replaces > 0;
    placement_.mask_covers_region = kPlaced;
    using Given = decltype(accumulator_among(parts...));
    return Target<T, kRank, Given, kPlaced>(output_, accumulator_among(parts...), std::move(placement_));
  }

  // clang-format off: it takes a constraint that follows `&&` for the start of an expression.
  auto at(IndexList indices) && requires(kRank == Rank::vector && !kPlaced) {
    return placed(all, std::move(indices));
  }
  auto at(IndexList rows, IndexList columns) && requires(kRank == Rank::matrix && !kPlaced) {
    return placed(std::move(rows), std::move(columns));
  }
  auto at(std::integral auto row, IndexList columns) && {
    return std::move(*this).at(IndexList::single(row), std::move(columns));
  }
  // clang-format on
  auto at(IndexList rows, std::integral auto column) && {
    return std::move(*this).at(std::move(rows), IndexList::single(column));
  }

  template <class Z, Rank kResultRank, class Run>
  void operator=(Request<Z, kResultRank, Run>&& request) && {
    if constexpr (kPlaced) {
      Object result(type_of<Z>, {kResultRank, 0, 0}, output_.object->context());
      request.run({.object = &result, .adopts = true});
      write<Z>([&] { core::assign(output_, placement_, Operand{&result}); });
    } else {
      static_assert(kResultRank == kRank, "the output and the result must both be matrices, vectors or scalars");
      write<Z>([&] { request.run(output_); });
    }
  }

  template <MatrixOrVector Source>
  void operator=(const Source& source) && {
    static_assert(Source::rank == kRank || (kPlaced && kRank == Rank::matrix),
                  "a vector is assigned to a vector, or to one row or column: C.at(i, all)");
    write<ValueOf<Source>>([&] { core::assign(output_, placement_, operand_of(source)); });
  }

  /// The value at every position. An empty Scalar erases instead.
  template <Value From = T>
  void operator=(const From& value) && {
    write<From>([&] { core::assign(output_, placement_, constant_of(value)); });
  }
  template <class From>
  void operator=(const Scalar<From>& scalar) && {
    write<From>([&] { core::assign(output_, placement_, constant_of(scalar)); });
  }
  template <OfRank<Rank::scalar> Held>
    requires AnyRequest<Held>
  void operator=(const Held& request) && {
    request.result();
  }

 private:
  template <class Part>
  void take_mask(const Part& part) {
    if constexpr (std::is_same_v<Part, Mask>) output_.mask = Access::object(part);
  }

  Target<T, kRank, Accum, true> placed(IndexList rows, IndexList columns) {
    return Target<T, kRank, Accum, true>(output_, std::move(accumulator_), {std::move(rows), std::move(columns)});
  }

  template <class Z, class Run>
  void write(const Run& run) {
    static_assert(is_castable<Z, T>, "the result's values cannot be cast to the output's type");
    if constexpr (std::is_base_of_v<NoAccumulator, Accum>) {
      run();
    } else {
      const auto call = adapt<T, Z>(accumulator_.op);
      static_assert(!decltype(call)::positional, "an accumulator cannot be positional");
      static_assert(is_castable<typename decltype(call)::Result, T>,
                    "what the accumulator returns cannot be cast to the output's type");
      const Operator accumulator = for_combine(call);
      output_.accumulator = &accumulator;
      run();
      output_.accumulator = nullptr;
    }
  }

  Output output_;
  Accum accumulator_;
  Placement placement_;
};

}  // namespace detail

using detail::accum;

/// Erases the output's entries at the positions that the mask forbids.
inline constexpr detail::Replace replace{};

}  // namespace rig
