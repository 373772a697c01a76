#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

using experimental::Duplicates;
using experimental::Names;

TEST_CASE("edge list: duplicates") {
  CHECK(outcome("1 2\n2 1\n1 2\n") == "1>2=1 2>1=1");
  const std::string weighted = "1 2 5\n2 1 1\n1 2 3\n";
  CHECK(outcome(weighted) == "1>2=8 2>1=1");
  CHECK(outcome(weighted, {.duplicates = Duplicates::min}) == "1>2=3 2>1=1");
  CHECK(outcome(weighted, {.duplicates = Duplicates::max}) == "1>2=5 2>1=1");
}

TEST_CASE("edge list: every way of saving gives the clean file's matrix" * cpu_only()) {
  check_all("1>2=0.5 2>30=4", {"1 2 0.5\n2 30 4\n",
                               "1\t2\t0.5\r\n2\t30\t4",
                               "1,2,0.5\r2,30,4\r",
                               "1;2;0,5\n2;30;4\n",
                               "1\t2\t0,5\n2\t30\t4\n",
                               "1 2 0,5\n2 30 4\n",
                               "1|2|0.5\n2|30|4\n",
                               "  1   2\t0.5 \n2\t\t30 4 # why\n",
                               "1, 2, 0.5,\n2, 30, 4,\n,,,\n",
                               "\"1\",\"2\",\"0,5\"\n\"2\",\"30\",\"4\"\n",
                               "# one\n% two\n\n1 2 0.5\n\n# three\n2 30 4\n\n",
                               "a b c\n1 2 0.5\n2 30 4\n",
                               "Survey of 2024\n\nfirst,second,strength\n1,2,0.5\n2,30,4\n",
                               "Survey;;\nBy us;;\n;;\nFrom;To;Weight\n1;2;0,5\n2;30;4\n",
                               "sep=;\n1;2;0,5\n2;30;4\n",
                               ",weight,target,source\n0,0.5,2,1\n1,4,30,2\n",
                               "source,target,type,weight,note\n1,2,x,0.5,\"a, b\"\n2,30,y,4,\n",
                               "from,to,w\n1,2,0.5\nfrom,to,w\n2,30,4\n",
                               "1 2 0.5 1700000000\n2 30 4 1700000001\n",
                               "1.0,2.0,5e-1\n2.0,30.0,4.0\n"});
  check_all("1>2=1 2>3=1", {"1 2 {}\n2 3 {'a': 1}\n", "u v\n1 2\n2 3\n", "1,2,likes\n2,3,\n"});
}

TEST_CASE("edge list: ids" * cpu_only()) {
  CHECK(outcome("9000000000000000000 -5\n-5 7\n") == "-5>7=1 9000000000000000000>-5=1");
  CHECK(outcome("18446744073709551615 10\n10 9\n") == "10>9=1 18446744073709551615>10=1");
  CHECK(outcome("010 007\n007 100\n") == "007>100=1 010>007=1");
  CHECK(outcome("1.000000e+00 1e+05\n100000 2.0\n") == "1>100000=1 100000>2=1");
  check_refused("1 2\n2 3\n3 1.23457E+11\n", 3, "written in full");
  check_refused("7 8\n8 007\n", 2, "--names");
  CHECK(outcome("7 8\n8 007\n", {.names = Names::numbers}) == "7>8=1 8>7=1");

  const Scratch scratch;
  const std::string path = scratch.write("gaps", "0 3\n3 0\n");
  CHECK(read_matrix<bool>(path, context()).nrows() == 2);
  CHECK(experimental::read_file<bool>(path, {.names = Names::indices}, context()).matrix.nrows() == 4);
  check_refused("0 1\n-1 0\n", 2, "out of range", {.names = Names::indices});
}

TEST_CASE("edge list: names that are text" * cpu_only()) {
  check_all("Ann>Bo=1 Bo>42=1", {"Ann Bo\nBo 42\n", "Source,Target\nAnn,Bo\nBo,42\n", "Our club\nAnn;Bo\nBo;42\n",
                                 "# who knows whom\nAnn\u00a0\tBo\nBo\t42\n"});
  check_all(R"(Ann Lee>Bo, "B"=1 Bo, "B">Ann Lee=1)",
            {"Ann Lee\tBo, \"B\"\nBo, \"B\"\tAnn Lee\n", "Ann Lee,\"Bo, \"\"B\"\"\"\n\"Bo, \"\"B\"\"\",Ann Lee\n"});
  CHECK(outcome("Route 66,Route 12\nRoute 12,Route 5\n") == "Route 66>Route 12=1 Route 12>Route 5=1");
  CHECK(outcome("who,whom,calls\nAnn,Bo,3\nBo,Cy,4\n") == "Ann>Bo=3 Bo>Cy=4");
  CHECK(outcome("My graph\nSource Target\nAnn Bo\n") == "Ann>Bo=1");
  CHECK(outcome("1,000;2,000\n2,000;3,000\n") == "1,000>2,000=1 2,000>3,000=1");
  CHECK(outcome("the of\nfrom to\nof to\n") == "the>of=1 of>to=1 from>to=1");
}

