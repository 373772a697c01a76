#include "tests/faults/host_allocations.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <new>

std::int64_t& rig::test::host_allocations_left() {
  static thread_local std::int64_t left = kNoHostFault;
  return left;
}

bool& rig::test::realloc_fails_too() {
  static thread_local bool fails = false;
  return fails;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" void* realloc(void* memory, std::size_t bytes) noexcept {
  static const auto kNext = reinterpret_cast<void* (*)(void*, std::size_t)>(dlsym(RTLD_NEXT, "realloc"));
  std::int64_t& left = rig::test::host_allocations_left();
  if (rig::test::realloc_fails_too() && left != rig::test::kNoHostFault) {
    if (left-- == 0) return nullptr;
  }
  return kNext(memory, bytes);
}

// A sanitizer brings its own of every form, so none can be left to fall back on another.

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  std::int64_t& left = rig::test::host_allocations_left();
  if (left != rig::test::kNoHostFault) {
    if (left-- == 0) return nullptr;
  }
  return std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
  void* memory = operator new(bytes, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
