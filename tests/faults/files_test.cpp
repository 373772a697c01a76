// The readers and the writer, with one allocation after another failing.
#include "graphblas/io/read.hpp"
#include "graphblas/io/save.hpp"
#include "graphblas/io/write.hpp"
#include "tests/faults/host_allocations.hpp"
#include "tests/faults/injector.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/io/reading.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The large buffers of files come from realloc. While one of these lives, it fails in turn with `new`; but only on the
/// CPU, as the GPU's driver calls it too.
struct FailingRealloc {
  FailingRealloc() { realloc_fails_too() = backend() == BackendKind::cpu; }
  FailingRealloc(const FailingRealloc&) = delete;
  FailingRealloc& operator=(const FailingRealloc&) = delete;
  ~FailingRealloc() { realloc_fails_too() = false; }
};

Table as_table(std::size_t number) { return {.entries = {{{0, 0}, static_cast<Real>(number)}}}; }

/// The GPU's driver opens some when it pleases.
Table open_descriptors() {
  if (backend() == BackendKind::gpu) return {};
  return as_table(std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}));
}

/// The path and the options must outlive it. Ranks that are threads would count each other's descriptors.
Trial reading(const std::string& path, const experimental::ReadOptions& options, const Context& where,
              bool with_descriptors) {
  const auto loaded = std::make_shared<experimental::Loaded<experimental::ExactMatrix>>(Matrix<bool>(1, 1, where));
  const auto read = [&, loaded, where] {
    const FailingRealloc failing;
    *loaded = experimental::read_exact(path, options, where);
  };
  const auto entries = [loaded, with_descriptors] {
    const auto table = []<class T>(const Matrix<T>& A) {
      return detail::is_complex<T> ? as_table(A.nvals()) : checked_table(detail::Access::object(A));
    };
    return std::vector{std::visit(table, loaded->matrix), as_table(loaded->file.names.size()),
                       as_table(loaded->file.notes.size()), with_descriptors ? open_descriptors() : Table{}};
  };
  return {read, entries};
}

int fail_reading(const std::string& path, const experimental::ReadOptions& options, Fault fault) {
  return fail_in_turn(context(), fault,
                      [&](const Context& where) { return reading(path, options, where, /*with_descriptors=*/true); });
}

int fail_writing(const std::string& name, Fault fault) {
  const experimental::VertexNames names(Samples{"Ann, who has a long name", "Bo", "Cy"});
  return fail_in_turn(context(), fault, [&](const Context& where) {
    const auto scratch = std::make_shared<Scratch>();
    const std::string path = scratch->write(name, "the old file");
    const auto A = std::make_shared<Matrix<Index>>(Setting{where, Form::updated}.matrix<Index>(". 2 3; 4 . .; 1 . 9"));
    const auto write = [&, path, A] {
      const FailingRealloc failing;
      if (name.ends_with(".rig")) save(path, *A, names);
      else write_matrix(path, *A, {.names = &names});
    };
    const auto entries = [&, scratch, A] {
      return std::vector{as_table(std::hash<std::string>{}(scratch->read(name)) % 1000003),
                         as_table(scratch->count_files()), checked_table(detail::Access::object(*A)),
                         open_descriptors()};
    };
    return Trial{write, entries};
  });
}

TEST_SUITE("faults") {
  TEST_CASE("every reader survives faults") {
    const Scratch scratch;
    // The readers work on the host, so off the CPU one file of each is enough.
    const std::size_t stride = backend() == BackendKind::cpu || sweep_width() > 1 ? 1 : 100;
    for (const Corpus& corpus : corpora()) {
      for (std::size_t k = 0; k < corpus.samples.size(); k += stride) {
        INFO(corpus.samples[k]);
        const auto [graph, vertices] = files_of(corpus.samples[k]);
        experimental::ReadOptions options;
        // The others are known by their contents.
        if (corpus.format == experimental::Format::adjacency_list) options.format = corpus.format;
        if (vertices) options.vertices = scratch.write("vertices", std::string(*vertices));
        const std::string path = scratch.write("graph", std::string(graph));
        int failures = 0;
        for (const Fault fault : faults()) failures += fail_reading(path, options, fault);
        CHECK(failures > 10);
      }
    }
  }

  TEST_CASE("a fault on one of the ranks that read is the same exception on all") {
    const Scratch scratch;
    const std::vector<std::pair<std::string, experimental::ReadOptions>> inputs{
        {"%%MatrixMarket matrix coordinate real symmetric\n9 9 4\n2 1 0.5\n9 3 1\n9 3 2\n7 7 4\n", {}},
        {"10 70 1\n-3 10 2\n10 70 3\n5000000000 70 4\n", {}},
        {"from,to,remark\nAnn,Bo,\"a\nremark\nthat\ngoes\non\nover\na\ncut\"\nZo\xeb,Ann,\n", {}},
        {"1 2\n2 3\n", {.more_files = {scratch.write("more", gzipped("3 4\n04000 1\n"))}}},
        {"1 2\n2 3\n3 1\n", {.vertices = scratch.write("vertices", "1\n2\n3\n4\n")}},
        {"%%MatrixMarket matrix array integer general\n2 2\n1\n2\n3\n4\n", {}},
        {"3 2\n2\n1 3\n2\n", {}},
        {"p edge 3 2\ne 1 2\ne 2 3\n", {}},
        {"% sym unweighted\n1 2\n2 3\n3 2\n", {}}};
    // Rank 1 of 2, rank 0 of 2, and rank 1 of 3. The readers work on the host, so off the CPU one file is enough.
    constexpr std::array kTurns{7, 0, 8};
    for (std::size_t k = 0; k < (backend() == BackendKind::cpu ? inputs.size() : 1); ++k) {
      INFO(inputs[k].first);
      const std::string path = scratch.write("graph", inputs[k].first);
      const auto prepare = [&](const Context& where) {
        return reading(path, inputs[k].second, where, /*with_descriptors=*/false);
      };
      int failures = 0;
      for (const Fault fault : faults())
        failures += fail_on_one_rank(context(), fault, kTurns.at(k % kTurns.size()), prepare);
      CHECK(failures > 10);
    }
  }

  TEST_CASE("loading a saved matrix survives faults") {
    const Scratch scratch;
    const std::string path = scratch.path("A.rig");
    const auto fail_loading = [&] {
      int failures = 0;
      for (const Fault fault : faults()) failures += fail_reading(path, {}, fault);
      return failures;
    };
    // The values of the first two are converted.
    save(path, Setting{}.matrix<float>(". 2 3; 4 . .; 1 . 9"),
         VertexNames(Samples{"Ann, who has a long name", "Bo", "Zoë"}));
    CHECK(fail_loading() > 5);
    save(path, Setting{}.matrix<int>("1 2; 3 4"));
    CHECK(fail_loading() > 5);
    save(path, Matrix<bool>::from_pattern(Index{1} << 40, 9, {5, Index{1} << 39}, {8, 0}, true, context()));
    CHECK(fail_loading() > 5);
  }

  TEST_CASE("a write that fails leaves the old file, and no other") {
    for (const char* name : {"result.mtx.gz", "result.rig"}) {
      int failures = 0;
      for (const Fault fault : faults()) failures += fail_writing(name, fault);
      CHECK(failures > 10);
    }
  }
}

}  // namespace
}  // namespace rig::test
