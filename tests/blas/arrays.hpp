// Arrays as a caller might own them, and the plain loops that products are compared with.
#pragma once

#include <memory>
#include <vector>

#include "graphblas/blas.hpp"
#include "tests/support/random.hpp"

namespace rig::test {

/// An array is either aligned as an allocator would have it, or lies anywhere. Where the device is the host, the first
/// kind follows a page that cannot be read and the second is followed by one.
enum class Placing : std::uint8_t { aligned, ragged };

std::shared_ptr<void> place_bytes(const Context& context, std::size_t count, std::size_t item_bytes, Placing placing);
/// Both wait. Neither is counted.
void write_bytes(const Context& context, void* to, const void* from, std::size_t bytes);
void read_bytes(const Context& context, void* to, const void* from, std::size_t bytes);

template <class T>
std::vector<double> read_numbers(const Context& context, const T* items, Index count) {
  std::vector<T> host(count);
  read_bytes(context, host.data(), items, host.size() * sizeof(T));
  return {host.begin(), host.end()};
}

template <class T>
class Buffer {
 public:
  Buffer(const Context& context, const std::vector<double>& numbers, Placing placing = Placing::aligned)
      : context_(context), size_(numbers.size()), memory_(place_bytes(context, size_, sizeof(T), placing)) {
    write(numbers);
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }
  [[nodiscard]] std::vector<double> read() const { return read_numbers(context_, data(), static_cast<Index>(size_)); }
  void write(const std::vector<double>& numbers) const {
    std::vector<T> host;
    host.reserve(size_);
    for (const double number : numbers) host.push_back(static_cast<T>(number));
    write_bytes(context_, data(), host.data(), size_ * sizeof(T));
  }

 private:
  Context context_;
  std::size_t size_;
  std::shared_ptr<void> memory_;
};

/// Every number in these tests is a small integer or half of one, so that sums are exact in any order.
std::vector<double> random_numbers(Random& random, Index count);
std::vector<double> nans(Index count);
std::vector<double> shifted(std::vector<double> numbers, double distance);

/// What an output of type T holds for these exact results.
template <class T>
std::vector<double> rounded(std::vector<double> numbers) {
  for (double& number : numbers) number = static_cast<double>(static_cast<T>(number));
  return numbers;
}

/// Compressed rows in base 0.
struct Rows {
  Index nrows;
  Index ncols;
  std::vector<double> offsets;
  std::vector<double> columns;
  std::vector<double> values;

  [[nodiscard]] Index nnz() const { return std::ssize(values); }
  /// Row-major, with repeats added up.
  [[nodiscard]] std::vector<double> dense(bool transposed = false) const;
};

/// `even` rows all have entries. `skewed` ones include empty rows and one of several hundred entries.
enum class Lengths : std::uint8_t { even, skewed };
/// Unsorted, with repeats.
Rows random_rows(Random& random, Index nrows, Index ncols, Lengths lengths);

/// alpha A X + beta Y on row-major matrices, with `inner` columns in A and `width` in X. Y is not read for beta = 0.
std::vector<double> multiply_add(double alpha, const std::vector<double>& A, const std::vector<double>& X, double beta,
                                 std::vector<double> Y, Index inner, Index width);

template <class T, class OffsetType = std::int32_t, class ColumnType = OffsetType>
struct Csr {
  Csr(const Context& context, const Rows& rows, int base = 0, Placing placing = Placing::aligned)
      : offsets(context, shifted(rows.offsets, base), placing),
        columns(context, shifted(rows.columns, base), placing),
        values(context, rows.values, placing),
        view{rows.nrows, rows.ncols, rows.nnz(), offsets.data(), columns.data(), values.data(), base} {}

  Buffer<OffsetType> offsets;
  Buffer<ColumnType> columns;
  Buffer<T> values;
  blas::CsrView<T, OffsetType, ColumnType> view;
};

struct Arrangement {
  blas::Order order = blas::Order::row_major;
  Index gap = 0;  // Elements between one row, or column, and the next.
  Placing placing = Placing::aligned;

  [[nodiscard]] Index stride(Index nrows, Index ncols) const {
    return (order == blas::Order::row_major ? ncols : nrows) + gap;
  }
  /// Lays out a row-major matrix. Gaps hold a number that no test computes, and none follows the last element.
  [[nodiscard]] std::vector<double> of(const std::vector<double>& numbers, Index nrows, Index ncols) const;
};

Arrangement random_arrangement(Random& random);

template <class T>
struct Dense {
  Dense(const Context& context, Index nrows, Index ncols, const std::vector<double>& numbers, Arrangement how = {})
      : arrangement(how),
        buffer(context, how.of(numbers, nrows, ncols), how.placing),
        view{nrows, ncols, buffer.data(), how.order, how.gap == 0 ? 0 : how.stride(nrows, ncols)} {}

  /// Whether it has these numbers, and its gaps are as they were.
  [[nodiscard]] bool holds(const std::vector<double>& numbers) const {
    return buffer.read() == rounded<T>(arrangement.of(numbers, view.nrows, view.ncols));
  }

  Arrangement arrangement;
  Buffer<T> buffer;
  blas::DenseView<T> view;
};

}  // namespace rig::test
