#include "tests/emulator/scheduler.hpp"

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <numeric>
#include <random>
#include <vector>

namespace rig::emulator {
namespace {

namespace context = boost::context;

constexpr int kLanes = 32;
constexpr std::size_t kStackBytes = 128 << 10;

/// Opens, and counts one more opening, whenever all the threads that it expects have arrived.
struct Barrier {
  int expected = 0;
  int arrived = 0;
  unsigned openings = 0;

  void open_if_complete() {
    if (arrived == 0 || arrived < expected) return;
    arrived = 0;
    ++openings;
  }
};

struct Warp {
  Barrier barrier{kLanes};
  std::array<std::array<unsigned, kLanes>, 2> words{};  // A lane may be one exchange ahead of another.
};

struct Block {
  Barrier barrier;
  std::vector<unsigned char> shared_memory;
  alignas(64) std::array<unsigned char, kBlockStorageBytes> storage{};
};

/// One fibre, which runs one thread of a kernel after another.
struct Worker {
  Thread thread{};
  Warp* warp = nullptr;
  Block* block = nullptr;
  bool running = false;
  const Barrier* awaited = nullptr;
  unsigned awaited_openings = 0;
  context::fiber fibre;
  context::fiber scheduler;

  [[nodiscard]] bool ready() const { return running && (awaited == nullptr || awaited->openings != awaited_openings); }
};

class Scheduler {
 public:
  /// Never destroyed, since its fibres never end.
  static Scheduler& instance() {
    static Scheduler& scheduler = *new Scheduler;
    return scheduler;
  }

  void run(Invoke kernel, const detail::Grid& grid, const void* const* arguments, std::uint64_t seed) {
    const std::scoped_lock lock(mutex_);
    kernel_ = kernel;
    arguments_ = arguments;
    random_.seed(static_cast<unsigned>(seed));
    std::vector<long> blocks = shuffled<long>(grid.blocks);
    const std::size_t together = grid.cooperative ? blocks.size() : 1;
    for (std::size_t first = 0; first < blocks.size(); first += together) {
      start(grid, std::span(blocks).subspan(first, together));
      finish(together * grid.threads);
    }
  }

 private:
  template <class T>
  std::vector<T> shuffled(std::size_t count) {
    std::vector<T> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random_);
    return order;
  }

  void start(const detail::Grid& grid, std::span<const long> blocks) {
    const std::size_t threads = blocks.size() * grid.threads;
    while (workers_.size() < threads) add_worker();
    blocks_.resize(std::max(blocks_.size(), blocks.size()));
    warps_.assign(threads / kLanes, {});
    grid_barrier_ = {static_cast<int>(threads)};
    for (std::size_t k = 0; k < blocks.size(); ++k) {
      Block& block = blocks_[k];
      block.barrier = {grid.threads};
      block.shared_memory.assign(grid.shared_bytes, kPoison);
      block.storage.fill(kPoison);
      for (int index = 0; index < grid.threads; ++index) {
        const std::size_t number = k * grid.threads + index;
        Worker& worker = workers_[number];
        worker.thread = {index, grid.threads, blocks[k], grid.blocks, block.shared_memory.data(), block.storage.data()};
        worker.warp = &warps_[number / kLanes];
        worker.block = &block;
        worker.running = true;
      }
    }
  }

  /// Each warp runs as far as it can before the next starts, which brings out a missing barrier.
  void finish(std::size_t threads) {
    const std::vector<int> lanes = shuffled<int>(kLanes);
    const std::vector<int> warps = shuffled<int>(threads / kLanes);
    for (unfinished_ = threads; unfinished_ > 0;) {
      bool progress = false;
      for (const int warp : warps) {
        while (step(warp, lanes)) progress = true;
      }
      if (progress) continue;
      std::fputs("emulator: threads wait at a barrier, shuffle or ballot that others never reach\n", stderr);
      std::abort();
    }
  }

  bool step(int warp, const std::vector<int>& lanes) {
    bool progress = false;
    for (const int lane : lanes) {
      Worker& worker = workers_[warp * kLanes + lane];
      if (!worker.ready()) continue;
      progress = true;
      worker.awaited = nullptr;
      current_ = &worker;
      machine_.current = &worker.thread;
      worker.fibre = std::move(worker.fibre).resume();
    }
    return progress;
  }

  void add_worker() {
    Worker& worker = workers_.emplace_back();
    worker.fibre = context::fiber(
        std::allocator_arg, context::protected_fixedsize_stack(kStackBytes),
        [this, &worker](context::fiber&& scheduler) -> context::fiber {
          worker.scheduler = std::move(scheduler);
          for (;;) {
            kernel_(&machine_, arguments_);
            worker.running = false;
            --unfinished_;
            --worker.block->barrier.expected;  // As on a GPU, a thread that has ended no longer holds up its block.
            worker.block->barrier.open_if_complete();
            yield();
          }
        });
  }

  static void yield() {
    Worker& worker = *instance().current_;
    worker.scheduler = std::move(worker.scheduler).resume();
  }

  static void wait_at(Barrier& barrier) {
    Worker& worker = *instance().current_;
    worker.awaited = &barrier;
    worker.awaited_openings = barrier.openings;
    ++barrier.arrived;
    barrier.open_if_complete();
    yield();
  }

  static const unsigned* exchange(unsigned word) {
    const Worker& worker = *instance().current_;
    auto& words = worker.warp->words.at(worker.warp->barrier.openings % 2);
    words.at(worker.thread.index % kLanes) = word;
    wait_at(worker.warp->barrier);
    return words.data();
  }

  std::mutex mutex_;
  Machine machine_{nullptr, exchange, [] { wait_at(instance().current_->block->barrier); },
                   [] { wait_at(instance().grid_barrier_); }, yield};
  Invoke kernel_ = nullptr;
  const void* const* arguments_ = nullptr;
  std::minstd_rand random_;
  std::deque<Worker> workers_;
  std::deque<Block> blocks_;
  std::vector<Warp> warps_;
  Barrier grid_barrier_;
  Worker* current_ = nullptr;
  std::size_t unfinished_ = 0;
};

}  // namespace

void run_grid(Invoke kernel, const detail::Grid& grid, const void* const* arguments, std::uint64_t seed) {
  Scheduler::instance().run(kernel, grid, arguments, seed);
}

}  // namespace rig::emulator
