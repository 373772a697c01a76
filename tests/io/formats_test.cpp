// METIS, DIMACS, KONECT, adjacency tables and lists of vertices.
#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

using experimental::Format;

const std::string kPath = "1>2=1 2>1=1 2>3=1 3>2=1";
const std::string kWeightedPath = "1>2=5 2>1=5 2>3=7 3>2=7";

TEST_CASE("METIS: every form of the header" * cpu_only()) {
  check_all(kPath, {"3 2\n2\n1 3\n2\n", "% a path\r\n 3 2 0\r\n2 \r\n% middle\r\n1\t3\r\n2\r\n\r\n",
                    "3 2 10\n9 2\n9 1 3\n9 2\n", "3 2 010 2\n8 9 2\n8 9 1 3\n8 9 2\n", "3 2 100\n9 2\n9 1 3\n9 2\n"});
  check_all(kWeightedPath, {"3 2 1\n2 5\n1 5 3 7\n2 7\n", "3 2 011\n9 2 5\n9 1 5 3 7\n9 2 7\n",
                            "3 2 111 2\n1 8 9 2 5\n1 8 9 1 5 3 7\n1 8 9 2 7\n"});
  CHECK(outcome("4 1\n\n4\n\n2\n") == "2>4=1 4>2=1");
  CHECK(summary_of("5 2\n2\n1 3\n2\n").names.size() == 5);
  CHECK(summary_of("2 0\n\n\n", {}, "empty.graph").names.size() == 2);
}

TEST_CASE("METIS: a file that is an edge list too" * cpu_only()) {
  const std::string square = "4 4\n2 4\n1 3\n2 4\n1 3\n";
  CHECK(outcome(square) == "1>2=1 1>4=1 2>1=1 2>3=1 3>2=1 3>4=1 4>1=1 4>3=1");
  CHECK(outcome(square, {.format = Format::edge_list}) == "1>3=1 2>4=1 4>4=1");
  CHECK(outcome("3 3\n1 2\n2 3\n3 1\n") == "1>2=1 2>3=1 3>1=1 3>3=1");
  CHECK(has_note(summary_of("1 2\n2 3\n", {}, "edges.graph"), "not read as METIS"));
  CHECK_THROWS_AS(summary_of("4 4\n2 4\n1 3\n2 4\n", {}, "cut.graph"), ParseError);
}

TEST_CASE("METIS: damage" * cpu_only()) {
  const experimental::ReadOptions metis{.format = Format::metis};
  check_refused("3 2\n2\n1 3\n1\n", 3, "vertex 2 lists 3", metis);
  check_refused("3 3\n2\n1 3\n2\n", 1, "promises 3 edges", metis);
  check_refused("3 2\n2\n1 3\n", 3, "fewer lines", metis);
  check_refused("2 1\n2\n1\n1\n", 4, "more lines", metis);
  check_refused("2 1\n1\n0\n", 3, "out of range", metis);
  check_refused("2 1 1\n2\n1 5\n", 2, "lacks its weight", metis);
  check_refused("2 1 2\n", 1, "begins with", metis);
}

TEST_CASE("METIS: a hub whose line is longer than other formats allow" * cpu_only()) {
  constexpr Index kLeaves = 700'000;
  const Scratch scratch;
  for (const Index hub : {Index{1}, kLeaves + 1}) {
    std::string centre;
    std::string leaves;
    for (Index k = 1; k <= kLeaves + 1; ++k) {
      if (k == hub) continue;
      centre += std::to_string(k) + ' ';
      leaves += std::to_string(hub) + '\n';
    }
    centre += '\n';
    const std::string text =
        fmt::format("{} {}\n{}", kLeaves + 1, kLeaves, hub == 1 ? centre + leaves : leaves + centre);
    for (const std::string& contents : {text, gzipped(text)}) {
      const Matrix<bool> A = read_matrix<bool>(scratch.write("star.graph", contents), context());
      CHECK((A.nvals() == 2 * kLeaves && A.get(hub - 1, 5) && A.get(5, hub - 1)));
    }
  }
}

TEST_CASE("METIS: a file of many chunks" * cpu_only()) {
  // A ring of the odd vertices.
  constexpr Index kVertices = 100000;
  std::string text = fmt::format("{} {}\n", kVertices, kVertices / 2);
  for (Index k = 0; k < kVertices; k += 2)
    text += fmt::format("{} {}\n%\n\n", (k + 2) % kVertices + 1, (k + kVertices - 2) % kVertices + 1);
  const Scratch scratch;
  const Matrix<bool> A = read_matrix<bool>(scratch.write("ring", text), context());
  CHECK((A.nrows() == kVertices && A.nvals() == kVertices && A.get(kVertices - 2, 0) && A.get(70000, 70002)));
}

