// Large host buffers for the readers.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

namespace rig::detail::io {

/// Unlike a std::vector it is not initialised, so the threads that fill it are the first to touch its pages, and it
/// grows without copying them.
class Bytes {
 public:
  /// This many bytes beyond the end may be read, and hold anything.
  static constexpr std::size_t kPadding = 8;

  Bytes() = default;
  explicit Bytes(std::size_t size) { resize(size); }

  /// Keeps the contents. Throws std::bad_alloc.
  void resize(std::size_t size) {
    void* moved = std::realloc(data_.get(), size + kPadding);
    if (moved == nullptr) throw std::bad_alloc();
    static_cast<void>(data_.release());
    data_.reset(static_cast<char*>(moved));
    size_ = size;
    if (size >= kHugeBytes) ask_for_huge_pages();
  }

  [[nodiscard]] char* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return data_ ? size_ : 0; }
  [[nodiscard]] std::string_view view() const { return {data(), size()}; }
  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(data());
  }

 private:
  static constexpr std::size_t kHugeBytes = std::size_t{8} << 20;

  /// Only a hint, which spares most of the page faults. It covers whole pages, so that realloc can still remap them.
  void ask_for_huge_pages() const {
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(data()) % static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    madvise(data() - lead, lead + size_ + kPadding, MADV_HUGEPAGE);
  }

  struct Free {
    void operator()(char* data) const { std::free(data); }
  };
  std::unique_ptr<char, Free> data_;
  std::size_t size_ = 0;
};

}  // namespace rig::detail::io
