// Changing fibres is most of what emulation costs. So a thread hands over straight to the next, and one that has ended
// lends its fibre to the next that begins: threads that never wait all run on one.
#include "tests/emulator/scheduler.hpp"

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <numeric>
#include <random>
#include <utility>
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

/// One thread of a kernel.
struct Worker {
  Thread thread{};
  Warp* warp = nullptr;
  Block* block = nullptr;
  bool running = false;
  const Barrier* awaited = nullptr;
  unsigned awaited_openings = 0;
  context::fiber fibre;  // Where it goes on. Empty before it begins, and while it runs.

  [[nodiscard]] bool ready() const { return running && (awaited == nullptr || awaited->openings != awaited_openings); }
};

/// The order of a round, and how far the round has got.
struct Round {
  std::vector<int> lanes;
  std::vector<int> warps;
  std::size_t lane = 0;
  std::size_t warp = 0;
  bool warp_moved = false;
  bool any_moved = false;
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
      advance();
      switch_to(take_idle(), host_);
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
    while (idle_.size() < threads) add_fibre();
    workers_.resize(std::max(workers_.size(), threads));
    round_ = {.lanes = shuffled<int>(kLanes), .warps = shuffled<int>(threads / kLanes)};
    unfinished_ = threads;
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

  /// Makes the next thread that can run the current one. Each warp runs as far as it can before the next starts, which
  /// brings out a missing barrier.
  Worker& advance() {
    for (;; round_.lane = 0) {
      Worker* const warp = workers_.data() + std::ptrdiff_t{round_.warps[round_.warp]} * kLanes;
      while (round_.lane < kLanes) {
        Worker& worker = warp[round_.lanes[round_.lane++]];
        if (!worker.ready()) continue;
        round_.warp_moved = round_.any_moved = true;
        worker.awaited = nullptr;
        current_ = &worker;
        machine_.current = &worker.thread;
        return worker;
      }
      if (std::exchange(round_.warp_moved, false) || ++round_.warp < round_.warps.size()) continue;
      round_.warp = 0;
      if (std::exchange(round_.any_moved, false)) continue;
      std::fputs("emulator: threads wait at a barrier, shuffle or ballot that others never reach\n", stderr);
      std::abort();
    }
  }

  /// Leaves the running fibre in `parked`. The fibre that is resumed puts it there.
  void switch_to(context::fiber next, context::fiber& parked) {
    parking_ = &parked;
    context::fiber previous = std::move(next).resume();
    *parking_ = std::move(previous);
  }

  context::fiber take_idle() {
    context::fiber fibre = std::move(idle_.back());
    idle_.pop_back();
    return fibre;
  }

  [[noreturn]] void run_threads() {
    for (;;) {
      kernel_(&machine_, arguments_);
      current_->running = false;
      --current_->block->barrier.expected;  // As on a GPU, a thread that has ended no longer holds up its block.
      current_->block->barrier.open_if_complete();
      context::fiber& next = --unfinished_ == 0 ? host_ : advance().fibre;
      if (next) switch_to(std::move(next), idle_.emplace_back());
    }
  }

  void add_fibre() {
    // Boost's own traits are compiled in a way that a Python module cannot link.
    struct Traits {
      static std::size_t page_size() { return sysconf(_SC_PAGESIZE); }
    };
    context::basic_protected_fixedsize_stack<Traits> allocator(kStackBytes);
    const context::stack_context stack = allocator.allocate();
    // Stacks that all began at the same place in a page would compete for a few lines of the cache.
    const std::size_t shift = idle_.size() % 16 * 256;
    const context::preallocated top(static_cast<char*>(stack.sp) - shift, stack.size - shift, stack);
    idle_.emplace_back(std::allocator_arg, top, allocator, [this](context::fiber&& previous) -> context::fiber {
      *parking_ = std::move(previous);
      run_threads();
    });
  }

  static void yield() {
    Scheduler& self = instance();
    Worker& worker = *self.current_;
    Worker& next = self.advance();
    if (&next != &worker) self.switch_to(next.fibre ? std::move(next.fibre) : self.take_idle(), worker.fibre);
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
  std::vector<Worker> workers_;
  std::vector<Block> blocks_;
  std::vector<Warp> warps_;
  Barrier grid_barrier_;
  Round round_;
  std::vector<context::fiber> idle_;
  context::fiber host_;
  context::fiber* parking_ = nullptr;
  Worker* current_ = nullptr;
  std::size_t unfinished_ = 0;
};

}  // namespace

void run_grid(Invoke kernel, const detail::Grid& grid, const void* const* arguments, std::uint64_t seed) {
  Scheduler::instance().run(kernel, grid, arguments, seed);
}

}  // namespace rig::emulator
