// What an emulated kernel and the scheduler that runs it share. It includes nothing, since kernels are compiled
// without the standard library.
#pragma once

namespace rig::emulator {

/// The thread that is running.
struct Thread {
  int index;
  int block_size;
  long block;
  long block_count;
  unsigned char* shared_memory;
  unsigned char* block_storage;
};

inline constexpr int kBlockStorageBytes = 48 << 10;

struct Machine {
  const Thread* current;
  /// Waits for the whole warp, and returns the word that each of its lanes gave.
  const unsigned* (*exchange)(unsigned word);
  void (*block_sync)();
  void (*grid_sync)();
  /// Lets other threads run.
  void (*yield)();
};

/// A compiled kernel's one export. It runs the current thread.
using Invoke = void (*)(const Machine* machine, const void* const* arguments);

}  // namespace rig::emulator
