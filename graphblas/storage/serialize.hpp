// Between objects and blobs.
#pragma once

#include <functional>
#include <vector>

#include "graphblas/storage/blob.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail::blob {

/// An object on its way into a blob. It shares the object's buffers, and brings them to the host piece by piece.
class Writer {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// It refers to the two texts, for which version 1 has no place; nor has it for a vector. It compacts, and waits.
  Writer(const Object& A, std::uint32_t version, std::string_view type_name = {}, std::string_view annex = {});

  [[nodiscard]] std::uint64_t bytes() const { return header_.blob_bytes(); }
  void write(const Sink& sink) const;

 private:
  template <class Stored>
  void write_columns(const Sink& sink) const;

  Header header_;
  std::string_view type_name_;
  std::string_view annex_;
  Storage storage_;  // Sparse or full, and of no use without entries.
  std::vector<Run> runs_;
  std::vector<Index> keys_;  // Of the columns.
};

/// The object that has the blob's positions, and these values of `type`: one if `iso`, and otherwise one for each.
Object restore(const Parts& parts, const Type& type, std::string_view values, bool iso, const Context& context);

}  // namespace rig::detail::blob
