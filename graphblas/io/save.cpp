#include "graphblas/io/save.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/io/output_file.hpp"
#include "graphblas/io/saved_file.hpp"
#include "graphblas/storage/serialize.hpp"
#include "graphblas/storage/shape.hpp"

namespace rig::detail {

void save_object(const std::string& path, const Object& A, const SaveOptions& options) try {
  const Trace trace("save", Device::of(A.context(), "save"));
  if (options.names != nullptr && options.names->size() != io::vertices_in(A.shape())) {
    throw DimensionMismatch(
        fmt::format("save: the object is {} but there are {} names", describe(A.shape()), options.names->size()));
  }
  const std::string annex = io::encode_annex(options.names, options.merged);
  const std::string type_name =
      A.type().kind == Type::Kind::structure ? io::struct_name(A.type()) : options.declared_type;
  experimental::OutputFile file(path);
  blob::Writer(A, blob::kLatestVersion, type_name, annex).write([&](std::string_view bytes) { file.write(bytes); });
  file.commit();
} catch (const std::bad_alloc&) {
  throw OutOfMemory(fmt::format("save: the host has no memory left to write {}", experimental::printable(path)));
}

}  // namespace rig::detail
