#include "graphblas/storage/bit_set.hpp"

#include "graphblas/runtime/launch.hpp"

namespace rig::detail {

Offset BitSet::count(Device& device) const {
  if (count_ == kUnknown) count_ = tally<bits::count>(device, words_.size(), words_);
  return count_;
}

Presence combine(Device& device, Offset size, const Presence& first, bits::Logic logic, const Presence& second) {
  const auto words = device.allocate<Word>(words_for(size));
  for_each<bits::combine>(device, words.size(), size, words_of(first), logic, words_of(second), words);
  return make_presence(words, !first && !second && logic == bits::Logic::both ? size : kUnknown);
}

void make_writable(Device& device, Offset size, Presence& presence) {
  if (!presence) {
    presence = combine(device, size, nullptr, bits::Logic::both, nullptr);
  } else if (is_shared(presence) || presence->words().shared()) {
    presence = make_presence(device.duplicate(presence->words()), presence->known_count());
  }
}

Ranks rank_bits(Device& device, Array<Word> words) {
  const auto before = device.allocate<Offset>(words.size() + 1);
  if (!device.scan_if_small(before, words)) {
    for_each<bits::store_count>(device, before.size(), words.size(), words, before);
    device.scan(before);
  }
  return {std::move(words), before};
}

}  // namespace rig::detail
