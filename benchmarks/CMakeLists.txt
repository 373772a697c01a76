if(NOT RIG_HAS_CUDA)
  message(WARNING "The benchmark is left out: it compares with cuSPARSE, so it needs the CUDA Toolkit")
  return()
endif()
find_package(GraphBLAS MODULE REQUIRED)
find_package(nlohmann_json REQUIRED)

# It links the library's objects, so that the peers can read the very arrays that rigblas reads.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rigblas_benchmark ${sources})
target_link_libraries(rigblas_benchmark PRIVATE rigblas_objects CUDA::cusparse GraphBLAS::GraphBLAS
                      nlohmann_json::nlohmann_json)
if(TARGET rigblas_prebuilt)
  target_link_libraries(rigblas_benchmark PRIVATE rigblas_prebuilt)
endif()
rig_warnings(rigblas_benchmark)
rig_unity_by_folder(rigblas_benchmark)

# It times the tool's start-up, and looks for the tool in its own folder.
if(TARGET rigblas_tool)
  add_dependencies(rigblas_benchmark rigblas_tool)
endif()

# It loads the C API from ../lib, since SuiteSparse has the same names.
if(TARGET rigblas_c)
  add_dependencies(rigblas_benchmark rigblas_c)
endif()
