// Exits with 0 if an algorithm, an operator of the user's and an exception all cross the library's boundary.
#include <graphblas/graphblas.hpp>

namespace {

bool refuses_source(const rig::Matrix<bool>& A, rig::Index source) {
  try {
    static_cast<void>(rig::bfs(A, {.source = source}));
  } catch (const rig::IndexOutOfBounds&) {
    return true;
  }
  return false;
}

}  // namespace

int main() {
  const auto A = rig::Matrix<bool>::from_pattern(4, 4, {0, 1, 2}, {1, 2, 3}, true);
  const auto levels = rig::bfs(A).levels;
  const rig::Vector<int> squares = apply(levels, RIG_LAMBDA((int level) { return level * level; }));
  return reduce(squares, rig::plus<int>) == 14 && refuses_source(A, 4) ? 0 : 1;
}