TEST_CASE("edge list: what is ambiguous names the option that settles it" * cpu_only()) {
  const std::string people = "person,friend\nAnn,Bo\n";
  check_refused(people, 1, "--header or --no-header");
  CHECK(outcome(people, {.header = true}) == "Ann>Bo=1");
  CHECK(outcome(people, {.header = false}) == "person>friend=1 Ann>Bo=1");

  const std::string thousands = "1;2;7\n2;3;1,234\n";
  check_refused(thousands, 2, "--decimal");
  check_refused("1;2;1.234\n", 1, "--decimal");
  CHECK(outcome(thousands, {.decimal = ','}) == "1>2=7 2>3=1.234");
  CHECK(outcome<std::int32_t>(thousands, {.decimal = '.'}) == "1>2=7 2>3=1234");
  CHECK(outcome("1;2;1.234\n2;3;1.000,5\n") == "1>2=1234 2>3=1000.5");
  CHECK(outcome("1;2;1\u00a0250,75\n") == "1>2=1250.75");
  CHECK(outcome("1\t2\t1,234\n2\t3\t0.5\n") == "1>2=1234 2>3=0.5");
  check_refused<std::int32_t>("1 2 1.234\n", 1, "does not fit");

  const std::string tags = "go,#rust\n#rust,go\n";
  check_refused(tags, 2, "--comments");
  CHECK(outcome(tags, {.comments = ""}) == "go>#rust=1 #rust>go=1");
  CHECK(outcome(tags, {.comments = "#"}) == "go>#rust=1");

  const std::string mixed = "1 2\n2 3\n3 x\n";
  check_refused(mixed, 3, "--names text");
  CHECK(outcome(mixed, {.names = Names::text}) == "1>2=1 2>3=1 3>x=1");

  check_refused("Ann Lee Bo Ray\nBo Ray Cy Orr\n", 1, "--columns");
  check_refused(",a,b\n0,5,6\n", 1, "--columns");
  CHECK(outcome(",a,b\n0,5,6\n", {.columns = {2, 3}}) == "5>6=1");
  check_refused("3\n1 2\n2 3\n", 1, "--skip-lines");
  CHECK(outcome("3\n1 2\n2 3\n", {.skip_lines = 1}) == "1>2=1 2>3=1");
}

TEST_CASE("edge list: columns that may not be what they seem" * cpu_only()) {
  for (const char* labelled :
       {"\"from\" \"to\"\n\"1\" 5 6\n\"2\" 6 7\n", "\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 6 7\n",
        "   from  to\n0     5   6\n1     6   7\n", "id,a,b\n1,5,6\n2,6,7\n", "Unnamed: 0,u,v\n0,5,6\n1,6,7\n"}) {
    check_refused(labelled, 1, "--columns 2,3");
    CHECK(outcome(labelled, {.columns = {2, 3}}) == "5>6=1 6>7=1");
  }
  CHECK(outcome("from to\n1 2 0.5\n2 3 4\n") == "1>2=0.5 2>3=4");
  CHECK(outcome("id,friend,weight\n1,2,3\n") == "1>2=3");
  check_refused("1 -> 2\n2 -> 3\n", 1, "--columns 1,3");
  check_refused("a 1 2 5\na 2 3 6\n", 1, "--columns 2,3,4");
  CHECK(outcome("source,target\n1,2,5\n2,3,6\n") == "1>2=5 2>3=6");
  CHECK(outcome("id,parent,depth\n1,0,1\n2,1,2\n") == "1>0=1 2>1=2");
  CHECK(outcome("a 1 5\na 2 3\nb 1 4\n") == "a>1=5 a>2=3 b>1=4");
  CHECK(outcome("source,target\nsource,a\na,target\n") == "source>a=1 a>target=1");
  CHECK(outcome("1.000;2.000\n") == "1>2=1");
  CHECK(outcome("head,tail\n1,2\n") == "2>1=1");
  CHECK(outcome("tail,head\n1,2\n") == "1>2=1");
  check_refused("start end\nstart a\na end\n", 1, "--header or --no-header");
  CHECK(outcome("source,target\nsource,a\na,sink\n") == "source>a=1 a>sink=1");
  check_refused("1;5\n1.000;5\n", 2, "may group thousands");
  CHECK(outcome("1.000;5\n", {.decimal = '.'}) == "1>5=1");
}

