#include "graphblas/io/numbering.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <numeric>
#include <unordered_map>

#include "graphblas/runtime/parallel.hpp"

namespace rig::detail::io {
namespace {

constexpr Offset kGrain = 1 << 16;
constexpr int kLengthBits = 21;
static_assert(kMaxLineBytes < std::size_t{1} << kLengthBits);

/// Calls visit(part) in parallel, on parts that cover both lists of indices.
template <class Visit>
void for_each_part(const Entries& entries, Offset grain, const Visit& visit) {
  for (Index* list : {entries.rows.as<Index>(), entries.columns.as<Index>()})
    parallel_for(entries.count, grain, [&](Offset begin, Offset end) { visit(list + begin, list + end); });
}

template <class Map>
void replace_each(Entries& entries, const Map& map) {
  for_each_part(entries, kGrain, [&](Index* begin, Index* end) { std::transform(begin, end, begin, map); });
}

experimental::VertexNames number_by_table(Entries& entries, Index least, Index span) {
  std::vector<std::uint32_t> ranks(span);
  for_each_part(entries, kGrain, [&](const Index* begin, const Index* end) {
    for (; begin != end; ++begin) {
      // Reading first keeps the cache lines of popular vertices shared.
      const std::atomic_ref seen(ranks[*begin - least]);
      if (seen.load(std::memory_order_relaxed) == 0) seen.store(1, std::memory_order_relaxed);
    }
  });
  if (std::ranges::count(ranks, 0U) == 0) {
    if (least != 0) replace_each(entries, [&](Index id) { return id - least; });
    return {least, span};
  }
  std::vector<Index> ids;
  for (Index k = 0; k < span; ++k) {
    if (std::exchange(ranks[k], static_cast<std::uint32_t>(ids.size())) != 0) ids.push_back(least + k);
  }
  replace_each(entries, [&](Index id) { return Index{ranks[id - least]}; });
  return experimental::VertexNames(std::move(ids));
}

experimental::VertexNames number_by_sorting(Entries& entries) {
  std::vector<Index> ids;
  std::mutex mutex;
  for_each_part(entries, std::max(kGrain, entries.count / thread_count() + 1), [&](Index* begin, Index* end) {
    std::vector<Index> part(begin, end);
    std::ranges::sort(part);
    part.erase(std::ranges::unique(part).begin(), part.end());
    const std::scoped_lock lock(mutex);
    std::vector<Index> merged;
    std::ranges::set_union(ids, part, std::back_inserter(merged));
    ids = std::move(merged);
  });
  replace_each(entries, [&](Index id) { return std::ranges::lower_bound(ids, id) - ids.begin(); });
  return experimental::VertexNames(std::move(ids));
}

void order_by_size(std::vector<std::string>& names, Entries& entries) {
  std::vector<Index> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Index k) { return std::pair(names[k].size(), std::string_view(names[k])); });
  std::vector<Index> ranks(names.size());
  std::vector<std::string> sorted;
  for (const Index k : order) {
    ranks[k] = std::ssize(sorted);
    sorted.push_back(std::move(names[k]));
  }
  names = std::move(sorted);
  replace_each(entries, [&](Index k) { return ranks[k]; });
}

}  // namespace

experimental::VertexNames number_ids(Entries& entries) {
  if (entries.count == 0) return {};
  Index least = *entries.rows.as<Index>();
  Index most = least;
  std::mutex mutex;
  for_each_part(entries, kGrain, [&](const Index* begin, const Index* end) {
    Index low = *begin;
    Index high = low;
    for (; begin != end; ++begin) {
      low = std::min(low, *begin);
      high = std::max(high, *begin);
    }
    const std::scoped_lock lock(mutex);
    least = std::min(least, low);
    most = std::max(most, high);
  });
  // A table is used while it is no larger than the lists.
  const std::uint64_t distance = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  const bool narrow = distance < std::min<std::uint64_t>(4 * entries.count, std::numeric_limits<std::uint32_t>::max());
  return narrow && most < std::numeric_limits<Index>::max() ? number_by_table(entries, least, most - least + 1)
                                                            : number_by_sorting(entries);
}

Index locate(const Text& text, const Cell& name) {
  return ((name.text.data() - text.bytes.data()) << kLengthBits | std::ssize(name.text)) << 1 | (name.escaped ? 1 : 0);
}

std::vector<std::string> number_texts(const Text& text, Entries& entries) {
  std::deque<std::string> kept;  // Never moves the strings that the keys refer to.
  std::unordered_map<std::string_view, Index> numbers;
  const auto number = [&](Index& place) {
    std::string_view name = text.bytes.view().substr(place >> (kLengthBits + 1), place >> 1 & ((1 << kLengthBits) - 1));
    std::string plain;
    if (place % 2 == 1) name = plain = unescape(name);
    auto found = numbers.find(name);
    if (found == numbers.end()) found = numbers.emplace(kept.emplace_back(name), std::ssize(numbers)).first;
    place = found->second;
  };
  for (Offset k = 0; k < entries.count; ++k) {
    number(entries.rows.as<Index>()[k]);
    number(entries.columns.as<Index>()[k]);
  }
  std::vector<std::string> names(std::make_move_iterator(kept.begin()), std::make_move_iterator(kept.end()));
  if (std::ranges::all_of(names, [](const std::string& name) { return std::ranges::all_of(name, is_digit); }))
    order_by_size(names, entries);
  return names;
}

}  // namespace rig::detail::io
