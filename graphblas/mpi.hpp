// A context over the ranks of an MPI communicator. librigblas links no MPI: this header is compiled in your program,
// with your MPI, and graphblas.hpp does not include it.
#pragma once

#include <mpi.h>

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "graphblas/context.hpp"
#include "graphblas/core/transport.hpp"
#include "graphblas/errors.hpp"

namespace rig {
namespace detail {

class MpiTransport final : public Transport {
 public:
  explicit MpiTransport(MPI_Comm given, std::size_t longest_piece = kLongestPiece)
      : given_(given), longest_piece_(longest_piece) {
    if (!is_running()) throw InvalidValue("distributed: call it between MPI_Init and MPI_Finalize");
    if (given == MPI_COMM_NULL) throw InvalidValue("distributed: the communicator is MPI_COMM_NULL");
    int joins_two_groups = 0;
    check(MPI_Comm_test_inter(given, &joins_two_groups), "MPI_Comm_test_inter");
    if (joins_two_groups != 0) throw InvalidValue("distributed: an intercommunicator needs MPI_Intercomm_merge first");
    check(MPI_Comm_rank(given, &rank_), "MPI_Comm_rank");
    check(MPI_Comm_size(given, &ranks_), "MPI_Comm_size");
    // A failure must be told to all ranks when there is no memory.
    requests_.reserve(ranks_);
    check(MPI_Comm_idup(given, &own_, &requests_.emplace_back()), "MPI_Comm_idup");
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport(MpiTransport&&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  MpiTransport& operator=(MpiTransport&&) = delete;
  ~MpiTransport() override {
    if (duplicated_ && is_running()) MPI_Comm_free(&own_);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return ranks_; }

  void start_gather(const void* mine, void* all, std::size_t bytes) override {
    require_running();
    const auto count = static_cast<int>(bytes);
    check(MPI_Iallgather(mine, count, MPI_BYTE, all, count, MPI_BYTE, own_, &requests_.emplace_back()),
          "MPI_Iallgather");
  }

  void start_exchange(std::span<const Message> sends, std::span<const Message> receives) override {
    require_running();
    start_pieces(receives, MPI_Irecv, "MPI_Irecv");
    start_pieces(sends, MPI_Isend, "MPI_Isend");
  }

  bool wait(std::chrono::milliseconds limit) override {
    const auto done = [&] {
      int all = 0;
      check(MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &all, MPI_STATUSES_IGNORE),
            "MPI_Testall");
      return all != 0;
    };
    if (!poll_until(done, limit)) return false;
    requests_.clear();
    if (!std::exchange(duplicated_, true)) {
      check(MPI_Comm_set_errhandler(own_, MPI_ERRORS_RETURN), "MPI_Comm_set_errhandler");
      meet_before_finalizing();
    }
    return true;
  }

  void abort() noexcept override {
    if (is_running()) MPI_Abort(duplicated_ ? own_ : given_, 1);
  }

 private:
  static bool is_running() {
    int started = 0;
    int ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    return started != 0 && ended == 0;
  }

  static void require_running() {
    if (!is_running()) throw DeviceError("MPI_Finalize has been called");
  }

  static void check(int status, const char* call) {
    if (status == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> cause{};
    int length = 0;
    MPI_Error_string(status, cause.data(), &length);
    throw DeviceError(std::string(call) + " failed: " + cause.data());
  }

  /// Open MPI 4.1's mpirun may hang if a job is aborted while a rank waits within MPI_Finalize. So a rank that leaves
  /// early waits in a barrier, which MPI_Finalize runs first. That needs a context that all processes share.
  void meet_before_finalizing() const {
    int likeness = MPI_UNEQUAL;
    check(MPI_Comm_compare(own_, MPI_COMM_WORLD, &likeness), "MPI_Comm_compare");
    if (likeness == MPI_UNEQUAL) return;
    const auto meet = [](MPI_Comm /*self*/, int /*key*/, void* /*value*/, void* /*state*/) {
      MPI_Request request = MPI_REQUEST_NULL;
      int status = MPI_Ibarrier(MPI_COMM_WORLD, &request);
      for (int met = 0; status == MPI_SUCCESS && met == 0; std::this_thread::sleep_for(std::chrono::milliseconds(1)))
        status = MPI_Test(&request, &met, MPI_STATUS_IGNORE);
      return status;
    };
    static const int arranged = [&] {
      int key = MPI_KEYVAL_INVALID;
      MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, meet, &key, nullptr);
      return MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
    }();
    check(arranged, "MPI_Comm_set_attr");
  }

  template <class Start>
  void start_pieces(std::span<const Message> messages, Start start, const char* call) {
    for_each_piece(messages, longest_piece_, [&](const Message& piece) {
      const auto count = static_cast<int>(piece.bytes);
      check(start(piece.data, count, MPI_BYTE, piece.peer, 0, own_, &requests_.emplace_back()), call);
    });
  }

  MPI_Comm given_;
  MPI_Comm own_ = MPI_COMM_NULL;  // A duplicate, so that our messages never meet the program's.
  bool duplicated_ = false;
  std::size_t longest_piece_;
  int rank_ = 0;
  int ranks_ = 0;
  std::vector<MPI_Request> requests_;
};

}  // namespace detail

/// A context whose objects are divided among the communicator's ranks. All of them call this, and then make the same
/// calls in the same order. Each takes a GPU of its machine, or the CPU, as RIG_DEVICE says.
///
/// MPI is called from the threads that use the context or destroy its last object. The communicator may be freed
/// afterwards, and objects may be destroyed after MPI_Finalize.
///
/// Throws InvalidValue if MPI is not running or the communicator is null. A bad setting or an unusable device on one
/// rank is the same InvalidValue or DeviceError on all. Here and later, a rank that has waited RIG_TIMEOUT seconds for
/// another says so on standard error and calls MPI_Abort.
inline Context distributed(MPI_Comm communicator, const DistributedOptions& options = {}) {
  return detail::connect(std::make_unique<detail::MpiTransport>(communicator), options);
}

}  // namespace rig
