// Bit sets, a word at a time.
#pragma once

#include "kernels/views.hpp"

namespace rig::detail::bits {

inline Offset count(Offset word, const Word* words) { return std::popcount(words[word]); }

inline bool is_occupied(Offset word, const Word* words) { return words[word] != 0; }

/// Ready for a scan: `counts` has one more item than there are words.
inline void store_count(Offset word, Offset word_count, const Word* words, Offset* counts) {
  counts[word] = word < word_count ? std::popcount(words[word]) : 0;
}

enum class Logic : std::uint8_t { both, either, first_only };

/// A null operand holds all `size` bits. `out` may be an operand.
inline void combine(Offset word, Offset size, const Word* first, Logic logic, const Word* second, Word* out) {
  const Word all = word < word_of(size) ? ~Word{0} : bit_of(size) - 1;
  const Word x = first == nullptr ? all : first[word];
  const Word y = second == nullptr ? all : second[word];
  out[word] = logic == Logic::either ? x | y : x & (logic == Logic::both ? y : ~y);
}

}  // namespace rig::detail::bits
