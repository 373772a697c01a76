// The C API on the CPU against SuiteSparse's: the same calls, on the same data and cores.
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <numeric>

#include "benchmarks/groups.hpp"
#include "benchmarks/suitesparse.hpp"

namespace rig::bench {
namespace {

/// One implementation of the C API. Both have the same names, so each is asked for its own.
class Library {
 public:
  static const Library& of_suitesparse() {
    std::ignore = suitesparse::empty(1, 1);  // This starts it.
    static const Library library(RTLD_DEFAULT);
    return library;
  }

  /// It brings its own copy of librigblas, whose default context is made the CPU.
  static const Library& of_rigblas() {
    static const Library library = [] {
      const auto path = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../lib/librigblas_c.so";
      const Library opened(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND));
      if (opened.handle_ == nullptr) throw std::runtime_error(dlerror());
      std::ignore = Context();  // The benchmark's own is chosen before the variable changes.
      const char* before = std::getenv("RIG_DEVICE");
      const std::string kept = before == nullptr ? "" : before;
      setenv("RIG_DEVICE", "cpu", 1);
      const GrB_Info info = opened.find<decltype(GrB_init)>("GrB_init")(GrB_NONBLOCKING);
      setenv("RIG_DEVICE", kept.c_str(), 1);
      suitesparse::check(info);
      return opened;
    }();
    return library;
  }

  template <class T>
  [[nodiscard]] T& find(const std::string& name) const {
    void* found = dlsym(handle_, name.c_str());
    if (found == nullptr) throw std::runtime_error(name + " is missing");
    return *reinterpret_cast<T*>(found);
  }

 private:
  explicit Library(void* handle) : handle_(handle) {}
  void* handle_;
};

#define RIG_CALL(name, ...) suitesparse::check(library_.find<decltype(name)>(#name)(__VA_ARGS__))

/// An input's operands in one library and type. The values are small whole numbers, so every sum is exact.
class Workload {
 public:
  struct Outcome {
    double milliseconds;
    GrB_Index entries;
    double sum;
  };

  Workload(const Library& library, const Matrix<bool>::Tuples& tuples, Index n, std::string type)
      : library_(library), n_(n), type_(std::move(type)) {
    const std::vector<GrB_Index> rows(tuples.rows.begin(), tuples.rows.end());
    std::vector<GrB_Index> columns(tuples.columns.begin(), tuples.columns.end());
    std::vector<std::int64_t> values(std::max<std::size_t>(rows.size(), n));
    for (std::size_t k = 0; k < values.size(); ++k)
      values[k] = static_cast<std::int64_t>(k * 2654435761U >> 16U) % 16 - 7;
    const auto build = [&](GrB_Matrix& matrix) {
      RIG_CALL(GrB_Matrix_new, &matrix, typed<GrB_Type>("GrB"), n_, n_);
      RIG_CALL(GrB_Matrix_build_INT64, matrix, rows.data(), columns.data(), values.data(), rows.size(),
               typed<GrB_BinaryOp>("GrB_FIRST"));
      RIG_CALL(GrB_Matrix_wait, matrix, GrB_MATERIALIZE);
    };
    build(A_);
    for (std::size_t k = 0; k < columns.size(); k += 2) columns[k] = (columns[k] + 3) % n_;
    build(B_);
    columns.resize(n_);
    std::iota(columns.begin(), columns.end(), 0);
    for (GrB_Vector* vector : {&u_, &v_}) {
      RIG_CALL(GrB_Vector_new, vector, typed<GrB_Type>("GrB"), n_);
      RIG_CALL(GrB_Vector_build_INT64, *vector, columns.data(), values.data(), n_, nullptr);
      RIG_CALL(GrB_Vector_wait, *vector, GrB_MATERIALIZE);
      std::ranges::reverse(values);
    }
    RIG_CALL(GrB_Matrix_new, &C_, typed<GrB_Type>("GrB"), n_, n_);
    RIG_CALL(GrB_Vector_new, &w_, typed<GrB_Type>("GrB"), n_);
  }
  Workload(const Workload&) = delete;
  Workload(Workload&&) = delete;
  Workload& operator=(const Workload&) = delete;
  Workload& operator=(Workload&&) = delete;
  ~Workload() {
    for (GrB_Matrix* matrix : {&A_, &B_, &C_}) free_matrix_(matrix);
    for (GrB_Vector* vector : {&u_, &v_, &w_}) free_vector_(vector);
  }

  // Each takes the name of a predefined object, without its type.

  void mxv(const char* op) { RIG_CALL(GrB_mxv, w_, nullptr, nullptr, typed<GrB_Semiring>(op), A_, u_, nullptr); }
  void mxm(const char* op) { RIG_CALL(GrB_mxm, C_, nullptr, nullptr, typed<GrB_Semiring>(op), A_, A_, nullptr); }
  void masked_mxm(const char* op) {
    RIG_CALL(GrB_mxm, C_, A_, nullptr, typed<GrB_Semiring>(op), A_, A_, library_.find<GrB_Descriptor>("GrB_DESC_ST1"));
  }
  void reduce_rows(const char* op) {
    RIG_CALL(GrB_Matrix_reduce_Monoid, w_, nullptr, nullptr, typed<GrB_Monoid>(op), A_, nullptr);
  }
  void reduce(const char* op) {
    RIG_CALL(GrB_Matrix_reduce_FP64, &total_, nullptr, typed<GrB_Monoid>(op), A_, nullptr);
  }
  void add_matrices(const char* op) {
    RIG_CALL(GrB_Matrix_eWiseAdd_BinaryOp, C_, nullptr, nullptr, typed<GrB_BinaryOp>(op), A_, B_, nullptr);
  }
  void add_vectors(const char* op) {
    RIG_CALL(GrB_Vector_eWiseAdd_BinaryOp, w_, nullptr, nullptr, typed<GrB_BinaryOp>(op), u_, v_, nullptr);
  }
  void apply(const char* op) { RIG_CALL(GrB_Matrix_apply, C_, nullptr, nullptr, typed<GrB_UnaryOp>(op), A_, nullptr); }
  void select(const char* op) {
    RIG_CALL(GrB_Matrix_select_INT64, C_, nullptr, nullptr, typed<GrB_IndexUnaryOp>(op), A_, 0, nullptr);
  }
  void select_by_position(const char* op) {
    RIG_CALL(GrB_Matrix_select_INT64, C_, nullptr, nullptr, library_.find<GrB_IndexUnaryOp>(op), A_, 0, nullptr);
  }

