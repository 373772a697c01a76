#include "graphblas/io/annex.hpp"

#include <algorithm>
#include <limits>

#include "graphblas/errors.hpp"
#include "graphblas/io/encoding.hpp"
#include "graphblas/storage/blob.hpp"

namespace rig::detail {

/// How a VertexNames holds its names, for the file to do the same.
struct StoredNames {
  enum class Kind : std::uint8_t { none, range, ids, texts };

  static Kind kind_of(const VertexNames& names) {
    return !names.texts_.empty() ? Kind::texts : !names.ids_.empty() ? Kind::ids : Kind::range;
  }

  static bool counts_from_one(const VertexNames& names) { return names.first_ == 1; }

  /// Why a file cannot hold these, or null.
  static const char* fault_in(const VertexNames& names) {
    if (names.first_ > std::numeric_limits<Index>::max() - names.size_) return "the vertices' ids overflow";
    if (std::ranges::adjacent_find(names.ids_, std::greater_equal{}) != names.ids_.end())
      return "the vertices' ids do not rise";
    return std::ranges::all_of(names.texts_, io::is_utf8) ? nullptr : "a vertex's name is not UTF-8";
  }

  static void append(const VertexNames& names, std::string& bytes) {
    if (kind_of(names) == Kind::range) bytes += blob::bytes_of(&names.first_);
    bytes += blob::bytes_of(names.ids_.data(), names.ids_.size());
    for (const std::string& text : names.texts_) {
      const std::uint64_t length = text.size();
      bytes.append(blob::bytes_of(&length)).append(text);
    }
  }
};

namespace io {
namespace {

/// Takes 8-byte numbers and texts from the front.
struct AnnexReader {
  std::string_view rest;
  const std::string& file;

  std::string_view text(std::uint64_t length) {
    if (length > rest.size()) blob::fail_damaged(file, "the vertices' names end early");
    return std::exchange(rest, rest.substr(length)).substr(0, length);
  }
  std::uint64_t number() { return blob::item_at<std::uint64_t>(text(sizeof(std::uint64_t)), 0); }

  /// The lists grow as they are read, so a false count takes no memory.
  VertexNames names(StoredNames::Kind kind, Index count) {
    if (kind == StoredNames::Kind::range) return {static_cast<Index>(number()), count};
    std::vector<Index> ids;
    std::vector<std::string> texts;
    for (Index k = 0; k < count; ++k) {
      if (kind == StoredNames::Kind::ids) ids.push_back(static_cast<Index>(number()));
      else texts.emplace_back(text(number()));
    }
    return kind == StoredNames::Kind::ids ? VertexNames(std::move(ids)) : VertexNames(std::move(texts));
  }
};

/// By their numbers in a file, from 1.
constexpr std::array kMergeRules{experimental::Duplicates::sum, experimental::Duplicates::min,
                                 experimental::Duplicates::max};

}  // namespace

std::string encode_annex(const VertexNames* names, std::optional<experimental::Duplicates> merged) {
  if (names == nullptr && !merged) return {};
  std::optional<VertexNames> listed;  // The format has no stride.
  if (names != nullptr && stride_of(*names).scatters()) {
    std::vector<std::string> texts(names->size());
    for (Index k = 0; k < names->size(); ++k) texts[k] = names->name(k);
    names = &listed.emplace(std::move(texts));
  }
  if (const char* fault = names == nullptr ? nullptr : StoredNames::fault_in(*names))
    throw InvalidValue(fmt::format("save: {}", fault));
  const std::array head{
      merged ? static_cast<std::uint64_t>(std::ranges::find(kMergeRules, *merged) - kMergeRules.begin() + 1) : 0,
      static_cast<std::uint64_t>(names == nullptr ? StoredNames::Kind::none : StoredNames::kind_of(*names))};
  std::string bytes(blob::bytes_of(&head));
  if (names != nullptr) StoredNames::append(*names, bytes);
  return bytes;
}

Annex decode_annex(std::string_view bytes, Index vertices, const std::string& file) {
  Annex annex;
  if (bytes.empty()) return annex;
  AnnexReader reader{bytes, file};
  const std::uint64_t rule = reader.number();
  const std::uint64_t kind = reader.number();
  if (rule > kMergeRules.size() || kind > static_cast<std::uint64_t>(StoredNames::Kind::texts))
    blob::fail_damaged(file, "the vertices' names are of an unknown kind");
  if (rule > 0) annex.merged = kMergeRules.at(rule - 1);
  if (kind > 0) {
    annex.names = reader.names(static_cast<StoredNames::Kind>(kind), vertices);
    if (const char* fault = StoredNames::fault_in(*annex.names)) blob::fail_damaged(file, fault);
    annex.counts_from_one = StoredNames::counts_from_one(*annex.names);
  }
  if (!reader.rest.empty()) blob::fail_damaged(file, "there are more names than vertices");
  return annex;
}

}  // namespace io
}  // namespace rig::detail
