// Indices cross to the host as they are stored, and its cores widen them there.
#include <algorithm>
#include <cstring>
#include <vector>

#include "graphblas/core/host_arrays.hpp"
#include "graphblas/runtime/staging.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/shape.hpp"

namespace rig::detail {
namespace {

/// Writes rows as lines. The storage is of no use without entries.
class ArrayWriter {
  using Form = HostArrays::Form;
  using Part = HostArrays::Part;

 public:
  ArrayWriter(const Object& A, HostArrays& arrays, const core::PlacePart& place)
      : device_(Device::of(A.context())),
        shape_(Operand{&A, arrays.by_column}.shape()),
        value_bytes_(A.type().size),
        entries_(A.nvals()),
        arrays_(arrays),
        place_(place) {
    if (entries_ > 0)
      storage_ = arrays.by_column ? A.contents()->materialised_transpose(true) : A.contents()->materialised();
  }

  void write() {
    arrays_.iso = arrays_.iso && entries_ > 0 && storage_.values.iso;
    arrays_.entries = entries_;
    arrays_.sorted = true;
    if (arrays_.form == Form::full) write_full();
    else if (arrays_.form == Form::bitmap) write_bitmap();
    else write_sparse();
  }

 private:
  template <class T>
  T* room(Part part, Offset count, std::size_t item_bytes = sizeof(T)) {
    arrays_[part] = place_(part, count, item_bytes);
    return arrays_.items<T>(part);
  }

  template <class T>
  [[nodiscard]] std::vector<T> on_host(const Array<T>& array) const {
    std::vector<T> items(array.size());
    device_.download(items.data(), array, array.bytes());
    return items;
  }

  static Axis unkeyed(Index size) {
    if (size <= kMaxExtent) return {size};
    throw OutOfMemory(fmt::format("a dimension of {} needs a hypersparse form; the most is {}", size, kMaxExtent));
  }

  std::byte* write_values(Offset slots) {
    const Offset count = arrays_.iso ? 1 : slots;
    auto* values = room<std::byte>(Part::values, count, value_bytes_);
    if (entries_ == 0) return values;
    const Values stored = arrays_.iso ? storage_.values : expand(device_, storage_.values, count);
    device_.download(values, stored.bytes, count * value_bytes_);
    return values;
  }

  void write_full() {
    if (entries_ != positions_of(shape_)) {
      throw InvalidValue(fmt::format("there are {} entries, but a full form needs one at every position", entries_));
    }
    write_values(entries_);
  }

  void write_bitmap() {
    const Offset count = positions_of(shape_);
    auto* present = room<std::uint8_t>(Part::present, count);
    if (entries_ > 0) storage_ = to_dense(relabel(storage_, unkeyed(shape_.rows), unkeyed(shape_.columns)));
    std::byte* values = write_values(count);
    if (!storage_.presence) {
      std::fill_n(present, count, entries_ > 0 ? 1 : 0);
      if (entries_ == 0) std::fill_n(values, count * value_bytes_, std::byte{});
      return;
    }
    download_staged(device_, words_of(storage_.presence), words_for(count),
                    [&](const Word* words, Offset begin, Offset end) {
                      for (Offset slot = begin * kWordBits; slot < std::min(count, end * kWordBits); ++slot) {
                        present[slot] = (words[word_of(slot) - begin] & bit_of(slot)) != 0 ? 1 : 0;
                        if (present[slot] == 0 && !arrays_.iso)
                          std::memset(values + slot * value_bytes_, 0, value_bytes_);
                      }
                    });
  }

  void write_every_offset() {
    auto* offsets = room<Offset>(Part::offsets, shape_.rows + 1);
    if (entries_ == 0) {
      std::fill_n(offsets, shape_.rows + 1, 0);
      return;
    }
    storage_ = relabel(storage_, unkeyed(shape_.rows), storage_.columns);
    device_.download(offsets, storage_.pattern->offsets(), storage_.pattern->offsets().bytes());
  }

  void write_occupied_lines() {
    const std::vector<Offset> stored = entries_ > 0 ? on_host(storage_.pattern->offsets()) : std::vector<Offset>{0};
    const std::vector<Index> keys = on_host(storage_.rows.keys);
    const auto is_occupied = [&](Offset row) { return stored[row] < stored[row + 1]; };
    Offset count = 0;
    for (Offset row = 0; row + 1 < std::ssize(stored); ++row) count += is_occupied(row) ? 1 : 0;
    arrays_.listed_lines = count;
    auto* offsets = room<Offset>(Part::offsets, count + 1);
    auto* lines = room<Index>(Part::lines, count);
    for (Offset row = 0; row + 1 < std::ssize(stored); ++row) {
      if (!is_occupied(row)) continue;
      *offsets++ = stored[row];
      *lines++ = keys.empty() ? row : keys[row];
    }
    *offsets = entries_;
  }

  void write_sparse() {
    if (entries_ > 0) storage_ = to_sparse(storage_);
    if (arrays_.form == Form::hypersparse) write_occupied_lines();
    else write_every_offset();
    auto* indices = room<Index>(Part::indices, entries_);
    write_values(entries_);
    if (entries_ == 0) return;
    const std::vector<Index> keys = on_host(storage_.columns.keys);
    download_staged(device_, storage_.pattern->indices().data(), entries_,
                    [&](const Column* columns, Offset begin, Offset end) {
                      const Column* last = columns + (end - begin);
                      if (keys.empty()) std::copy(columns, last, indices + begin);
                      else std::transform(columns, last, indices + begin, [&](Column column) { return keys[column]; });
                    });
  }

  Device& device_;
  Shape shape_;
  Offset value_bytes_;
  Offset entries_;
  HostArrays& arrays_;
  const core::PlacePart& place_;
  Storage storage_;
};

}  // namespace

void core::to_arrays(const Object& A, HostArrays& arrays, const PlacePart& place) {
  const Trace trace("to_arrays", Device::of(A.context(), "to_arrays"));
  ArrayWriter(A, arrays, place).write();
}

bool core::is_iso(const Object& A) {
  const Trace trace("is_iso", Device::of(A.context(), "is_iso"));
  return A.nvals() > 0 && A.contents()->materialised(Order::any).values.iso;
}

}  // namespace rig::detail
