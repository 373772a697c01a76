#include "graphblas/io/common_names.hpp"

#include <unordered_map>
#include <unordered_set>

#include "graphblas/io/numbering.hpp"

namespace rig::detail::io {
namespace {

/// Sorts a list that is a few rising runs end to end.
void merge_runs(std::vector<Index>& ids) {
  while (!std::ranges::is_sorted(ids)) {
    for (auto begin = ids.begin(); begin != ids.end();) {
      const auto middle = std::is_sorted_until(begin, ids.end());
      const auto end = std::is_sorted_until(middle, ids.end());
      std::inplace_merge(std::exchange(begin, end), middle, end);
    }
  }
}

/// The ids that this rank looks after, rising and without repeats.
std::vector<Index> kept_ids(const std::vector<Index>& own, const Team& team) {
  std::vector<std::vector<Index>> lists(team.size());
  for (const Index id : own) lists[team.keeper_of(id)].push_back(id);
  std::vector<Index> kept = team.deal(std::move(lists));
  merge_runs(kept);
  return {kept.begin(), std::ranges::unique(kept).begin()};
}

/// Calls visit(text) for each of the texts, which end in NUL. No name has that.
template <class Visit>
void for_each_text(const std::string& texts, const Visit& visit) {
  for (std::size_t k = 0; k < texts.size(); k = texts.find('\0', k) + 1) visit(std::string_view(texts.data() + k));
}

/// Of its own names, those that no lower rank has.
std::string first_met_here(const std::vector<std::string>& own, const Team& team) {
  const auto keeper = [&](const std::string& name) { return team.keeper_of(std::hash<std::string>{}(name)); };
  std::vector<std::string> asked(team.size());
  for (const std::string& name : own) (asked[keeper(name)] += name) += '\0';
  // An empty name ends a rank's questions, and its answers.
  for (std::string& names : asked) names += '\0';
  const std::string questions = team.deal(std::move(asked));

  std::vector<std::string> verdicts(team.size());
  std::unordered_set<std::string_view> seen;
  int asker = 0;
  for_each_text(questions, [&](std::string_view name) {
    if (name.empty()) verdicts[asker++] += '\0';
    else verdicts[asker] += seen.insert(name).second ? 'y' : 'n';
  });
  const std::string answers = team.deal(std::move(verdicts));
  std::vector<const char*> next;
  for_each_text(answers, [&](std::string_view of_keeper) { next.push_back(of_keeper.data()); });
  std::string fresh;
  for (const std::string& name : own) {
    if (*next[keeper(name)]++ == 'y') (fresh += name) += '\0';
  }
  return fresh;
}

}  // namespace

experimental::VertexNames unite_ids(std::vector<Index> own, Entries& entries, const Team& team) {
  using Limits = std::numeric_limits<Index>;
  const Index least = team.least(own.empty() ? Limits::max() : own.front());
  const Index most = team.most(own.empty() ? Limits::min() : own.back());
  const std::vector<Index> kept = team.size() == 1 ? std::vector<Index>{} : kept_ids(own, team);
  const Index size = team.size() == 1 ? std::ssize(own) : team.sum(std::ssize(kept));
  const bool unbroken = most < Limits::max() && least + (size - 1) == most;
  if (team.size() == 1) return unbroken ? VertexNames(least, size) : VertexNames(std::move(own));

  std::vector<Index> all = unbroken ? std::vector<Index>{} : team.join(kept);
  merge_runs(all);
  for (Index& id : own) id = unbroken ? id - least : std::ranges::lower_bound(all, id) - all.begin();
  if (!Ends::fits_narrow(size)) entries.widen();
  renumber(entries, own);
  return unbroken ? VertexNames(least, size) : VertexNames(std::move(all));
}

std::vector<std::string> unite_texts(std::vector<std::string> own, Entries& entries, const Team& team) {
  if (team.size() == 1) return own;
  const std::string fresh = first_met_here(own, team);
  std::unordered_map<std::string_view, Index> places;
  for (Index k = 0; k < std::ssize(own); ++k) places.emplace(own[k], k);
  std::vector<Index> numbers(own.size());
  std::vector<std::string> all;
  all.reserve(team.sum(std::ranges::count(fresh, '\0')));
  for_each_text(team.join(fresh), [&](std::string_view name) {
    if (const auto found = places.find(name); found != places.end()) numbers[found->second] = std::ssize(all);
    all.emplace_back(name);
  });
  if (!Ends::fits_narrow(std::ssize(all))) entries.widen();
  renumber(entries, numbers);
  return all;
}

}  // namespace rig::detail::io
