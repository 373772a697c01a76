#include "graphblas/storage/serialize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graphblas/core/serialize.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail {
namespace blob {
namespace {

constexpr Offset kPieceBytes = 16 << 20;

/// Without flags, and with the most runs that there can be.
Header header_of(const Object& A, std::uint32_t version) {
  Header header{};
  kMagic.copy(header.magic.data(), kMagic.size());
  header.version = version;
  header.type_number = type_number(A.type().code);
  header.value_bytes = A.type().size;
  header.rows = A.shape().rows;
  header.columns = A.shape().columns;
  header.entries = A.nvals();
  header.runs = std::min(header.rows, header.entries);
  return header;
}

std::uint32_t first_version_with(const Type& type) {
  return type_number(type.code) <= type_number(TypeCode::float64) ? 1 : 2;
}

void write_at(void* place, const Writer& writer) {
  auto* next = static_cast<char*>(place);
  writer.write([&](std::string_view bytes) { next += bytes.copy(next, bytes.size()); });
}

template <class T>
std::vector<T> downloaded(Device& device, const Array<T>& array) {
  std::vector<T> items(array.size());
  device.download(items.data(), array, array.bytes());
  return items;
}

/// Calls take(items, count) on the host for one stretch after another of the device's items.
template <class T, class Take>
void in_pieces(Device& device, const T* items, Offset count, const Take& take) {
  std::vector<T> piece(std::min<Offset>(count, kPieceBytes / sizeof(T)));
  for (Offset first = 0; first < count; first += std::ssize(piece)) {
    const Offset size = std::min(std::ssize(piece), count - first);
    device.download(piece.data(), items + first, size * sizeof(T));
    take(piece.data(), size);
  }
}

std::vector<Run> runs_of(const Storage& sparse) {
  const std::vector<Offset> offsets = downloaded(*sparse.device, sparse.pattern->offsets());
  const std::vector<Index> keys = downloaded(*sparse.device, sparse.rows.keys);
  std::vector<Run> runs;
  for (Index row = 0; row < sparse.rows.extent(); ++row) {
    const auto length = static_cast<std::uint64_t>(offsets[row + 1] - offsets[row]);
    if (length > 0) runs.push_back({static_cast<std::uint64_t>(keys.empty() ? row : keys[row]), length});
  }
  return runs;
}

/// An array that `fill` writes on the host: in place, if that is where the device's memory is.
template <class T, class Fill>
Array<T> filled(Device& device, Offset count, const Fill& fill) {
  if (!device.runs_kernels()) {
    const Array<T> array = device.allocate<T>(count);
    fill(array.data());
    return array;
  }
  std::vector<T> items(count);
  fill(items.data());
  return device.upload(items.data(), count);
}

Array<std::byte> uploaded(Device& device, std::string_view bytes) {
  return device.upload(reinterpret_cast<const std::byte*>(bytes.data()), std::ssize(bytes));
}

/// With the blob's columns as they stand.
Storage direct_storage(Device& device, const Parts& parts, const Values& values) {
  const auto run = [&](Offset k) { return item_at<Run>(parts.runs, k); };
  const auto runs = static_cast<Offset>(parts.header.runs);
  Axis rows{parts.shape.rows};
  if (wants_keys(device, rows.size, static_cast<Offset>(parts.header.entries))) {
    rows.keys = filled<Index>(device, runs, [&](Index* keys) {
      for (Offset k = 0; k < runs; ++k) keys[k] = static_cast<Index>(run(k).row);
    });
  }
  const auto offsets = filled<Offset>(device, rows.extent() + 1, [&](Offset* starts) {
    Offset start = 0;
    Index next = 0;
    for (Offset k = 0; k < runs; ++k) {
      for (const Index row = rows.hypersparse() ? k : static_cast<Index>(run(k).row); next <= row;)
        starts[next++] = start;
      start += static_cast<Offset>(run(k).length);
    }
    std::fill(starts + next, starts + rows.extent() + 1, start);
  });
  Axis columns{parts.shape.columns};
  if (parts.header.keys > 0) columns.keys = uploaded(device, parts.keys).as<Index>();
  auto pattern = std::make_shared<const Pattern>(offsets, uploaded(device, parts.columns).as<Column>());
  return sparse_matrix(device, rows, columns, std::move(pattern), values);
}

/// For columns that need keys which the blob lacks, as one of version 1 does. It sorts them.
Storage rekeyed_storage(Device& device, const Parts& parts, const Values& values) {
  const auto count = static_cast<Offset>(parts.header.entries);
  const auto rows = filled<Index>(device, count, [&](Index* next) {
    for (std::uint64_t k = 0; k < parts.header.runs; ++k) {
      const Run run = item_at<Run>(parts.runs, k);
      next = std::fill_n(next, run.length, static_cast<Index>(run.row));
    }
  });
  const auto columns = filled<Index>(device, count, [&](Index* all) {
    for (Offset k = 0; k < count; ++k) all[k] = parts.column(k);
  });
  return assemble(device, parts.shape, {Indices::of(rows), Indices::of(columns)}, values, /*in_order=*/true);
}

}  // namespace

Writer::Writer(const Object& A, std::uint32_t version, std::string_view type_name, std::string_view annex)
    : header_(header_of(A, version)), type_name_(type_name), annex_(annex) {
  assert(version > 1 || (A.shape().rank == Rank::matrix && type_name.empty() && annex.empty()));
  header_.type_name_bytes = type_name.size();
  header_.annex_bytes = annex.size();
  if (A.shape().rank == Rank::vector) header_.flags |= Header::kVector;
  if (header_.entries == 0) return;

  storage_ = A.contents()->materialised();
  if (version > 1 && storage_.full()) {
    header_.flags |= Header::kFull;
  } else {
    storage_ = to_sparse(storage_);
    runs_ = runs_of(storage_);
    keys_ = downloaded(*storage_.device, storage_.columns.keys);
  }
  header_.runs = runs_.size();
  if (version > 1) header_.keys = keys_.size();
  if (version == 1) storage_.values = expand(*storage_.device, storage_.values, storage_.slots());
  if (storage_.values.iso) header_.flags |= Header::kIso;
}

template <class Stored>
void Writer::write_columns(const Sink& sink) const {
  Device& device = *storage_.device;
  const bool as_stored = header_.keys == keys_.size();
  std::vector<Stored> stored;
  in_pieces(device, storage_.pattern->indices().data(), storage_.slots(), [&](const Column* columns, Offset count) {
    stored.resize(count);
    for (Offset k = 0; k < count; ++k) stored[k] = static_cast<Stored>(as_stored ? columns[k] : keys_[columns[k]]);
    sink(bytes_of(stored.data(), count));
  });
}

void Writer::write(const Sink& sink) const {
  Checksum sum = 0;
  const Sink put = [&](std::string_view bytes) {
    sum = checksum(bytes, sum);
    if (!bytes.empty()) sink(bytes);
  };
  put(bytes_of(&header_).substr(0, header_.own_bytes()));
  put(type_name_);
  put(annex_);
  put(bytes_of(keys_.data(), header_.keys));
  put(bytes_of(runs_.data(), runs_.size()));
  if (header_.listed_columns() > 0) {
    if (header_.column_bytes() == 4) write_columns<std::uint32_t>(put);
    else write_columns<std::uint64_t>(put);
  }
  if (header_.entries > 0) {
    in_pieces(*storage_.device, storage_.values.bytes.data(),
              static_cast<Offset>(header_.listed_values() * header_.value_bytes),
              [&](const std::byte* values, Offset count) { put(bytes_of(values, count)); });
  }
  sink(bytes_of(&sum));
}

Object restore(const Parts& parts, const Type& type, std::string_view values, bool iso, const Context& context) {
  const Shape shape = parts.shape;
  const auto count = static_cast<Offset>(parts.header.entries);
  Object A(type, shape, context);
  if (count == 0) return A;
  assert(std::ssize(values) == (iso ? 1 : count) * type.size);
  Device& device = Device::of(context);
  const Values held{.type = &type, .bytes = uploaded(device, values), .iso = iso};
  if (parts.header.has(Header::kFull)) {
    A.install(shape, context, dense_matrix(device, {shape.rows}, {shape.columns}, held));
    return A;
  }
  const bool lacks_keys = parts.header.keys == 0 && wants_keys(device, shape.columns, count);
  const Storage storage = lacks_keys ? rekeyed_storage(device, parts, held) : direct_storage(device, parts, held);
  // As from_tuples does, so that the first product need not wait.
  if (shape.rank == Rank::matrix) storage.pattern->profile(device);
  A.install(shape, context, storage);
  return A;
}

}  // namespace blob

