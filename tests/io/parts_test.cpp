// Reading by ranks and from many files. reading.hpp puts the cases of the other tests on ranks too.
#include <mutex>
#include <set>

#include "graphblas/graphblas.hpp"
#include "tests/io/graph_files.hpp"
#include "tests/io/reading.hpp"
#include "tests/support/peak_meter.hpp"

namespace rig::test::parts {
namespace {

/// Far more than the ranks all read to judge the layout.
constexpr int kRows = 3000;

std::string rows_of(const std::function<std::string(int)>& row, int first = 0, int end = kRows) {
  std::string text;
  for (int k = first; k < end; ++k) text += row(k);
  return text;
}

std::string edge(int k) { return fmt::format("{},{},0.{}\n", k * 7 % 211, k * 13 % 97 * 1000, k); }

std::string in_utf16(const std::string& ascii) {
  std::string text = "\xfe\xff";
  for (const char c : ascii) text += {'\0', c};
  return text;
}

TEST_CASE("files in parts: what shows only deep in a file holds for all ranks" * cpu_only()) {
  const std::string edges = rows_of(edge);
  const auto named = [](int k) { return fmt::format("Zo\xc3\xab {},v{},{}\r\n", k % 300, k * k % 500, k); };
  const auto spanning = [](int k) { return fmt::format("{},{},\"a\n1,2,\"\"b\"\"\n3,x\n\"\n", k % 50, k); };
  const std::map<std::string, std::pair<std::string, std::string>> cases{
      {"duplicates", {edges + edges + edges, "6000 duplicates"}},
      {"a padded id", {edges + "00999,1,1", "numeric false"}},
      {"an id in two forms", {edges + "007,1,1\n", "leading zeros"}},
      {"names", {"\xef\xbb\xbfsource,target,weight\r\n" + rows_of(named), "Zo\xc3\xab 299"}},
      {"Windows-1252", {rows_of(named) + "Zo\xeb,v1,1\n", "because of line 3001"}},
      {"marks after the start",
       {"source,target,weight\n" + rows_of([&](int k) { return "\xef\xbb\xbf" + named(k); }) + "a,Zo\xeb,1\n",
        "of line 3002"}},
      {"UTF-16", {in_utf16(edges), "0 duplicates"}},
      {"cells that span lines", {"source,target,remark\n" + rows_of(spanning), "spans lines"}},
      {"a quote that stays open", {edges + "1,2,\"3\n" + edges, ":3001: "}},
      {"a decimal comma", {rows_of([](int k) { return fmt::format("{};1;1,{}\n", k, k < 2900 ? 250 : 5); }), "1.25"}},
      {"an attribute", {rows_of([](int k) { return fmt::format("{} 1 {{}}\n", k); }) + "1 2 {'weight': 7}", "1 2 7"}},
      {"long comments", {rows_of([](int k) { return fmt::format("# remark {}\n", k); }) + "a b 1\n", "a b"}},
      {"two bad lines", {rows_of(edge, 0, 1700) + "1,2,x\n" + edges + "1\n", ":1701: "}},
      {"a NUL", {edges + std::string(1, '\0'), ":3001: "}},
      {"gzip", {gzipped(edges) + gzipped(edges), "3000 duplicates"}},
      {"gzip that was cut off", {gzipped(edges).substr(0, 9000), "truncated"}}};
  for (const auto& each : cases) {
    INFO(each.first);
    const Scratch scratch;
    const std::string path = scratch.write("input", each.second.first);
    const std::string expected = account_of<double>(path, {}, context());
    CHECK(contains(expected, each.second.second));
    check_account_on_ranks(path, {}, expected);
  }
}

TEST_CASE("files in parts: many files are read as one, and an error names its own" * cpu_only()) {
  const Scratch scratch;
  const std::string header = "source,target,weight\n";
  const std::string whole = scratch.write("whole", header + rows_of(edge));
  const std::string empty = scratch.write("empty", "");
  std::string first = header + rows_of(edge, 0, 100);
  first.pop_back();
  ReadOptions options{.more_files = {scratch.write("a", first),
                                     scratch.write("b", gzipped(header + rows_of(edge, 100, 2000))), empty,
                                     scratch.write("c", in_utf16(header + rows_of(edge, 2000)))}};
  const auto check = [&](const std::string& expected) {
    CHECK(account_of<double>(empty, options, context()) == expected);
    check_account_on_ranks(empty, options, expected);
  };
  check(account_of<double>(whole, {}, context()));
  options.skip_lines = 1;
  check(account_of<double>(whole, {.skip_lines = 1}, context()));
  options.more_files.push_back(scratch.write("d", header + rows_of(edge) + "1,2,x\n"));
  check(account_of<double>(scratch.path("d"), {}, context()));
  options.more_files.push_back(scratch.path("absent"));
  check(account_of<double>(scratch.path("absent"), {}, context()));
}

TEST_CASE("files in parts: the header of a later file is never taken for an edge" * cpu_only()) {
  const Scratch scratch;
  const std::string edges = rows_of([](int k) { return fmt::format("v{},v{}\n", k % 70, k % 9); }, 0, 700);
  const auto check = [&](const std::string& first, const std::string& second, const std::string& expected) {
    INFO(first, second);
    const std::string path = scratch.write("a", first + edges);
    const ReadOptions options{.header = first.empty() ? std::nullopt : std::optional(true),
                              .more_files = {scratch.write("b", second + edges)}};
    const std::string account = account_of<double>(path, options, context());
    CHECK(contains(account, expected));
    check_account_on_ranks(path, options, account);
  };
  check("source,target\n", "\"source\", \"target\"\n", "70x70");
  check("source,target\n", "", "70x70");
  check("source,target\n", "target,source\n", "b:1: the header");
  check("source,target\n", "from,to\n", "b:1: the header");
  check("pupil,tutor\n", "tutor,pupil\n", "b:1: the header");
  check("", "source,target\n", "b:1: the header");
}

TEST_CASE("files in parts: what is not distributed says so" * cpu_only()) {
  const Scratch scratch;
  save(scratch.path("saved.rig"), generate_graph("kron:3", context()));
  const std::vector<std::string> paths{scratch.write("one", "1 2\n"), scratch.write("other", "1 3\n"),
                                       scratch.write("table.adjlist", "1 2 3\n")};
  on_ranks(2, [&](const Context& cluster) {
    const auto check = [](const char* cause, const std::function<void()>& call) {
      CHECK_THROWS_WITH_AS(call(), doctest::Contains(cause), InvalidValue);
    };
    check("save it to a file", [&] { (void)read_matrix<bool>("-", cluster); });
    check("save it to a file", [&] { (void)read_file<bool>(paths[0], {.vertices = "/dev/null"}, cluster); });
    check("not distributed", [&] { (void)read_matrix<bool>(scratch.path("saved.rig"), cluster); });
    check("not distributed", [&] { (void)read_matrix<bool>(paths[2], cluster); });
    check("do not match", [&] { (void)read_matrix<bool>(paths[cluster.rank()], cluster); });
    const Matrix<bool> A = read_matrix<bool>(paths[0], cluster);
    check("not distributed", [&] { write_matrix(scratch.path("copy.mtx"), A); });
    check("not distributed", [&] { save(scratch.path("copy.rig"), A); });
  });
  CHECK(scratch.count_files() == 4);
}

std::set<std::string> edges_by_name(const experimental::Loaded<Matrix<bool>>& graph) {
  const auto entries = graph.matrix.tuples();
  std::set<std::string> edges;
  for (std::size_t k = 0; k < entries.rows.size(); ++k)
    edges.insert(graph.file.names.name(entries.rows[k]) + ">" + graph.file.names.name(entries.columns[k]));
  return edges;
}

TEST_CASE("files in parts: uneven ranks are balanced, and the names kept" * cpu_only()) {
  const Scratch scratch;
  for (const char* prefix : {"", "v"}) {
    const std::string path = scratch.write("kron", edge_list_of(hubs_first("kron:11"), prefix));
    const auto whole = read_file<bool>(path, {}, context());
    const std::set<std::string> edges = edges_by_name(whole);
    on_ranks(3, [&](const Context& cluster) {
      const auto share_of = [&](const Matrix<bool>& A) {
        return static_cast<double>(3 * A.local_tuples().rows.size()) / static_cast<double>(edges.size());
      };
      const auto graph = read_file<bool>(path, {}, cluster);
      CHECK(share_of(graph.matrix) < 1.25);
      CHECK(edges_by_name(graph) == edges);
      const VertexNames& names = graph.file.names;
      for (Index k = 0; k < names.size(); k += 97) CHECK(names.find(names.name(k)) == k);

      const Matrix<bool> nameless = read_matrix<bool>(path, cluster);
      CHECK(nameless.tuples().columns == whole.matrix.tuples().columns);
      const Matrix<bool> gathered = graph.matrix.to(Context::cpu());
      if (cluster.rank() > 0) return;
      CHECK(share_of(nameless) > 2);
      save(scratch.path("kron.rig"), gathered, names);
    });
    CHECK(edges_by_name(read_file<bool>(scratch.path("kron.rig"), {}, context())) == edges);
  }
}

TEST_CASE("files in parts: products find their halo, on any back end") {
  const Scratch scratch;
  // Rectangular, with ranks that have no entries; and with far more columns than entries.
  for (const std::string& text :
       {edge_list_of(generate_graph("road:9", Context::cpu())), market("coordinate pattern general/9 5 3/1 5/2 1/2 4"),
        market("coordinate pattern symmetric/3000000 3000000 2/2999999 2/5 1")}) {
    const std::string path = scratch.write("graph", text);
    const auto sums_of_columns = [&](const Context& where) {
      const Matrix<Index> A = read_matrix<Index>(path, where);
      const Vector<Index> columns = apply(Vector<Index>(reduce_columns(A, plus<Index>)), row_index());
      const auto sums = Vector<Index>(mxv(read_matrix<Index>(path, where), columns, plus_times<Index>)).tuples();
      return std::pair(sums.indices, sums.values);
    };
    const auto expected = sums_of_columns(Context::cpu());
    on_ranks(3, [&](const Context& cluster) { CHECK((sums_of_columns(cluster) == expected)); });
  }
}

TEST_CASE("files in parts: a mesh keeps its order" * cpu_only()) {
  const Scratch scratch;
  const Matrix<bool> mesh = generate_graph("mesh:14", context());
  const std::string path = scratch.write("mesh", edge_list_of(mesh));
  const std::vector<Index> columns = mesh.tuples().columns;
  on_ranks(
      7, [&](const Context& cluster) { CHECK(read_file<bool>(path, {}, cluster).matrix.tuples().columns == columns); });
}

TEST_CASE("files in parts: the first product sends no more than later ones" * cpu_only()) {
  const Scratch scratch;
  const std::string path = scratch.write("graph", edge_list_of(hubs_first("kron:10")));
  on_ranks(3, [&](const Context& cluster) {
    const Matrix<bool> A = read_file<bool>(path, {}, cluster).matrix;
    const Vector<Index> u = apply(Vector<Index>::full(A.ncols(), 1, cluster), row_index());
    const auto bytes_of_product = [&] {
      const std::int64_t before = cluster.counters().sent_bytes;
      const Vector<Index> w = mxv(A, u, plus_times<Index>);
      return cluster.counters().sent_bytes - before;
    };
    const std::int64_t first = bytes_of_product();
    CHECK(first == bytes_of_product());
  });
}

TEST_CASE("files in parts: none of eight ranks needs more than a quarter of one's device memory" * cpu_only()) {
  const Scratch scratch;
  for (const Matrix<bool>& A : {hubs_first("kron:14"), generate_graph("mesh:28", context())}) {
    const std::string path = scratch.write("graph", edge_list_of(A));
    const Index entries = A.nvals();
    const Index source = A.nrows() / 2;
    const auto highest_peaks = [&](int ranks) {
      std::map<std::string, double> peaks;
      std::mutex mutex;
      on_ranks(ranks, [&](const Context& cluster) {
        const auto measure = [&](const char* name, const std::function<void()>& call) {
          const PeakMeter meter(cluster);
          call();
          const std::scoped_lock lock(mutex);
          peaks[name] = std::max(peaks[name], meter.bytes());
        };
        Matrix<bool> graph(0, 0, cluster);
        measure("loading", [&] { graph = read_file<bool>(path, {}, cluster).matrix; });
        CHECK(graph.nvals() == entries);
        measure("bfs", [&] { (void)bfs(graph, {.source = source}); });
        measure("pagerank", [&] { (void)pagerank(graph, {.iterations = 3}); });
      });
      return peaks;
    };
    const auto alone = highest_peaks(1);
    for (const auto& peak : highest_peaks(8)) CHECK_MESSAGE(peak.second / alone.at(peak.first) <= 0.25, peak.first);
  }
}

}  // namespace
}  // namespace rig::test::parts
