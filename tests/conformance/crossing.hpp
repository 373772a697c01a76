// Runs an operation in every mode of writing, on random operands in random forms, and compares with a reference.
//
// To add one, give `enlist` an `operation<C, A, B>(name, draw, call, refer)`:
//   draw   fits the dimensions together, through a Draft;
//   call   is rigblas's spelling: `in.C(how...) = f(in.A, in.B)`;
//   refer  does the same to a Reference.
// It becomes a test case of that name in the suite "conformance".
#pragma once

#include <set>

#include "tests/conformance/draft.hpp"
#include "tests/conformance/objects.hpp"
#include "tests/conformance/reference.hpp"

namespace rig::test {

/// Counts as a path where spmv.tiles has run on a row of Draft::long_dimension().
inline constexpr const char* kTilesOfLongRow = "spmv.tiles.long_row";

struct Demands {
  /// Paths that it must take in cases where it changes the output. With any, it gets more cases, and a brief test in
  /// the suite "kernels".
  std::vector<std::string> paths = {};
};

struct Operation {
  std::string name;
  Draft::Types types;
  void (*draw)(Draft&);
  void (*run)(const Objects&);
  GrB_Info (*refer)(const Reference&);
  Demands demands;

  /// The others must refuse a distributed context.
  [[nodiscard]] bool is_distributed() const { return !name.starts_with("kronecker") && !name.starts_with("sweep"); }
};

/// Registers the test cases as the caller's file's. Returns true, to initialise a constant with.
bool enlist(std::vector<Operation> operations, const char* file = __builtin_FILE());

/// Every operation that has been enlisted, by name.
const std::map<std::string, Operation>& enlisted_operations();
/// The case of that number in the operation's test.
Case numbered_case(const Operation& operation, int number);

using Paths = std::set<std::string>;

Table expected_output(const Operation& operation, const Case& drawn);
/// Runs the operation, and says what is wrong afterwards, if anything. It adds the paths that it took to `taken`,
/// unless the output was to stay as it was or end up empty.
std::string problem_in(const Operation& operation, const Objects& objects, const Table& expected, Paths& taken);

template <class T>
auto read_as(const Matrix<T>& A, bool flipped) {
  return flipped ? rig::transposed(A) : rig::transposed(rig::transposed(A));
}

template <class T>
const Vector<T>& read_as(const Vector<T>& u, bool /*flipped*/) {
  return u;  // NOLINT(bugprone-return-const-ref-from-parameter): u is an operand of the case.
}

/// An operation without B gets A in its place.
template <class Output, class First, class Second>
struct Arguments {
  const Objects& objects;
  const Case& drawn = objects.drawn();
  Output& C = objects.as<Output>(kC);
  decltype(read_as(std::declval<First&>(), false)) A = read<First>(kA);
  decltype(read_as(std::declval<std::conditional_t<std::is_void_v<Second>, First, Second>&>(), false)) B =
      read<std::conditional_t<std::is_void_v<Second>, First, Second>>(std::is_void_v<Second> ? kA : kB);

  template <class Typed>
  [[nodiscard]] decltype(auto) read(Role role) const {
    return read_as(objects.as<Typed>(role), drawn.operands[role].transposed);
  }
};

template <class Output, class First, class Second, class Call>
void run_call(const Objects& objects) {
  const Arguments<Output, First, Second> in{objects};
  const auto with = [&](const auto&... accumulator) {
    if (in.drawn.mode.replace) Call{}(in, objects.mask(), accumulator..., replace);
    else Call{}(in, objects.mask(), accumulator...);
  };
  switch (in.drawn.accumulator) {
    case Accumulate::no: return with();
    case Accumulate::minus_int64: return with(accum(minus<std::int64_t>));
    case Accumulate::times_double: return with(accum(times<double>));
  }
}

template <class Output, class First, class Second = void, class Call>
Operation operation(std::string name, void (*draw)(Draft&), Call /*call*/, GrB_Info (*refer)(const Reference&),
                    Demands demands = {}) {
  using detail::code_of;
  using detail::ValueOf;
  return {std::move(name),
          {code_of<ValueOf<First>>(), code_of<ValueOf<std::conditional_t<std::is_void_v<Second>, First, Second>>>(),
           code_of<ValueOf<Output>>()},
          draw,
          run_call<Output, First, Second, Call>,
          refer,
          std::move(demands)};
}

// The types that most operations are crossed on.
using Int = std::int64_t;
using IntMatrix = Matrix<Int>;
using IntVector = Vector<Int>;

}  // namespace rig::test
