#include "graphblas/c/print.hpp"

#include "graphblas/c/entry.hpp"

namespace rig::detail::c {
namespace {

template <class Real>
std::string complex_text(const ValuesView& values, Offset k) {
  const Real* parts = static_cast<const Real*>(values.data) + 2 * k;
  return fmt::format("{}{:+}i", parts[0], parts[1]);
}

std::string text_of(const ValuesView& values, Offset k) {
  switch (values.code) {
    case TypeCode::user: return "(a user's type)";
    case TypeCode::float32: return fmt::format("{}", values.at<float>(k));
    case TypeCode::float64: return fmt::format("{}", values.at<double>(k));
    case TypeCode::complex32: return complex_text<float>(values, k);
    case TypeCode::complex64: return complex_text<double>(values, k);
    case TypeCode::uint64: return fmt::format("{}", values.at<std::uint64_t>(k));
    default: return fmt::format("{}", load<std::int64_t>(values, k));
  }
}

void print_entries(const Container& container, int level, const Printer& printer) {
  constexpr Offset kFew = 30;
  const Shape shape = container.object.shape();
  const Offset count = container.object.nvals();
  const bool matrix = shape.rank == Rank::matrix;
  printer.write(fmt::format("  {}x{} {}, {} entries, on {}\n", matrix ? shape.rows : shape.columns,
                            matrix ? shape.columns : 1, container.domain->c_name, count,
                            container.object.context().name()));
  if (level < 2) return;
  const Offset shown = level == 2 ? std::min(count, kFew) : count;
  std::vector<Index> rows(shown);
  std::vector<Index> columns(shown);
  Bytes values(shown * container.domain->type->size);
  container.object.copy_first_tuples(shown, rows.data(), columns.data(), values.data());
  for (Offset k = 0; k < shown; ++k) {
    printer.write(fmt::format("  ({},{}) {}\n", printer.first_index + (matrix ? rows[k] : columns[k]),
                              printer.first_index + (matrix ? columns[k] : 0),
                              text_of(container.domain->view(values.data()), k)));
  }
  if (shown < count) printer.write("  ...\n");
}

void print_any(const Handle* handle, const char* name, int level) {
  check_handle(required(handle), is_usable(handle) ? handle->kind : Kind::matrix);
  print(*handle, name, level, {[](const std::string& line) { fmt::print("{}", line); }});
}

}  // namespace

void print(const Handle& handle, const char* name, int level, const Printer& printer) {
  if (level <= 0) return;
  printer.write(fmt::format("{}: {}{}{}\n", name == nullptr ? "" : name, name_of(handle.kind),
                            handle.name.empty() ? "" : " ", handle.name));
  if (is_container(handle.kind)) print_entries(static_cast<const ContainerHandle&>(handle).held, level, printer);
}

}  // namespace rig::detail::c

GrB_Info rigblas_print(const void* object, const char* name, int level) {
  using namespace rig::detail::c;
  RIG_ENTRY_POINT(nullptr, print_any(static_cast<const Handle*>(object), name, level));
}
