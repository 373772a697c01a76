// The graph layers of rigblas.torch, on tensors that are given by address.
#include "graphblas/layers/layers.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <map>
#include <mutex>

#include "graphblas/errors.hpp"
#include "python/binding/calls.hpp"

namespace rig::python {
namespace {

namespace layers = detail::layers;

using ListedFacts = std::array<std::int64_t, 5>;

void* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr): PyTorch gives addresses as integers.
}

detail::TypeCode code_of_torch_type(std::string_view name) {
  using enum detail::TypeCode;
  if (name == "torch.float32") return float32;
  if (name == "torch.float64") return float64;
  if (name == "torch.float16") return float16;
  if (name == "torch.bfloat16") return bfloat16;
  if (name == "torch.int32") return int32;
  if (name == "torch.int64") return int64;
  throw InvalidValue("graph layers take no tensors of " + std::string(name));
}

/// These are never destroyed, since that would wait for a stream which its owner may have ended.
Context context_on_stream(int device, std::uintptr_t stream) {
  struct Known {
    std::mutex mutex;
    std::map<std::pair<int, std::uintptr_t>, Context> contexts;
  };
  static Known& known = *new Known;
  const std::scoped_lock lock(known.mutex);
  const std::pair key{device, stream};
  if (!known.contexts.contains(key))
    known.contexts.emplace(key, Context::create({.device = device, .stream = pointer_to(stream)}));
  return known.contexts.at(key);
}

void bind_layer_arguments(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<layers::Site>(module, "LayerSite")
      .def(
          "__init__",
          [](layers::Site* self, const Context& context, std::function<std::uintptr_t(Index)> allocate) {
            new (self)
                layers::Site{context, [get = std::move(allocate)](Index bytes) { return pointer_to(get(bytes)); }};
          },
          "context"_a, "allocate"_a);
  nb::class_<layers::Tensor>(module, "LayerTensor")
      .def(
          "__init__",
          [](layers::Tensor* self, std::uintptr_t address, std::string_view dtype, Index rows, Index columns,
             Index row_stride, Index column_stride) {
            new (self) layers::Tensor{pointer_to(address), code_of_torch_type(dtype), rows, columns, row_stride,
                                      column_stride};
          },
          "address"_a, "dtype"_a, "rows"_a, "columns"_a, "row_stride"_a, "column_stride"_a);
  nb::class_<layers::Graph>(module, "LayerGraph")
      .def(
          "__init__",
          [](layers::Graph* self, const layers::Tensor& structure, const ListedFacts& facts) {
            new (self) layers::Graph{structure, {facts[0], facts[1], facts[2], facts[3], facts[4]}};
          },
          "structure"_a, "facts"_a);
  nb::class_<layers::Shares>(module, "LayerShares")
      .def(nb::init<bool, std::optional<layers::Tensor>>(), "mean"_a, "winners"_a.none());
}

}  // namespace

void bind_layers(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<Released> unlocked{};
  bind_layer_arguments(module);
  module.def("context_on_stream", context_on_stream, "device"_a, "stream"_a, unlocked);
  module.def("layer_structure_size", layers::structure_size, "rows"_a, "columns"_a, "edges"_a);
  module.def(
      "layer_build",
      [](const layers::Site& site, const layers::Tensor& rows, const layers::Tensor& columns, Index row_count,
         Index column_count, const layers::Tensor& structure) {
        const layers::Facts facts = layers::build(site, rows, columns, row_count, column_count, structure);
        return ListedFacts{facts.rows, facts.columns, facts.edges, facts.row_profile, facts.column_profile};
      },
      "site"_a, "rows"_a, "columns"_a, "row_count"_a, "column_count"_a, "structure"_a, unlocked);
  module.def("layer_edges", layers::list_edges, "site"_a, "graph"_a, "rows"_a, "columns"_a, unlocked);
  module.def("layer_spmm", layers::spmm, "site"_a, "graph"_a, "shares"_a, "transposed"_a, "values"_a.none(), "x"_a,
             "out"_a, unlocked);
  module.def("layer_sddmm", layers::sddmm, "site"_a, "graph"_a, "shares"_a, "x"_a, "y"_a, "out"_a, unlocked);
  module.def("layer_select", layers::select, "site"_a, "graph"_a, "greatest"_a, "values"_a.none(), "x"_a, "out"_a,
             "winners"_a, unlocked);
  module.def("layer_softmax", layers::softmax, "site"_a, "graph"_a, "scores"_a, "out"_a, unlocked);
  module.def("layer_row_totals", layers::row_totals, "site"_a, "graph"_a, "values"_a, "out"_a, unlocked);
}

}  // namespace rig::python
