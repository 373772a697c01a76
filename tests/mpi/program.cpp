// Usage: mpi_program CASE. What tests/mpi/check runs under mpirun. A rank that finds nothing wrong prints "right".
#include <fmt/core.h>
#include <mpi.h>

#include <csignal>
#include <functional>
#include <graphblas/graphblas.hpp>
#include <graphblas/mpi.hpp>
#include <map>
#include <numeric>
#include <optional>
#include <thread>

namespace {

using namespace std::chrono_literals;
using rig::Context, rig::Index, rig::Matrix, rig::Vector;

void expect(bool holds, std::string_view claim) {
  if (!holds) throw std::logic_error(fmt::format("it is not true that {}", claim));
}

template <class Error>
void expect_error(std::string_view words, const std::function<void()>& body) {
  try {
    body();
  } catch (const Error& error) {
    expect(std::string_view(error.what()).find(words) != std::string_view::npos,
           fmt::format("'{}' has '{}'", error.what(), words));
    return;
  }
  expect(false, fmt::format("an error says '{}'", words));
}

void compare_with_the_cpu(const Context& cluster) {
  const Matrix<bool> spread = rig::generate_graph("kron:8", cluster);
  const Matrix<bool> whole = rig::generate_graph("kron:8", Context::cpu());
  const auto edges = whole.tuples();
  expect(spread.tuples().rows == edges.rows && spread.tuples().columns == edges.columns, "the graphs are the same");
  const auto levels = [&](const Matrix<bool>& A) { return rig::bfs(A, {.source = edges.rows[0]}).levels.tuples(); };
  expect(levels(spread).indices == levels(whole).indices && levels(spread).values == levels(whole).values,
         "the levels are the same");
  expect(rig::triangle_count(spread) == rig::triangle_count(whole), "the triangles are as many");
  expect((cluster.counters().sent_bytes > 0) == (cluster.ranks() > 1), "bytes are sent if there are other ranks");
}

/// The last rank alone brings an index that does not exist.
void fail_on_one_rank(const Context& cluster) {
  auto u = Vector<Index>::full(10, 7, cluster);
  const std::vector<Index> indices{cluster.rank() == cluster.ranks() - 1 ? 99 : 0};
  expect_error<rig::IndexOutOfBounds>("99", [&] { u.set(indices, std::vector<Index>{1}); });
  expect(u.tuples().values == std::vector<Index>(10, 7), "the output is intact");
}

/// An object that is destroyed after main has ended.
std::optional<Vector<Index>>& survivor() {
  static std::optional<Vector<Index>> kept;
  return kept;
}

void answers() {
  survivor().reset();
  // The program waits for any message all the while, and must get none of the library's.
  int mail = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&mail, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  const Context cluster = rig::distributed(MPI_COMM_WORLD);
  fmt::print("on {}\n", cluster.name());
  compare_with_the_cpu(cluster);
  fail_on_one_rank(cluster);
  const int own = -1;
  MPI_Send(&own, 1, MPI_INT, cluster.rank(), 0, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  expect(mail == own, "the program gets its own message");
  survivor() = Vector<Index>::full(10, 1, cluster);
}

int world_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

void communicators() {
  expect_error<rig::InvalidValue>("MPI_COMM_NULL", [] { rig::distributed(MPI_COMM_NULL); });
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world_rank() % 2, 0, &half);
  const Context cluster = rig::distributed(half);
  MPI_Comm_free(&half);
  expect(cluster.rank() == world_rank() / 2, "the ranks are those of the communicator");
  compare_with_the_cpu(cluster);
  compare_with_the_cpu(rig::detail::connect(std::make_unique<rig::detail::MpiTransport>(MPI_COMM_WORLD, 100)));
}

/// More bytes than an int counts, from rank 0 to rank 1.
void long_message() {
  std::vector<Index> items((Index{1} << 28) + 5);
  rig::detail::MpiTransport transport(MPI_COMM_WORLD);
  expect(transport.wait(60s), "the communicator is duplicated");
  const std::array message{rig::detail::Message{1 - transport.rank(), items.data(), items.size() * sizeof(Index)}};
  if (transport.rank() == 0) {
    std::iota(items.begin(), items.end(), Index{0});
    transport.start_exchange(message, {});
  } else {
    transport.start_exchange({}, message);
  }
  expect(transport.wait(100s), "the message arrives");
  for (Index k = 0; k < std::ssize(items); ++k) expect(items[k] == k, "each item is in its place");
}

/// All ranks multiply for ever, and the last one gets the signal at some point in that.
void signal_one_rank(int signal) {
  const Context cluster = rig::distributed(MPI_COMM_WORLD);
  const Matrix<bool> A = rig::generate_graph("kron:6", cluster);
  const auto u = Vector<bool>::full(A.ncols(), true, cluster);
  Vector<bool> w = mxv(A, u, rig::or_and<bool>);
  if (cluster.rank() == cluster.ranks() - 1) {
    std::thread([signal] {
      std::this_thread::sleep_for(100ms);
      std::raise(signal);
    }).detach();
  }
  while (true) w = mxv(A, u, rig::or_and<bool>);
}

/// Rank 1 does that in the place of the others' `wait`.
void go_astray(const std::function<void(const Vector<Index>&)>& instead) {
  const Context cluster = rig::distributed(MPI_COMM_WORLD);
  const auto u = Vector<Index>::full(10, 1, cluster);
  if (cluster.rank() == 1) instead(u);
  else u.wait();
}

void come_late() {
  if (world_rank() == 1) std::this_thread::sleep_for(60s);
  rig::distributed(MPI_COMM_WORLD);
}

void run(std::string_view name) {
  const std::map<std::string_view, std::function<void()>> cases{
      {"answers", answers},
      {"communicators", communicators},
      {"long", long_message},
      {"connect", [] { fmt::print("on {}\n", rig::distributed(MPI_COMM_WORLD).name()); }},
      {"killed", [] { signal_one_rank(SIGKILL); }},
      {"stalls", [] { signal_one_rank(SIGSTOP); }},
      {"late", come_late},
      {"leaves", [] { go_astray([](const auto& /*u*/) {}); }},
      {"mismatch", [] { go_astray([](const auto& u) { (void)u.get(0); }); }}};
  cases.at(name)();
}

}  // namespace

int main(int argc, char** argv) try {
  expect(argc == 2, "a case is named");
  expect_error<rig::InvalidValue>("MPI_Init", [] { rig::distributed(MPI_COMM_WORLD); });
  MPI_Init(&argc, &argv);
  int status = 0;
  try {
    run(argv[1]);
  } catch (const rig::Error& error) {
    // All ranks have it, so they can end in good order.
    fmt::print("caught: {}\n", error.what());
    status = 1;
  }
  std::fflush(stdout);
  MPI_Finalize();
  if (survivor() && survivor()->context().ranks() > 1)
    expect_error<rig::DeviceError>("MPI_Finalize", [] { survivor()->wait(); });
  if (status == 0) std::puts("right");
  return status;
} catch (const std::exception& error) {
  std::fprintf(stderr, "wrong: %s\n", error.what());
  return 1;
}
