// Makes a distributed context of a transport: the ranks choose their devices, share out the cores of their machines,
// and settle which way the devices' data takes. They do so in a call on the CPU, so that all fail alike.
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <optional>

#include "graphblas/distributed/cluster.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/installation.hpp"
#include "graphblas/runtime/nccl.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {
namespace {

constexpr std::chrono::seconds kDefaultPatience{300};
constexpr double kLongestPatience = 1e9;  // Seconds. In nanoseconds it still fits a clock.

std::string_view setting_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

/// Empty for a bad RIG_TIMEOUT.
std::optional<std::chrono::milliseconds> read_patience() {
  const std::string_view text = setting_of("RIG_TIMEOUT");
  if (text.empty()) return kDefaultPatience;
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (error != std::errc{} || end != text.data() + text.size() || !(seconds > 0)) return std::nullopt;
  return std::chrono::ceil<std::chrono::milliseconds>(
      std::chrono::duration<double>(std::min(seconds, kLongestPatience)));
}

/// Text that can be gathered. What does not fit is cut.
class ShortText {
 public:
  ShortText() = default;
  explicit ShortText(std::string_view text) { text.copy(letters_.data(), letters_.size() - 1); }
  [[nodiscard]] std::string_view view() const { return letters_.data(); }
  friend bool operator==(const ShortText&, const ShortText&) = default;

 private:
  std::array<char, 384> letters_{};
};

std::string_view choice_of(const char* variable, std::string_view one, std::string_view other, int rank) {
  const std::string_view setting = setting_of(variable).empty() ? "auto" : setting_of(variable);
  if (setting == "auto" || setting == one || setting == other) return setting;
  throw InvalidValue(
      fmt::format("{} is '{}' on rank {}, but must be auto, {} or {}", variable, setting, rank, one, other));
}

struct Seat {
  ShortText machine;
  cpu_set_t cores;
};

Seat own_seat() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  Seat seat{ShortText(name.data()), {}};
  sched_getaffinity(0, sizeof(seat.cores), &seat.cores);
  return seat;
}

/// Divides this rank's cores by the ranks that may run on any of them.
void share_cores(const std::vector<Seat>& seats, const Seat& own) {
  const auto rivals = std::ranges::count_if(seats, [&](const Seat& seat) {
    cpu_set_t both;
    CPU_AND(&both, &seat.cores, &own.cores);
    return seat.machine == own.machine && CPU_COUNT(&both) > 0;
  });
  if (rivals > 1 && setting_of("OMP_NUM_THREADS").empty())
    limit_threads(std::max(1, CPU_COUNT(&own.cores) / static_cast<int>(rivals)));
}

/// `place` is this rank's number within its machine. All ranks get GPUs or none does, since they must take the same
/// steps, and one on the CPU would set the pace of all.
Context choose_device(Cluster& cluster, int place, const DistributedOptions& options) {
  const auto create = [&](int device) {
    return Context::create({.device = device, .memory_limit = options.memory_limit, .repeatable = options.repeatable});
  };
  cluster.agree_on(options.repeatable ? 1 : 0);
  const std::string_view wanted = choice_of("RIG_DEVICE", "cpu", "gpu", cluster.rank());
  std::optional<Context> gpu;
  std::string obstacle = "RIG_DEVICE is 'cpu'";
  if (wanted != "cpu") {
    const auto count = static_cast<int>(experimental::describe_driver().gpus.size());
    try {
      gpu = create(place % std::max(count, 1));
    } catch (const DeviceError& error) {
      if (wanted == "gpu") throw;
      obstacle = error.what();
    }
  }
  const std::vector<ShortText> obstacles = cluster.gather(gpu ? ShortText() : ShortText(obstacle));
  const auto with = std::ranges::find(obstacles, ShortText());
  const auto without = std::ranges::find_if(obstacles, [](const ShortText& text) { return text != ShortText(); });
  if (without == obstacles.end()) return *gpu;
  if (with != obstacles.end()) {
    throw DeviceError(
        fmt::format("distributed: rank {} has a GPU, but rank {} has none ({}); give each a GPU, or set "
                    "RIG_DEVICE=cpu for all",
                    with - obstacles.begin(), without - obstacles.begin(), without->view()));
  }
  if (Trace::enabled()) Trace::note("cpu", fmt::format("{}; threads: {}", obstacle, thread_count()));
  return create(-1);
}

