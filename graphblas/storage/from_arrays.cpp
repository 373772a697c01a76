// The host's cores check the arrays while they narrow them on their way to the device.
#include <algorithm>
#include <atomic>
#include <optional>
#include <span>

#include "graphblas/core/host_arrays.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/runtime/staging.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/shape.hpp"
#include "graphblas/storage/transpose.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail {
namespace {

/// Reads lines as rows.
class ArrayReader {
  using Form = HostArrays::Form;
  using Part = HostArrays::Part;
  using Number = std::uint64_t;
  static constexpr Offset kLinesPerTask = 1 << 14;

 public:
  ArrayReader(Device& device, const Type& type, Shape shape, HostArrays& arrays)
      : device_(device), type_(type), shape_(shape), arrays_(arrays) {}

  /// Nothing if there are no entries.
  std::optional<Storage> read() {
    arrays_.sorted = true;
    return arrays_.form == Form::bitmap || arrays_.form == Form::full ? read_dense() : read_sparse();
  }

 private:
  template <class T>
  const T* part(Part which, const char* name, Number count, std::size_t item_bytes = sizeof(T)) const {
    if (count <= arrays_[which].bytes / item_bytes) return arrays_.items<const T>(which);
    throw InvalidValue(fmt::format("the array of {} has {} bytes, too few for {} of {} each", name,
                                   arrays_[which].bytes, count, item_bytes));
  }

  [[nodiscard]] const std::byte* host_values(Number count) const {
    return part<std::byte>(Part::values, "values", arrays_.iso ? 1 : count, type_.size);
  }

  [[nodiscard]] Values upload_values(const std::byte* values, Offset count) const {
    return arrays_.iso ? iso_values(device_, type_, values)
                       : per_slot(type_, device_.upload(values, count * type_.size));
  }

  [[nodiscard]] Presence upload_bitmap(Offset positions) const {
    const auto* present = part<std::uint8_t>(Part::present, "flags", positions);
    if (arrays_.entries > static_cast<Number>(positions))
      throw InvalidValue(fmt::format("{} entries do not fit in {} positions", arrays_.entries, positions));
    const auto words = device_.allocate<Word>(words_for(positions));
    std::atomic<Number> entries = 0;
    std::atomic<unsigned> bits = 0;
    upload_staged(device_, words.data(), words.size(), [&](Word* items, Offset begin, Offset end) {
      Number found = 0;
      unsigned seen = 0;
      for (Offset k = begin; k < end; ++k) {
        Word word = 0;
        for (Offset slot = k * kWordBits; slot < std::min(positions, (k + 1) * kWordBits); ++slot) {
          word |= present[slot] * bit_of(slot);
          seen |= present[slot];
        }
        found += std::popcount(word);
        items[k - begin] = word;
      }
      entries += found;
      bits |= seen;
    });
    if (bits > 1) throw MalformedArrays("a byte of the bitmap is neither 0 nor 1");
    if (entries != arrays_.entries)
      throw MalformedArrays(fmt::format("the bitmap has {} entries, not {}", entries.load(), arrays_.entries));
    return make_presence(words, static_cast<Offset>(entries));
  }

  std::optional<Storage> read_dense() {
    Offset positions = 0;
    if (__builtin_mul_overflow(shape_.rows, shape_.columns, &positions)) positions = std::numeric_limits<Offset>::max();
    const std::byte* values = host_values(positions);
    const Presence presence = arrays_.form == Form::bitmap ? upload_bitmap(positions) : nullptr;
    if (!presence) arrays_.entries = positions;
    if (arrays_.entries == 0) return std::nullopt;
    return full_storage(device_, shape_, upload_values(values, positions)).with(presence);
  }

  [[nodiscard]] const Number* checked_lines() const {
    if (arrays_.listed_lines > static_cast<Number>(shape_.rows))
      throw InvalidValue(fmt::format("{} rows or columns are listed, of {}", arrays_.listed_lines, shape_.rows));
    const std::span lines(part<Number>(Part::lines, "rows or columns", arrays_.listed_lines), arrays_.listed_lines);
    if (std::ranges::adjacent_find(lines, std::greater_equal()) != lines.end())
      throw MalformedArrays("the listed rows or columns do not rise");
    if (!lines.empty()) check_index(lines.back(), shape_.rows);
    return lines.data();
  }

  static void check_index(Number index, Index size) {
    if (index >= static_cast<Number>(size))
      throw IndexOutOfBounds(fmt::format("index {} is outside a dimension of {}", index, size));
  }