TEST_CASE("DIMACS" * cpu_only()) {
  check_all("1>2=5 2>3=7",
            {"c roads\nc\np sp 4 2\nc arcs\na 1 2 5\n\na 2 3 7\n", "p max 3 2\nn 1 s\nn 3 t\na 1 2 5\na 2 3 7\n",
             "p min 3 2\nn 1 4\na 1 2 0 9 5\na 2 3 0 9 7\n"});
  check_all(kPath, {"p edge 3 2\ne 1 2\ne 3 2\n", "p col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
                    "p edge 3 4\ne 1 2\ne 2 3\n", "c PACE\np tw 3 2\n1 2\n2 3\n"});
  CHECK(outcome("p edge 3 2\ne 1 2 5\ne 2 3 7\n") == kWeightedPath);
  CHECK(summary_of("p sp 9 1\na 1 2 5\n").names.size() == 9);
  CHECK(outcome("p sp 3 1\na 1 2 5\n", {.skip_lines = 1, .columns = {3, 2}}) == "2>1=1");
  check_refused("p sp 3 2\na 1 2 5\n", 2, "promises 2 edges");
  check_refused("p sp 3 1\na 1 4 5\n", 2, "out of range");
  check_refused("p sp 3 2\na 1 2 5\na 2 3\n", 3, "lacks its weight");
  check_refused("p sp 3 1\ne 1 2\n", 2, "begin with");
  check_refused("p cnf 3 1\n1 -2 0\n", 1, "'cnf' is not read");
}

TEST_CASE("KONECT" * cpu_only()) {
  check_all(kPath,
            {"% sym unweighted\n1 2\n2 3\n", "%sym positive\n% 2 3 3\n1\t2\t1\t900000000\n3\t2\t1\t900000001\n"});
  CHECK(outcome("% sym posweighted\n1 2 5\n2 3 7\n") == kWeightedPath);
  CHECK(outcome("% sym weighted\n1 1 5\n") == "1>1=5");
  CHECK(outcome("% asym signed\n1 2 -1\n2 3 1\n") == "1>2=-1 2>3=1");
  CHECK(outcome("% bip unweighted\n1 1\n2 1\n") == "1>3=1 2>3=1 3>1=1 3>2=1");
  CHECK(outcome("% bip weighted\n% 1 4 2\n1 1 5\n") == "1>5=5 5>1=5");
  CHECK(summary_of("% bip weighted\n% 1 4 2\n1 1 5\n").names.size() == 6);
  CHECK(has_note(summary_of("% asym unweighted\n% 3 2 2\n1 2\n"), "promises 3 edges"));
  CHECK(outcome("% sym unweighted\n1 2\n", {.format = Format::edge_list}) == "1>2=1");
  CHECK(outcome("% sym is short for symmetric\n1 2\n") == "1>2=1");
  check_refused("% bip unweighted\n0 1\n", 1, "numbers from 1");
  check_refused("1 2\n", 1, "KONECT", {.format = Format::konect});
}

TEST_CASE("adjacency matrices" * cpu_only()) {
  check_all("a>b=5 b>c=7", {",a,b,c\na,0,5,0\nb,0,0,7\nc,0,0,0\n", "who;a;b;c\na;;5,0;\nb;;;7\nc;;;\n",
                            "\"a\" \"b\" \"c\"\n\"a\" 0 5 0\n\"b\" 0 0 7\n\"c\" 0 0 0\n"});
  CHECK(outcome("0 1 0 0\n0 0 0 1\n0 0 0 0\n1 0 0 0\n") == "0>1=1 1>3=1 3>0=1");
  const std::string small = "0,1,0\n1,0,1\n0,1,0\n";
  check_refused(small, 1, "--format adjacency-matrix or --format edge-list");
  CHECK(outcome(small, {.format = Format::adjacency_matrix}) == "0>1=1 1>0=1 1>2=1 2>1=1");
  CHECK(outcome(small, {.format = Format::edge_list}) == "0>1=0 1>0=1");
  CHECK(outcome(",b,a\na,5,0\nb,0,7\n", {.format = Format::adjacency_matrix}) == "a>b=5 b>a=7");
  CHECK(outcome("0 1 4\n1 2 5\n2 0 6\n") == "0>1=4 1>2=5 2>0=6");
  check_refused(",a,b\na,0,n/a\nb,1,0\n", 2, "'n/a' is not a number");
  check_refused("0 1 1 0 1 0\n1 0 0 0 1 1\n0 0 1 1 0 0\n", 1, "like a matrix");
  check_refused("0 1 1\n1 0\n1 1 0\n", 2, "does not fit", {.format = Format::adjacency_matrix});
}

