// Small assignments and growth, which go through the update log: their results, and that their cost follows the change.
#include "tests/support/invariants.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

using experimental::Layout;

/// Makes the same random changes to two matrices. The second takes the general path, since its lists are on the device,
/// and it is compacted after each step.
class Twins {
 public:
  Twins(const Setting& s, std::uint64_t seed)
      : random_(seed),
        logged_(s.matrix<Index>("1 . 3 . 2; . 5 6 . .; 7 8 . 0 1; . . . 4 .")),
        general_(logged_),
        context_(s.context) {}

  void step() {
    const Index kind = random_.between(0, 9);
    if (kind < 6) assign(kind);
    else if (kind < 8) resize();
    else erase();
    general_.wait();
    if (random_.one_in(2)) REQUIRE(logged_.nvals() == general_.nvals());
    const Cell cell = any_cell();
    if (random_.one_in(2)) REQUIRE(logged_.get(cell.row, cell.column) == general_.get(cell.row, cell.column));
    if (random_.one_in(8)) compare();
  }

  void compare() const {
    REQUIRE(broken_invariant(detail::Access::object(logged_)) == "");
    REQUIRE(differences(table_of(Matrix<Index>(logged_)), table_of(general_)) == "");
  }

 private:
  using List = std::vector<Index>;

  Cell any_cell() { return {random_.between(0, general_.nrows() - 1), random_.between(0, general_.ncols() - 1)}; }

  List any_list(Index size) {
    List list(random_.between(0, 3));
    for (Index& index : list) index = random_.between(0, size - 1);
    return list;
  }

  [[nodiscard]] Vector<Index> on_device(const List& list) const {
    return Vector<Index>::from_tuples(std::ssize(list), all, list, context_);
  }

  Matrix<Index> any_matrix(Index rows, Index columns) {
    Matrix<Index> A(rows, columns, context_);
    for (Index k = std::min<Index>(rows * columns, 12); k > 0; --k)
      A.set(random_.between(0, rows - 1), random_.between(0, columns - 1), random_.between(0, 3));
    if (random_.one_in(2)) A.wait();
    return A;
  }

  template <class Object>
  Mask any_mask(const Object& M) {
    return random_.pick({Mask{}, Mask{}, structure(M), values(M), ~structure(M), ~values(M)});
  }

  /// Calls write(parts...) with one of the combinations of accumulator and replace.
  template <class Write>
  static void with_parts(Index choice, const Write& write) {
    if (choice == 0) write(accum(minus<Index>), replace);
    else if (choice == 1) write(replace);
    else if (choice < 4) write(accum(minus<Index>));
    else write();
  }

  void assign(Index kind) {
    const List i = any_list(general_.nrows());
    const List j = any_list(general_.ncols());
    const Vector<Index> rows = on_device(i);
    const Vector<Index> columns = on_device(j);
    const Cell line = any_cell();
    const Matrix<Index> A = any_matrix(std::ssize(i), std::ssize(j));
    const Matrix<Index> M =
        kind == 0 ? any_matrix(A.nrows(), A.ncols()) : any_matrix(general_.nrows(), general_.ncols());
    const Mask mask = any_mask(M);
    const auto x = random_.one_in(3) ? Scalar<Index>(context_) : Scalar<Index>(9, context_);
    const Vector<Index> u = extract(any_matrix(1, kind == 3 ? A.nrows() : A.ncols()), 0, all);
    const Vector<Index> m = extract(any_matrix(1, general_.nrows()), 0, all);
    const Mask line_mask = any_mask(m);
    with_parts(random_.between(0, 5), [&](auto... parts) {
      const auto write = [&](Matrix<Index>& C, const auto& down, const auto& across) {
        if (kind == 0) C.at(down, across)(mask, parts...) = A;
        else if (kind == 1) C(mask, parts...).at(down, across) = x;
        else if (kind == 2) C(mask, parts...).at(line.row, across) = u;
        else if (kind == 3) C(line_mask, parts...).at(down, line.column) = u;
        else if (kind == 4) C(values(C), parts...).at(down, across) = 2.5;
        else C(mask, parts...).at(down, across) = A;
      };
      write(logged_, i, j);
      write(general_, rows, columns);
    });
  }

