// The readers and the tool against figures that SciPy computed. All that needs a JSON parser is here, as that is slow
// to compile.
#include <complex>
#include <nlohmann/json.hpp>

#include "tests/io/in_parts.hpp"
#include "tests/tool/running.hpp"

namespace rig::test {
namespace {

using Json = nlohmann::json;

Json expected(const char* section) {
  return Json::parse(std::ifstream(reference_folder() + "/expected.json")).at(section);
}

/// With ranks, it runs rigblas-mpi.
Json run_json(std::vector<std::string> arguments, const std::string& input = "", int ranks = 0) {
  arguments.insert(arguments.end(), {"--json", "--device", tool_device()});
  const ToolRun run = ranks > 0 ? run_on_ranks(ranks, arguments) : run_tool(arguments, input);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  const Json result = Json::parse(run.out);
  CHECK(result.at("device") == tool_device());
  CHECK((result.at("seconds").at("load") >= 0 && result.at("seconds").at("compute") >= 0));
  return result;
}

void check_keys(const Json& got, const Json& wanted, std::initializer_list<const char*> keys) {
  for (const std::string key : keys) CHECK_MESSAGE(got.at(key) == wanted.at(key), key);
}

void check_sum(std::complex<long double> got, const Json& wanted) {
  const Json& real = wanted.is_array() ? wanted[0] : wanted;
  CHECK(static_cast<double>(got.real()) == doctest::Approx(real.get<double>()).epsilon(1e-11));
  CHECK(static_cast<double>(got.imag()) ==
        doctest::Approx(wanted.is_array() ? wanted[1].get<double>() : 0).epsilon(1e-11));
}

/// A long double holds any 64-bit integer.
template <class T>
void check_sums(const Matrix<T>& A, const Json& wanted) {
  const auto entries = A.tuples();
  std::complex<long double> sum;
  std::complex<long double> by_row;
  int non_finite = 0;
  for (std::size_t k = 0; k < entries.rows.size(); ++k) {
    std::complex<long double> value;
    if constexpr (detail::is_complex<T>) value = {entries.values[k].real, entries.values[k].imag};
    else value = static_cast<long double>(entries.values[k]);
    if (std::isfinite(value.real())) {
      sum += value;
      by_row += value * static_cast<long double>(entries.rows[k] + 1);
    } else {
      ++non_finite;
    }
  }
  check_keys({{"rows", A.nrows()}, {"columns", A.ncols()}, {"entries", A.nvals()}}, wanted,
             {"rows", "columns", "entries"});
  CHECK(non_finite == wanted.value("non_finite", 0));
  check_sum(sum, wanted.at(non_finite > 0 ? "sum_of_finite" : "sum"));
  check_sum(by_row, wanted.at("sum_of_row_times_value"));
}

TEST_CASE("reference: every format file loads, and converts without loss" * with_reference_data()) {
  const Json formats = expected("formats");
  CHECK(!formats.empty());
  for (const auto& item : formats.items()) {
    INFO(item.key());
    const Json& wanted = item.value();
    const std::string path = reference_folder() + "/formats/" + item.key();
    const auto check_file = [&](const std::string& file) {
      const auto loaded = experimental::read_exact(file, {}, context());
      std::visit([&](const auto& A) { check_sums(A, wanted); }, loaded.matrix);
      return loaded.file;
    };
    const experimental::FileSummary original = check_file(path);
    check_same_on_ranks<Complex<double>>(path);
    CHECK(original.duplicates == wanted.at("duplicates").get<Index>());

    const Scratch scratch;
    check_keys(run_json({"convert", path, "-o", scratch.path("copy.mtx")}), wanted, {"rows", "columns", "entries"});
    const experimental::FileSummary copy = check_file(scratch.path("copy.mtx"));
    if (!original.declared_type.empty()) CHECK(copy.declared_type == original.declared_type);
  }
}

void check_graph(const std::string& path, const Json& wanted, int ranks) {
  const auto run = [&](const std::vector<std::string>& arguments) { return run_json(arguments, "", ranks); };
  const std::string source = wanted.at("bfs").at("source").dump();
  check_keys(run({"bfs", path}), wanted.at("bfs"), {"source", "reached", "depth", "sum_of_levels"});
  check_keys(run({"bfs", path, "--source", source, "--undirected", "--parents"}), wanted.at("bfs_symmetrised"),
             {"source", "reached", "depth", "sum_of_levels"});
  check_keys(run({"triangles", path}), wanted, {"triangles"});
  const Json analyses =
      run({"analyze", path, "components", "scc", "degree", "pagerank", "--tolerance", "1e-12", "--top", "5"});
  CHECK(analyses.at("components") == wanted.at("weak_components"));
  CHECK(analyses.at("scc") == wanted.at("strong_components"));
  CHECK(analyses.at("degree").at("average").get<double>() * wanted.at("vertices").get<double>() ==
        doctest::Approx(2 * wanted.at("undirected_edges").get<double>()));
  const Json& top = analyses.at("pagerank").at("top");
  REQUIRE(top.size() == 5);
  for (std::size_t k = 0; k < top.size(); ++k) {
    const Json& place = wanted.at("pagerank").at("top5").at(k);
    check_keys(top[k], place, {"vertex"});
    CHECK(std::abs(top[k].at("score").get<double>() - place.at("score").get<double>()) < 1e-10);
  }
}

void check_graphs(int ranks) {
  const Json graphs = expected("graphs");
  CHECK(!graphs.empty());
  for (const auto& item : graphs.items()) {
    INFO(item.key());
    const Json& wanted = item.value();
    const std::string path = reference_folder() + "/graphs/" + item.key();
    const Json info = run_json({"info", path}, "", ranks);
    check_keys(info, wanted, {"entries"});
    CHECK(info.at("rows") == wanted.at(wanted.contains("rows") ? "rows" : "vertices"));
    if (wanted.contains("bfs")) check_graph(path, wanted, ranks);
    else CHECK(run_tool({"triangles", path}).status == 1);
  }
}

void check_products(int ranks) {
  const Json graphs = expected("graphs");
  for (const auto& item : graphs.items()) {
    if (!contains(item.key(), ".mtx")) continue;
    INFO(item.key());
    const Json& wanted = item.value().at("product");
    const std::string path = reference_folder() + "/graphs/" + item.key();
    std::vector<std::string> arguments{"multiply", path, path};
    if (wanted.at("of") == "A*A'") arguments.emplace_back("--transpose-b");
    const Json product = run_json(arguments, "", ranks);
    check_keys(product, wanted, {"entries"});
    CHECK(product.at("rows") == product.at("columns"));
  }
}

TEST_CASE("reference: the tool gives every graph's figures" * with_reference_data()) { check_graphs(0); }

TEST_CASE("reference: the tool gives every Matrix Market graph's product" * with_reference_data()) {
  check_products(0);
}

TEST_CASE("reference: rigblas-mpi gives the same on three ranks" *
          doctest::skip(reference_folder().empty() || !has_mpi())) {
  check_graphs(3);
  check_products(3);
}

TEST_CASE("tool: unused ids are no vertices, unless asked for" * on_real_devices()) {
  const Json renumbered = run_json({"pagerank", "-"}, "0 3\n3 0\n").at("top");
  REQUIRE(renumbered.size() == 2);
  CHECK(renumbered[1].at("vertex") == 3);
  CHECK(renumbered[1].at("score").get<double>() == doctest::Approx(0.5));
  const Json kept = run_json({"pagerank", "-", "--names", "indices"}, "0 3\n3 0\n").at("top");
  REQUIRE(kept.size() == 4);
  CHECK(kept[1].at("score").get<double>() == doctest::Approx(0.434783));
  CHECK(kept[2].at("score").get<double>() == doctest::Approx(0.065217));
}

TEST_CASE("tool: analyze gives each analysis the figures of its command" * cpu_only()) {
  const std::string edges = "a b 2\nb c 1\nc a 4\nc d 1\nd e 3\ne f 1\nf d 2\n";
  const std::vector<std::vector<std::string>> commands{{"pagerank", "--weighted", "--top", "2", "--iterations", "3"},
                                                       {"components"},
                                                       {"scc"},
                                                       {"cores"},
                                                       {"clustering"},
                                                       {"communities", "--iterations", "3"},
                                                       {"louvain", "--leiden"},
                                                       {"betweenness", "--top", "2", "--sources", "3"},
                                                       {"closeness", "--harmonic", "--top", "2", "--sources", "3"}};
  std::vector<std::string> all{"analyze",    "-",       "--weighted",     "--leiden",
                               "--harmonic", "--top=2", "--iterations=3", "--sources=3"};
  for (const auto& command : commands) all.push_back(command[0]);
  const Json together = run_json(all, edges);
  for (std::vector<std::string> command : commands) {
    command.emplace_back("-");
    Json alone = run_json(command, edges);
    for (const char* key : {"input", "device", "seconds"}) alone.erase(key);
    CHECK_MESSAGE((!alone.empty() && together.at(command[0]) == alone), command[0]);
  }
}

TEST_CASE("tool: names come out in JSON as they were" * cpu_only()) {
  CHECK(run_json({"bfs", "-"}, "\"a\"\"\\\tb\",Zo\xeb\n").at("source") == "a\"\\\tb");
  CHECK(run_json({"bfs", "-"}, "Zo\xeb,x\n").at("source") == "Zoë");
  CHECK(run_json({"bfs", "-"}, "007 010\n").at("source") == "007");
  CHECK(run_json({"bfs", "-"}, "-4 1\n").at("source") == -4);
  CHECK(run_json({"bfs", "-"}, "18446744073709551615 1\n").at("source").dump() == "18446744073709551615");
}

}  // namespace
}  // namespace rig::test
