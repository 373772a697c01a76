// Files, and generated graphs. A path comes as its bytes.
#include <nanobind/stl/function.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "graphblas/graphblas.hpp"
#include "python/binding/target.hpp"

namespace rig::python {
namespace {

using namespace nb::literals;
using experimental::FileSummary;
using Names = std::optional<std::variant<std::vector<Index>, std::vector<std::string>>>;

std::string path_in(const nb::bytes& path) { return {path.c_str(), path.size()}; }

std::optional<VertexNames> vertex_names(Names names) {
  if (!names) return std::nullopt;
  return std::visit([](auto& list) { return VertexNames(std::move(list)); }, *names);
}

/// None where the file only numbers its rows, and they keep its order.
nb::object listed_names(const FileSummary& file, bool in_order = true) {
  const VertexNames& names = file.names;
  const Index last = names.size() - 1;
  if (last < 0) return nb::none();
  const bool are_indices = names.numeric() && names.name(0) == "0" && names.name(last) == std::to_string(last);
  const bool unnamed = file.matrix_market || (file.format == experimental::Format::rig && !file.has_own_names);
  if (in_order && (are_indices || unnamed)) return nb::none();
  nb::list listed;
  for (Index vertex = 0; vertex <= last; ++vertex) {
    const std::string name = names.name(vertex);
    const nb::str text(name.data(), name.size());
    listed.append(names.numeric() ? nb::object(nb::int_(text)) : nb::object(text));
  }
  return listed;
}

using Loaded = std::tuple<Handle, nb::object, std::vector<std::string>>;

Loaded read(const nb::bytes& given, const DomainPointer& domain, const ReadOptions& options, const Context& context) {
  const std::string path = path_in(given);
  const auto [matrix, file] = released([&]() -> std::pair<Handle, FileSummary> {
    if (domain != nullptr) {
      Object A(*domain->type, {Rank::matrix, 0, 0}, context);
      FileSummary summary = detail::read_into(A, path, options);
      return {Handle(std::move(A), domain), std::move(summary)};
    }
    auto exact = experimental::read_exact(path, options, context);
    return {std::visit([](const auto& A) { return Handle(detail::Access::object(A)); }, exact.matrix),
            std::move(exact.file)};
  });
  return {matrix, listed_names(file, options.keep_order), file.notes};
}

Loaded load_saved(const nb::bytes& given, DomainPointer domain, const std::string& struct_name,
                  const Context& context) {
  const std::string path = path_in(given);
  const auto choose = [&](detail::TypeCode code, std::uint64_t /*size*/, std::string_view name) -> const detail::Type& {
    const bool is_struct = code == detail::TypeCode::user;
    if (is_struct && (domain == nullptr || (!name.empty() && !struct_name.empty() && name != struct_name))) {
      throw ParseError(experimental::printable(path + ": each value is a struct " + std::string(name) +
                                               ", which has to be given as dtype"));
    }
    if (domain == nullptr) domain = dynamic::builtin_domain(code);
    return *domain->type;
  };
  auto [object, file] = released([&] { return detail::load_any(path, choose, context); });
  return {Handle(std::move(object), domain), listed_names(file), file.notes};
}

void bind_read_options(nb::module_& module) {
  using experimental::Duplicates, experimental::Format;
  nb::enum_<Duplicates>(module, "Duplicates")
      .value("sum", Duplicates::sum)
      .value("min", Duplicates::min)
      .value("max", Duplicates::max);
  nb::enum_<experimental::Names>(module, "Names")
      .value("auto", experimental::Names::automatic)
      .value("numbers", experimental::Names::numbers)
      .value("text", experimental::Names::text)
      .value("indices", experimental::Names::indices);
  nb::enum_<Format>(module, "Format")
      .value("auto", Format::automatic)
      .value("matrix_market", Format::matrix_market)
      .value("edge_list", Format::edge_list)
      .value("adjacency_list", Format::adjacency_list)
      .value("adjacency_matrix", Format::adjacency_matrix)
      .value("metis", Format::metis)
      .value("dimacs", Format::dimacs)
      .value("konect", Format::konect)
      .value("rig", Format::rig);
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def(nb::init<>())
      .def_rw("pattern", &ReadOptions::pattern)
      .def_rw("duplicates", &ReadOptions::duplicates)
      .def_rw("names", &ReadOptions::names)
      .def_rw("delimiter", &ReadOptions::delimiter)
      .def_rw("decimal", &ReadOptions::decimal)
      .def_rw("header", &ReadOptions::header, nb::arg().none())
      .def_rw("skip_lines", &ReadOptions::skip_lines)
      .def_rw("columns", &ReadOptions::columns)
      .def_rw("comments", &ReadOptions::comments, nb::arg().none())
      .def_rw("column_names", &ReadOptions::column_names)
      .def_rw("format", &ReadOptions::format)
      .def_rw("vertices", &ReadOptions::vertices)
      .def_rw("more_files", &ReadOptions::more_files)
      .def_rw("keep_order", &ReadOptions::keep_order)
      .def_rw("encoding", &ReadOptions::encoding);
}

}  // namespace

void bind_files(nb::module_& module) {
  bind_read_options(module);
  module.def("read", read, "path"_a, "domain"_a.none(), "options"_a, "context"_a);
  module.def("load", load_saved, "path"_a, "domain"_a.none(), "struct_name"_a, "context"_a);
  module.def(
      "save",
      [](const nb::bytes& given, const Handle& A, Names listed, const std::string& struct_name) {
        const std::string path = path_in(given);
        const Locks locks({&A});
        const std::optional<VertexNames> names = vertex_names(std::move(listed));
        detail::save_object(path, A.snapshot(), {.names = names ? &*names : nullptr, .declared_type = struct_name});
      },
      "path"_a, "A"_a, "names"_a.none(), "struct_name"_a);
  module.def(
      "write_matrix",
      [](const nb::bytes& given, const Handle& A, Names listed) {
        const std::string path = path_in(given);
        if (A.domain()->is_user()) throw dynamic::DomainMismatch("Matrix Market has no structs: use save");
        const Locks locks({&A});
        const std::optional<VertexNames> names = vertex_names(std::move(listed));
        detail::write_matrix(path, A.snapshot(), {.names = names ? &*names : nullptr});
      },
      "path"_a, "A"_a, "names"_a.none());
  module.def("generate_graph", [](const std::string& name, const Context& context) {
    const Released released;
    const Matrix<bool> A = generate_graph(name, context);
    return Handle(detail::Access::object(A));
  });
}

}  // namespace rig::python
