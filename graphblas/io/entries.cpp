#include "graphblas/io/entries.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>

#include "graphblas/io/delivery.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail::io {
namespace {

/// Small enough to stay in a core's cache, and to share out a file of a few megabytes.
constexpr std::size_t kChunkBytes = std::size_t{1} << 18;

struct Outcome {
  Offset end = 0;
  ValueRange range;
  std::exception_ptr failure;
};

/// Closes the gaps that chunks left, one list to a thread.
void close_gaps(Entries& entries, const std::vector<Chunk>& chunks, int per_row, const std::vector<Outcome>& outcomes) {
  const auto close = [&](Bytes& list, std::size_t size) {
    Offset next = 0;
    for (std::size_t k = 0; k < chunks.size(); ++k) {
      const Offset begin = chunks[k].first_row * per_row;
      const Offset count = outcomes[k].end - begin;
      if (begin != next) std::memmove(list.data() + next * size, list.data() + begin * size, count * size);
      next += count;
    }
    list.resize(next * size);
  };
  parallel_for(3, chunks.size() > 1 ? 1 : 3, [&](Offset begin, Offset end) {
    for (Offset list = begin; list < end; ++list) {
      if (list < 2) close((list == 0 ? entries.rows : entries.columns).bytes(), entries.rows.width());
      else if (entries.type) close(entries.values, entries.type->size);
    }
  });
  entries.count = entries.rows.size();
}

Entries parse_into(bool wide, const std::vector<Chunk>& chunks, int per_row, std::optional<TypeCode> type,
                   const std::function<void(std::size_t, Sink&)>& parse) {
  const Offset room = rows_in(chunks) * per_row;
  Entries entries;
  entries.rows = {room, wide};
  entries.columns = {room, wide};
  if (type) {
    entries.type = value_type(*type);
    entries.values.resize(room * entries.type->size);
  }

  std::vector<Outcome> outcomes(chunks.size());
  std::atomic<Offset> failed = std::ssize(chunks);  // Some chunk that failed: later ones no longer matter.
  parallel_for(std::ssize(chunks), 1, [&](Offset begin, Offset end) {
    for (Offset k = begin; k < end && k < failed; ++k) {
      try {
        Sink sink(entries, chunks[k].first_row * per_row);
        parse(k, sink);
        outcomes[k] = {sink.end(), sink.range(), nullptr};
      } catch (...) {
        outcomes[k].failure = std::current_exception();
        failed = k;
      }
    }
  });
  for (const Outcome& outcome : outcomes) {
    if (outcome.failure) std::rethrow_exception(outcome.failure);
    entries.range.include(outcome.range);
  }
  close_gaps(entries, chunks, per_row, outcomes);
  return entries;
}

/// For each entry off the diagonal, whether it has a value and its reverse is there too.
std::vector<bool> listed_both_ways(const Entries& entries) {
  std::vector<bool> found(entries.count);
  if (!entries.type) return found;
  std::vector<std::pair<Index, Index>> below;
  for (Offset k = 0; k < entries.count; ++k) {
    if (entries.rows[k] > entries.columns[k]) below.emplace_back(entries.rows[k], entries.columns[k]);
  }
  if (below.empty() || std::ssize(below) == entries.count) return found;
  std::ranges::sort(below);
  std::vector<bool> met(below.size());
  const auto place = [&](Index row, Index column) -> std::optional<std::size_t> {
    const auto equal = std::ranges::equal_range(below, std::pair(row, column));
    return equal.empty() ? std::nullopt : std::optional<std::size_t>(equal.begin() - below.begin());
  };
  for (Offset k = 0; k < entries.count; ++k) {
    if (const auto reverse = place(entries.columns[k], entries.rows[k])) found[k] = met[*reverse] = true;
  }
  for (Offset k = 0; k < entries.count; ++k) {
    if (const auto own = place(entries.rows[k], entries.columns[k])) found[k] = met[*own];
  }
  return found;
}

}  // namespace

void Entries::widen() {
  for (Ends* list : {&rows, &columns}) {
    if (list->wide()) continue;
    Ends wide(count, true);
    for (Offset k = 0; k < count; ++k) wide.set(k, (*list)[k]);
    *list = std::move(wide);
  }
}

