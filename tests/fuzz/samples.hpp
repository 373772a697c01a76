// What the fuzzer and the seeded tests share: sound files, ways to damage them, and a check of what then loads.
#pragma once

#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "graphblas/io/read_options.hpp"

namespace rig::test {

using Samples = std::vector<std::string>;

inline Samples matrix_market_samples() {
  const std::string banner = "%%MatrixMarket matrix ";
  return {banner + "coordinate real general\n%%GraphBLAS type float\n4 5 4\n1 1 1.5\n2 5 -2e3\n4 2 inf\n1 1 1D0\n",
          banner + "coordinate integer skew-symmetric\n3 3 3\n2 1 7\n3 1 -9223372036854775807\n3 2 0\n",
          banner + "coordinate pattern symmetric\n4 4 4\n2 1\n3 3\n4 1\n4 3\n",
          banner + "coordinate pattern general\r\n1152921504606846976 9000000000 2\r\n5000000000 1\r\n1 3\r\n",
          banner + "array complex hermitian\n2 2\n1 0\n2 3\n4 0\n",
          banner + "array real general\n2 2\n1\n2\n% note\n3\n0.4D-100\n"};
}

inline Samples edge_list_samples() {
  using namespace std::string_literals;
  return {"# graph\n1 2\n2 3\n30 1\n4 4\n1 2\n", "1\t2\t0.5\r\n2\t3\t1.234\r\n3\t900\t7\r\n",
          "Title;;\n\nfrom;to;weight\n1;2;0,5\n2;3;1.000,25\n3;1;4\n",
          "source,target,note\n\"Ann \"\"A\"\"\",Bo,x\nBo,Zoë,\"y, z\"\nZoë,Bo,\n",
          "sep=|\r-5|9000000000000000000\r7.0|1e+05\r", "007 Zo\xeb\n010 007\n",
          "id,day,payer,payee,sum\n1,2024-01-23,a,b,5\n2,2024-01-24,b,\"c\nd\",7\n",
          "# at src dst capacity length\n1700000000 1 2 3 4\n1700000001 2 3 4 5\n",
          "(0, 1) (1, 1) {'weight': np.float64(0.5), 'tag': 'a, }'}\n(1, 1) (2, 1) {}\n",
          "\xff\xfe,\0 \0\n\0x\0,\0\x3d\xd8\0\xde\n\0"s,
          // "1 2\n" through gzip.
          "\x1f\x8b\x08\0\0\0\0\0\0\x03\x33\x54\x30\xe2\x02\0\x57\xbb\x3b\x5c\x04\0\0\0"s};
}

/// Samples that one reader takes. Where a form feed is among them, a list of vertices follows it.
struct Corpus {
  const char* name;
  experimental::Format format;
  Samples samples;
};

inline std::vector<Corpus> corpora() {
  using experimental::Format;
  return {
      {"matrix_market", Format::matrix_market, matrix_market_samples()},
      {"edge_list", Format::edge_list, edge_list_samples()},
      {"metis",
       Format::metis,
       {"% path\n4 2\n2\n1 3\n2\n\n", "3 2 1\n2 5\n1 5 3 7\n2 7\n", "3 1 111 2\n1 2 3\n1 4 5 3 9\n% c\n1 6 7 2 9\n"}},
      {"dimacs",
       Format::dimacs,
       {"c roads\np sp 4 3\na 1 2 8\na 2 1 8\nc more\na 2 3 1\n", "p edge 5000000000 2\ne 1 2\ne 3 4999999999\n",
        "p max 3 2\nn 1 s\nn 3 t\na 1 2 4\na 2 3 6\n", "p min 2 1\nn 1 4\na 1 2 0 4 -2\n"}},
      {"konect",
       Format::konect,
       {"% sym unweighted\n% 3 4 4\n1 2\n2 3\n3 3\n", "% bip weighted\n% 2 2 4294967295\n1 2 0.5\n2 4294967295 4\n",
        "% asym positive\n1\t2\t1\t1700000000\n2\t1\t3\t1700000001\n", "% bip unweighted\n1 2\n2 1\n"}},
      {"adjacency_matrix",
       Format::adjacency_matrix,
       {"0 1 1 0\n1 0 0 0\n1 0 0 1\n0 0 1 0\n", ";a;b;c\na;0;1,5;\nb;;0;2\nc;3;;0\n",
        "\"x\" \"y\"\n\"x\" 0 1\n\"y\" 2 0\n"}},
      {"adjacency_list", Format::adjacency_list, {"1 2 3\n2 3\n3\n4\n", "a: b, c\nb:\nc: a\n", "a,b,c\nb,\"c d\"\n"}},
      {"vertices",
       Format::edge_list,
       {"1 2 0.5\n2 9 1\n\f9\n1\n2\n5\n", "from,to\nAnn,Bo\n\fage,name\n3,Cy\n4,\"Bo\"\n5,Ann\n"}}};
}

/// The graph, and the list of vertices if there is one.
inline std::pair<std::string_view, std::optional<std::string_view>> files_of(std::string_view sample) {
  const std::size_t feed = sample.find('\f');
  if (feed == std::string_view::npos) return {sample, std::nullopt};
  return {sample.substr(0, feed), sample.substr(feed + 1)};
}

inline std::string mutated(std::string text, std::mt19937& random) {
  static const std::string kMarks = "\n\r \t,;|\"#%-+.09eD\xff(){}':\x1b";
  static const Samples kWords{
      "nan",   "\u00a0", "\ufeff",    "1152921504606846976", "9223372036854775807", "99999999999999999999",
      "1e999", "source", "symmetric", "2024-01-23",          "4294967296"};
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1);
    switch (random() % 8) {
      case 0: text.resize(at); break;
      case 1: text.insert(at, text.substr(random() % (text.size() + 1), random() % 20)); break;
      case 2: text.replace(at, 1, 1, static_cast<char>(random())); break;
      case 3:
      case 4: text.erase(at, 1 + random() % 3); break;
      case 5: text.insert(at, kWords[random() % kWords.size()]); break;
      default: text.insert(at, 1, kMarks[random() % kMarks.size()]);
    }
  }
  return text;
}

/// Whether there is an entry or a note for each line that begins with a digit, as none is blank or a comment.
/// `entries` includes the duplicates.
inline bool accounts_for_rows(std::string_view text, Index entries, const experimental::FileSummary& file) {
  using experimental::Format;
  const auto tells_of_long_row = [](const std::string& note) { return note.find("spans lines") != std::string::npos; };
  const bool row_is_entry = file.matrix_market || file.format == Format::edge_list || file.format == Format::konect;
  if (!row_is_entry || std::ranges::any_of(file.notes, tells_of_long_row)) return true;
  std::multiset<std::string_view> rows;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    // A header's repeats have no note of their own.
    if (!line.empty() && line[0] >= '0' && line[0] <= '9' && (file.notes.empty() || !rows.contains(line)))
      rows.insert(line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return entries + (file.matrix_market ? 1 : std::ssize(file.notes)) >= std::ssize(rows);
}

inline bool is_printable(const std::string& message) { return experimental::printable(message) == message; }

}  // namespace rig::test
