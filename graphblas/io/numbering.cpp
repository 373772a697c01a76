#include "graphblas/io/numbering.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <numeric>

#include "graphblas/io/common_names.hpp"
#include "graphblas/io/interner.hpp"
#include "graphblas/runtime/host_backend.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail::io {
namespace {

constexpr Offset kIdsPerTask = 1 << 16;
constexpr int kLengthBits = 21;
static_assert(kMaxLineBytes < std::size_t{1} << kLengthBits);

/// Calls visit(list, begin, end) in parallel, on parts that cover the lists.
template <class Visit>
void for_each_part(Lists lists, const Visit& visit) {
  for (Ends* list : lists)
    parallel_for(list->size(), kIdsPerTask, [&](Offset begin, Offset end) { visit(*list, begin, end); });
}

template <class Map>
void replace_each(Lists lists, const Map& map) {
  for_each_part(lists, [&](Ends& list, Offset begin, Offset end) {
    for (Offset k = begin; k < end; ++k) list.set(k, map(list[k]));
  });
}

/// For ids that lie close together: a bit for each possible one, which stays in the cache.
std::vector<Index> rank_by_bits(Lists lists, Index least, Index span) {
  struct Stretch {
    Word seen = 0;
    std::uint32_t before = 0;
  };
  std::vector<Stretch> table(words_for(span));
  for_each_part(lists, [least, stretches = table.data()](const Ends& list, Offset begin, Offset end) {
    for (Offset k = begin; k < end; ++k) {
      // Reading first keeps the cache lines shared.
      const Index id = list[k] - least;
      const std::atomic_ref seen(stretches[word_of(id)].seen);
      if ((seen.load(std::memory_order_relaxed) & bit_of(id)) == 0)
        seen.fetch_or(bit_of(id), std::memory_order_relaxed);
    }
  });
  std::vector<Index> ids;
  for (Index word = 0; word < std::ssize(table); ++word) {
    table[word].before = static_cast<std::uint32_t>(ids.size());
    for (Word rest = table[word].seen; rest != 0; rest &= rest - 1)
      ids.push_back(least + (word * kWordBits + std::countr_zero(rest)));
  }
  if (least == 0 && std::ssize(ids) == span) return ids;
  replace_each(lists, [least, stretches = table.data()](Index id) {
    const Stretch stretch = stretches[word_of(id - least)];
    return Index{stretch.before} + std::popcount(stretch.seen & (bit_of(id - least) - 1));
  });
  return ids;
}

/// An id, as an Interner takes it. It is ranked by its value.
struct Id {
  Index entry = 0;  // What the list holds.

  [[nodiscard]] std::uint32_t hash() const {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15U;
    const std::uint64_t mixed = static_cast<std::uint64_t>(entry) * kOdd;
    return static_cast<std::uint32_t>((mixed ^ mixed >> 32) * kOdd >> 32);
  }
  [[nodiscard]] Index order(Offset /*first_place*/) const { return entry; }
  bool operator==(const Id&) const = default;
};

/// The name at a place from `locate`. It lies in the text or, if it had to be unescaped, in `room`.
std::string_view name_at(const Text& text, Index place, std::string& room) {
  const std::string_view name(text.bytes.data() + (place >> (kLengthBits + 1)), place >> 1 & ((1 << kLengthBits) - 1));
  if (place % 2 == 0) return name;
  room = unescape(name);
  return room;
}

/// A name, ranked by its first appearance. A short one carries its bytes, which spares a look far back in the text.
struct Name {
  Name() = default;
  Name(const Text& whole, Index place) : entry(place), text(&whole) {
    std::string room;
    const std::string_view name = name_at(whole, place, room);
    hashed = static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
    name.copy(head.data(), head.size());
  }

  [[nodiscard]] std::uint32_t hash() const { return hashed; }
  static Index order(Offset first_place) { return first_place; }
  bool operator==(const Name& other) const {
    if (head != other.head) return false;
    if (head.back() == 0) return true;  // A text has no NUL.
    std::string room;
    std::string other_room;
    return name_at(*text, entry, room) == name_at(*text, other.entry, other_room);
  }

