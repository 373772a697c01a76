// A kernel's declaration on the host, against the function that it names, and the source that it gets.
#include "graphblas/runtime/launch.hpp"

#include "graphblas/runtime/kernel_list.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

template <class... Parameters>
void load_small_scan() {
  const Context fresh = make_context();  // A context finds the kernels that it has loaded by their names.
  detail::load_for_launch(detail::Device::of(fresh), detail::Kernel<Parameters...>{"scan::small"}, {});
}

TEST_CASE("a kernel that is declared with other parameters than it has does not compile" *
          doctest::skip(backend() == BackendKind::cpu)) {
  using detail::Offset;
  using detail::Word;
  CHECK_NOTHROW(load_small_scan<Offset*, Offset, const Word*>());
  const doctest::Contains complaint("the host declares other parameters for scan::small");
  CHECK_THROWS_WITH_AS((load_small_scan<Offset, Offset*, const Word*>()), complaint, CompileError);
  CHECK_THROWS_WITH_AS((load_small_scan<Offset*, Word, const Word*>()), complaint, CompileError);
}

constexpr detail::Kernel<detail::Operator, detail::ReduceArgs> kSomeKernel{.name = "reduce::chunks", .threads = 64};

TEST_CASE("a kernel's source is the same whichever module describes its types" * cpu_only()) {
  const detail::Type& here = detail::type_of<experimental::Ignored>;
  const detail::Type elsewhere = here;
  CHECK(generate_source(kSomeKernel, {&here, &elsewhere}).text == generate_source(kSomeKernel, {&here, &here}).text);
}

#ifdef RIG_HAS_CUDA
TEST_CASE("a line of the list of prebuilt kernels gives back its source, or none if a type is unknown" * cpu_only()) {
  const auto source = generate_source(kSomeKernel, {&detail::type_of<double>, &detail::type_of<bool>});
  CHECK(source.line == "reduce::chunks | 0 64 0 | Operator, ReduceArgs | double | bool");
  const auto listed = detail::sources_of_line(source.line);
  REQUIRE(listed.size() == 1);
  CHECK(listed.front().text == source.text);
  CHECK(detail::sources_of_line(source.line + " | Unknown").empty());
  CHECK(detail::sources_of_line("reduce::chunks | 0 64 0 | UnknownArgs | double").empty());
}
#endif

}  // namespace
}  // namespace rig::test