std::uint64_t core::serialized_bound(const Object& A) {
  if (is_distributed(A.context())) throw_not_distributed("serialize");
  const std::uint32_t version = blob::first_version_with(A.type());
  return version == 1 ? blob::header_of(A, 1).blob_bytes() : blob::Writer(A, version).bytes();
}

std::uint64_t core::serialize(const Object& A, void* blob, std::uint64_t room) {
  const Trace trace("serialize", Device::of(A.context(), "serialize"));
  const blob::Writer writer(A, blob::first_version_with(A.type()));
  if (writer.bytes() <= room) blob::write_at(blob, writer);
  return writer.bytes();
}

void core::serialize(const Object& A, std::string_view type_name,
                     const std::function<void*(std::uint64_t bytes)>& place) {
  const Trace trace("serialize", Device::of(A.context(), "serialize"));
  const blob::Writer writer(A, blob::kLatestVersion, type_name);
  blob::write_at(place(writer.bytes()), writer);
}

core::BlobSummary core::summarize(std::string_view blob) {
  const blob::Parts parts = blob::parse(blob, "the blob");
  return {parts.header.blob_bytes(), parts.code, parts.header.value_bytes, parts.type_name};
}

Object core::deserialize(std::string_view blob, const ChooseType& choose_type, const Context& context,
                         bool may_be_vector) {
  const Trace trace("deserialize", Device::of(context, "deserialize"));
  const blob::Parts parts = blob::parse(blob, "the blob");
  if (parts.shape.rank != Rank::matrix && !may_be_vector) throw ParseError("the blob holds a vector, not a matrix");
  return blob::restore(parts, choose_type(parts.code, parts.header.value_bytes), parts.values,
                       parts.header.has(blob::Header::kIso), context);
}

}  // namespace rig::detail
