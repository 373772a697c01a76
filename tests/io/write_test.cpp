#include "graphblas/io/write.hpp"

#include <array>
#include <bit>

#include "graphblas/io/output_file.hpp"
#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

template <class T>
std::vector<T> awkward_values() {
  using Limits = std::numeric_limits<T>;
  if constexpr (detail::is_complex<T>) {
    std::vector<T> values;
    for (const auto part : awkward_values<decltype(T::real)>()) values.push_back({part, -part});
    return values;
  } else if constexpr (std::is_floating_point_v<T>) {
    // As a float, the last is rounded wrongly by a reader that goes through double.
    return {T{0},     -T{0},        Limits::max(), Limits::denorm_min(), -Limits::infinity(), Limits::quiet_NaN(),
            T{1} / 3, 7.038531e-26F};
  } else {
    return {T{0}, T{1}, Limits::max(), Limits::min()};
  }
}

template <class T>
void check_round_trip() {
  const std::vector<T> values = awkward_values<T>();
  const auto count = std::ssize(values);
  const Scratch scratch;
  const std::string path = scratch.path("out.mtx");
  experimental::write_matrix(
      path, Matrix<T>::from_tuples(count + 1, count + 2, slice(0, count), slice(count, 0, -1), values, context()));
  INFO(scratch.read("out.mtx"));
  const Matrix<T> A = read_matrix<T>(path, context());
  CHECK((A.nrows() == count + 1 && A.ncols() == count + 2 && A.nvals() == count));
  for (Index k = 0; k < count; ++k) {
    const T written = values[k];
    const T read = A.get(k, count - k).value();
    using Bytes = std::array<unsigned char, sizeof(T)>;
    CHECK((std::bit_cast<Bytes>(written) == std::bit_cast<Bytes>(read)));
  }
}

template <class... T>
void check_round_trips() {
  (check_round_trip<T>(), ...);
}

TEST_CASE("writer: every type comes back bit for bit" * cpu_only()) {
  check_round_trips<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t, std::uint16_t,
                    std::uint32_t, std::uint64_t, float, double, Complex<float>, Complex<double>>();
}

TEST_CASE("writer: a matrix that is skew off its diagonal is written as general") {
  const Scratch scratch;
  experimental::write_matrix(scratch.path("A"),
                             Matrix<int>::from_tuples(2, 2, {0, 0, 1, 1}, {0, 1, 0, 1}, {5, -2, 2, 7}, context()));
  CHECK(scratch.read("A") ==
        market("coordinate integer general/%%GraphBLAS type int32_t/2 2 4/1 1 5/1 2 -2/2 1 2/2 2 7"));
}

TEST_CASE("writer: an integer from 2^63 up is marked as unsigned, and no other" * cpu_only()) {
  const Scratch scratch;
  const auto written = [&](std::uint64_t value) {
    experimental::write_matrix(scratch.path("A"),
                               Matrix<std::uint64_t>::from_tuples(1, 1, {0}, {0}, {value}, context()));
    return scratch.read("A");
  };
  CHECK(contains(written(std::uint64_t{1} << 63), "coordinate unsigned-integer general"));
  CHECK(contains(written((std::uint64_t{1} << 63) - 1), "coordinate integer general"));
}

TEST_CASE("writer: a file is replaced only when complete" * cpu_only()) {
  namespace fs = std::filesystem;
  const Scratch scratch;
  const std::string path = scratch.write("result", "old");
  fs::permissions(path, fs::perms::owner_all);
  fs::create_symlink(path, scratch.path("link"));
  experimental::OutputFile(path).write("abandoned");
  CHECK(scratch.read("result") == "old");

  experimental::OutputFile file(scratch.path("link"));
  file.write("new");
  CHECK(scratch.read("result") == "old");
  file.commit();
  CHECK(scratch.read("result") == "new");
  CHECK(fs::status(path).permissions() == fs::perms::owner_all);
  CHECK(fs::is_symlink(scratch.path("link")));
  CHECK(scratch.count_files() == 2);
  CHECK_THROWS_AS(experimental::OutputFile(scratch.path("absent/result")), Error);

  fs::remove(path);
  experimental::OutputFile(scratch.path("link")).commit();
  CHECK((fs::is_symlink(scratch.path("link")) && fs::exists(path)));
  fs::create_symlink("loop", scratch.path("loop"));
  CHECK_THROWS_AS(experimental::OutputFile(scratch.path("loop")), Error);
}

}  // namespace
}  // namespace rig::test