  /// The time includes any deferred work.
  Outcome measure(void (Workload::*operation)(const char*), const char* op) {
    const auto call = [&] {
      (this->*operation)(op);
      RIG_CALL(GrB_Matrix_wait, C_, GrB_MATERIALIZE);
      RIG_CALL(GrB_Vector_wait, w_, GrB_MATERIALIZE);
    };
    const auto clear = [&] {
      RIG_CALL(GrB_Matrix_clear, C_);
      RIG_CALL(GrB_Vector_clear, w_);
      total_ = 0;
    };
    clear();
    const double milliseconds = time_median(call, 5, clear);
    std::array<GrB_Index, 2> entries{};
    std::array<double, 2> sums{};
    GrB_Monoid plus = library_.find<GrB_Monoid>("GrB_PLUS_MONOID_FP64");
    RIG_CALL(GrB_Matrix_nvals, entries.data(), C_);
    RIG_CALL(GrB_Vector_nvals, &entries[1], w_);
    RIG_CALL(GrB_Matrix_reduce_FP64, sums.data(), nullptr, plus, C_, nullptr);
    RIG_CALL(GrB_Vector_reduce_FP64, &sums[1], nullptr, plus, w_, nullptr);
    return {milliseconds, entries[0] + entries[1], sums[0] + sums[1] + total_};
  }

 private:
  template <class Handle>
  [[nodiscard]] Handle typed(const std::string& name) const {
    return library_.find<Handle>(name + "_" + type_);
  }

  const Library& library_;
  decltype(GrB_Matrix_free)& free_matrix_ = library_.find<decltype(GrB_Matrix_free)>("GrB_Matrix_free");
  decltype(GrB_Vector_free)& free_vector_ = library_.find<decltype(GrB_Vector_free)>("GrB_Vector_free");
  GrB_Index n_;
  std::string type_;
  GrB_Matrix A_ = nullptr;
  GrB_Matrix B_ = nullptr;  // It shares about half of A's entries.
  GrB_Matrix C_ = nullptr;
  GrB_Vector u_ = nullptr;
  GrB_Vector v_ = nullptr;
  GrB_Vector w_ = nullptr;
  double total_ = 0;
};

struct Calling {
  const char* name;
  void (Workload::*operation)(const char*);
  const char* on_integers;  // With INT64.
  const char* on_floats;    // With FP32: min-plus, or what it is made of.
};

void compare_c_apis(const Run& run, const Input& input, std::initializer_list<Calling> calls) {
  if (!run.host_peers) return;
  const auto tuples = input.pattern.tuples();
  for (const bool integers : {true, false}) {
    const char* type = integers ? "INT64" : "FP32";
    Workload ours(Library::of_rigblas(), tuples, input.pattern.nrows(), type);
    Workload theirs(Library::of_suitesparse(), tuples, input.pattern.nrows(), type);
    for (const Calling& call : calls) {
      const char* op = integers ? call.on_integers : call.on_floats;
      const std::string name = std::string("C API ") + call.name + ", " + op + ", " + type;
      const Workload::Outcome found = ours.measure(call.operation, op);
      const Workload::Outcome expected = theirs.measure(call.operation, op);
      require(found.entries == expected.entries && found.sum == expected.sum, name + " on " + input.name);
      run.report.add({.operation = name,
                      .input = input.name,
                      .milliseconds = found.milliseconds,
                      .peer = "SuiteSparse",
                      .peer_milliseconds = expected.milliseconds,
                      .target = {.ratio = 0.4}});
    }
  }
}

constexpr const char* kPlusTimes = "GrB_PLUS_TIMES_SEMIRING";
constexpr const char* kMinPlus = "GrB_MIN_PLUS_SEMIRING";

}  // namespace

void measure_c_api(const Run& run, const Input& input) {
  compare_c_apis(run, input,
                 {{"mxv", &Workload::mxv, kPlusTimes, kMinPlus},
                  {"reduce rows", &Workload::reduce_rows, "GrB_PLUS_MONOID", "GrB_MIN_MONOID"},
                  {"reduce", &Workload::reduce, "GrB_PLUS_MONOID", "GrB_MIN_MONOID"},
                  {"eWiseAdd of matrices", &Workload::add_matrices, "GrB_PLUS", "GrB_MIN"},
                  {"eWiseAdd of full vectors", &Workload::add_vectors, "GrB_PLUS", "GrB_MIN"},
                  {"apply", &Workload::apply, "GrB_ABS", "GrB_ABS"},
                  {"select", &Workload::select, "GrB_VALUEGT", "GrB_VALUEGT"},
                  {"select", &Workload::select_by_position, "GrB_TRIL", "GrB_TRIL"}});
}

void measure_c_api_mxm(const Run& run, const Input& input) {
  compare_c_apis(
      run, input,
      {{"mxm", &Workload::mxm, kPlusTimes, kMinPlus}, {"masked mxm", &Workload::masked_mxm, kPlusTimes, kMinPlus}});
}

}  // namespace rig::bench
