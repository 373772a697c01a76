// kernels/cuda/hardware.hpp for the emulator: the host compiler reads this before a kernel's generated source.
// All threads are fibres of one host thread, so an atomic is a plain access.
#pragma once

#include <math.h>
#include <stddef.h>

#include "machine.hpp"

#undef isfinite
#undef isinf
#undef isnan
#undef signbit

#define RIG_ENTRY(threads, resident_blocks) static void
#define RIG_PARAMETER const
#define RIG_UNROLL
#define RIG_ROLLED

namespace rig::emulator {

inline const Machine* machine = nullptr;

template <class... Done>
void invoke(void (*entry)(Done...), const void* const* /*arguments*/, const Done&... done) {
  entry(done...);
}

template <int kIndex, class Head, class... Rest>
auto nth_parameter(void (* /*entry*/)(Head, Rest...)) {
  if constexpr (kIndex == 0) return static_cast<const Head*>(nullptr);
  else return nth_parameter<kIndex - 1>(static_cast<void (*)(Rest...)>(nullptr));
}

/// Calls the entry with the arguments that the pointers lead to. They are copied, as a launch copies them.
template <class... Parameters, class... Done>
  requires(sizeof...(Done) < sizeof...(Parameters))
void invoke(void (*entry)(Parameters...), const void* const* arguments, const Done&... done) {
  invoke(entry, arguments + 1, done..., *static_cast<decltype(nth_parameter<sizeof...(Done)>(entry))>(*arguments));
}

template <class T, class Update>
T update(T* address, Update next) {
  const T old = *address;
  *address = next(old);
  return old;
}

}  // namespace rig::emulator

namespace rig::detail {

inline int thread_index() { return emulator::machine->current->index; }
inline int block_size() { return emulator::machine->current->block_size; }
inline long block_index() { return emulator::machine->current->block; }
inline long block_count() { return emulator::machine->current->block_count; }

inline unsigned shuffle_word(unsigned word, int source_lane) {
  return emulator::machine->exchange(word)[source_lane & 31];
}

inline unsigned ballot(bool vote) {
  const unsigned* votes = emulator::machine->exchange(vote ? 1 : 0);
  unsigned word = 0;
  for (int lane = 0; lane < 32; ++lane) word |= votes[lane] << lane;
  return word;
}

inline unsigned warp_or(unsigned word) {
  const unsigned* words = emulator::machine->exchange(word);
  for (int lane = 0; lane < 32; ++lane) word |= words[lane];
  return word;
}

inline void warp_sync() { emulator::machine->exchange(0); }
inline void block_sync() { emulator::machine->block_sync(); }
inline void grid_sync(unsigned long* /*arrivals*/) { emulator::machine->grid_sync(); }
inline void memory_fence() {}
inline void back_off(unsigned /*nanoseconds*/) { emulator::machine->yield(); }

inline unsigned char* shared_memory() { return emulator::machine->current->shared_memory; }

template <class T>
T& block_storage() {
  static_assert(sizeof(T) <= emulator::kBlockStorageBytes);
  return *reinterpret_cast<T*>(emulator::machine->current->block_storage);
}

struct alignas(16) Quad {
  unsigned words[4];
};

template <class T>
T load_streaming(const T* address) {
  if (reinterpret_cast<unsigned long>(address) % alignof(T) != 0) __builtin_trap();
  return *address;
}

template <class Bits>
Bits load_constant(const Bits* address) {
  return load_streaming(address);
}

inline void copy_later(Quad* to, const Quad* from) { *to = load_streaming(from); }
inline void wait_for_copies() {}
inline void let_next_kernel_start() {}
inline void wait_for_last_kernel() {}

template <class T>
T atomic_add(T* address, T value) {
  return emulator::update(address, [&](T old) { return old + value; });
}
template <class T>
T atomic_min(T* address, T value) {
  return emulator::update(address, [&](T old) { return value < old ? value : old; });
}
template <class T>
T atomic_max(T* address, T value) {
  return emulator::update(address, [&](T old) { return old < value ? value : old; });
}
template <class T>
T atomic_or(T* address, T value) {
  return emulator::update(address, [&](T old) { return old | value; });
}
template <class T>
T atomic_and(T* address, T value) {
  return emulator::update(address, [&](T old) { return old & value; });
}

template <class T>
T atomic_exchange(T* address, T value) {
  emulator::machine->yield();
  return emulator::update(address, [&](T /*old*/) { return value; });
}

/// Others run first, so that swaps do fail and their retries are tested.
template <class T>
T atomic_compare_and_swap(T* address, T expected, T value) {
  emulator::machine->yield();
  return emulator::update(address, [&](T old) { return old == expected ? value : old; });
}

template <class Half>
float widen_half(Half value) {
  return value;
}
template <class Half>
Half round_to_half(float value) {
  return value;
}

inline int count_ones(unsigned word) { return __builtin_popcount(word); }
inline int count_leading_zeros(unsigned word) { return word == 0 ? 32 : __builtin_clz(word); }
inline int count_trailing_zeros(unsigned word) { return word == 0 ? 32 : __builtin_ctz(word); }
inline void copy_bytes(void* to, const void* from, unsigned long bytes) { __builtin_memcpy(to, from, bytes); }

}  // namespace rig::detail
