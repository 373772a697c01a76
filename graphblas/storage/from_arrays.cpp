// The host's cores check the range of the indices while they narrow them on their way to the device, which checks the
// rest.
#include <algorithm>
#include <atomic>
#include <optional>
#include <span>

#include "graphblas/core/host_arrays.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/runtime/staging.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/shape.hpp"
#include "graphblas/storage/transpose.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/rows.hpp"

namespace rig::detail {
namespace {

/// Reads lines as rows.
class ArrayReader {
  using Form = HostArrays::Form;
  using Part = HostArrays::Part;
  using Number = std::uint64_t;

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
    const Offset positions = positions_of(shape_);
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

  [[nodiscard]] Array<Index> upload(const Number* items, Offset count) const {
    return device_.upload(items, count).as<Index>();
  }

  [[nodiscard]] Array<Offset> upload_offsets(const Number* offsets, Offset lines) const {
    if (lines > kMaxExtent)
      throw OutOfMemory(fmt::format("{} rows or columns have offsets; the most is {}", lines, kMaxExtent));
    Array<Offset> uploaded = upload(offsets, lines + 1);
    if (offsets[0] == 0 && tally<rows::offset_falls>(device_, lines, uploaded) == 0) return uploaded;
    throw MalformedArrays("the offsets must start at 0 and never fall");
  }

  /// Checks the indices. Only their low bits are kept.
  [[nodiscard]] Array<Column> upload_narrowed(const Number* indices, Offset count) const {
    const auto narrow = device_.allocate<Column>(count);
    std::atomic<Number> all_signs = 0;
    const Number last = shape_.columns - 1;
    // Signs stand in for comparisons of 64 bits, which not every processor has for vectors.
    upload_staged(device_, narrow.data(), count, [&, indices, last](Column* items, Offset begin, Offset end) {
      Number signs = 0;
      for (Offset k = begin; k < end; ++k) {
        items[k - begin] = static_cast<Column>(indices[k]);
        signs |= indices[k] | (last - indices[k]);
      }
      all_signs |= signs;
    });
    if (all_signs >> 63 != 0) check_index(*std::max_element(indices, indices + count), shape_.columns);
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
    const Array<Offset> starts = upload_offsets(offsets, lines);
    arrays_.entries = offsets[lines];
    const auto count = static_cast<Offset>(arrays_.entries);
    if (count == 0) return std::nullopt;

    const Array<Column> narrow = upload_narrowed(indices, count);
    const Array<Index> wide = shape_.columns > kMaxExtent ? upload(indices, count) : Array<Index>{};
    arrays_.sorted = tally<rows::is_out_of_order>(device_, count, starts, lines, narrow, wide) == 0;
    Storage given =
        sparse_matrix(device_, {shape_.rows, listed ? upload(keys, lines) : Array<Index>{}}, {shape_.columns},
                      std::make_shared<const Pattern>(starts, narrow, arrays_.sorted), upload_values(host, count));
    const bool needs_keys = wants_keys(device_, shape_.columns, count);
    if (arrays_.sorted && !needs_keys) return given;
    Cells cells = list_cells(given);
    if (wide != nullptr) cells.columns = Indices::of(wide);
    return from_cells(cells, given.values);
  }

  Device& device_;
  const Type& type_;
  Shape shape_;
  HostArrays& arrays_;
};

}  // namespace

Object core::from_arrays(const Type& type, Shape shape, const Context& context, HostArrays& arrays) {
  Device& device = Device::of(context, "from_arrays");
  const Trace trace("from_arrays", device);
  Object A(type, shape, context);
  const Shape as_given = Operand{&A, arrays.by_column}.shape();
  std::optional<Storage> storage = ArrayReader(device, type, as_given, arrays).read();
  if (!storage) return A;
  if (arrays.seeks_iso) storage->values = iso_if_uniform(device, storage->values, storage->slots());
  if (arrays.by_column) storage = transpose(*storage);
  // As from_tuples does, so that the first product need not wait.
  if (shape.rank == Rank::matrix && storage->pattern) storage->pattern->profile(device);
  A.install(shape, context, std::move(*storage));
  return A;
}

}  // namespace rig::detail