  void resize() {
    const Index rows = std::max<Index>(1, general_.nrows() + random_.pick({-2, 0, 1, 1, 2}));
    const Index columns = std::max<Index>(1, general_.ncols() + random_.pick({-2, 0, 1, 1, 2}));
    logged_.resize(rows, columns);
    general_.resize(rows + 100, columns + 100);
    general_.resize(rows, columns);
  }

  void erase() {
    const Cell cell = any_cell();
    logged_.erase(cell.row, cell.column);
    general_.erase(cell.row, cell.column);
  }

  Random random_;
  Matrix<Index> logged_;
  Matrix<Index> general_;
  Context context_;
};

Index taken(const Context& context, const char* path) { return context.counters().kernels[path]; }

TEST_CASE("small writes give what the general path gives") {
  std::uint64_t number = 0;
  const auto walk = [&](const Setting& s) {
    const std::uint64_t seed = seed_for("small writes", static_cast<int>(number++));
    const Index before = taken(s.context, "assign.log");
    Twins twins(s, seed);
    for (int step = 0; step < (backend() == BackendKind::cpu ? 300 : 40) * sweep_width(); ++step) {
      INFO("seed ", seed, ", step ", step);
      twins.step();
    }
    twins.compare();
    CHECK(taken(s.context, "assign.log") > before);
  };
  in_every_setting(walk);
  walk({untuned_context(), Form::sparse});
  walk({untuned_context(), Form::bitmap});
}

TEST_CASE("a whole row is replaced through the log, wherever its old entries are") {
  for (const Index size : {Index{1} << 17, Index{1} << 50}) {
    const Context fresh = make_context();
    auto A = Matrix<Index>::from_tuples(1 << 17, size, {3, 3, 3, 4}, {0, 7, size - 1, 7}, {1, 2, 3, 4}, fresh);
    A.erase(slice(3, 4), slice(0, 1));      // A zombie.
    A.set(slice(3, 4), slice(9, 10), {5});  // A pending entry.
    A.set(3, 11, 6);                        // One in the log.
    const auto u = Vector<Index>::from_tuples(size, {7, 8}, {10, 20}, fresh);
    A.at(4, all)(accum(minus<Index>)) = u;
    CHECK(A.nvals() == 6);
    A.at(3, all) = u;
    A.resize(A.nrows() + 1, size);
    A.at(A.nrows() - 1, all) = u;
    A.at({4}, all)(accum(minus<Index>)) = transposed(Matrix<Index>::from_tuples(size, 1, {8}, {0}, {1}, fresh));
    CHECK(A.nvals() == 6);
    A.at(A.nrows() - 1, all) = Scalar<Index>(fresh);
    CHECK(taken(fresh, "assign.log") == 5);
    const auto [rows, columns, values] = A.tuples();
    CHECK(rows == std::vector<Index>{3, 3, 4, 4});
    CHECK(columns == std::vector<Index>{7, 8, 7, 8});
    CHECK(values == std::vector<Index>{10, 20, -6, 19});
  }
}