TEST_CASE("edge list: no bad row is passed over" * cpu_only()) {
  check_refused("1 x\n1 2\n2 3\n", 1, "not a whole number");
  check_refused("#N/A,1\n1,2\n2,3\n", 1, "--comments");
  check_refused("x 1\n1 2\n2 3\n", 1, "not a whole number");
  check_refused("a b\nc d\n1 2\n2 3\n3 4\n", 1, "not a whole number");
  check_refused("1 2\n2 3\n3", 3, "needs a source and a target");
  check_refused("1 2\n2 3 5\n3 4\n", 2, "3 fields");
  check_refused("1 2 3 4\n2 3 4\n", 2, "3 fields");
  check_refused("1,2,3\n2,3,0,5\n", 2, "4 fields");
  check_refused("from,to,weight\n1,2,0,5\n", 2, "4 fields");
  check_refused("1 2 5\n2 3\n", 2, "lacks its weight");
  check_refused("1 2 n/a\n2 3 1\n3 4 1\n", 1, "not a number");
  check_refused("Ann,Bo,n/a\nBo,Cy,1\nCy,Ann,1\n", 1, "not a number");
  check_refused("1,2\n,3\n4,5\n", 2, "source is empty");
  check_refused("1,2\n2,\"3\n4,5\n", 2, "quote");
  check_refused("1;2;0,5\n2;3;0.5\n", 2, "mix decimal marks");
  check_refused("Ann,Bo,1\nBo,Cy,2\n\nCy,Di\n", 4, "lacks its weight");
  check_refused("Ann,\"Bo\nBo,Cy\"\n", 1, "quote");
  check_refused("#1,#2\n", 1, "--comments");
  check_refused("", 1, "no edges");
  check_refused("# nothing\nsource,target\n", 2, "no edges");
  CHECK_THROWS_AS(outcome("1 2\n", {.columns = {0, 1}}), InvalidValue);
}

TEST_CASE("edge list: a file of many chunks" * cpu_only()) {
  constexpr Index kEdges = 70000;
  for (const Index stride : {Index{1}, Index{3}, Index{1000000007}}) {
    std::string text = "from,to\n";
    for (Index k = kEdges; k > 0; --k)
      text += fmt::format("{},{}\n{}", k * stride, (k + 1) * stride, k % 1000 == 0 ? ",\n" : "");
    const Scratch scratch;
    const auto [A, file] = experimental::read_file<bool>(scratch.write("path", text), {}, Context::cpu());
    const auto entries = A.tuples();
    REQUIRE(std::ssize(entries.rows) == kEdges);
    int wrong = 0;
    for (Index k = 0; k < kEdges; ++k) wrong += entries.rows[k] != k || entries.columns[k] != k + 1 ? 1 : 0;
    CHECK(wrong == 0);
    CHECK(file.names.find(std::to_string(500 * stride)) == 499);
    CHECK(!file.names.find("0"));
    check_refused(text + "1,?\n", kEdges + kEdges / 1000 + 2, "'?'");
  }
}

TEST_CASE("edge list: the rules of a drawn table are no edges" * cpu_only()) {
  check_all("a>b=1 b>c=1", {"source  target\n------  ------\na       b\nb       c\n",
                            "who  whom\n===  ====\na  b\nb  c\n", "| who | whom |\n|:--|--:|\n| a | b |\n| b | c |\n",
                            "from,to\n----,--\na,b\nb,c\n", "Friends\n\nsource target\n------ ------\na b\nb c\n"});
  check_all("1>2=1.5 2>3=2",
            {" source | target | weight\n--------+--------+-------\n 1 | 2 | 1.5\n 2 | 3 | 2\n(2 rows)\n\n",
             "+---+---+-----+\n| u | v | w   |\n+---+---+-----+\n| 1 | 2 | 1.5 |\n| 2 | 3 | 2   |\n+---+---+-----+\n",
             "+---+\n| 1 | 2 | 1.5 |\n+---+\n| 2 | 3 | 2 |\n+---+\n", "Roads\n=====\nu v w\n1 2 1.5\n2 3 2\n"});
  CHECK(outcome("| u | v |\n|---|---|\n| 1 | 2 |\n", {.column_names = {"v", "u"}}) == "2>1=1");
  CHECK(outcome("+ -\n- -\n-- ---\n") == "+>-=1 ->-=1 -->---=1");
  CHECK(outcome("Friends\nfrom to\n---- --\na b\n") == "a>b=1");
  CHECK(outcome("a,b,x\n-,-,-\nb,c,y\nc,a,z\n") == "a>b=1 b>c=1 c>a=1");
  const std::string signs = "--- --+\n--+ -++\n-++ +++\n";
  CHECK(has_note(summary_of(signs), "--comments none"));
  CHECK(summary_of(signs, {.comments = ""}).names.size() == 4);
  check_refused(" u | v\n---+---\n(0 rows)\n", 3, "no edges");
}

TEST_CASE("edge list: a line of counts above weighted edges" * cpu_only()) {
  const std::string counted = "4 3\n1 2 5\n2 3 1\n3 4 2\n";
  check_refused(counted, 1, "may count vertices and edges: pass --skip-lines 1");
  check_refused(counted, 1, "pass --skip-lines 1", {.columns = {1, 2, 3}});
  CHECK(outcome(counted, {.skip_lines = 1}) == "1>2=5 2>3=1 3>4=2");
  CHECK(outcome(counted, {.columns = {1, 2}}) == "1>2=1 2>3=1 3>4=1 4>3=1");
}

}  // namespace
}  // namespace rig::test
