# The CMake package of the drop-in for SuiteSparse:GraphBLAS, with the target and the variables that that one's has.
get_filename_component(GRAPHBLAS_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
get_filename_component(GRAPHBLAS_LIBRARY "${CMAKE_CURRENT_LIST_DIR}/../../libgraphblas.so.9" ABSOLUTE)
set(GRAPHBLAS_LIBRARIES "${GRAPHBLAS_LIBRARY}")
set(GRAPHBLAS_VERSION "${GraphBLAS_VERSION}")
foreach(_graphblas_part MAJOR MINOR PATCH)
  set(GRAPHBLAS_VERSION_${_graphblas_part} "${GraphBLAS_VERSION_${_graphblas_part}}")
endforeach()
unset(_graphblas_part)

if(NOT TARGET SuiteSparse::GraphBLAS)
  add_library(SuiteSparse::GraphBLAS SHARED IMPORTED)
  set_target_properties(SuiteSparse::GraphBLAS PROPERTIES IMPORTED_LOCATION "${GRAPHBLAS_LIBRARY}"
    IMPORTED_SONAME libgraphblas.so.9 INTERFACE_INCLUDE_DIRECTORIES "${GRAPHBLAS_INCLUDE_DIR}")
endif()
if(NOT GraphBLAS_FIND_QUIETLY)
  message(STATUS "GraphBLAS: rigblas, standing in for SuiteSparse:GraphBLAS ${GRAPHBLAS_VERSION}: ${GRAPHBLAS_LIBRARY}")
endif()
