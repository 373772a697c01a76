cmake_minimum_required(VERSION 3.25)
project(rigblas VERSION 0.1.0 DESCRIPTION "GraphBLAS on NVIDIA GPUs" LANGUAGES CXX)

option(RIG_CUDA "Build the CUDA back end, if the CUDA Toolkit is found" ON)
option(RIG_TESTS "Build the tests" OFF)
option(RIG_WERROR "Treat warnings as errors" OFF)
option(RIG_ASSERTS "Check internal invariants in every build type" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(cmake/warnings.cmake)
include(cmake/cuda.cmake)
add_subdirectory(graphblas)

if(RIG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
