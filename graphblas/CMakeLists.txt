find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
# A wheel runs where fmt is not installed.
set(fmt_library "fmt::fmt$<$<BOOL:${SKBUILD}>:-header-only>")
find_package(ZLIB REQUIRED)
find_path(RIG_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The text that kernels are compiled from at run time.
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/semirings/*.hpp" "${PROJECT_SOURCE_DIR}/kernels/*.hpp")
list(FILTER kernel_headers EXCLUDE REGEX "^kernels/cpu/")
list(TRANSFORM kernel_headers PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE kernel_paths)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DHEADERS=${kernel_headers}" -DOUTPUT=embedded.cpp
          -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS ${kernel_paths} "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp storage/*.cpp operations/*.cpp distributed/*.cpp dynamic/*.cpp
     dynamic/expression/*.cpp algorithms/*.cpp blas/*.cpp layers/*.cpp io/*.cpp)
list(FILTER sources EXCLUDE REGEX "/runtime/(cuda_[a-z]+|nvrtc)\\.cpp$")

# Tests link these objects, and so reach what the shared library hides.
add_library(rigblas_objects OBJECT ${sources} "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
set_target_properties(rigblas_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(rigblas_objects PUBLIC cxx_std_20)
target_include_directories(rigblas_objects PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(rigblas_objects SYSTEM PRIVATE "${RIG_XXHASH_INCLUDE_DIR}")
target_link_libraries(rigblas_objects PUBLIC ${fmt_library} OpenMP::OpenMP_CXX ZLIB::ZLIB ${CMAKE_DL_LIBS})
rig_warnings(rigblas_objects)
set_source_files_properties(runtime/installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "RIG_VERSION=\"${PROJECT_VERSION}\";RIG_CUDA_VERSION=\"${RIG_CUDA_VERSION}\"")

if(RIG_HAS_CUDA)
  target_sources(rigblas_objects PRIVATE
    runtime/cuda_backend.cpp runtime/cuda_driver.cpp runtime/cuda_memory.cpp runtime/cuda_nccl.cpp
    runtime/cuda_stream.cpp runtime/cuda_primitives.cu runtime/cuda_probe.cu runtime/nvrtc.cpp)
  target_link_libraries(rigblas_objects PUBLIC CUDA::cudart_static)
  target_compile_definitions(rigblas_objects PUBLIC RIG_HAS_CUDA PRIVATE RIG_ENLISTS_TYPES)
  set_source_files_properties(runtime/nvrtc.cpp PROPERTIES COMPILE_DEFINITIONS
    "RIG_NVRTC_NAME=\"libnvrtc.so.${CUDAToolkit_VERSION_MAJOR}\";RIG_NVRTC_FOLDER=\"${CUDAToolkit_LIBRARY_DIR}\"")
  if(RIG_NVTX_INCLUDE_DIR)
    set_source_files_properties(runtime/trace.cpp PROPERTIES COMPILE_DEFINITIONS RIG_HAS_NVTX)
  endif()
else()
  target_sources(rigblas_objects PRIVATE runtime/cuda_absent.cpp)
endif()
rig_unity_by_folder(rigblas_objects)
rig_precompile(rigblas_objects <algorithm> <cmath> <functional> <map> <memory> <mutex> <numeric> <vector> <fmt/core.h>)

add_library(rigblas SHARED)
add_library(rigblas::rigblas ALIAS rigblas)
# Users' programs hold the CPU's loops, and so the layouts of their arguments, which any minor release may change.
set_target_properties(rigblas PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} LINKER_LANGUAGE CXX)
target_compile_features(rigblas PUBLIC cxx_std_20)
target_include_directories(rigblas PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(rigblas PRIVATE "$<BUILD_INTERFACE:rigblas_objects>")
target_link_options(rigblas PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
# dlclose must leave it, and so OpenMP, loaded: their threads and the shared contexts last as long as the process.
target_link_options(rigblas PRIVATE "LINKER:-z,nodelete")
set_target_properties(rigblas PROPERTIES LINK_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/exports.map")

if(RIG_KERNEL_ARCHITECTURES)
  add_subdirectory(prebuild)
endif()
if(RIG_C_API OR RIG_TESTS)
  add_subdirectory(c)
endif()