TEST_CASE("adjacency lists" * cpu_only()) {
  const std::string expected = "1>2=1 1>3=1 2>3=1";
  const std::string plain = "# from NetworkX\n1 2 3\n2 3\n3\n9\n";
  check_all(expected, {"1: 2 3\n2: 3\n", "1: 2, 3\n2: 3\n3:\n", "1: [2, 3]\n2: [3]\n3: []\n"});
  check_all(expected, {plain, "1,2,3\n2,3,\n"}, {.format = Format::adjacency_list});
  CHECK(summary_of(plain, {}, "g.adjlist").names.size() == 4);
  check_refused(plain, 3, "--format adjacency-list");
  check_refused("a,b,c\nb,c\nc,a\n", 1, "--format adjacency-list");
  CHECK(has_note(summary_of("1 2 3\n2 1 3\n3 1 2\n"), "--format adjacency-list"));
  CHECK(outcome("Re: a,Re: b\nRe: b,Re: a\n") == "Re: a>Re: b=1 Re: b>Re: a=1");
  CHECK(outcome("from,to,via\na,b,c\nb,c,\nc,a,b\n") == "a>b=1 b>c=1 c>a=1");
}

TEST_CASE("a list of vertices" * cpu_only()) {
  const Scratch scratch;
  const auto listing = [&](const std::string& list) {
    return experimental::ReadOptions{.vertices = scratch.write("v", list)};
  };
  for (const char* list :
       {"9\n2\n5\n1\n", "id\r\n1\r\n2\r\n5\r\n9", "label,id\nw,1\nx,2\ny,5\nz,9\n", "1 w\n2 x\n5 y\n9 z\n"}) {
    INFO(std::string(list));
    CHECK(outcome("9 2 4\n", listing(list)) == "9>2=4");
    const experimental::VertexNames names = summary_of("9 2\n", listing(list)).names;
    CHECK((names.size() == 4 && names.find("5") == 2));
  }
  CHECK(outcome("from,to\nAnn Lee,Bo\nBo,Ann Lee\n", listing("Cy\nBo\nAnn Lee\n")) == "Bo>Ann Lee=1 Ann Lee>Bo=1");
  CHECK(summary_of("", listing("1\n2\n")).names.size() == 2);
  CHECK(has_note(summary_of("p sp 2 0\n", listing("1\n")), "not used"));
  CHECK_THROWS_WITH_AS(summary_of("1 3\n", listing("1\n2\n")), doctest::Contains("lacks '3'"), ParseError);
}

TEST_CASE("a sorted edge list is no labelled matrix" * cpu_only()) {
  check_all("1>2=1 1>3=1 2>3=1", {"1 2\n1 3\n2 3\n", "1,2\n1,3\n2,3\n"});
  CHECK(outcome("0 1\n0 2\n1 2\n") == "0>1=1 0>2=1 1>2=1");
  CHECK(outcome("1 2 3\n1 3 9\n2 3 1\n3 4 2\n") == "1>2=3 1>3=9 2>3=1 3>4=2");
}

TEST_CASE("an undirected edge that is listed in both directions" * cpu_only()) {
  check_all(kWeightedPath,
            {"p edge 3 4\ne 1 2 5\ne 2 1 5\ne 2 3 7\ne 3 2 7\n", "% sym weighted\n2 1 5\n3 2 7\n1 2 5\n"});
  CHECK(outcome("% sym weighted\n1 2 5\n2 1 6\n2 2 1\n") == "1>2=5 2>1=6 2>2=1");
}

