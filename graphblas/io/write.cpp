#include "graphblas/io/write.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "graphblas/errors.hpp"
#include "graphblas/io/bytes.hpp"
#include "graphblas/io/numbers.hpp"
#include "graphblas/io/output_file.hpp"
#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {
namespace {

constexpr Offset kBlockEntries = 1 << 14;
constexpr std::size_t kNumberBytes = 32;  // The longest double, with the blank after it, takes 25.

/// std::to_chars gives the shortest text that reads back as the same value.
template <class T>
char* put(char* out, T value) {
  if constexpr (is_complex<T>) {
    return put(put(out, value.real), value.imag);
  } else {
    out = std::to_chars(out, out + kNumberBytes - 1, +value).ptr;
    *out = ' ';
    return out + 1;
  }
}

using PutValue = char* (*)(char* out, const io::Bytes& values, Offset k);

struct Listing {
  Offset count;
  io::Bytes rows;
  io::Bytes columns;
  io::Bytes values;
  const char* field = "pattern";
  PutValue put_value = nullptr;

  explicit Listing(const Object& A)
      : count(A.nvals()), rows(count * sizeof(Index)), columns(count * sizeof(Index)), values(count * A.type().size) {
    A.copy_tuples(rows.as<Index>(), columns.as<Index>(), values.data());
    if (A.type().code == TypeCode::boolean && values.view().find('\0') == std::string_view::npos) return;
    visit_number_type(A.type().code, [this]<class T>(T /*zero*/) {
      field = is_complex<T> ? "complex" : std::is_integral_v<T> ? "integer" : "real";
      // Readers such as SciPy's take "integer" for a signed type, and refuse what that cannot hold.
      if constexpr (std::is_same_v<T, std::uint64_t>) {
        if (std::any_of(values.as<T>(), values.as<T>() + count, [](T value) { return value >> 63 != 0; }))
          field = "unsigned-integer";
      }
      put_value = [](char* out, const io::Bytes& all, Offset k) { return put(out, all.as<T>()[k]); };
    });
  }

  [[nodiscard]] io::Bytes lines(Offset begin, Offset end) const {
    io::Bytes text((end - begin) * 4 * kNumberBytes);
    char* out = text.data();
    for (Offset k = begin; k < end; ++k) {
      out = put(put(out, rows.as<Index>()[k] + 1), columns.as<Index>()[k] + 1);
      if (put_value != nullptr) out = put_value(out, values, k);
      out[-1] = '\n';
    }
    text.resize(out - text.data());
    return text;
  }
};

void write_entries(experimental::OutputFile& file, const Listing& listing) {
  std::vector<io::Bytes> blocks(std::size_t{2} * thread_count());
  for (Offset first = 0; first < listing.count; first += std::ssize(blocks) * kBlockEntries) {
    const auto start = [&](Offset block) { return std::min(listing.count, first + block * kBlockEntries); };
    parallel_for(std::ssize(blocks), 1, [&](Offset begin, Offset end) {
      for (Offset block = begin; block < end; ++block) blocks[block] = listing.lines(start(block), start(block + 1));
    });
    for (const io::Bytes& block : blocks) file.write(block.view());
  }
}

}  // namespace

void write_matrix(const std::string& path, const Object& A, const WriteOptions& options) try {
  static_cast<void>(Device::of(A.context(), "write_matrix"));  // It refuses a distributed matrix.
  experimental::OutputFile file(path);
  const Listing listing(A);
  file.write(fmt::format("%%MatrixMarket matrix coordinate {} general\n%%GraphBLAS type {}\n", listing.field,
                         options.declared_type.empty() ? io::value_type(A.type().code).name
                                                       : experimental::printable(options.declared_type)));
  for (Index k = 0; options.names != nullptr && k < options.names->size(); ++k)
    file.write(fmt::format("% vertex {} is {}\n", k + 1, experimental::printable(options.names->name(k))));
  file.write(fmt::format("{} {} {}\n", A.shape().rows, A.shape().columns, listing.count));
  write_entries(file, listing);
  file.commit();
} catch (const std::bad_alloc&) {
  throw OutOfMemory(
      fmt::format("write_matrix: the entries for {} do not fit in the host's memory", experimental::printable(path)));
}

}  // namespace rig::detail
