// Matrix, Vector and Scalar, their value types, contexts and exceptions.
#include <array>
#include <cmath>
#include <graphblas/installation.hpp>
#include <limits>
#include <list>

#include "expect.hpp"

namespace released {
namespace {

using rig::experimental::Layout;

static_assert(std::is_same_v<Index, std::int64_t> && std::is_same_v<Matrix<float>::value_type, float>);

template <class... Exceptions>
constexpr bool kAreErrors = (std::is_base_of_v<rig::Error, Exceptions> && ...);
static_assert(std::is_base_of_v<std::runtime_error, rig::Error> &&
              kAreErrors<rig::DimensionMismatch, rig::IndexOutOfBounds, rig::InvalidValue, rig::OutOfMemory,
                         rig::ParseError, rig::CompileError, rig::DeviceError>);

void making() {
  const rig::Context context;
  EXPECT_MATRIX(". .", Matrix<int>(1, 2));
  EXPECT(Matrix<int>(0, 0, context).nvals() == 0 && Vector<int>(0, context).size() == 0);
  EXPECT_MATRIX(". 0.5; 0 .", Matrix<double>::from_tuples(2, 2, {0, 1}, {1, 0}, {0.5, 0}, context));
  EXPECT_MATRIX("5 .", Matrix<int>::from_tuples(1, 2, {0, 0, 0}, {0, 0, 0}, {10, 3, 2}, rig::minus<int>, context));
  EXPECT_MATRIX(". 7", Matrix<int>::from_pattern(1, 2, {0, 0}, {1, 1}, 7, context));
  EXPECT_MATRIX("4 4", Matrix<int>::full(1, 2, 4, context));
  EXPECT_VECTOR("2 . 1", Vector<int>::from_tuples(3, std::list<int>{2, 0}, std::array{1.0, 2.0}, context));
  EXPECT_VECTOR(". 3", Vector<int>::from_tuples(2, {1, 1}, {1, 2}, rig::plus<int>, context));
  EXPECT_VECTOR("6 . 6", Vector<int>::from_pattern(3, rig::slice(0, 3, 2), 6, context));
  EXPECT_VECTOR("4 4", Vector<int>::full(2, 4, context));
  EXPECT_VECTOR("8 . 9", Vector<int>::from_tuples(3, Vector<Index>(vector("0 2")), vector("8 9")));
  EXPECT_MATRIX("1; .; 3", Matrix<float>(rig::transposed(matrix("1 . 3"))));

  EXPECT_THROWS(rig::InvalidValue, Matrix<int>(-1, 1));
  EXPECT_THROWS(rig::InvalidValue, Vector<int>::from_tuples(2, {1, 1}, {1, 2}));
  EXPECT_THROWS(rig::DimensionMismatch, Vector<int>::from_tuples(2, {1}, {1, 2}));
  EXPECT_THROWS(rig::IndexOutOfBounds, Vector<int>::from_tuples(2, {2}, {1}));

  const Index n = Index{1} << 60;
  const auto huge = Matrix<int>::from_tuples(n, n, {0, n - 1}, {n - 1, 5}, {2, 3});
  const Vector<int> sums = reduce_rows(huge, rig::plus<int>);
  EXPECT(sums.size() == n && sums.nvals() == 2 && sums.get(n - 1) == 3);
}

void matrix_members() {
  Matrix<int> A = matrix("1 . 3; . 5 .");
  const Matrix<int> before = A;
  A.set(1, 0, 4);
  A.erase(0, 2);
  A.set({0, 0}, {1, 1}, {8, 2});
  A.erase({1, 1}, {1, 2});
  EXPECT(A.nrows() == 2 && A.ncols() == 3 && A.nvals() == 3 && A.context() == rig::Context());
  EXPECT(A.get(0, 1) == std::optional(2) && !A.get(1, 1));
  const auto [rows, columns, values] = before.tuples();
  EXPECT(rows == std::vector<Index>{0, 0, 1} && columns == std::vector<Index>{0, 2, 1} &&
         values == std::vector{1, 3, 5});
  EXPECT_THROWS(rig::IndexOutOfBounds, A.set(2, 0, 1));
  A.resize(3, 2);
  A.wait();
  A.drop_caches();
  EXPECT(A.memory_bytes() > 0);
  EXPECT_MATRIX("1 2; 4 .; . .", A.to(rig::Context::cpu()));
  A.erase_if(rig::diag());
  EXPECT_MATRIX(". 2; 4 .; . .", A);
  A.clear();
  EXPECT(A.nvals() == 0 && A.nrows() == 3);

  for (const Layout layout : {Layout::sparse, Layout::bitmap, Layout::full, Layout::automatic}) {
    A = 2;
    rig::experimental::pin_layout(A, layout);
    EXPECT(layout == Layout::automatic || rig::experimental::layout(A) == layout);
    EXPECT_MATRIX("2 2; 2 2; 2 2", A);
  }
}

void vector_and_scalar_members() {
  Vector<int> u(4);
  u.set(0, 1);
  u.set({1, 2, 3}, {2, 3, 4});
  u.erase(0);
  u.erase({1, 0});
  u.erase_if(bind_second(rig::greater<int>, 3));
  u.resize(3);
  const Vector<int>::Tuples tuples = u.tuples();
  const auto& [indices, values] = tuples;
  EXPECT(indices == std::vector<Index>{2} && values == std::vector{3} && u.size() == 3);
  EXPECT(tuples.indices == indices && tuples.values == values);

  Scalar<int> s;
  EXPECT(!s.get() && s.nvals() == 0 && !Scalar<int>(rig::Context::cpu()).get());
  s.set(5);
  EXPECT(s.get() == 5 && Scalar<int>(6, s.context()).get() == 6);
  s.clear();
  EXPECT(!s.get());
}

template <class... Types>
bool keep_their_limits() {
  const auto keeps = []<class T>(T low, T high) {
    return Vector<T>::from_tuples(2, {0, 1}, {low, high}).tuples().values == std::vector<T>{low, high};
  };
  return (keeps(std::numeric_limits<Types>::lowest(), std::numeric_limits<Types>::max()) && ...);
}

void value_types() {
  using rig::Half;
  EXPECT(keep_their_limits<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t, std::uint16_t,
                           std::uint32_t, std::uint64_t, float, double, Half, rig::BFloat16, rig::Float8E4M3,
                           rig::Float8E5M2>());
  const rig::Complex<double> z{.real = 1, .imag = 2};
  EXPECT(z * z == rig::Complex<double>{-3, 4} && z * z / z == z && z + z - z == -(-z));
  EXPECT(reduce(Vector<rig::Complex<float>>::full(2, {1, 2}), rig::plus<rig::Complex<double>>) == z + z);
  EXPECT_VECTOR("1", Vector<rig::Complex<double>>::full(1, z));

  static_assert(std::is_same_v<Half, rig::experimental::NarrowFloat<16, 10>> && sizeof(Half::Bits) == 2 &&
                sizeof(rig::BFloat16) == 2 && sizeof(rig::Float8E4M3) == 1 && sizeof(rig::Float8E5M2) == 1);
  Half h = 2049;
  EXPECT(h == 2048 && h + h == 4096 && Half(1).bits == 0x3c00 && Half::from_bits(0xc000) == -Half(2));
  h += 2;
  h -= 2046;
  h *= 3;
  h /= 4;
  EXPECT(h == 3 && h < 4 && std::exp(Half(0)) == 1);
  using Limits = std::numeric_limits<Half>;
  EXPECT(Limits::max() == 65504 && Limits::min() == 0x1p-14F && Limits::epsilon() == 0x1p-10F && Limits::digits == 11);
  EXPECT(Limits::has_infinity && Half(1e6) == Limits::infinity() && std::isnan(float{Limits::quiet_NaN()}));
  EXPECT(rig::BFloat16(257) == 256 && rig::Float8E4M3(1e6) == 448 && rig::Float8E5M2(1e6) == 57344);
  const auto A = Matrix<Half>::from_tuples(1, 2, {0, 0}, {0, 1}, {2048, 1});
  EXPECT_VECTOR("2049", mxv(A, Vector<Half>::full(2, 1), rig::plus_times<float>));
  EXPECT_VECTOR("2048", Vector<Half>(mxv(A, Vector<Half>::full(2, 1), rig::plus_times<float>)));
}

void counters() {
  const auto context =
      rig::Context::create({.device = -1, .stream = nullptr, .memory_limit = 1 << 20, .repeatable = true});
  const rig::Context::Options positional{-1, nullptr, 1 << 20, true};
  EXPECT(positional.device == -1 && positional.memory_limit == 1 << 20 && positional.repeatable);
  EXPECT(rig::experimental::is_repeatable(context) && !rig::experimental::is_repeatable(rig::Context::cpu()));
  EXPECT(!context.is_gpu() && !context.name().empty() && context != rig::Context::cpu());

  const auto A = Matrix<int>::from_tuples(3, 4, {0, 2}, {1, 3}, {1, 2}, context);
  EXPECT_VECTOR(". 1 . 2", reduce_columns(A, rig::plus<int>));
  context.synchronize();
  const rig::Counters used = context.counters();
  EXPECT(used.launches > 0 && used.read_backs > 0 && used.read_back_bytes > 0 && used.allocations > 0);
  EXPECT(used.compilations == 0 && used.copies == 0 && used.compactions == 0 && used.transposes <= 1);
  EXPECT(used.bytes > 0 && used.peak_bytes >= used.bytes && !used.kernels.empty());

  EXPECT_THROWS(rig::InvalidValue, Matrix<int>(ewise_add(A, A.to(rig::Context::cpu()), rig::plus<int>)));
  const auto ones = Vector<int>::full(1 << 20, 1, context);
  EXPECT_THROWS(rig::OutOfMemory, Vector<Index>(apply(ones, rig::row_index())));
  EXPECT(reduce(A, rig::plus<int>) == 3);
}

void installation() {
  namespace facts = rig::experimental;
  const facts::BuildFacts build = facts::describe_build();
  const facts::DriverFacts driver = facts::describe_driver();
  const facts::NvrtcFacts nvrtc = facts::describe_nvrtc();
  const facts::KernelCacheFacts cache = facts::describe_kernel_cache();
  EXPECT(!build.version.empty() && (!build.cuda.empty() || driver.gpus.empty()));
  EXPECT(driver.gpus.empty() ? !driver.problem.empty() : !driver.cuda.empty());
  for (const facts::GpuFacts& gpu : driver.gpus)
    EXPECT(!gpu.name.empty() && !gpu.capability.empty() && gpu.memory_bytes > 0);
  EXPECT(nvrtc.version.empty() ? !nvrtc.problem.empty() : !nvrtc.architectures.empty());
  EXPECT((!cache.folder.empty() || !cache.problem.empty()) && cache.entries >= 0 && cache.bytes >= 0 &&
         cache.limit_bytes >= 0);

  EXPECT_THROWS(rig::DeviceError, rig::Context::gpu(static_cast<int>(driver.gpus.size())));
  if (rig::Context().is_gpu()) EXPECT(rig::Context::gpu() == rig::Context());
  else EXPECT(rig::Context::cpu() == rig::Context());
}

}  // namespace

void check_objects() {
  making();
  matrix_members();
  vector_and_scalar_members();
  value_types();
}

void check_contexts() {
  rig::experimental::set_trace(true);
  EXPECT(reduce(vector("1 2"), rig::plus<int>) == 3);
  rig::experimental::set_trace(false);
  counters();
  installation();
}

}  // namespace released
