# What find_package(rigblas) reads. It defines the target rigblas::rigblas.
include("${CMAKE_CURRENT_LIST_DIR}/rigblas-targets.cmake")
