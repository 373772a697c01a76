#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>

#include "graphblas/errors.hpp"
#include "tests/support/backend.hpp"

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  try {
    rig::test::context();
  } catch (const rig::DeviceError& error) {
    std::printf("skipped: %s\n", error.what());
    return kSkipped;
  }
  return doctest::Context(argc, argv).run();
}
