#include "graphblas/io/saved_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "graphblas/errors.hpp"
#include "graphblas/io/numbers.hpp"
#include "graphblas/io/text.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/runtime/spelling.hpp"
#include "kernels/views.hpp"

namespace rig::detail::io {
namespace {

constexpr Offset kValuesPerTask = 1 << 14;

/// What parse_literal makes of the number's text, so that a saved value converts as one in a text file does.
template <class T>
Literal literal_of(T value, bool single) {
  if constexpr (std::is_integral_v<T>) {
    const auto bits = cast<std::uint64_t>(value);
    const bool negative = std::is_signed_v<T> && bits >> 63 != 0;
    return {.kind = Literal::Kind::integer, .negative = negative, .integer = negative ? -bits : bits};
  } else {
    const auto wide = static_cast<double>(value);
    const bool overflows = single && std::isfinite(wide) && std::isinf(static_cast<float>(wide));
    return {.kind = overflows ? Literal::Kind::overflow : Literal::Kind::floating,
            .negative = std::signbit(wide),
            .floating = std::fabs(wide)};
  }
}

/// Returns the first value in the range that does not fit, or `end`.
template <class From>
Offset convert_values(std::string_view values, const ValueType& type, char* out, Offset begin, Offset end) {
  for (Offset k = begin; k < end; ++k) {
    const auto value = blob::item_at<From>(values, k);
    char* slot = out + k * type.size;
    if constexpr (is_complex<From>) {
      if (!type.store(slot, literal_of(value.real, type.single), literal_of(value.imag, type.single))) return k;
    } else {
      if (!type.store(slot, literal_of(value, type.single), {})) return k;
    }
  }
  return end;
}

std::string spell_value(const blob::Parts& parts, Offset k) {
  return visit_number_type(parts.code, [&]<class T>(T /*zero*/) {
    const auto value = blob::item_at<T>(parts.values, k);
    if constexpr (is_complex<T>) return fmt::format("{}{:+}i", value.real, value.imag);
    else return fmt::format("{}", +value);
  });
}

std::string describe_struct(std::string_view name, std::uint64_t bytes) {
  return fmt::format("a struct {}{}of {} bytes", name.empty() ? "" : excerpt(name), name.empty() ? "" : " ", bytes);
}

}  // namespace

std::string struct_name(const Type& type) {
  if (type.kind != Type::Kind::structure) return "";
  const std::string qualified = demangle(*type.id);
  return qualified.substr(qualified.rfind(':') + 1);
}

SavedFile::SavedFile(Bytes bytes, std::string file)
    : bytes_(std::move(bytes)), file_(std::move(file)), parts_(blob::parse(bytes_.view(), file_)) {
  if (bytes_.size() > parts_.header.blob_bytes()) blob::fail_damaged(file_, "other bytes follow its end");
  annex_ = decode_annex(parts_.annex, vertices_in(parts_.shape), file_);
}

bool SavedFile::is_pattern() const {
  return parts_.code == TypeCode::boolean && parts_.values.find('\0') == std::string_view::npos;
}

std::string SavedFile::describe_type() const {
  if (parts_.code == TypeCode::user) return describe_struct(parts_.type_name, parts_.header.value_bytes);
  return value_type(parts_.code).name;
}

std::optional<Bytes> SavedFile::converted(const Type& type) const {
  const bool wants_struct = type.code == TypeCode::user;
  if (wants_struct || parts_.code == TypeCode::user) {
    // A blob of the C API has no name for its type.
    if (type.code == parts_.code && std::cmp_equal(type.size, parts_.header.value_bytes) &&
        (parts_.type_name.empty() || struct_name(type).empty() || parts_.type_name == struct_name(type)))
      return std::nullopt;
    throw ParseError(
        fmt::format("{}: each value is {}, which cannot be read as {}", file_, describe_type(),
                    wants_struct ? describe_struct(struct_name(type), type.size) : value_type(type.code).name));
  }
  if (type.code == parts_.code) return std::nullopt;

  const ValueType wanted = value_type(type.code);
  const auto count = static_cast<Offset>(parts_.header.listed_values());
  const auto convert = visit_number_type(parts_.code, []<class T>(T /*zero*/) { return &convert_values<T>; });
  Bytes values(count * wanted.size);
  Offset unconverted = 0;  // From the first misfit on.
  parallel_for(count, kValuesPerTask, [&](Offset begin, Offset end) {
    const Offset stop = convert(parts_.values, wanted, values.data(), begin, end);
    if (stop < end) raise_to(unconverted, count - stop);
  });
  if (unconverted == 0) return values;
  throw ParseError(fmt::format("{}: the value {}, saved as {}, does not fit the type {}", file_,
                               spell_value(parts_, count - unconverted), describe_type(), wanted.name));
}

void SavedFile::require_rank(Rank rank) const {
  if (rank == parts_.shape.rank) return;
  throw ParseError(fmt::format(
      "{}: it holds {}", file_,
      rank == Rank::matrix ? "a vector, not a matrix: read it with load<Vector<T>>" : "a matrix, not a vector"));
}

experimental::FileSummary SavedFile::summarise(const experimental::ReadOptions& options) && {
  experimental::FileSummary summary;
  summary.format = experimental::Format::rig;
  summary.has_values = !is_pattern();
  summary.has_own_names = annex_.names && !annex_.counts_from_one;
  summary.names = std::move(annex_.names).value_or(VertexNames(0, vertices_in(parts_.shape)));
  summary.merged = annex_.merged;
  summary.declared_type = parts_.type_name;
  if (parts_.type_name.empty() && parts_.code != TypeCode::user) summary.declared_type = describe_type();
  if (!options.vertices.empty()) {
    summary.notes.push_back(
        fmt::format("the format has its own vertices, so {} was not used", experimental::printable(options.vertices)));
  }
  if (annex_.merged && annex_.merged != options.duplicates && !options.pattern) {
    const auto word = [](experimental::Duplicates rule) {
      return std::array{"sum", "min", "max"}.at(static_cast<std::size_t>(rule));
    };
    summary.notes.push_back(
        fmt::format("repeated edges were merged by {0} when the file was made, and not by {1} as they would be here: "
                    "for that, convert the original with --duplicates {1}",
                    word(*annex_.merged), word(options.duplicates)));
  }
  return summary;
}

}  // namespace rig::detail::io