/// Why NCCL cannot join these GPUs, or nothing. It is the same on all ranks.
std::string obstacle_to_nccl(Cluster& cluster, const Context& gpu, const Seat& seat) {
  const std::string_view host = setting_of("NCCL_HOSTID").empty() ? seat.machine.view() : setting_of("NCCL_HOSTID");
  const std::vector<ShortText> gpus = cluster.gather(ShortText(fmt::format("{} {}", bus_of_gpu(gpu.device()), host)));
  for (auto each = gpus.begin(); each != gpus.end(); ++each) {
    if (const auto first = std::find(gpus.begin(), each, *each); first != each)
      return fmt::format("ranks {} and {} share a GPU, which NCCL refuses", first - gpus.begin(), each - gpus.begin());
  }
  ShortText own;
  try {
    require_nccl();
  } catch (const DeviceError& error) {
    if (!setting_of("RIG_NCCL").empty()) throw;
    own = ShortText(fmt::format("rank {} {}", cluster.rank(), error.what()));
  }
  for (const ShortText& obstacle : cluster.gather(own)) {
    if (obstacle != ShortText()) return std::string(obstacle.view());
  }
  return "";
}

/// Null where the data goes through the hosts.
std::unique_ptr<Link> link_devices(Cluster& cluster, const Context& local, const Seat& seat) {
  const std::string_view wanted = choice_of("RIG_TRANSPORT", "nccl", "host", cluster.rank());
  const std::vector<ShortText> wishes = cluster.gather(ShortText(wanted));
  if (const auto other = std::ranges::adjacent_find(wishes, std::not_equal_to{}); other != wishes.end()) {
    throw InvalidValue(fmt::format("RIG_TRANSPORT is '{}' on rank 0, but '{}' on rank {}", wishes[0].view(),
                                   other[1].view(), other + 1 - wishes.begin()));
  }
  if (cluster.ranks() == 1 && wanted != "nccl") return nullptr;
  const std::string obstacle = !local.is_gpu()    ? "the ranks are on the CPU"
                               : wanted == "host" ? "RIG_TRANSPORT is 'host'"
                                                  : obstacle_to_nccl(cluster, local, seat);
  if (!obstacle.empty()) {
    if (wanted == "nccl") throw DeviceError(fmt::format("distributed: RIG_TRANSPORT is 'nccl', but {}", obstacle));
    if (local.is_gpu() && Trace::enabled()) Trace::note("staged", obstacle);
    return nullptr;
  }
  const NcclId id = cluster.gather(cluster.rank() == 0 ? make_nccl_id(local) : NcclId{}).front();
  std::unique_ptr<Link> link = start_nccl(local, id, cluster.rank(), cluster.ranks());
  cluster.await(*link);
  return link;
}

}  // namespace

Context connect(std::unique_ptr<Transport> transport, const DistributedOptions& options) {
  Transport& hosts = *transport;
  if (hosts.ranks() > 1) Trace::set_rank(hosts.rank());
  const std::optional<std::chrono::milliseconds> patience = read_patience();
  Cluster cluster(Context::create({.device = -1}),
                  {std::move(transport), nullptr, "", patience.value_or(kDefaultPatience)});
  std::optional<Context> local;
  std::unique_ptr<Link> devices;
  cluster.together("distributed", [&] {
    cluster.await(hosts);
    if (!patience) {
      throw InvalidValue(fmt::format("RIG_TIMEOUT is '{}' on rank {}, but must be a positive number of seconds",
                                     setting_of("RIG_TIMEOUT"), cluster.rank()));
    }
    const Seat own = own_seat();
    const std::vector<Seat> seats = cluster.gather(own);
    share_cores(seats, own);
    const auto place = std::ranges::count(std::span(seats).first(cluster.rank()), own.machine, &Seat::machine);
    local = choose_device(cluster, static_cast<int>(place), options);
    if (local->is_gpu() && Trace::enabled()) Trace::note("gpu", fmt::format("number {}", local->device()));
    devices = link_devices(cluster, *local, own);
  });
  const bool staged = local->is_gpu() && cluster.ranks() > 1;
  const char* way = devices ? "NCCL" : staged ? "MPI, staged through the host" : "MPI";
  return Cluster::make_context(*local, {std::move(cluster).take_hosts(), std::move(devices), way, *patience});
}

}  // namespace rig::detail
