// Contexts, and what the library finds on this machine.
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "graphblas/installation.hpp"
#include "python/binding/calls.hpp"
#include "python/binding/default_context.hpp"

namespace rig::python {
namespace {

/// Any object may be the last to hold the context, so the stream is kept for good.
void* stream_of(nb::handle stream) {
  if (stream.is_none()) return nullptr;
  const char* member = nb::hasattr(stream, "cuda_stream") ? "cuda_stream" : "ptr";
  if (!nb::hasattr(stream, member)) throw nb::type_error("a stream is a cupy.cuda.Stream or a torch.cuda.Stream");
  constexpr std::uintptr_t kLegacy = 1;  // They call it 0.
  const auto address = std::max(nb::cast<std::uintptr_t>(stream.inc_ref().attr(member)), kLegacy);
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr): they give it as an integer.
}

}  // namespace

void bind_contexts(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Counters>(module, "Counters", "What a context has done since it was made.")
      .def_ro("launches", &Counters::launches, "Kernels, scans and sorts.")
      .def_ro("read_backs", &Counters::read_backs, "Times that the host waited to read from the device.")
      .def_ro("read_back_bytes", &Counters::read_back_bytes, "How much it read.")
      .def_ro("compilations", &Counters::compilations, "Kernels that were neither prebuilt nor cached.")
      .def_ro("copies", &Counters::copies, "Shared buffers duplicated so that one owner could write.")
      .def_ro("compactions", &Counters::compactions, "Times that an object's lazy updates were merged.")
      .def_ro("transposes", &Counters::transposes, "Transposes built for the cache.")
      .def_ro("allocations", &Counters::allocations, "Buffers taken from the memory pool.")
      .def_ro("bytes", &Counters::bytes, "Memory in use now.")
      .def_ro("peak_bytes", &Counters::peak_bytes, "The most memory that was in use.")
      .def_ro("sent_bytes", &Counters::sent_bytes, "What this rank has sent to others.")
      .def_ro("kernels", &Counters::kernels, "How often each kernel was chosen. The names may change.");

  nb::class_<Context>(module, "Context",
                      "One device with one stream and one memory pool.\n\n"
                      "``Context()`` is the default one, by ``RIG_DEVICE=auto|cpu|gpu``.")
      .def("__init__", [](Context* self) { new (self) Context(released(default_context)); })
      .def_static("cpu", &Context::cpu, "The shared CPU context.")
      .def_static(
          "gpu", [](int device) { return released([&] { return Context::gpu(device); }); }, "device"_a = 0,
          "The shared context of a GPU. Raises DeviceError, naming the cause, if it cannot be used.")
      .def_static(
          "create",
          [](int device, nb::handle stream, std::size_t memory_limit, bool repeatable) {
            const Context::Options options{device, stream_of(stream), memory_limit, repeatable};
            return released([&] { return Context::create(options); });
          },
          "device"_a = 0, nb::kw_only(), "stream"_a = nb::none(), "memory_limit"_a = 0, "repeatable"_a = false,
          "A separate context, with counters and memory of its own.\n\n"
          "``device`` is a CUDA device number, or -1 for the CPU. ``stream`` is one of CuPy's or PyTorch's, which\n"
          "is then never destroyed; by default the context makes its own. ``memory_limit`` is in bytes.\n"
          "With ``repeatable``, operations give the same bits on every run.")
      .def_prop_ro("is_gpu", &Context::is_gpu)
      .def_prop_ro("name", &Context::name, "The device's name, for people.")
      .def_prop_ro("device", &Context::device, "The CUDA device number, or -1 for the CPU.")
      .def_prop_ro("rank", &Context::rank, "This process's number among the ranks of a distributed context, or 0.")
      .def_prop_ro("ranks", &Context::ranks, "How many processes share a distributed context, or 1.")
      .def_prop_ro(
          "stream", [](const Context& self) { return reinterpret_cast<std::uintptr_t>(self.stream()); },
          "The address of the CUDA stream that all work is queued on, or 0 for the CPU.")
      .def(
          "synchronize", [](const Context& self) { released([&] { self.synchronize(); }); },
          "Wait for all work queued so far.")
      .def(
          "release_memory", [](const Context& self) { released([&] { self.release_memory(); }); },
          "Give the memory that no object uses back to the system.")
      .def("counters", &Context::counters, "What the context has done so far.")
      .def(
          "__eq__", [](const Context& self, const Context& other) { return self == other; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", &Context::device)
      .def("__repr__", [](const Context& self) { return "<rigblas.Context on " + self.name() + ">"; });

  module.def("set_trace", experimental::set_trace, "on"_a,
             "Turn on or off a line on standard error for each operation, with its kernels and its time.");
  module.def("set_nvrtc_folders",
             [](std::vector<std::string> folders) { detail::nvrtc_folders() = std::move(folders); });
  module.def("has_gpu", [] { return !released(experimental::describe_driver).gpus.empty(); });
  module.def("version", [] { return experimental::describe_build().version; });
}

}  // namespace rig::python
