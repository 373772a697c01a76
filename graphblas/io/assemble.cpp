#include "graphblas/io/assemble.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "graphblas/distributed/halo.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/io/delivery.hpp"
#include "graphblas/io/numbering.hpp"
#include "graphblas/operators.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/storage/hypersparse.hpp"

namespace rig::detail::io {
namespace {

using experimental::Duplicates;

/// Combines `count` values that lie `stride` values apart, from left to right. False if the result does not fit.
using Fold = bool (*)(void* result, const void* values, Offset count, Offset stride);

template <class T, class Op>
bool fold(void* result, const void* values, Offset count, Offset stride) {
  const T* items = static_cast<const T*>(values);
  T folded = items[0];
  for (Offset k = 1; k < count; ++k) folded = Op{}(folded, items[k * stride]);
  *static_cast<T*>(result) = folded;
  return true;
}

/// The library's integers wrap, which for a file would be a silent misreading.
template <class T>
bool add_exactly(void* result, const void* values, Offset count, Offset stride) {
  __extension__ using Wide = __int128;
  Wide sum = 0;
  for (Offset k = 0; k < count; ++k) sum += static_cast<const T*>(values)[k * stride];
  *static_cast<T*>(result) = static_cast<T>(sum);
  return sum == static_cast<T>(sum);
}

Fold fold_for(TypeCode code, Duplicates rule) {
  return visit_number_type(code, [&]<class T>(T /*zero*/) -> Fold {
    if constexpr (!is_complex<T>) {
      if (rule == Duplicates::min) return fold<T, Min<T>>;
      if (rule == Duplicates::max) return fold<T, Max<T>>;
    }
    if constexpr (is_integer<T>) return add_exactly<T>;
    else return fold<T, Plus<T>>;
  });
}

/// The arrays of the matrix on the host, and how their values come about.
struct RowArrays {
  Array<Offset> offsets;
  Array<Column> indices;
  Values values;
  Fold fold;
  const void* one;  // The value of each entry, if the file has none.
};

/// Returns the first key whose values cannot be combined, if there is one.
std::optional<Key> write_bucket(const SortedEntries& sorted, Offset bucket, const RowArrays& rows) {
  const Key* keys = sorted.keys.as<Key>();
  const int shift = sorted.shift;
  const std::size_t size = rows.values.type->size;
  const Offset stride = sorted.value_size == 0 ? 0 : 1;
  const Offset end = sorted.starts[bucket + 1];
  Offset k = sorted.starts[bucket];
  Key unbegun_row = k == 0 ? 0 : (keys[k - 1] >> shift) + 1;
  for (Offset slot = sorted.positions[bucket]; k < end; ++slot) {
    const Key key = keys[k];
    const Offset first = k++;
    while (k < end && keys[k] == key) ++k;
    for (; unbegun_row <= key >> shift; ++unbegun_row) rows.offsets[unbegun_row] = slot;
    rows.indices[slot] = static_cast<Column>(key % (Key{1} << shift));
    if (rows.values.iso) continue;
    void* to = rows.values.bytes + slot * size;
    const void* from = stride == 0 ? rows.one : sorted.values.data() + first * size;
    if (k - first == 1) copy_value(to, from, size);
    else if (!rows.fold(to, from, k - first, stride)) return key;
  }
  return std::nullopt;
}

/// The same for all buckets.
std::optional<Key> write_rows(const SortedEntries& sorted, const RowArrays& rows) {
  std::vector<std::optional<Key>> misfits(sorted.buckets());
  parallel_for(sorted.buckets(), 1, [&](Offset first, Offset last) {
    for (Offset bucket = first; bucket < last; ++bucket) misfits[bucket] = write_bucket(sorted, bucket, rows);
  });
  const Key last_row = sorted.keys.as<Key>()[sorted.starts.back() - 1] >> sorted.shift;
  std::fill(rows.offsets + last_row + 1, rows.offsets + rows.offsets.size(), rows.indices.size());
  const auto found = std::ranges::find_if(misfits, [](const auto& key) { return key.has_value(); });
  return found == misfits.end() ? std::nullopt : *found;
}

Index extent(Index size, const std::vector<Index>& keys) { return keys.empty() ? size : std::ssize(keys); }

Index true_index(Key stored, const std::vector<Index>& keys) {
  return keys.empty() ? static_cast<Index>(stored) : keys[stored];
}

Axis axis_on(Device& device, Index size, const std::vector<Index>& keys) {
  return {size, keys.empty() ? Array<Index>{} : device.upload(keys.data(), std::ssize(keys))};
}

/// Replaces the columns by their places in the rank's halo. Returns that, or nothing if it has every column.
std::vector<Index> rank_in_halo(Entries& entries, Index columns, const Cluster& cluster) {
  std::vector<Index> used = rank_ids({&entries.columns});
  const Range own = always_in_halo(cluster, columns, entries.count);
  const auto inside = std::ranges::lower_bound(used, own.first);
  const auto above = std::ranges::lower_bound(used, own.end());
  std::vector<Index> keys(used.begin(), inside);
  const Index below = std::ssize(keys);
  for (Index column = own.first; column < own.end(); ++column) keys.push_back(column);
  keys.insert(keys.end(), above, used.end());
  if (std::ssize(keys) > kMaxExtent)
    throw OutOfMemory(
        fmt::format("read_matrix: a rank's rows use {} columns; the most is {}", keys.size(), kMaxExtent));

  std::iota(used.begin(), inside, 0);
  std::for_each(inside, above, [&](Index& column) { column += below - own.first; });
  std::iota(above, used.end(), below + own.size);
  renumber({&entries.columns}, used);
  return std::ssize(keys) == columns ? std::vector<Index>{} : keys;
}

template <class T>
Array<T> from_host(Device& device, const Array<T>& array) {
  return device.runs_kernels() ? device.upload(array.data(), array.size()) : array;
}

}  // namespace

Assembly::Assembly(Parsed& parsed, Bytes text, const Context& context) : parsed_(parsed) {
  const Team team(context);
  own_rows_ = Partition{parsed.rows, team.size()}.range(team.rank());
  Entries& entries = parsed.entries;
  if (team.size() > 1) {
    text = {};
    send_to_owners(entries, team);
  }
  if (entries.count > 0) {
    const Device& device = Device::beneath(context);
    if (wants_keys(device, own_rows_.size, entries.count)) row_keys_ = rank_ids({&entries.rows});
    if (team.size() > 1) column_keys_ = rank_in_halo(entries, parsed.columns, Cluster::of(context));
    else if (wants_keys(device, parsed.columns, entries.count)) column_keys_ = rank_ids({&entries.columns});
    sorted_ = sort_entries(std::move(entries), extent(own_rows_.size, row_keys_), extent(parsed.columns, column_keys_),
                           std::move(text));
  }
  parsed.summary.duplicates = team.sum(sorted_.starts.empty() ? 0 : sorted_.duplicates());
}

void Assembly::send_to_owners(Entries& entries, const Team& team) const {
  const Partition owners{parsed_.rows, team.size()};
  deliver(entries, team, [&](Index row, Index /*column*/) { return static_cast<int>(owners.owner(row)); });
  add_to_each({&entries.rows}, -own_rows_.first);
}

void Assembly::finish(Object& A, Duplicates rule, const std::string& file) && {
  const Context context = A.context();
  Cluster* const cluster = is_distributed(context) ? &Cluster::of(context) : nullptr;
  Object result(A.type(), {Rank::matrix, own_rows_.size, parsed_.columns},
                cluster != nullptr ? cluster->local() : context);
  const bool filled = !sorted_.starts.empty();
  const bool on_halo = filled && context.ranks() > 1;
  if (filled) fill(result, rule, file, on_halo);
  if (cluster != nullptr) {
    result = from_block(context, {Rank::matrix, parsed_.rows, parsed_.columns}, std::move(result));
    halo_of(*cluster, *result.share(), on_halo);
  }
  if (parsed_.symmetric) result.declare_symmetric();
  A = std::move(result);
}

void Assembly::fill(Object& A, Duplicates rule, const std::string& file, bool on_halo) {
  Device& device = Device::of(A.context());
  Device& host = device.runs_kernels() ? Device::of(Context::cpu()) : device;
  const Trace trace("read_matrix", device);
  const ValueType type = value_type(A.type().code);
  Complex<double> one{};  // Room for any type.
  type.store(&one, {.integer = 1}, {});

  const Offset count = sorted_.positions.back();
  const bool varied = sorted_.value_size > 0 || (parsed_.counts_repeats && sorted_.duplicates() > 0);
  const RowArrays rows{host.allocate<Offset>(extent(own_rows_.size, row_keys_) + 1), host.allocate<Column>(count),
                       varied ? allocate_values(host, A.type(), count) : iso_values(host, A.type(), &one),
                       fold_for(type.code, rule), &one};
  if (const std::optional<Key> misfit = write_rows(sorted_, rows)) {
    const auto name = [&](Index index) { return experimental::printable(parsed_.summary.names.name(index)); };
    throw ParseError(fmt::format("{}: the sum of the values at ({}, {}) does not fit the type {}", file,
                                 name(own_rows_.first + true_index(*misfit >> sorted_.shift, row_keys_)),
                                 name(true_index(*misfit % (Key{1} << sorted_.shift), column_keys_)), type.name));
  }
  sorted_ = {};

  Values values = iso_if_uniform(host, rows.values, count);
  values.bytes = from_host(device, values.bytes);
  const auto pattern =
      std::make_shared<const Pattern>(from_host(device, rows.offsets), from_host(device, rows.indices));
  pattern->profile(device);  // As from_tuples does, so that the first product need not wait.
  Axis columns = axis_on(device, parsed_.columns, column_keys_);
  columns.halo = on_halo && columns.hypersparse();
  A.install(A.shape(), A.context(),
            sparse_matrix(device, axis_on(device, own_rows_.size, row_keys_), columns, pattern, values));
}

}  // namespace rig::detail::io
