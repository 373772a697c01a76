// Distributed contexts. The binding links no MPI: the package moves the bytes, with mpi4py.
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "graphblas/core/object.hpp"
#include "graphblas/core/transport.hpp"
#include "graphblas/errors.hpp"
#include "python/binding/calls.hpp"

namespace rig::python {
namespace {

using detail::Message;

std::uintptr_t as_number(const void* data) { return reinterpret_cast<std::uintptr_t>(data); }

/// Hands each call to a rigblas._distributed.Transport, from a thread that need not hold the GIL.
class PythonTransport final : public detail::Transport {
 public:
  PythonTransport(nb::object carrier, int rank, int ranks) : carrier_(std::move(carrier)), rank_(rank), ranks_(ranks) {}
  PythonTransport(const PythonTransport&) = delete;
  PythonTransport(PythonTransport&&) = delete;
  PythonTransport& operator=(const PythonTransport&) = delete;
  PythonTransport& operator=(PythonTransport&&) = delete;
  ~PythonTransport() override {
    const nb::handle carrier = carrier_.release();
    if (Py_IsInitialized() == 0) return;
    const nb::gil_scoped_acquire acquire;
    carrier.dec_ref();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return ranks_; }

  void start_gather(const void* mine, void* all, std::size_t bytes) override {
    call("start_gather", as_number(mine), as_number(all), bytes);
  }
  void start_exchange(std::span<const Message> sends, std::span<const Message> receives) override {
    call("start_exchange", pieces_of(sends), pieces_of(receives));
  }
  bool wait(std::chrono::milliseconds limit) override {
    return detail::poll_until([&] { return call("is_done"); }, limit);
  }
  void abort() noexcept override {
    try {
      call("abort");
    } catch (const DeviceError&) {
      std::abort();  // Which mpirun answers by ending the others.
    }
  }

 private:
  using Pieces = std::vector<std::tuple<int, std::uintptr_t, std::size_t>>;

  static Pieces pieces_of(std::span<const Message> messages) {
    Pieces pieces;
    detail::for_each_piece(messages, detail::kLongestPiece, [&](const Message& piece) {
      pieces.emplace_back(piece.peer, as_number(piece.data), piece.bytes);
    });
    return pieces;
  }

  /// Whether the method returned True.
  template <class... Arguments>
  bool call(const char* method, const Arguments&... arguments) const {
    const nb::gil_scoped_acquire acquire;
    const nb::error_scope pending;  // This rank may be telling the others of an interrupt.
    try {
      return carrier_.attr(method)(arguments...).is(nb::bool_(true));
    } catch (const nb::python_error& error) {
      throw DeviceError(nb::repr(error.value()).c_str());
    }
  }

  nb::object carrier_;
  int rank_;
  int ranks_;
};

}  // namespace

void bind_ranks(nb::module_& module) {
  module.def("connect", [](nb::object carrier, int rank, int ranks, std::size_t memory_limit, bool repeatable) {
    auto transport = std::make_unique<PythonTransport>(std::move(carrier), rank, ranks);
    return released([&] { return detail::connect(std::move(transport), {memory_limit, repeatable}); });
  });
  module.def("agree_on", [](const Context& context, const char* name,
                            const nb::ndarray<const std::uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>& bytes) {
    const Released release;
    detail::together(context, name,
                     [&] { detail::agree_on(context, std::as_bytes(std::span(bytes.data(), bytes.size()))); });
  });
  module.def("gather_texts", [](const Context& context, const char* name, const std::string& own) {
    const Released release;
    std::vector<std::string> texts;
    detail::together(context, name, [&] { texts = detail::gather_texts(context, own); });
    return texts;
  });
  module.def("is_distributed", [](const Context& context) { return detail::is_distributed(context); });
}

}  // namespace rig::python
