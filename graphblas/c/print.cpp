// GxB_print.
#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

std::string text_of(const Domain& domain, const ValuesView& values, Offset k) {
  if (domain.is_user()) return "(a user's type)";
  if (type_code(domain) == GrB_FP32_CODE) return fmt::format("{}", values.at<float>(k));
  if (type_code(domain) == GrB_FP64_CODE) return fmt::format("{}", values.at<double>(k));
  if (type_code(domain) == GrB_UINT64_CODE) return fmt::format("{}", values.at<std::uint64_t>(k));
  return fmt::format("{}", load<std::int64_t>(values, k));
}

void print_entries(const Container& container, int level) {
  constexpr Offset kFew = 30;
  const Shape shape = container.object.shape();
  const Offset count = container.object.nvals();
  const bool matrix = shape.rank == Rank::matrix;
  fmt::print("  {}x{} {}, {} entries, on {}\n", matrix ? shape.rows : shape.columns, matrix ? shape.columns : 1,
             container.domain->c_name, count, container.object.context().name());
  if (level < 2) return;
  const Tuples tuples(container.object);
  const Offset shown = level == 2 ? std::min(count, kFew) : count;
  for (Offset k = 0; k < shown; ++k) {
    fmt::print("  ({},{}) {}\n", matrix ? tuples.rows[k] : tuples.columns[k], matrix ? tuples.columns[k] : 0,
               text_of(*container.domain, container.domain->view(tuples.values.data()), k));
  }
  if (shown < count) fmt::print("  ...\n");
}

void print(const Handle* handle, const char* name, int level) {
  const Kind kind = required(handle)->kind;
  check_handle(handle, handle->alive == Handle::kAlive ? kind : Kind::matrix);
  if (level <= 0) return;
  fmt::print("{}: {}{}{}\n", name == nullptr ? "" : name, name_of(kind), handle->name.empty() ? "" : " ", handle->name);
  if (is_container(kind)) print_entries(static_cast<const ContainerHandle*>(handle)->held, level);
}

}  // namespace
}  // namespace rig::detail::c

GrB_Info rigblas_print(const void* object, const char* name, int level) {
  using namespace rig::detail::c;
  RIG_ENTRY_POINT(nullptr, print(static_cast<const Handle*>(object), name, level));
}
