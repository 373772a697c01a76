// A matrix from and to the caller's arrays. `first` holds the offsets of a compressed format, or the rows of COO;
// `second` holds the other index of each entry.
#include "graphblas/c/import_export.hpp"

#include <algorithm>

#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

void check_format(GrB_Format format) {
  if (format == GrB_CSR_FORMAT || format == GrB_CSC_FORMAT || format == GrB_COO_FORMAT) return;
  fail(GrB_INVALID_VALUE, "the format is none of CSR, CSC and COO");
}

void require_own_type(Items values, const Domain& domain) {
  required(values.data(), "the list of values");
  if (&values.domain_for(domain) != &domain) fail(GrB_DOMAIN_MISMATCH, "the values must have the matrix's type");
}

GrB_Index first_count_of(const Object& A, GrB_Format format) {
  check_format(format);
  return format == GrB_COO_FORMAT ? A.nvals() : (format == GrB_CSR_FORMAT ? A.shape().rows : A.shape().columns) + 1;
}

/// Lengths that no array can have count as the most that one can.
HostArrays::Block block_of(const void* items, GrB_Index count, std::size_t item_bytes) {
  return {const_cast<void*>(items), std::min(count, (GrB_INDEX_MAX + 1) / item_bytes) * item_bytes};
}

HostArrays compressed_arrays(GrB_Format format, const GrB_Index* first, const GrB_Index* second, Items values,
                             std::array<GrB_Index, 3> counts, const Object& A) {
  HostArrays arrays{.form = HostArrays::Form::compressed, .by_column = format == GrB_CSC_FORMAT};
  arrays[HostArrays::Part::offsets] = block_of(first, counts[0], sizeof(GrB_Index));
  arrays[HostArrays::Part::indices] = block_of(second, counts[1], sizeof(GrB_Index));
  arrays[HostArrays::Part::values] = block_of(values.data(), counts[2], A.type().size);
  return arrays;
}

struct Arrays {
  const GrB_Index* first;
  const GrB_Index* second;
  Items values;
  GrB_Index first_count;
  GrB_Index second_count;
  GrB_Index value_count;
};

void import_matrix(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns, const Arrays& given,
                   GrB_Format format) {
  reset(A);
  required(given.first);
  required(given.second);
  require_own_type(given.values, *open(type));
  Container matrix = empty_container(open(type), Rank::matrix, rows, columns);
  check_format(format);
  if (format == GrB_COO_FORMAT) {
    if (given.first_count != given.value_count || given.second_count != given.value_count) {
      fail(GrB_INVALID_VALUE, "the three arrays must have one length");
    }
    build(matrix, given.first, given.second, given.values, given.value_count, nullptr);
  } else {
    HostArrays arrays = compressed_arrays(format, given.first, given.second, given.values,
                                          {given.first_count, given.second_count, given.value_count}, matrix.object);
    arrays.seeks_iso = true;
    matrix.object = object_from(arrays, matrix.object);
  }
  create(A, std::move(matrix));
}

void export_size(GrB_Index* first_count, GrB_Index* second_count, GrB_Index* value_count, GrB_Format format,
                 const Container& A) {
  *required(first_count) = first_count_of(A.object, format);
  *required(second_count) = *required(value_count) = A.object.nvals();
}

void export_matrix(GrB_Index* first, GrB_Index* second, Items values, std::array<GrB_Index*, 3> room, GrB_Format format,
                   const Container& A) {
  required(first);
  required(second);
  require_own_type(values, *A.domain);
  std::array<GrB_Index, 3> needed{};
  export_size(needed.data(), &needed[1], &needed[2], format, A);
  for (std::size_t k = 0; k < room.size(); ++k) {
    if (*required(room.at(k)) < needed.at(k)) fail(GrB_INSUFFICIENT_SPACE, "an array is shorter than exportSize says");
  }

  if (format == GrB_COO_FORMAT) {
    A.object.copy_tuples(reinterpret_cast<Index*>(first), reinterpret_cast<Index*>(second), values.data());
  } else {
    HostArrays arrays = compressed_arrays(format, first, second, values, needed, A.object);
    core::to_arrays(A.object, arrays, [&](HostArrays::Part part, std::uint64_t /*count*/, std::size_t /*bytes*/) {
      return arrays[part];
    });
  }
  for (std::size_t k = 0; k < room.size(); ++k) *room.at(k) = needed.at(k);
}

void export_hint(GrB_Format* format, const Container& A) {
  // The offsets of a hypersparse matrix would outweigh its entries.
  *required(format) = A.object.shape().rows > 16 * A.object.nvals() + 1024 ? GrB_COO_FORMAT : GrB_CSR_FORMAT;
}

}  // namespace

Object object_from(HostArrays& arrays, const Object& like) try {
  return core::from_arrays(like.type(), like.shape(), like.context(), arrays);
} catch (const MalformedArrays& error) {
  fail(kDropIn ? GrB_INVALID_OBJECT : GrB_INVALID_VALUE, error.what());
} catch (const IndexOutOfBounds& error) {
  fail(kDropIn ? GrB_INVALID_OBJECT : GrB_INDEX_OUT_OF_BOUNDS, error.what());
}

}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Matrix_exportHint(GrB_Format* format, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, export_hint(format, open(A)));
}

GrB_Info GrB_Matrix_exportSize(GrB_Index* first_count, GrB_Index* second_count, GrB_Index* value_count,
                               GrB_Format format, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, export_size(first_count, second_count, value_count, format, open(A)));
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): Items are written to.
#define RIG_DEFINE_IMPORT_EXPORT(suffix, Value, Item, prefix)                                                         \
  GrB_Info prefix##_Matrix_import##suffix(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns,            \
                                          const GrB_Index* first, const GrB_Index* second, const Item* values,        \
                                          GrB_Index first_count, GrB_Index second_count, GrB_Index value_count,       \
                                          GrB_Format format) {                                                        \
    RIG_ENTRY_POINT(nullptr, import_matrix(A, type, rows, columns,                                                    \
                                           {first, second, values, first_count, second_count, value_count}, format)); \
  }                                                                                                                   \
  GrB_Info prefix##_Matrix_export##suffix(GrB_Index* first, GrB_Index* second, Item* values, GrB_Index* first_count,  \
                                          GrB_Index* second_count, GrB_Index* value_count, GrB_Format format,         \
                                          GrB_Matrix A) {                                                             \
    RIG_ENTRY_POINT(nullptr,                                                                                          \
                    export_matrix(first, second, values, {first_count, second_count, value_count}, format, open(A))); \
  }
RIG_EACH_TYPE(RIG_DEFINE_IMPORT_EXPORT, GrB)
RIG_EACH_COMPLEX(RIG_DEFINE_IMPORT_EXPORT, GxB)
// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)
