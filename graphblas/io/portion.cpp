#include "graphblas/io/portion.hpp"

#include <numeric>

#include "graphblas/io/encoding.hpp"
#include "graphblas/io/line_ranges.hpp"

namespace rig::detail::io {
namespace {

using experimental::ReadOptions;

/// Lines of one file.
struct Segment {
  Index file;
  Range bytes;
  RawLines raw;
  Index lines_before = 0;  // In its file.
  Text text = {};
};

void append_to(Bytes& bytes, std::string_view more) {
  const std::size_t size = bytes.size();
  bytes.resize(size + more.size());
  std::ranges::copy(more, bytes.data() + size);
}

/// Whether the lines have more rows than any format's sample takes. It passes over all that some format would.
bool holds_sample(const Text& text, const ReadOptions& options) {
  constexpr Index kRows = 512;
  const std::string comments = "#%" + options.comments.value_or("");
  Index rows = 0;
  Index line = 0;
  for (std::string_view rest = text.bytes.view(); !rest.empty() && rows < kRows;) {
    const std::string_view content = trimmed(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    if (content.size() > kMaxMetisLineBytes) return true;  // No format gets past it.
    if (++line <= options.skip_lines || content.find_first_not_of(",;\t\r \"") == std::string_view::npos) continue;
    const bool may_be_dimacs =
        text.bytes.size() - rest.size() < kMaxLineBytes && (content[0] == 'c' || content[0] == 'n');
    rows += may_be_dimacs || comments.find(content[0]) != std::string::npos ? 0 : 1;
  }
  return rows == kRows;
}

class Divider {
 public:
  Divider(const std::vector<std::string>& paths, const ReadOptions& options, const Team& team)
      : paths_(paths), options_(options), team_(team) {}

  Text load() {
    measure();
    std::vector<Segment> own = read(Partition{starts_.back(), team_.size()}.range(team_.rank()));
    const auto portion = std::make_shared<Portion>(Portion{team_});
    number_lines(own, *portion);
    decode_all(own);
    const std::vector<std::string> notes = settle_encodings(own);
    portion->text = join(own);

    Text head = read_head();
    team_.agree_on(head.bytes.view());
    team_.meet();
    head.notes = notes;
    head.portion = portion;
    return head;
  }

 private:
  [[nodiscard]] std::string name_of(Index file) const { return name_of_input(paths_[file]); }

  /// Each rank measures some of the files. All must see the same ones.
  void measure() {
    const Range own = Partition{std::ssize(paths_), team_.size()}.range(team_.rank());
    std::vector<Offset> sizes;
    for (Index file = own.first; file < own.end(); ++file)
      sizes.push_back(SplitFile(paths_[file], options_.encoding).size());
    team_.meet();
    for (const std::string& path : paths_) team_.agree_on(std::to_string(OpenFile(path, name_of_input(path)).size()));
    sizes = team_.join(sizes);
    starts_.resize(sizes.size() + 1);
    std::partial_sum(sizes.begin(), sizes.end(), starts_.begin() + 1);
  }

  [[nodiscard]] RawLines lines_of(Index file, Range bytes) const {
    return SplitFile(paths_[file], options_.encoding).lines_in(bytes);
  }

  [[nodiscard]] std::vector<Segment> read(Range range) const {
    std::vector<Segment> segments;
    for (Index file = 0; file < std::ssize(paths_); ++file) {
      const Offset begin = std::max(range.first, starts_[file]) - starts_[file];
      const Offset end = std::min(range.end(), starts_[file + 1]) - starts_[file];
      if (begin >= end) continue;
      segments.push_back({file, {begin, end - begin}, lines_of(file, {begin, end - begin})});
    }
    return segments;
  }

  void number_lines(std::vector<Segment>& own, Portion& portion) {
    Index lines = 0;
    for (const Segment& segment : own) lines += segment.raw.count;
    portion.all_lines = team_.sum(lines);
    Index line = portion.lines_before = team_.before(lines);
    std::vector<std::array<Index, 2>> begun;  // A file, and the lines before it.
    for (Segment& segment : own) {
      if (segment.bytes.first == 0) begun.push_back({segment.file, line});
      line += segment.raw.count;
    }
    for (const auto& [file, before] : team_.join(begun)) {
      files_.push_back({name_of(file), before});
      if (!own.empty() && own[0].file == file) own[0].lines_before = portion.lines_before - before;
    }
  }

  void decode_all(std::vector<Segment>& segments) const {
    for (Segment& each : segments)
      each.text = decode(name_of(each.file), std::move(each.raw.bytes), each.raw.encoding, each.lines_before);
  }

  /// Finds the files that are not UTF-8 throughout, which decoding has noted. Returns the note on the first.
  std::vector<std::string> settle_encodings(const std::vector<Segment>& own) {
    std::string note;
    for (const Segment& segment : own) {
      if (segment.text.notes.empty()) continue;
      if (note.empty()) note = (paths_.size() > 1 ? segment.text.file + ": " : "") + segment.text.notes[0];
      not_utf8_.push_back(segment.file);
    }
    not_utf8_ = team_.join(not_utf8_);
    note = team_.first(note);
    return note.empty() ? std::vector<std::string>{} : std::vector{note};
  }

  /// Every file may begin with lines to skip. The parsers pass over those of the first.
  void blank_skipped_lines(Segment& segment) const {
    if (starts_[segment.file] == 0) return;
    Index line = segment.lines_before;
    for (char& c : std::span(segment.text.bytes.data(), segment.text.bytes.size())) {
      if (line >= options_.skip_lines) return;
      if (c == '\n') ++line;
      else c = ' ';
    }
  }

  [[nodiscard]] Text join(std::vector<Segment>& segments) const {
    Text joined{files_.empty() ? name_of(0) : files_[0].name, Bytes(0), {}, files_};
    for (Segment& segment : segments) {
      Text& text = segment.text;
      if (text.notes.empty() && std::ranges::binary_search(not_utf8_, segment.file)) {
        text.bytes = {};
        text = decode(text.file, lines_of(segment.file, segment.bytes).bytes, kOtherEncoding);
      }
      blank_skipped_lines(segment);
      if (joined.bytes.size() == 0) joined.bytes = std::move(text.bytes);
      else append_to(joined.bytes, std::exchange(text.bytes, {}).view());
      if (segment.raw.open) append_to(joined.bytes, "\n");
    }
    return joined;
  }

  [[nodiscard]] Text read_head() const {
    constexpr Offset kFirstBytes = 1 << 14;
    for (Offset size = kFirstBytes;; size *= 2) {
      std::vector<Segment> segments = read({0, size});
      decode_all(segments);
      Text head = join(segments);
      if (size >= starts_.back() || holds_sample(head, options_)) return head;
    }
  }

  const std::vector<std::string>& paths_;
  const ReadOptions& options_;
  Team team_;
  std::vector<Offset> starts_;  // Of each file among the joined bytes, and then their end.
  std::vector<FileStart> files_;
  std::vector<Index> not_utf8_;
};

}  // namespace

Text load_portion(const std::vector<std::string>& paths, const ReadOptions& options, const Team& team) {
  return Divider(paths, options, team).load();
}

void pass_on(Portion& portion, const std::optional<Lines>& row) {
  const Team& team = portion.team;
  Bytes& bytes = portion.text.bytes;
  std::vector<std::string> tails(team.size());
  if (row) {
    const std::size_t kept = row->line().data() - bytes.data();
    tails[team.rank() + 1] = bytes.view().substr(kept);
    bytes.resize(kept);
  }
  const std::string tail = team.deal(std::move(tails));
  if (tail.empty()) return;
  const std::size_t size = bytes.size();
  bytes.resize(tail.size() + size);
  std::memmove(bytes.data() + tail.size(), bytes.data(), size);
  tail.copy(bytes.data(), tail.size());
  portion.lines_before -= std::ranges::count(tail, '\n');
}

}  // namespace rig::detail::io
