#include "graphblas/io/load.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/io/numbers.hpp"
#include "graphblas/io/save.hpp"
#include "graphblas/io/source.hpp"
#include "graphblas/storage/serialize.hpp"

namespace rig::detail {
namespace io {
namespace {

Object restored(const SavedFile& file, const Type& type, bool pattern, const Context& context) {
  const blob::Parts& parts = file.parts();
  if (pattern) {
    Complex<double> one{};  // Room for any type.
    value_type(type.code).store(&one, {.integer = 1}, {});
    return blob::restore(parts, type, blob::bytes_of(&one).substr(0, type.size), /*iso=*/true, context);
  }
  const std::optional<Bytes> converted = file.converted(type);
  return blob::restore(parts, type, converted ? converted->view() : parts.values, parts.header.has(blob::Header::kIso),
                       context);
}

[[noreturn]] void throw_too_large(const std::string& path) {
  throw OutOfMemory(fmt::format("load: {} does not fit in the host's memory", experimental::printable(path)));
}

}  // namespace

experimental::FileSummary load_into(Object& A, SavedFile file, const experimental::ReadOptions& options) {
  const Trace trace("load", Device::of(A.context(), "load"));
  file.require_rank(A.shape().rank);
  Object loaded = restored(file, A.type(), options.pattern, A.context());
  experimental::FileSummary summary = std::move(file).summarise(options);
  A = std::move(loaded);
  return summary;
}

}  // namespace io

void load_object(const std::string& path, Object& A, VertexNames* names) try {
  if (is_distributed(A.context())) throw_not_distributed("load");
  const std::string file = io::name_of_input(path);
  experimental::FileSummary summary = io::load_into(A, {io::load_bytes(path, file), file}, {});
  if (names != nullptr) *names = std::move(summary.names);
} catch (const std::bad_alloc&) {
  io::throw_too_large(path);
}

std::pair<Object, experimental::FileSummary> load_any(
    const std::string& path, const std::function<const Type&(TypeCode, std::uint64_t, std::string_view)>& choose_type,
    const Context& context) try {
  if (is_distributed(context)) throw_not_distributed("load");
  const std::string name = io::name_of_input(path);
  io::SavedFile file(io::load_bytes(path, name), name);
  const blob::Parts& parts = file.parts();
  Object A(choose_type(parts.code, parts.header.value_bytes, parts.type_name), parts.shape, context);
  experimental::FileSummary summary = io::load_into(A, std::move(file), {});
  return {std::move(A), std::move(summary)};
} catch (const std::bad_alloc&) {
  io::throw_too_large(path);
}

}  // namespace rig::detail
