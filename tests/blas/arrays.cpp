#include "tests/blas/arrays.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <limits>
#include <new>

#include "graphblas/runtime/device.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

std::shared_ptr<void> between_guard_pages(std::size_t bytes, Placing placing) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t usable = (bytes / page + 1) * page;
  void* mapped = mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  std::byte* first = static_cast<std::byte*>(mapped) + page;
  mprotect(first, usable, PROT_READ | PROT_WRITE);
  return {placing == Placing::aligned ? first : first + usable - bytes,
          [=](void* /*array*/) { munmap(mapped, usable + 2 * page); }};
}

}  // namespace

std::shared_ptr<void> place_bytes(const Context& context, std::size_t count, std::size_t item_bytes, Placing placing) {
  if (backend() != BackendKind::gpu || !context.is_gpu()) return between_guard_pages(count * item_bytes, placing);
  const auto array = detail::Device::of(context).allocate_items(static_cast<Index>(count) + 1, item_bytes);
  return {array.data() + (placing == Placing::aligned ? 0 : item_bytes), [array](void* /*items*/) {}};
}

void write_bytes(const Context& context, void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) detail::Device::of(context).backend().upload(to, from, bytes);
  context.synchronize();
}

void read_bytes(const Context& context, void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) detail::Device::of(context).backend().download(to, from, bytes);
}

std::vector<double> random_numbers(Random& random, Index count) {
  std::vector<double> numbers(count);
  for (double& number : numbers) number = static_cast<double>(random.between(-3, 4));
  return numbers;
}

std::vector<double> nans(Index count) {
  std::vector<double> numbers(count, std::numeric_limits<double>::quiet_NaN());
  return numbers;
}

std::vector<double> shifted(std::vector<double> numbers, double distance) {
  for (double& number : numbers) number += distance;
  return numbers;
}

std::vector<double> Rows::dense(bool transposed) const {
  std::vector<double> numbers(nrows * ncols);
  for (Index i = 0; i < nrows; ++i) {
    for (auto k = static_cast<Index>(offsets[i]); k < static_cast<Index>(offsets[i + 1]); ++k) {
      const auto j = static_cast<Index>(columns[k]);
      numbers[transposed ? j * nrows + i : i * ncols + j] += values[k];
    }
  }
  return numbers;
}

Rows random_rows(Random& random, Index nrows, Index ncols, Lengths lengths) {
  Rows rows{nrows, ncols, {0}, {}, {}};
  const Index hub = random.between(0, nrows - 1);
  for (Index i = 0; i < nrows; ++i) {
    Index length = random.between(3, 4);
    if (lengths == Lengths::skewed) length = i == hub ? random.between(300, 700) : random.pick<Index>({0, 0, 1, 2, 9});
    for (Index k = 0; k < length; ++k) rows.columns.push_back(static_cast<double>(random.between(0, ncols - 1)));
    rows.offsets.push_back(static_cast<double>(rows.columns.size()));
  }
  rows.values = random_numbers(random, std::ssize(rows.columns));
  return rows;
}

std::vector<double> multiply_add(double alpha, const std::vector<double>& A, const std::vector<double>& X, double beta,
                                 std::vector<double> Y, Index inner, Index width) {
  for (Index slot = 0; slot < std::ssize(Y); ++slot) {
    double sum = 0;
    for (Index k = 0; k < inner; ++k) sum += A[slot / width * inner + k] * X[k * width + slot % width];
    Y[slot] = alpha * sum + (beta == 0 ? 0 : beta * Y[slot]);
  }
  return Y;
}

std::vector<double> Arrangement::of(const std::vector<double>& numbers, Index nrows, Index ncols) const {
  if (numbers.empty()) return {};
  const Index step = stride(nrows, ncols);
  const auto slot = [&](Index i, Index j) { return order == blas::Order::row_major ? i * step + j : j * step + i; };
  std::vector<double> laid(slot(nrows - 1, ncols - 1) + 1, 0.125);
  for (Index i = 0; i < nrows; ++i) {
    for (Index j = 0; j < ncols; ++j) laid[slot(i, j)] = numbers[i * ncols + j];
  }
  return laid;
}

Arrangement random_arrangement(Random& random) {
  return {random.one_in(3) ? blas::Order::column_major : blas::Order::row_major, random.pick<Index>({0, 0, 3, 8}),
          random.one_in(3) ? Placing::ragged : Placing::aligned};
}

}  // namespace rig::test
