// A kernel's declaration on the host, against the function that it names.
#include "graphblas/runtime/launch.hpp"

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

}  // namespace
}  // namespace rig::test
