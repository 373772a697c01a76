# A project that was written for SuiteSparse. scripts/check-package builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(drop_in LANGUAGES C)

find_package(GraphBLAS 9.0 CONFIG REQUIRED)
if(NOT GRAPHBLAS_VERSION_MINOR EQUAL 4)
  message(FATAL_ERROR "the package does not set SuiteSparse's variables")
endif()
add_executable(program program.c)
target_link_libraries(program PRIVATE SuiteSparse::GraphBLAS)