TEST_CASE("adjacency lists: neighbours in one cell" * cpu_only()) {
  const experimental::ReadOptions as_list{.format = Format::adjacency_list};
  for (const char* lists :
       {"1\t2,3\n2\t3\n3\t\n", "1 2,3\n2 3\n", "1,2;3\n2,3\n", "1,2 3\n2,3\n", "1\t[2, 3]\n2\t[3]\n3\t[]\n",
        "id,references\n1,\"[2, 3]\"\n2,\"[3]\"\n3,[]\n", "source,target\n1,[2 3]\n2,[3]\n"}) {
    INFO(std::string(lists));
    CHECK((contains(outcome(lists), "--format adjacency-list") ||
           has_note(summary_of(lists), "--format adjacency-list")));
    check_all("1>2=1 1>3=1 2>3=1", {lists}, as_list);
  }
  const std::string long_lists = "1\t2,3,4\n2\t1,3,4\n3\t1,2,4\n";
  check_refused(long_lists, 1, "--format adjacency-list");
  CHECK(outcome(long_lists, as_list) == "1>2=1 1>3=1 1>4=1 2>1=1 2>3=1 2>4=1 3>1=1 3>2=1 3>4=1");

  const std::string names = "a\tb,c\nb\tc\nc\ta\n";
  CHECK(has_note(summary_of(names), "--format adjacency-list"));
  check_all("a>b=1 a>c=1 b>c=1 c>a=1", {names, "node,neighbors\na,\"['b', 'c']\"\nb,['c']\nc,\"[\"\"a\"\"]\"\n"},
            as_list);
  check_refused("paper\tcites\n" + names, 1, "--header or --no-header", as_list);
  CHECK(outcome("paper\tcites\n" + names, {.header = true, .format = Format::adjacency_list}) ==
        outcome(names, as_list));

  CHECK(has_note(summary_of("id,cited,year\n1,\"[2, 3]\",1999\n2,[3],2001\n"), "may list several vertices"));
  CHECK(summary_of("Ann\tLee, Bo\nCy\tLee, Bo\n").notes.empty());
  CHECK(outcome("1\t2 3\n2\t3 1\n1\t3 2\n") == "1>2=3 1>3=2 2>3=1");
}

TEST_CASE("a comma within a name or a number makes no list" * cpu_only()) {
  const experimental::ReadOptions as_list{.format = Format::adjacency_list};
  CHECK(summary_of("glucose,G6P\nG3P,\"1,3-BPG\"\nG6P,G3P\n", as_list).names.size() == 4);
  CHECK(summary_of("Ann\tParis, France\nBob\tRome, Italy\nCy\tAnn\n", as_list).names.size() == 5);
  const experimental::ReadOptions as_text{.names = experimental::Names::text};
  CHECK(summary_of("1\t1,100\n100\t1,200\n200\t1\n", as_text).names.size() == 5);
  CHECK(summary_of("source\ttarget\n1\t1,1\n1\t1,2\n2\t2,1\n", as_text).names.size() == 5);
}

TEST_CASE("LGL and TGF are refused by name" * cpu_only()) {
  const std::string lgl = "# a\nb 1.0\nc 2.0\n# b\nc 3.0\n";
  CHECK_THROWS_WITH_AS(summary_of(lgl, {}, "g.lgl"), doctest::Contains("is LGL"), ParseError);
  CHECK(summary_of("# edges\n1 2\n", {.format = Format::edge_list}, "g.lgl").names.size() == 2);
  const std::string tgf = "1 Ann\n2 Bo\n3 Cy\n#\n1 2\n2 3 knows well\n";
  CHECK_THROWS_WITH_AS(summary_of(tgf, {}, "g.tgf"),
                       doctest::Contains("TGF, which is not read: pass --skip-lines 4 --columns 1,2"), ParseError);
  CHECK(summary_of(tgf, {.skip_lines = 4, .columns = {1, 2}}, "g.tgf").names.size() == 3);
  CHECK(outcome(tgf, {.skip_lines = 4, .columns = {1, 2}}) == "1>2=1 2>3=1");
}

TEST_CASE("a printed sparse matrix is no edge list" * cpu_only()) {
  for (const char* printed : {"  (0, 1)\t1.5\n  (1, 2)\t2.0\n", "   (2,1)        1.5\n   (3,2)        2\n",
                              "<Compressed Sparse Row sparse matrix of dtype 'float64'\n\twith 1 stored elements>\n"})
    check_refused(printed, 1, "Matrix Market");
  check_refused("(0, 1) 1.5\n", 1, "--columns 1,2 if");
  CHECK(outcome("(0, 1) 1.5\n", {.columns = {1, 2}}) == "(0, 1)>1.5=1");
  CHECK((outcome("(0, 1) 7\n") == "(0, 1)>7=1" && has_note(summary_of("(0, 1) 7\n"), "SciPy")));
  CHECK(summary_of("(0, 0) (0, 1)\n").notes.empty());
}

TEST_CASE("a row of sources above a row of targets" * cpu_only()) {
  const std::string wide = "0 1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 8 9 0\n";
  check_refused(wide, 1, "save it transposed, or pass --columns 1,2,3");
  check_refused(wide + "1 1 1 1 1 1 1 1 1 0.5\n", 1, "transposed");
  CHECK(outcome(wide, {.columns = {1, 2, 3}}) == "0>1=2 1>2=3");
  CHECK(has_note(summary_of("0 1 1 2\n1 0 2 1\n"), "transposed"));
}

}  // namespace
}  // namespace rig::test
