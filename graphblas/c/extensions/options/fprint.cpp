// GxB_fprint.
#include "graphblas/c/extensions/options/table.hpp"
#include "graphblas/c/print.hpp"

namespace rig::detail::c {
namespace {

void print_to(std::FILE* file, const Handle* handle, Kind kind, const char* name, int level) {
  check_handle(handle, kind);
  if (level <= GxB_SILENT) return;
  const PrintSettings settings = print_settings();
  std::FILE* stream = file == nullptr ? stdout : file;
  const auto check = [](int result) {
    if (result < 0) fail(GrB_INVALID_VALUE, "the text could not be written");
  };
  const auto write = [&](const std::string& line) {
    check(file == nullptr && settings.print != nullptr ? settings.print("%s", line.c_str())
                                                       : std::fputs(line.c_str(), stream));
  };
  // Numbers have all their digits at any level, so a verbose one adds nothing.
  print(*handle, name, level == GxB_SHORT_VERBOSE ? GxB_SHORT : level, {write, settings.one_based ? 1 : 0});
  if (file == nullptr && settings.flush != nullptr) settings.flush();
  else check(std::fflush(stream));
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

#define RIG_DEFINE_PRINT(prefix, kind, code)                                                                    \
  GrB_Info GxB_##kind##_fprint(prefix##_##kind object, const char* name, GxB_Print_Level level, FILE* file) {   \
    RIG_ENTRY_POINT(nullptr, print_to(file, reinterpret_cast<const Handle*>(object), Kind::code, name, level)); \
  }
RIG_DEFINE_PRINT(GrB, Type, type)
RIG_DEFINE_PRINT(GrB, UnaryOp, unary_op)
RIG_DEFINE_PRINT(GrB, BinaryOp, binary_op)
RIG_DEFINE_PRINT(GrB, IndexUnaryOp, index_unary_op)
RIG_DEFINE_PRINT(GxB, IndexBinaryOp, index_binary_op)
RIG_DEFINE_PRINT(GxB, SelectOp, select_op)
RIG_DEFINE_PRINT(GrB, Monoid, monoid)
RIG_DEFINE_PRINT(GrB, Semiring, semiring)
RIG_DEFINE_PRINT(GrB, Descriptor, descriptor)
RIG_DEFINE_PRINT(GxB, Context, context)
RIG_DEFINE_PRINT(GrB, Scalar, scalar)
RIG_DEFINE_PRINT(GrB, Vector, vector)
RIG_DEFINE_PRINT(GrB, Matrix, matrix)
