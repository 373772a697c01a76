# Finds SuiteSparse:GraphBLAS, which the tests and benchmarks compare with. The library itself never links it.
#
# It looks under GraphBLAS_ROOT (a CMake or environment variable), then in the system's folders, then where
# scripts/test installs it.
# Sets GraphBLAS_FOUND and GraphBLAS_VERSION, and defines the target GraphBLAS::GraphBLAS.
set(_graphblas_cache "$ENV{XDG_CACHE_HOME}")
if(NOT IS_ABSOLUTE "${_graphblas_cache}")
  set(_graphblas_cache "$ENV{HOME}/.cache")
endif()
find_path(GraphBLAS_INCLUDE_DIR GraphBLAS.h PATH_SUFFIXES suitesparse PATHS "${_graphblas_cache}/rigblas/suitesparse/include")
unset(_graphblas_cache)

if(GraphBLAS_INCLUDE_DIR)
  # Enum values differ between releases, so the library is looked for beside the header first.
  string(REGEX REPLACE "/include(/suitesparse)?/?$" "" _graphblas_prefix "${GraphBLAS_INCLUDE_DIR}")
  find_library(GraphBLAS_LIBRARY graphblas HINTS "${_graphblas_prefix}"
               PATH_SUFFIXES "lib/${CMAKE_LIBRARY_ARCHITECTURE}" lib64 lib)

  file(STRINGS "${GraphBLAS_INCLUDE_DIR}/GraphBLAS.h" _graphblas_numbers
       REGEX "^#define GxB_IMPLEMENTATION_(MAJOR|MINOR|SUB) +[0-9]+")
  list(TRANSFORM _graphblas_numbers REPLACE "^[^0-9]*([0-9]+).*$" "\\1")
  list(JOIN _graphblas_numbers "." GraphBLAS_VERSION)
  unset(_graphblas_prefix)
  unset(_graphblas_numbers)
endif()
mark_as_advanced(GraphBLAS_INCLUDE_DIR GraphBLAS_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(GraphBLAS
  REQUIRED_VARS GraphBLAS_LIBRARY GraphBLAS_INCLUDE_DIR
  VERSION_VAR GraphBLAS_VERSION
  REASON_FAILURE_MESSAGE "Install libgraphblas-dev, or set GraphBLAS_ROOT to where SuiteSparse:GraphBLAS is installed.")

if(GraphBLAS_FOUND AND NOT TARGET GraphBLAS::GraphBLAS)
  add_library(GraphBLAS::GraphBLAS UNKNOWN IMPORTED)
  set_target_properties(GraphBLAS::GraphBLAS PROPERTIES
    IMPORTED_LOCATION "${GraphBLAS_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${GraphBLAS_INCLUDE_DIR}")
endif()
