// The file of `pagerank --personalize`. Without any iteration, the scores are its weights over their sum.
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

const std::string kPeople = "source,target\nAda,Bo Li\nBo Li,\"Cy, Jr\"\n\"Cy, Jr\",#dee\n";

ToolRun personalized(const std::string& edges, const std::string& list) {
  const Scratch scratch;
  return run_tool({"pagerank", scratch.write("graph", edges), "--personalize", "-", "--iterations", "0", "-o", "-"},
                  list);
}

void check_lists(const std::string& edges, const std::vector<std::string>& lists, const std::string& scores) {
  for (const std::string& list : lists) {
    const ToolRun run = personalized(edges, list);
    CHECK_MESSAGE(run.out == scores, list, run.errors);
  }
}

TEST_CASE("tool: the walk restarts at the vertices of --personalize" * on_real_devices()) {
  const Scratch scratch;
  CHECK(run_tool({"pagerank", "-", "--personalize", scratch.write("seeds", "1\n"), "--damping", "0.5", "--iterations",
                  "2", "-o", "-"},
                 "1 2\n2 3\n3 1\n4 1\n")
            .out == "1\t0.5\n2\t0.25\n3\t0.25\n4\t0\n");
}

TEST_CASE("tool: --personalize takes weights as people save and type them" * cpu_only()) {
  check_lists(kPeople,
              {"Ada,3\nBo Li,1\n", "\xef\xbb\xbfvertex,weight\r\nAda,3\r\nBo Li,1\r\n,\r\n", "Ada 3\nBo Li 1",
               "\"Ada\" 3\n\"Bo Li\" 1\n", "Ada\t3\rBo Li\t1\r", "Ada: 3\n\n# a comment\nBo Li, 1\n", "Ada 3\nBo Li\n",
               "Ada\nBo Li\nAda\nAda\n", "sep=;\nWer;Gewicht\nAda;1,5\nBo Li;0,5\n", "Ada;1.500,0\nBo Li;500\n",
               "Seeds for 2026\n\nname,weight\nAda,3\nBo Li,1\n", "weight,node\n3,Ada\n1,Bo Li\n",
               ",0\nAda,3\nBo Li,1\n", ",name,age,score\n0,Ada,40,3\n1,Bo Li,50,1\n"},
              "Ada\t0.75\nBo Li\t0.25\nCy, Jr\t0\n#dee\t0\n");
  check_lists("1 2\n2 30\n", {"1 3\n30 1\n", "id;w\n1;0,75\n30;0,25\n", "weight id\n3 1\n1 30\n", "1.0,3\n30.0,1\n"},
              "1\t0.75\n2\t0\n30\t0.25\n");
}

TEST_CASE("tool: --personalize takes names alone" * cpu_only()) {
  check_lists(kPeople,
              {"Cy, Jr\n#dee\n", "name;\nCy, Jr;\n#dee;\n", "Name\r\n\"Cy, Jr\"\r\n\"#dee\"\r\n", "\"Cy, Jr\", #dee\n",
               "id,name\n7,\"Cy, Jr\"\n8,#dee\n"},
              "Ada\t0\nBo Li\t0\nCy, Jr\t0.5\n#dee\t0.5\n");
  check_lists("1 2\n2 30\n", {"1\n30\n", "Kunde\n1\n30\n", "id,note\n1,new\n30,old\n", "1,\n30,\n"},
              "1\t0.5\n2\t0\n30\t0.5\n");
  CHECK(contains(personalized("1 2\n", "1 2\n").errors, "one vertex and its weight"));
}

TEST_CASE("tool: a bad --personalize file gets its line and the cause" * cpu_only()) {
  for (const auto& [list, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"Adda\nBo Li\n", ":1: the graph has no vertex 'Adda'"},
           {"Adda,1\nBo Li,2\n", ":1: the graph has no vertex 'Adda'"},
           {"name\nAdda\nBo Li\n", ":2: the graph has no vertex 'Adda'"},
           {"Ada 1\nBo Lee 2\n", ":2: the graph has no vertex 'Bo Lee'"},
           {"Bo Lee\nAda 1\n", ":1: the graph has no vertex 'Bo Lee'"},
           {"Ada,much\nBo Li,1\n", ":1: the weight 'much' is not a number"},
           {"Ada,1\nBo Li,nan\n", ":2: the weight 'nan' is not a number"},
           {"Ada,1e999\n", ":1: the weight '1e999' must be finite"},
           {"Ada,1e308\nBo Li,1e308\n", "overflows"},
           {"Ada,0\n", "every weight is 0"},
           {"Ada,1,5\n", ":1: the row 'Ada,1,5' has 3 fields"},
           {"Ada;1.500\nBo Li;2\n", ":1: the mark in the weight '1.500'"},
           {"Ada;0.5\nBo Li;0,5\n", ":2: the weights mix decimal marks"},
           {"Ada,1\n\"Bo Li,2\n", ":2: a field begins with a quote"},
           {"name,age,year\nAda,40,1815\n", ":1: the columns are in doubt"},
           {"vertex,weight\n", "no vertices"},
           {"# nothing\n", "no vertices"}}) {
    const ToolRun run = personalized(kPeople, list);
    CHECK_MESSAGE((run.status == 1 && run.out.empty() && contains(run.errors, message)), std::string(list), run.errors);
  }
}

}  // namespace
}  // namespace rig::test
