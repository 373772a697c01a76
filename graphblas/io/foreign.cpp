#include "graphblas/io/foreign.hpp"

#include <span>

namespace rig::detail::io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = 2000;
constexpr const char* kUnpack = "unpack it first";
constexpr const char* kExport = "save its edges as CSV, or as Matrix Market";

struct Signature {
  std::size_t offset;
  std::string_view magic;
  const char* kind;
  const char* advice;
};

// No text begins with any of these.
constexpr Signature kSignatures[] = {
    {0, "PK\3\4", "a zip archive, such as .zip, .xlsx, .ods or .npz", "unpack it, or save its edges as CSV"},
    {0, "PK\5\6", "an empty zip archive", kExport},
    {4, "1AY&SY", "compressed with bzip2", "unpack it with bzip2 -d"},
    {4, "\x17rE8P\x90", "compressed with bzip2", "unpack it with bzip2 -d"},
    {1, "7zXZ\0"sv, "compressed with xz", "unpack it with xz -d"},
    {0, "\x5d\0\0"sv, "compressed with lzma", "unpack it with unlzma"},
    {0, "\x28\xb5\x2f\xfd", "compressed with zstd", "unpack it with zstd -d"},
    {0, "\x04\x22\x4d\x18", "compressed with lz4", "unpack it with lz4 -d"},
    {0, "\x1f\x9d", "compressed with compress", "unpack it with gzip -d"},
    {0, "\x1f\x8b", "compressed twice with gzip", "unpack it once with gzip -d"},
    {0, "7z\xbc\xaf\x27\x1c", "a 7-Zip archive", kUnpack},
    {0, "Rar!\x1a\x07", "a RAR archive", kUnpack},
    {256, "\0ustar"sv, "a tar archive", "unpack it with tar -xf"},
    {0, "ARROW1\0"sv, "Arrow or Feather", kExport},
    {0, "FEA1\0"sv, "Feather", kExport},
    {0, "\xff\xff\xff\xff", "an Arrow stream", kExport},
    {0, "Obj\x01", "Avro", kExport},
    {0, "\x93NUMPY", "a NumPy array (.npy)", "save it with numpy.savetxt"},
    {0, "\x89HDF\r\n", "HDF5", kExport},
    {0, "\x80\x02", "a Python pickle", kExport},
    {0, "\x80\x03", "a Python pickle", kExport},
    {0, "\x80\x04", "a Python pickle", kExport},
    {0, "\x80\x05", "a Python pickle", kExport},
    {0, "MATLAB 5.0 MAT-file", "a MATLAB file", kExport},
    {0, "MATLAB 7.3 MAT-file", "a MATLAB file (HDF5)", kExport},
    {0, "X\n\0\0\0"sv, "R data (.rds)", kExport},
    {0, "RDX2\nX\n", "R data (.RData)", kExport},
    {0, "RDX3\nX\n", "R data (.RData)", kExport},
    {0, "SQLite format 3\0"sv, "an SQLite database", kExport},
    {0, "\xd0\xcf\x11\xe0", "an Office document, such as .xls", kExport},
    {0, "%PDF-1.", "a PDF document", kExport},
    {0, "version https://git-lfs", "a Git LFS pointer", "fetch the data with git lfs pull"}};

