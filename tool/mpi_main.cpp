// rigblas-mpi: the tool on a distributed context. All ranks run the command, and the first speaks for them.
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "graphblas/mpi.hpp"
#include "tool/device.hpp"
#include "tool/interrupts.hpp"
#include "tool/program.hpp"

namespace rig::tool {
namespace {

/// What a rank waits that has failed. The library's errors come on all ranks at once, but one of the tool's own may
/// leave the others waiting in the library.
constexpr std::chrono::seconds kPatienceAfterFailure{20};

/// Runs the step on every rank, and returns their highest status. The lowest rank that threw says why.
int on_all_ranks(const std::function<int()>& step) {
  struct {
    int status = 1;
    int rank = 0;
  } own, worst;
  MPI_Comm_rank(MPI_COMM_WORLD, &own.rank);
  std::exception_ptr failure;
  try {
    own.status = step();
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallreduce(&own, &worst, 1, MPI_2INT, MPI_MAXLOC, MPI_COMM_WORLD, &request);
  const auto all_came = [&] {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  };
  while (!detail::poll_until(all_came, kPatienceAfterFailure)) {
    if (failure) MPI_Abort(MPI_COMM_WORLD, complain(failure));
  }
  if (failure && worst.rank == own.rank) complain(failure);
  return worst.status;
}

int run_on_ranks(int count, const char* const* arguments) {
  Invocation invocation;
  const int status = on_all_ranks([&] {
    invocation = parse_command_line(count, arguments);
    if (invocation.command != nullptr && program().speaks) require_writable(invocation.settings);
    return invocation.status;
  });
  return status != 0 ? status : on_all_ranks([&] { return carry_out(invocation); });
}

}  // namespace

Context choose_context(std::string_view device) {
  setenv("RIG_DEVICE", std::string(device).c_str(), 1);
  return distributed(MPI_COMM_WORLD);
}

}  // namespace rig::tool

int main(int count, char** arguments) {
  rig::tool::clean_up_on_interrupt();  // Before MPI starts threads of its own.
  int threading = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &threading);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  rig::tool::program() = {.name = "rigblas-mpi", .distributed = true, .speaks = rank == 0};
  const int status = rig::tool::run_on_ranks(count, arguments);
  // Once a rank has ended with an error, mpirun kills the others.
  std::fflush(nullptr);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return status;
}
