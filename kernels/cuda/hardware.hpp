// All that kernels ask of the GPU. The tests' emulator defines the same names, and so runs the same kernels.
// Warp functions must be reached by all 32 lanes together.
#pragma once

#ifdef __CUDACC_RTC__

#define RIG_ENTRY(threads, resident_blocks) extern "C" __global__ void __launch_bounds__(threads, resident_blocks)
#define RIG_PARAMETER const __grid_constant__
#define RIG_UNROLL _Pragma("unroll")
#define RIG_ROLLED _Pragma("unroll 1")

extern __shared__ __align__(16) unsigned char rig_shared_memory[];

namespace rig::detail {

inline int thread_index() { return threadIdx.x; }
inline int block_size() { return blockDim.x; }
inline long block_index() { return blockIdx.x; }
inline long block_count() { return gridDim.x; }

inline unsigned shuffle_word(unsigned word, int source_lane) { return __shfl_sync(~0U, word, source_lane); }
inline unsigned ballot(bool vote) { return __ballot_sync(~0U, vote); }
/// The bits that any lane has.
inline unsigned warp_or(unsigned word) {
#if __CUDA_ARCH__ >= 800
  return __reduce_or_sync(~0U, word);
#else
  for (int distance = 1; distance < 32; distance *= 2) word |= __shfl_xor_sync(~0U, word, distance);
  return word;
#endif
}
/// Orders the lanes' accesses to memory, which a shuffle or a ballot does not.
inline void warp_sync() { __syncwarp(); }
inline void block_sync() { __syncthreads(); }

/// For a cooperative launch. `arrivals` starts as zero and only ever rises.
inline void grid_sync(unsigned long* arrivals) {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    const unsigned long ticket = atomicAdd(reinterpret_cast<unsigned long long*>(arrivals), 1ULL);
    const unsigned long everyone = ticket - ticket % gridDim.x + gridDim.x;
    while (*static_cast<volatile unsigned long*>(arrivals) < everyone) {
    }
    __threadfence();
  }
  __syncthreads();
}

/// Orders this thread's accesses to global memory as the whole device sees them, as a lock needs.
inline void memory_fence() { __threadfence(); }
inline void back_off(unsigned nanoseconds) { __nanosleep(nanoseconds); }

/// As many bytes as the launch asked for, uninitialised.
inline unsigned char* shared_memory() { return rig_shared_memory; }

/// The block's one uninitialised object of a type whose size is known when compiling. Those of two types may
/// share their bytes.
template <class T>
T& block_storage() {
  __shared__ alignas(T) unsigned char bytes[sizeof(T)];
  return *reinterpret_cast<T*>(bytes);
}

struct alignas(16) Quad {
  unsigned words[4];
};

#if __CUDA_ARCH__ >= 800
/// Tells the L2 cache to drop these lines before others.
inline unsigned long streaming_policy() {
  unsigned long policy;
  asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
  return policy;
}
#endif

/// For memory that nothing writes during the kernel, and that is read once: it should not crowd the caches.
/// Not volatile, so the load vanishes if the value is not used.
inline Quad load_streaming(const Quad* address) {
  Quad quad;
#if __CUDA_ARCH__ >= 800
  asm("ld.global.nc.L1::evict_first.L2::cache_hint.v4.u32 {%0, %1, %2, %3}, [%4], %5;"
      : "=r"(quad.words[0]), "=r"(quad.words[1]), "=r"(quad.words[2]), "=r"(quad.words[3])
      : "l"(address), "l"(streaming_policy()));
#else
  asm("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(quad.words[0]), "=r"(quad.words[1]), "=r"(quad.words[2]), "=r"(quad.words[3])
      : "l"(address));
#endif
  return quad;
}

inline unsigned load_streaming(const unsigned* address) {
  unsigned word;
  asm("ld.global.cs.u32 %0, [%1];" : "=r"(word) : "l"(address));
  return word;
}

inline unsigned long load_streaming(const unsigned long* address) {
  unsigned long word;
  asm("ld.global.cs.u64 %0, [%1];" : "=l"(word) : "l"(address));
  return word;
}

/// For memory that nothing writes during the kernel.
template <class Bits>
Bits load_constant(const Bits* address) {
  return __ldg(address);
}

/// Starts a streaming copy from global to shared memory, which the same thread's wait_for_copies finishes.
inline void copy_later(Quad* to, const Quad* from) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, %2;"
               :
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(to))), "l"(from), "l"(streaming_policy())
               : "memory");
#else
  *to = load_streaming(from);
#endif
}

inline void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" : : : "memory");
#endif
}

/// Once every block has called it, a kernel that starts early (see Grid) may take the room that this one leaves.
inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// Returns when the kernel before has ended, and what it wrote can be read.
inline void wait_for_last_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
}

// Relaxed atomics on values of 4 or 8 bytes. Each returns the old value.

template <class T>
auto* as_native(T* address) {
  if constexpr (sizeof(T) == 4 && T(-1) < T(0)) return reinterpret_cast<int*>(address);
  else if constexpr (sizeof(T) == 4) return reinterpret_cast<unsigned*>(address);
  else if constexpr (T(-1) < T(0)) return reinterpret_cast<long long*>(address);
  else return reinterpret_cast<unsigned long long*>(address);
}

template <class T>
auto* as_unsigned(T* address) {
  if constexpr (sizeof(T) == 4) return reinterpret_cast<unsigned*>(address);
  else return reinterpret_cast<unsigned long long*>(address);
}

template <class T>
T atomic_add(T* address, T value) {
  if constexpr (T(0.5) != T(0)) return atomicAdd(address, value);
  else return atomicAdd(as_unsigned(address), value);
}
template <class T>
T atomic_min(T* address, T value) {
  return atomicMin(as_native(address), value);
}
template <class T>
T atomic_max(T* address, T value) {
  return atomicMax(as_native(address), value);
}
template <class T>
T atomic_or(T* address, T value) {
  return atomicOr(as_unsigned(address), value);
}
template <class T>
T atomic_and(T* address, T value) {
  return atomicAnd(as_unsigned(address), value);
}
template <class T>
T atomic_exchange(T* address, T value) {
  return atomicExch(as_unsigned(address), value);
}
template <class T>
T atomic_compare_and_swap(T* address, T expected, T value) {
  return atomicCAS(as_unsigned(address), expected, value);
}

// Conversions of rig::Half, which give the same bits as its own.

template <class Half>
float widen_half(Half half) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(half.bits));
  return value;
}

template <class Half>
Half round_to_half(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return Half::from_bits(bits);
}

inline int count_ones(unsigned word) { return __popc(word); }
inline int count_leading_zeros(unsigned word) { return __clz(word); }
inline int count_trailing_zeros(unsigned word) { return __clz(__brev(word)); }
inline void copy_bytes(void* to, const void* from, unsigned long bytes) { memcpy(to, from, bytes); }

}  // namespace rig::detail

#endif
