#include "graphblas/io/delivery.hpp"

#include <numeric>

#include "graphblas/distributed/cluster.hpp"
#include "graphblas/io/numbering.hpp"
#include "graphblas/io/sorted_entries.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail::io {
namespace {

/// A rank sends a 16th of its entries in a round, but no fewer and no more than these.
constexpr Offset kDeliveryRounds = 16;
constexpr Offset kFewestInRound = 1 << 10;
constexpr Offset kMostInRound = 1 << 22;

/// Sends the entries of one round, of which the k-th goes to ranks[k]. Those from rank r are put at places[r].
void send_round(Entries& entries, Offset first, const std::vector<int>& ranks, const Team& team, Entries& arrived,
                std::vector<Range>& places) {
  std::vector<Offset> counts(team.size());
  for (const int rank : ranks) ++counts[rank];
  const std::vector<Range> sent = end_to_end(counts);
  const std::vector<Range> coming = team.announce(sent);
  for (int peer = 0; peer < team.size(); ++peer) places[peer] = {places[peer].end(), coming[peer].size};
  const auto send = [&](const Bytes& from, Bytes& to, std::size_t width) {
    const Bytes packed(ranks.size() * width);
    std::vector<Range> next = sent;
    for (std::size_t k = 0; k < ranks.size(); ++k)
      copy_value(packed.data() + next[ranks[k]].first++ * width, from.data() + (first + k) * width, width);
    team.exchange(packed.data(), sent, to.data(), places, width);
  };
  send(entries.rows.bytes(), arrived.rows.bytes(), entries.rows.width());
  send(entries.columns.bytes(), arrived.columns.bytes(), entries.columns.width());
  if (entries.type) send(entries.values, arrived.values, entries.type->size);
}

/// The most entries that a rank would have, in its rows or in those of the transpose.
Offset heaviest_load(const Parsed& parsed, const Stride& stride, const Team& team) {
  const Partition owners{parsed.rows, team.size()};
  Offset heaviest = 0;
  for (const Ends* list : {&parsed.entries.rows, &parsed.entries.columns}) {
    std::vector<std::vector<Offset>> loads(team.size(), {0});
    for (Offset k = 0; k < parsed.entries.count; ++k) ++loads[owners.owner(stride.vertex_at((*list)[k]))][0];
    const std::vector<Offset> own = team.deal(std::move(loads));
    heaviest = std::max(heaviest, team.most(std::reduce(own.begin(), own.end())));
  }
  return heaviest;
}

}  // namespace

void deliver(Entries& entries, const Team& team, const std::function<int(Index, Index)>& destination) {
  if (team.size() == 1) return;
  if (team.any(entries.rows.wide())) entries.widen();
  const Offset longest = team.most(entries.count);
  const Offset step = std::clamp(longest / kDeliveryRounds, kFewestInRound, kMostInRound);
  const auto ranks_from = [&](Offset first) {
    std::vector<int> ranks(std::clamp<Offset>(entries.count - first, 0, step));
    parallel_for(std::ssize(ranks), kFewestInRound * kDeliveryRounds, [&](Offset begin, Offset end) {
      for (Offset k = begin; k < end; ++k) ranks[k] = destination(entries.rows[first + k], entries.columns[first + k]);
    });
    return ranks;
  };
  std::vector<Offset> counts(team.size());
  for (Offset first = 0; first < entries.count; first += step) {
    for (const int rank : ranks_from(first)) ++counts[rank];
  }
  std::vector<Range> places = team.announce(end_to_end(counts));
  const Offset count = places.back().end();
  const bool wide = entries.rows.wide();
  Entries arrived{count,        {count, wide}, {count, wide}, Bytes(entries.type ? count * entries.type->size : 0),
                  entries.type, entries.range};
  for (Range& place : places) place.size = 0;
  for (Offset first = 0; first < longest; first += step)
    send_round(entries, first, ranks_from(first), team, arrived, places);
  entries = std::move(arrived);
}

void pair_up(Entries& entries, const Team& team) {
  deliver(entries, team, [&](Index row, Index column) {
    const auto low = static_cast<std::uint64_t>(std::min(row, column));
    return team.keeper_of(std::rotl(low, 32) ^ static_cast<std::uint64_t>(std::max(row, column)));
  });
}

// A scattered mesh sends many times as much in each product, so it takes a clear gain to give up the file's order.
void balance(Parsed& parsed, const Team& team) {
  const auto is_clearly_above = [](Offset load, Offset other) {
    constexpr Offset kNegligible = 1 << 12;
    return load > other + std::max(other / 4, kNegligible);
  };
  if (team.size() == 1 || parsed.rows != parsed.columns) return;
  const Offset load = heaviest_load(parsed, {}, team);
  if (!is_clearly_above(load, team.sum(parsed.entries.count) / team.size())) return;
  const Stride stride(parsed.rows);
  if (!is_clearly_above(load, heaviest_load(parsed, stride, team))) return;
  scatter_vertices(parsed.entries, parsed.rows, stride);
  stride_of(parsed.summary.names) = stride;
}

}  // namespace rig::detail::io