TEST_CASE("a large region is written through the log where the source or the mask has few entries") {
  constexpr Index kRows = 7000;  // Enough to make a rewrite dear.
  const Context& where = context();
  const auto original = Matrix<Index>::from_tuples(kRows, 9, {0, 3, 3, 6999}, {1, 0, 8, 4}, {1, 2, 3, 4}, where);
  const auto few = Matrix<Index>::from_tuples(kRows, 9, {3, 3, 50}, {0, 8, 2}, {10, 0, 30}, where);
  const Matrix<Index> flipped = transposed(few);
  const auto column = Vector<Index>::from_tuples(kRows, {3, 70}, {5, 6}, where);
  const auto listed = [&](Index size) {
    return Vector<Index>(apply(Vector<Index>::full(size, 0, where), row_index()));
  };
  const auto compare = [&](const auto& write) {
    Matrix<Index> logged = original;
    Matrix<Index> general = original;
    const Index before = taken(where, "assign.log");
    write(logged, all, all);
    CHECK(taken(where, "assign.log") == before + 1);
    write(general, listed(kRows), listed(9));
    CHECK(taken(where, "assign.log") == before + 1);
    CHECK(logged.nvals() == general.nvals());
    CHECK(differences(table_of(logged), table_of(general)) == "");
  };
  const auto subtract = accum(minus<Index>);
  compare([&](auto& C, const auto& i, const auto& j) { C(subtract).at(i, j) = few; });
  compare([&](auto& C, const auto& i, const auto& j) { C(~values(few), subtract).at(i, j) = transposed(flipped); });
  compare([&](auto& C, const auto& i, const auto& j) { C(structure(transposed(flipped))).at(i, j) = 7; });
  compare([&](auto& C, const auto& i, const auto& j) { C(values(few)).at(i, j) = Scalar<Index>(where); });
  compare([&](auto& C, const auto& i, const auto& j) { C(structure(few), subtract).at(i, j) = C; });
  compare([&](auto& C, const auto& i, const auto& /*j*/) { C(subtract).at(i, 8) = column; });
  compare([&](auto& C, const auto& i, const auto& /*j*/) { C(structure(column)).at(i, 0) = column; });
  const auto row = Vector<Index>::from_tuples(9, {0, 2, 5}, {0, 6, 7}, where);
  compare([&](auto& C, const auto& /*i*/, const auto& j) { C(values(row), replace).at(3, j) = row; });
  compare([&](auto& C, const auto& /*i*/, const auto& j) { C(~values(row), subtract, replace).at(3, j) = row; });
  compare([&](auto& C, const auto& i, const auto& /*j*/) {
    C.resize(kRows, 10);
    C.at(i, 9) = column;
  });

  Matrix<Index> C = original;
  C.resize(kRows, 10);
  C.set(5, 9, 1);  // The column is no longer new, so this entry has to be found.
  C.at(all, 9) = column;
  CHECK(!C.get(5, 9));
}

TEST_CASE("a slice of a dense object is written without a wait") {
  const Context fresh = make_context();
  Vector<Index> w = apply(Vector<Index>::full(100, 0, fresh), row_index());
  const auto pair = Vector<Index>::full(2, 7, fresh);
  const Scalar<Index> sum = reduce_to_scalar(w, plus<Index>);
  const Index before = fresh.counters().read_backs;
  w.at(slice(0, 1)) = sum;
  w.at(slice(1, 3)) = pair;
  w.at(slice(2, 4))(accum(plus<Index>)) = pair;
  const Vector<Index> copy = w;
  CHECK(fresh.counters().read_backs == before);
  CHECK(text(extract(copy, slice(0, 5))) == "4950 7 14 10 4");
}

/// How often anything went through a whole object, or through its pending entries.
Index passes(const Context& context) {
  Index count = 0;
  for (const char* path : {"assign.object", "assign.fill", "updates.absorb", "updates.compact", "updates.grow"})
    count += taken(context, path);
  return count;
}

/// Of 40 x 40 positions, or hypersparse.
Matrix<Index> matrix_in(const std::string& form, const Context& context) {
  const Index size = form == "hypersparse" ? Index{1} << 40 : 40;
  Matrix<Index> A = Matrix<Index>::from_pattern(size, size, slice(0, 40), slice(0, 40), 1, context);
  if (form == "full" || form == "one value") A = 1;
  if (form != "iso" && form != "one value") A = apply(A, row_index());
  if (form == "bitmap") experimental::pin_layout(A, Layout::bitmap);
  return A;
}