std::vector<Chunk> cut_into_chunks(const Lines& above, std::string_view comments) {
  const Lines body = above.own_rest();
  std::vector<std::string_view> parts;
  for (std::string_view rest = body.rest(); !rest.empty() || parts.empty(); rest.remove_prefix(parts.back().size())) {
    const std::size_t end = rest.find('\n', kChunkBytes);
    parts.push_back(end == std::string_view::npos ? rest : rest.substr(0, end + 1));
  }
  std::vector<Index> lines(parts.size());
  std::vector<Offset> rows(parts.size());
  parallel_for(std::ssize(parts), 1, [&](Offset begin, Offset end) {
    for (Offset k = begin; k < end; ++k) {
      // Only a chunk's last line can be too long. That is reported while parsing, once line numbers are known.
      const bool too_long = parts[k].size() > kMaxLineBytes;
      const std::size_t safe = too_long ? parts[k].rfind('\n', kChunkBytes) + 1 : parts[k].size();
      Lines cursor = body.over(parts[k].substr(0, safe), 0);
      Offset count = 0;
      while (cursor.next_row(comments)) ++count;
      const std::string_view last = trimmed(parts[k].substr(safe));
      const bool is_row =
          !last.empty() && last[0] != '\r' && last[0] != '\n' && comments.find(last[0]) == std::string_view::npos;
      rows[k] = count + (is_row ? 1 : 0);
      lines[k] = cursor.number() + (too_long ? 1 : 0);
    }
  });
  std::vector<Chunk> chunks;
  Index line = body.number();
  Offset row = 0;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    chunks.push_back({body.over(parts[k], line), row, rows[k]});
    line += lines[k];
    row += rows[k];
  }
  return chunks;
}

Chunk joined(const std::vector<Chunk>& chunks) {
  const Lines& first = chunks.front().lines;
  return {first.over({first.rest().begin(), chunks.back().lines.rest().end()}, first.number()), 0, rows_in(chunks)};
}

std::vector<Chunk> recounted(std::vector<Chunk> chunks, const std::function<Offset(std::string_view)>& rows_of) {
  parallel_for(std::ssize(chunks), 1, [&](Offset begin, Offset end) {
    for (Offset k = begin; k < end; ++k) {
      Offset rows = 0;
      for (Lines at = chunks[k].lines; at.next();) rows += rows_of(at.line());
      chunks[k].rows = rows;
    }
  });
  for (std::size_t k = 1; k < chunks.size(); ++k) chunks[k].first_row = chunks[k - 1].first_row + chunks[k - 1].rows;
  return chunks;
}

Entries parse_chunks(const std::vector<Chunk>& chunks, int per_row, std::optional<TypeCode> type,
                     const std::function<void(std::size_t, Sink&)>& parse) try {
  return parse_into(/*wide=*/false, chunks, per_row, type, parse);
} catch (const NeedsWideEnds&) {
  return parse_into(/*wide=*/true, chunks, per_row, type, parse);
}

bool mirror(Entries& entries, const Team& team) {
  if (entries.type) pair_up(entries, team);
  const std::vector<bool> answered = listed_both_ways(entries);
  const auto needs_image = [&](Offset k) { return entries.rows[k] != entries.columns[k] && !answered[k]; };
  Offset next = 0;
  for (Offset k = 0; k < entries.count; ++k) next += needs_image(k) ? 2 : 1;
  const std::size_t size = entries.type ? entries.type->size : 0;
  for (Ends* list : {&entries.rows, &entries.columns}) list->bytes().resize(next * list->width());
  entries.values.resize(next * size);
  // From the back, so that no entry is overwritten before it has moved.
  for (Offset k = std::exchange(entries.count, next) - 1; k >= 0; --k) {
    const auto put = [&](Index from, Index to) {
      entries.rows.set(--next, from);
      entries.columns.set(next, to);
      if (size > 0) std::memmove(entries.values.data() + next * size, entries.values.data() + k * size, size);
    };
    const Index row = entries.rows[k];
    const Index column = entries.columns[k];
    if (needs_image(k)) put(column, row);
    put(row, column);
  }
  return !team.any(std::ranges::count(answered, true) > 0);
}

}  // namespace rig::detail::io
