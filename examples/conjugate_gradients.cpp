// Solves Poisson's equation on a square grid by conjugate gradients, with a LinearOperator for the matrix.
// The operator reads arrays that Vectors lend, and writes to one that this program owns.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <graphblas/graphblas.hpp>
#include <memory>
#include <span>
#include <vector>

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace {

namespace blas = rig::blas;
using rig::Index, rig::Vector;

/// An array in the memory of a context.
struct Workspace {
  rig::Context context;
  std::shared_ptr<double[]> values;
};

/// On a GPU if there is one, and if this program was built with the CUDA runtime to allocate there.
Workspace make_workspace(std::size_t size) {
#ifdef WITH_CUDA
  if (const rig::Context context; context.is_gpu()) {
    void* memory = nullptr;
    if (cudaMalloc(&memory, size * sizeof(double)) != cudaSuccess) throw rig::OutOfMemory("cudaMalloc failed");
    return {context, {static_cast<double*>(memory), cudaFree}};
  }
#endif
  return {rig::Context::cpu(), std::make_unique<double[]>(size)};
}

/// The five-point stencil, from CSR arrays on the host. A row's columns need not be sorted.
blas::LinearOperator<double> laplacian(int side, const rig::Context& context) {
  std::vector<int> offsets{0};
  std::vector<int> columns;
  std::vector<double> values;
  const auto add = [&](int i, int j, double value) {
    if (i < 0 || i >= side || j < 0 || j >= side) return;
    columns.push_back(i * side + j);
    values.push_back(value);
  };
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      add(i, j, 4);
      for (const int step : {-1, 1}) {
        add(i + step, j, -1);
        add(i, j + step, -1);
      }
      offsets.push_back(static_cast<int>(columns.size()));
    }
  }
  const Index n = Index{side} * side;
  const blas::CsrView A{n, n, std::ssize(values), offsets.data(), columns.data(), values.data()};
  return {context, A, blas::Symmetry::symmetric};
}

double inner(const Vector<double>& u, const Vector<double>& v) {
  return reduce(Vector<double>(ewise_mult(u, v, rig::times<double>)), rig::plus<double>);
}

/// y += a x.
void add_multiple(Vector<double>& y, double a, const Vector<double>& x) {
  y(accum(rig::plus<double>)) = apply(x, rig::bind_first(rig::times<double>, a));
}

/// The x with A x = b, for a positive definite A. `work` has the size of b.
Vector<double> solve(const blas::LinearOperator<double>& A, const Vector<double>& b, std::span<double> work) {
  auto x = Vector<double>::full(b.size(), 0, b.context());
  Vector<double> residual = b;
  Vector<double> direction = b;
  double squared = inner(b, b);
  const double enough = 1e-20 * squared;
  Index steps = 0;
  for (; squared > enough && steps < b.size(); ++steps) {
    A.dot(blas::dense_view(direction), work);
    const Vector<double> image = blas::to_vector(A.context(), work);
    const double length = squared / inner(direction, image);
    add_multiple(x, length, direction);
    add_multiple(residual, -length, image);

    const double before = squared;
    squared = inner(residual, residual);
    Vector<double> next = residual;
    add_multiple(next, squared / before, direction);
    direction = std::move(next);
  }
  std::printf("%ld unknowns, %ld entries, %ld steps on %s\n", A.nrows(), A.nnz(), steps, A.context().name().c_str());
  return x;
}

}  // namespace

int main() try {
  constexpr int kSide = 48;
  constexpr Index kUnknowns = Index{kSide} * kSide;
  const Workspace workspace = make_workspace(kUnknowns);
  const std::span work(workspace.values.get(), kUnknowns);
  const auto A = laplacian(kSide, workspace.context);
  const auto b = Vector<double>::full(kUnknowns, 1, workspace.context);
  const Vector<double> x = solve(A, b, work);

  A.dot(blas::dense_view(x), work);
  Vector<double> error = blas::to_vector(A.context(), work);
  add_multiple(error, -1, b);
  const double relative = std::sqrt(inner(error, error) / inner(b, b));
  std::printf("|A x - b| / |b| = %.1e\n", relative);
  return relative < 1e-9 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const rig::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
