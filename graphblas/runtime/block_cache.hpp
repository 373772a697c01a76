// The device memory that was released last, kept to be handed out again at the same size.
//
// A loop of operations asks for the same sizes over and over. Even a pooled allocation costs a microsecond or two, and
// far more when the pool has to remap memory. All work is on one stream, so a block can be reused at once.
#pragma once

#include <algorithm>
#include <functional>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

namespace rig::detail {

class BlockCache {
 public:
  BlockCache(std::size_t most_bytes, std::function<void(void*)> release)
      : most_bytes_(most_bytes), release_(std::move(release)) {
    idle_.reserve(kMostBlocks);
  }

  /// Null if no idle block has this size.
  void* take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    release_postponed();
    const auto found = std::ranges::find(idle_, bytes, &Block::bytes);
    if (found == idle_.end()) return nullptr;
    void* memory = found->memory;
    idle_.erase(found);
    idle_bytes_ -= bytes;
    return memory;
  }

  /// Makes a new block one that may be kept. If this throws, the block has been released.
  void admit(void* memory, std::size_t bytes) try {
    const std::scoped_lock lock(mutex_);
    admitted_[memory] = {.bytes = bytes};
  } catch (const std::bad_alloc&) {
    release_(memory);
    throw;
  }

  /// Keeps the block if it was admitted and is small enough, and otherwise releases it.
  void give(void* memory) noexcept {
    const std::scoped_lock lock(mutex_);
    const auto found = admitted_.find(memory);
    if (found == admitted_.end() || found->second.bytes > most_bytes_) {
      release(memory);
      return;
    }
    const std::size_t bytes = found->second.bytes;
    while (idle_.size() == kMostBlocks || idle_bytes_ + bytes > most_bytes_) release_oldest();
    idle_.insert(idle_.begin(), {memory, bytes});
    idle_bytes_ += bytes;
  }

  /// Gives a block back at a time when no admitted one may be released. That is left to `take` or `clear`.
  void postpone(void* memory) noexcept {
    const std::scoped_lock lock(mutex_);
    if (const auto found = admitted_.find(memory); found == admitted_.end()) release_(memory);
    else any_postponed_ = found->second.postponed = true;
  }

  void clear() noexcept {
    const std::scoped_lock lock(mutex_);
    release_postponed();
    while (!idle_.empty()) release_oldest();
  }

 private:
  static constexpr std::size_t kMostBlocks = 64;

  struct Block {
    void* memory;
    std::size_t bytes;
  };
  struct Record {
    std::size_t bytes = 0;
    bool postponed = false;
  };

  void release(void* memory) {
    admitted_.erase(memory);
    release_(memory);
  }
  void release_oldest() {
    release(idle_.back().memory);
    idle_bytes_ -= idle_.back().bytes;
    idle_.pop_back();
  }
  void release_postponed() {
    if (!std::exchange(any_postponed_, false)) return;
    std::erase_if(admitted_, [&](const auto& block) {
      if (block.second.postponed) release_(block.first);
      return block.second.postponed;
    });
  }

  std::size_t most_bytes_;
  std::function<void(void*)> release_;
  std::mutex mutex_;         // Guards what follows.
  std::vector<Block> idle_;  // The newest first. It has room for all, so that `give` never allocates.
  std::size_t idle_bytes_ = 0;
  std::unordered_map<void*, Record> admitted_;
  bool any_postponed_ = false;
};

}  // namespace rig::detail