  Index entry = 0;
  const Text* text = nullptr;
  std::uint32_t hashed = 0;
  std::array<char, 20> head{};
};

/// Replaces what the lists hold by the numbers of the items that `make` turns it into.
template <class Make>
auto intern(Lists lists, const Make& make) {
  // The table grows between rounds. Within a batch, its cache misses overlap.
  constexpr Offset kRound = 1 << 17;
  constexpr Offset kBatch = 32;
  using Item = decltype(make(0));
  const Offset count = (*lists.begin())->size();
  Interner<Item> interner;
  const auto take_batch = [&](Offset begin, Offset size) {
    std::array<Item, kBatch> items;
    Offset side = 0;
    for (Ends* list : lists) {
      for (Offset k = 0; k < size; ++k) interner.prefetch_slot(items[k] = make((*list)[begin + k]));
      for (Offset k = 0; k < size; ++k) interner.prefetch_record(items[k]);
      for (Offset k = 0; k < size; ++k)
        list->set(begin + k, interner.number(items[k], (begin + k) * std::ssize(lists) + side));
      ++side;
    }
  };
  for (Offset first = 0; first < count; first += kRound) {
    const Offset size = std::min(kRound, count - first);
    interner.reserve(size * std::ssize(lists));
    parallel_for(size, 32 * kBatch, [&](Offset begin, Offset end) {
      for (; begin < end; begin += kBatch) take_batch(first + begin, std::min(end - begin, kBatch));
    });
  }
  return std::move(interner).take_records();
}

/// Sorts `numbers` by their keys, with the CPU back end's sort. The keys are taken as signed.
void sort_by_keys(std::vector<Key> keys, std::vector<Offset>& numbers) {
  const Key least = std::ranges::min(keys, {}, [](Key key) { return static_cast<Index>(key); });
  Key all_bits = 0;
  for (Key& key : keys) all_bits |= key -= least;
  std::vector<Key> spare_keys(keys.size());
  std::vector<Offset> spare_numbers(keys.size());
  Halves<Key> key_halves{.current = keys.data(), .spare = spare_keys.data()};
  Halves<Offset> number_halves{.current = numbers.data(), .spare = spare_numbers.data()};
  const auto sort = [&](void* scratch, std::size_t bytes) {
    return HostBackend().sort(scratch, bytes, key_halves, number_halves, std::ssize(keys), 0,
                              static_cast<int>(std::bit_width(all_bits)));
  };
  const Bytes scratch(sort(nullptr, 0));
  sort(scratch.data(), scratch.size());
  if (number_halves.current != numbers.data()) numbers.swap(spare_numbers);
}

/// Replaces what the lists hold by the ranks of its items. Returns, for each rank, one thing that they held.
template <class Make>
std::vector<Index> rank_by_hashing(Lists lists, const Make& make) {
  const auto records = intern(lists, make);
  std::vector<Key> keys;
  std::vector<Offset> order;
  for (Index number = 0; number < std::ssize(records); ++number) {
    const auto& [item, first] = records[number];
    if (first == kNeverSeen) continue;
    keys.push_back(static_cast<Key>(item.order(first)));
    order.push_back(number);
  }
  if (!keys.empty()) sort_by_keys(std::move(keys), order);
  std::vector<std::uint32_t> ranks(records.size());
  std::vector<Index> held;
  held.reserve(order.size());
  for (const Offset number : order) {
    ranks[number] = static_cast<std::uint32_t>(held.size());
    held.push_back(records[number].item.entry);
  }
  replace_each(lists, [&](Index number) { return Index{ranks[number]}; });
  return held;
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
  renumber(entries, ranks);
}

}  // namespace

std::pair<Index, Index> bounds_of(Lists lists, const Team& team) {
  Index least = std::numeric_limits<Index>::max();
  Index most = std::numeric_limits<Index>::min();
  std::mutex mutex;
  for_each_part(lists, [&](const Ends& list, Offset begin, Offset end) {
    Index low = list[begin];
    Index high = low;
    for (Offset k = begin; k < end; ++k) {
      low = std::min(low, list[k]);
      high = std::max(high, list[k]);
    }
    const std::scoped_lock lock(mutex);
    least = std::min(least, low);
    most = std::max(most, high);
  });
  return {team.least(least), team.most(most)};
}

std::vector<Index> rank_ids(Lists lists) {
  if ((*lists.begin())->size() == 0) return {};
  const auto [least, most] = bounds_of(lists);
  // The bits are used while they take no more than half the room of the lists.
  const std::uint64_t distance = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  if (distance <
      std::min<std::uint64_t>(8 * lists.size() * (*lists.begin())->size(), std::numeric_limits<Column>::max()))
    return rank_by_bits(lists, least, most - least + 1);
  return rank_by_hashing(lists, [](Index id) { return Id{id}; });
}

experimental::VertexNames number_ids(Entries& entries, const Team& team) {
  return unite_ids(rank_ids({&entries.rows, &entries.columns}), entries, team);
}

void add_to_each(Lists lists, Index step) {
  replace_each(lists, [step](Index id) { return id + step; });
}

void renumber(Entries& entries, const std::vector<Index>& map) { renumber({&entries.rows, &entries.columns}, map); }

void renumber(Lists lists, const std::vector<Index>& map) {
  replace_each(lists, [&](Index k) { return map[k]; });
}

void scatter_vertices(Entries& entries, Index vertices, const Stride& stride) {
  if (!Ends::fits_narrow(vertices)) entries.widen();
  replace_each({&entries.rows, &entries.columns}, [&](Index place) { return stride.vertex_at(place); });
}

Index locate(const Text& text, const Cell& name) {
  return ((name.text.data() - text.bytes.data()) << kLengthBits | std::ssize(name.text)) << 1 | (name.escaped ? 1 : 0);
}

std::vector<std::string> number_texts(const Text& text, Entries& entries) {
  const std::vector<Index> places =
      rank_by_hashing({&entries.rows, &entries.columns}, [&](Index place) { return Name(text.own(), place); });
  std::vector<std::string> names(places.size());
  parallel_for(std::ssize(places), kIdsPerTask, [&](Offset begin, Offset end) {
    std::string room;
    for (Offset k = begin; k < end; ++k) names[k] = name_at(text.own(), places[k], room);
  });
  names = unite_texts(std::move(names), entries, text.team());
  if (std::ranges::all_of(names, [](const std::string& name) { return std::ranges::all_of(name, is_digit); }))
    order_by_size(names, entries);
  return names;
}

}  // namespace rig::detail::io