  /// Checks the offsets, and returns how often a line's first index is no greater than the one before it.
  static Offset falls_between_lines(const Number* offsets, Offset lines, const Number* indices) {
    const auto refuse = [] { throw MalformedArrays("the offsets must start at 0 and never fall"); };
    if (offsets[0] != 0) refuse();
    std::atomic<Offset> falls = 0;
    parallel_for(lines, kLinesPerTask, [&](Offset begin, Offset end) {
      Offset found = 0;
      for (Offset line = begin; line < end; ++line) {
        const Number start = offsets[line];
        if (start > offsets[line + 1] || offsets[line + 1] > offsets[lines]) refuse();
        if (start < offsets[line + 1]) found += start > 0 && indices[start - 1] >= indices[start] ? 1 : 0;
      }
      falls += found;
    });
    return falls;
  }

  /// Checks the indices, and counts how often one is no greater than the one before it. Only their low bits are kept.
  Array<Column> upload_narrowed(const Number* indices, Offset count, Offset& falls) const {
    const auto narrow = device_.allocate<Column>(count);
    std::atomic<Offset> all_falls = 0;
    std::atomic<Number> all_signs = 0;
    const Number last = shape_.columns - 1;
    // Signs stand in for comparisons of 64 bits, which not every processor has for vectors.
    upload_staged(device_, narrow.data(), count, [&, indices, last](Column* items, Offset begin, Offset end) {
      Number signs = 0;
      Number found = 0;
      for (Offset k = begin; k < end; ++k) {
        items[k - begin] = static_cast<Column>(indices[k]);
        signs |= indices[k] | (last - indices[k]);
      }
      for (Offset k = std::max<Offset>(begin, 1); k < end; ++k) found += (indices[k] - indices[k - 1] - 1) >> 63;
      all_signs |= signs;
      all_falls += static_cast<Offset>(found);
    });
    if (all_signs >> 63 != 0) check_index(*std::max_element(indices, indices + count), shape_.columns);
    falls = all_falls;
    return narrow;
  }

  [[nodiscard]] Storage from_cells(const Cells& cells, const Values& values) const {
    const SortedCells sorted = sort_cells(device_, shape_, cells, !values.iso && !arrays_.sorted, arrays_.sorted);
    if (!arrays_.sorted && find_groups(device_, sorted.keys, 0).total(device_) < cells.size())
      throw MalformedArrays("a position is listed more than once");
    return structure_of(device_, sorted, {}, cells.size()).with(gather(device_, values, sorted.order));
  }

  std::optional<Storage> read_sparse() {
    const bool listed = arrays_.form == Form::hypersparse;
    const Number* keys = listed ? checked_lines() : nullptr;
    const Offset lines = listed ? static_cast<Offset>(arrays_.listed_lines) : shape_.rows;
    const auto* offsets = part<Number>(Part::offsets, "offsets", lines + 1);
    const auto* indices = part<Number>(Part::indices, "indices", offsets[lines]);
    const std::byte* host = host_values(offsets[lines]);
    const Offset allowed_falls = falls_between_lines(offsets, lines, indices);
    arrays_.entries = offsets[lines];
    const auto count = static_cast<Offset>(arrays_.entries);
    if (count == 0) return std::nullopt;
    if (lines > kMaxExtent)
      throw OutOfMemory(fmt::format("{} rows or columns have offsets; the most is {}", lines, kMaxExtent));

    Offset falls = 0;
    const Array<Column> narrow = upload_narrowed(indices, count, falls);
    arrays_.sorted = falls == allowed_falls;
    const auto upload = [&](const Number* items, Offset size) { return device_.upload(items, size).as<Index>(); };
    Storage given =
        sparse_matrix(device_, {shape_.rows, listed ? upload(keys, lines) : Array<Index>{}}, {shape_.columns},
                      std::make_shared<const Pattern>(upload(offsets, lines + 1), narrow, arrays_.sorted),
                      upload_values(host, count));
    const bool needs_keys = wants_keys(device_, shape_.columns, count);
    if (arrays_.sorted && !needs_keys) return given;
    Cells cells = list_cells(given);
    if (shape_.columns > kMaxExtent) cells.columns = Indices::of(upload(indices, count));
    return from_cells(cells, given.values);
  }

  Device& device_;
  const Type& type_;
  Shape shape_;
  HostArrays& arrays_;
};

}  // namespace

Object core::from_arrays(const Type& type, Shape shape, const Context& context, HostArrays& arrays) {
  Device& device = Device::of(context);
  const Trace trace("from_arrays", device);
  Object A(type, shape, context);
  const Shape as_given = Operand{&A, arrays.by_column}.shape();
  std::optional<Storage> storage = ArrayReader(device, type, as_given, arrays).read();
  if (!storage) return A;
  if (shape.rank == Rank::matrix && storage->pattern)
    storage->values = iso_if_uniform(device, storage->values, storage->slots());
  if (arrays.by_column) storage = transpose(*storage);
  // As from_tuples does, so that the first product need not wait.
  if (shape.rank == Rank::matrix && storage->pattern) storage->pattern->profile(device);
  A.install(shape, context, std::move(*storage));
  return A;
}

}  // namespace rig::detail