// These are words too: PAR1 is a gene.
constexpr Signature kWordSignatures[] = {{0, "PAR1", "Parquet", kExport},
                                         {0, "ORC", "ORC", kExport},
                                         {0, "BZh", "compressed with bzip2", "unpack it with bzip2 -d"}};

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// `head` is in lower case, and has a space for each run of blanks and line breaks.
const char* language_of(std::string_view head) {
  const auto begins = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return head.starts_with(start); });
  };
  if (begins({"<!doctype html", "<html"})) return "a web page (HTML)";
  if (begins({"<?xml ", "<graphml", "<gexf"}))
    return has(head, "<graphml") ? "GraphML" : has(head, "<gexf") ? "GEXF" : "XML";
  if (begins({"graph [ ", "creator \""}) && has(head, "graph [")) return "GML";
  if (begins({"{\"", "{ \"", "[{\"", "[{ \"", "[ {\"", "[ { \""}) && has(head, "\":")) return "JSON";
  if (begins({"[[", "[ [", "[("}) && (has(head, "], [") || has(head, "],[") || has(head, "), (")))
    return "a JSON or Python list";
  if (begins({"digraph", "graph ", "graph{", "strict digraph", "strict graph"}) && has(head, "{ ") &&
      (has(head, "->") || has(head, "--") || has(head, "];")))
    return "Graphviz (DOT)";
  if (begins({"<"}) && (has(head, " sparse matrix of ") || has(head, " sparse array of ")))
    return "SciPy's printout of a matrix";
  if (begins({"nodedef>"})) return "GDF";
  if (begins({"dl n=", "dl n =", "dl format"})) return "UCINET DL";
  if (begins({"adjacencygraph ", "weightedadjacencygraph "})) return "a Ligra adjacency graph";
  return nullptr;
}

/// Pajek has lists of vertices and edges, each under a line that begins with a star.
[[noreturn]] void refuse_pajek(const Lines& first) {
  Index heading = 0;
  bool undirected = false;
  int lists = 0;
  bool fresh = false;
  for (Lines at = first; at.next_row("%");) {
    std::string_view rest = at.line();
    const std::string_view word = take_word(rest);
    if (word[0] != '*') {
      lists += std::exchange(fresh, false) ? 1 : 0;
    } else if (lists > 0) {
      ++lists;
    } else {
      fresh = is_among(lower_case(word), "*edges *arcs");
      undirected = lower_case(word) == "*edges";
      heading = at.number();
    }
  }
  if (lists != 1) first.fail("the file is Pajek, which is not read: {}", kExport);
  first.fail("the file is Pajek, which is not read: pass --skip-lines {}{} to read its edges by number", heading,
             undirected ? " --undirected" : "");
}

/// TGF lists the vertices above a lone #, and the edges below it.
void refuse_tgf(const Text& text) {
  for (Lines at(text); at.next();) {
    if (trimmed(at.line()) == "#")
      fail_at(
          text.file, 1,
          fmt::format("the file is TGF, which is not read: pass --skip-lines {} --columns 1,2 to read its edges by id",
                      at.number()));
  }
}

}  // namespace

void refuse_binary_formats(std::string_view bytes, const std::string& file) {
  const auto refuse = [&](std::span<const Signature> signatures) {
    for (const auto& [offset, magic, kind, advice] : signatures) {
      if (bytes.size() > offset && bytes.substr(offset).starts_with(magic))
        fail_at(file, 1, fmt::format("the file is {}, which is not read: {}", kind, advice));
    }
  };
  refuse(kSignatures);
  if (bytes.substr(0, kHeadBytes).find('\0') != std::string_view::npos) refuse(kWordSignatures);
}

void refuse_text_formats(const Text& text) {
  // Not through Lines, as such a file may be one long line.
  const std::string_view all = text.bytes.view();
  std::string head;
  for (const char c : lower_case(all.substr(0, kHeadBytes))) {
    if (!is_blank(c) && c != '\r' && c != '\n') head += c;
    else if (!head.empty() && head.back() != ' ') head += ' ';
  }
  if (const char* language = language_of(head))
    fail_at(text.file, 1, fmt::format("the file is {}, which is not read: {}", language, kExport));

  // The rows of these two pass for edges and comments, so it takes the name to tell.
  if (has_extension(text, "lgl") && head.starts_with('#'))
    fail_at(text.file, 1,
            "the file is LGL, which is not read: save it as NCOL, or pass --format edge-list if it is an edge list");
  if (has_extension(text, "tgf")) refuse_tgf(text);

  Lines at(text);
  if (!at.next_row("%")) return;
  std::string_view rest = at.line();
  if (is_among(lower_case(take_word(rest)), "*vertices *network")) refuse_pajek(at);
}

}  // namespace rig::detail::io
