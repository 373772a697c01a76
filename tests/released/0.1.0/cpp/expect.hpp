// Checks, and a notation for small objects: rows end in ';', and '.' stands where there is no entry.
#pragma once

#include <graphblas/graphblas.hpp>
#include <string>

#define EXPECT(...) released::expect(__FILE__, __LINE__, static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)
#define EXPECT_VECTOR(entries, ...) \
  released::expect_entries(__FILE__, __LINE__, rig::Vector<double>(__VA_ARGS__), entries)
#define EXPECT_MATRIX(entries, ...) \
  released::expect_entries(__FILE__, __LINE__, rig::Matrix<double>(__VA_ARGS__), entries)
#define EXPECT_THROWS(Exception, ...) EXPECT(released::throws<Exception>([&] { static_cast<void>(__VA_ARGS__); }))

namespace released {

using rig::Index, rig::Matrix, rig::Scalar, rig::Vector;

void expect(const char* file, int line, bool holds, const std::string& what);
/// Compares six significant digits.
void expect_entries(const char* file, int line, const Vector<double>& u, const std::string& entries);
void expect_entries(const char* file, int line, const Matrix<double>& A, const std::string& entries);
void skip(const std::string& why);

Matrix<int> matrix(const std::string& entries);
Vector<int> vector(const std::string& entries);

template <class Exception, class Call>
bool throws(const Call& call) {
  try {
    call();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

void check_algorithms();
void check_blas();
void check_contexts();
void check_files();
void check_objects();
void check_operations();
void check_operators();
void check_user_code();

}  // namespace released