TEST_CASE("small writes, and reads between them, make no pass over the object") {
  detail::Tuning tuning;
  tuning.bytes_per_wait = 1;  // As if the objects were far too large to copy for a few look-ups.
  for (const std::string form : {"sparse", "iso", "hypersparse", "bitmap", "full", "one value"}) {
    INFO(form);
    const Context fresh = make_context(tuning);
    Matrix<Index> A = matrix_in(form, fresh);
    Vector<Index> w = extract(A, 3, all);
    const auto block = Matrix<Index>::from_tuples(2, 2, {0, 1}, {1, 0}, {5, 6}, fresh);
    const auto pair = Vector<Index>::from_tuples(2, {1}, {7}, fresh);
    const Scalar<Index> scalar(8, fresh);
    A.set(0, 0, 1);  // One value is written out once.
    w.set(0, 1);
    const Index before = passes(fresh);
    const Index allocations = fresh.counters().allocations;
    for (Index k = 0; k < 8; ++k) {
      A.resize(A.nrows() + 1, A.ncols() + k % 2);
      A.at({A.nrows() - 1}, {k}) = k;
    }
    CHECK(fresh.counters().allocations == allocations);
    for (Index k = 0; k < 8; ++k) {
      A.at({k}, {k + 1}) = scalar;
      A.at({k}, {k + 1})(accum(minus<Index>)) = 1;
      CHECK(A.get(k, k + 1) == 7);
      A.at({k + 20, 9}, slice(k, k + 2)) = block;
      A.at(k + 10, {1, 2}) = pair;
      A.at({11, 12}, k + 30)(accum(minus<Index>)) = pair;
      const Index entries = A.nvals();
      A.erase(k, k + 1);
      CHECK(A.nvals() == entries - 1);

      w.resize(w.size() + 1);
      w.at({w.size() - 1}) = scalar;
      w.at({k, k + 1}) = pair;
      CHECK(w.get(k + 1) == 7);
      CHECK(w.nvals() > k);
    }
    CHECK(passes(fresh) == before);
    CHECK(fresh.counters().read_back_bytes < 8192);
  }
}

TEST_CASE("an object that grows a row at a time is seldom rewritten") {
  const Index rows = backend() == BackendKind::cpu ? 20'000 : 3000;
  const Context fresh = make_context();
  Matrix<Index> A(0, 0, fresh);
  for (Index k = 0; k < rows; ++k) {
    A.resize(k + 1, k + 1);
    A.set(k, k / 2, k);
    if (A.nvals() != k + 1) FAIL("after row ", k, " there are ", A.nvals(), " entries");
  }
  CHECK(fresh.counters().launches < rows / 8);
  CHECK(A.get(rows - 1, (rows - 1) / 2) == rows - 1);
  CHECK(reduce(A, plus<Index>) == rows * (rows - 1) / 2);
}

TEST_CASE("rows and columns that are added one by one, with their entries, make no pass over the object") {
  const Context fresh = make_context();
  Matrix<Index> A = Matrix<Index>::from_pattern(500, 500, slice(0, 500), slice(0, 500), 1, fresh);
  const Index before = passes(fresh);
  for (Index n = 500; n < 510; ++n) {
    A.resize(n, n + 1);
    A.at(all, n) = Vector<Index>::from_tuples(n, {1, n - 1}, {2, 3}, fresh);
    A.resize(n + 1, n + 1);
    A.at(n, all) = Vector<Index>::from_tuples(n + 1, {n}, {4}, fresh);
  }
  CHECK(A.nvals() == 530);
  CHECK(passes(fresh) == before);
  CHECK(reduce(A, plus<Index>) == 590);
}

TEST_CASE("growth that cannot fit fails at once, and loses nothing") {
  const Context limited = make_context({}, {.memory_limit = 1 << 20});
  auto A = Matrix<Index>::from_tuples(2, 2, {1}, {0}, {5}, limited);
  CHECK_THROWS_AS(A.resize(1 << 20, 2), OutOfMemory);
  CHECK(text(A) == ". .; 5 .");
  A.resize(4, 2);
  A.resize(3, 2);  // Growth that was never used is taken back for nothing.
  CHECK(taken(limited, "updates.grow") == 0);
  CHECK(text(A) == ". .; 5 .; . .");
  auto ones = Vector<Index>::full(1 << 30, 1, limited);
  CHECK_THROWS_AS(ones.resize(ones.size() + 1), OutOfMemory);
  CHECK_THROWS_AS(ones.at({4}) = 2, OutOfMemory);
  CHECK(ones.nvals() == 1 << 30);
}

}  // namespace
}  // namespace rig::test
