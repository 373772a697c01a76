// A few entries on the host, as look-ups find them and small writes make them.
#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "graphblas/core/type.hpp"
#include "kernels/views.hpp"

namespace rig::detail {

/// Numbered slots, each with a value or without one. At first none has one.
class HostEntries {
 public:
  HostEntries(const Type& type, Offset size)
      : type_(&type), bytes_(size * type.size + type.alignment), present_(words_for(size)) {}

  [[nodiscard]] bool has(Offset slot) const { return has_bit(present_.data(), slot); }
  [[nodiscard]] Offset count() const {
    Offset count = 0;
    for (const Word word : present_) count += std::popcount(word);
    return count;
  }
  /// `value` need not be aligned.
  void set(Offset slot, const void* value) {
    std::memcpy(values().bytes(slot), value, type_->size);
    present_[word_of(slot)] |= bit_of(slot);
  }

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] const Word* present() const { return present_.data(); }
  [[nodiscard]] ValuesView values() const {
    void* first = const_cast<std::byte*>(bytes_.data());
    std::size_t room = bytes_.size();
    return {std::align(type_->alignment, 0, first, room), ~Offset{0}, type_->size, type_->code};
  }

 private:
  const Type* type_;
  std::vector<std::byte> bytes_;
  std::vector<Word> present_;
};

}  // namespace rig::detail
