#include "graphblas/runtime/host_backend.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <utility>

#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kLargeBlock = 2 * kHugePage;
constexpr std::size_t kLargestSpare = std::size_t{72} << 20;
constexpr Offset kBytesPerThread = 1 << 20;
constexpr Offset kItemsPerThread = 1 << 15;
constexpr int kDigitBits = 8;
constexpr Offset kDigits = Offset{1} << kDigitBits;

/// Equal consecutive shares of an array, one for each thread that it is worth.
struct Shares {
  Offset items;
  Offset count;

  explicit Shares(Offset total) : items(total), count(std::clamp<Offset>(total / kItemsPerThread, 1, thread_count())) {}

  template <class Body>
  void each(const Body& body) const {
    parallel_for(count, 1, [&](Offset first, Offset last) {
      for (Offset share = first; share < last; ++share) body(share, items * share / count, items * (share + 1) / count);
    });
  }
};

/// One stable counting pass. `cursors` has a row of kDigits for each share.
void sort_by_digit(const Shares& shares, Offset* cursors, Halves<Key>& keys, Halves<Offset>& payload, int shift,
                   Key mask) {
  const Key* from = keys.current;
  shares.each([&](Offset share, Offset begin, Offset end) {
    Offset* counts = cursors + share * kDigits;
    std::fill_n(counts, kDigits, 0);
    for (Offset k = begin; k < end; ++k) ++counts[from[k] >> shift & mask];
  });
  Offset total = 0;
  for (Offset digit = 0; digit < kDigits; ++digit) {
    for (Offset share = 0; share < shares.count; ++share)
      total += std::exchange(cursors[share * kDigits + digit], total);
  }
  shares.each([&](Offset share, Offset begin, Offset end) {
    Offset* next = cursors + share * kDigits;
    for (Offset k = begin; k < end; ++k) {
      const Offset to = next[from[k] >> shift & mask]++;
      keys.spare[to] = from[k];
      if (payload.current != nullptr) payload.spare[to] = payload.current[k];
    }
  });
  std::swap(keys.current, keys.spare);
  std::swap(payload.current, payload.spare);
}

}  // namespace

void SpareBlocks::Free::operator()(void* memory) const noexcept { std::free(memory); }

void* SpareBlocks::take(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  for (auto& block : blocks_) {
    const std::size_t size = malloc_usable_size(block.get());
    if (size >= bytes && size - bytes <= kHugePage) return block.release();
  }
  blocks_ = {};
  return nullptr;
}

void SpareBlocks::give(void* memory) noexcept {
  std::unique_ptr<void, Free> block(memory);
  if (const std::size_t size = malloc_usable_size(memory); size < kLargeBlock || size > kLargestSpare) return;
  const std::scoped_lock lock(mutex_);
  if (auto* vacant = std::ranges::find(blocks_, nullptr, [](const auto& held) { return held.get(); });
      vacant != blocks_.end())
    *vacant = std::move(block);
}

void SpareBlocks::clear() noexcept {
  const std::scoped_lock lock(mutex_);
  blocks_ = {};
}

std::string HostBackend::name() const { return fmt::format("CPU, {} threads", thread_count()); }

void* HostBackend::allocate(std::size_t bytes) {
  const bool huge = bytes >= kLargeBlock;
  void* memory = huge ? spares_.take(bytes) : nullptr;
  if (memory != nullptr) return memory;
  if (posix_memalign(&memory, huge ? kHugePage : 64, bytes) != 0) return nullptr;
  if (huge) madvise(memory, bytes, MADV_HUGEPAGE);  // Only a hint: it spares most of the page faults.
  return memory;
}

void HostBackend::release(void* memory) noexcept { spares_.give(memory); }

void HostBackend::copy(void* to, const void* from, std::size_t bytes) {
  parallel_for(static_cast<Offset>(bytes), kBytesPerThread, [&](Offset begin, Offset end) {
    std::memcpy(static_cast<char*>(to) + begin, static_cast<const char*>(from) + begin, end - begin);
  });
}

void HostBackend::zero(void* memory, std::size_t bytes) {
  parallel_for(static_cast<Offset>(bytes), kBytesPerThread,
               [&](Offset begin, Offset end) { std::memset(static_cast<char*>(memory) + begin, 0, end - begin); });
}

// Thrust 3.0's OpenMP back end scans on one thread. On 16, 2^22 items take it 1.9 ms, against 0.5 ms here.
std::size_t HostBackend::scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) {
  const Shares shares(count);
  if (scratch == nullptr) return shares.count * sizeof(Offset);
  auto* totals = static_cast<Offset*>(scratch);
  shares.each([&](Offset share, Offset begin, Offset end) {
    totals[share] = share + 1 == shares.count ? 0 : std::reduce(items + begin, items + end);
  });
  Offset total = 0;
  for (Offset share = 0; share < shares.count; ++share) total += std::exchange(totals[share], total);
  shares.each([&](Offset share, Offset begin, Offset end) {
    Offset sum = totals[share];
    for (Offset k = begin; k < end; ++k) sum += std::exchange(items[k], sum);
  });
  return scratch_bytes;
}

// Thrust 3.0's OpenMP sort takes no range of bits. On 16 threads, 2^22 pairs take it 87 ms with keys of 20 bits and
// 95 ms with 40, against 6 and 10 ms here. It wins only on few items with long keys: 0.8 against 1.6 ms for 2^16.
std::size_t HostBackend::sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload,
                              Offset count, int begin_bit, int end_bit) {
  const Shares shares(count);
  if (scratch == nullptr) return shares.count * kDigits * sizeof(Offset);
  for (int shift = begin_bit; shift < end_bit; shift += kDigitBits) {
    const Key mask = (Key{1} << std::min(kDigitBits, end_bit - shift)) - 1;
    sort_by_digit(shares, static_cast<Offset*>(scratch), keys, payload, shift, mask);
  }
  return scratch_bytes;
}

}  // namespace rig::detail
