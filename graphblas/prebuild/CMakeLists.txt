# It links the library's objects, from which it learns the portable bodies and the types. The tool adds its own.
add_executable(prebuild_kernels main.cpp)
target_link_libraries(prebuild_kernels PRIVATE rigblas_objects)
rig_warnings(prebuild_kernels)

add_custom_command(
  OUTPUT prebuilt_kernels.cpp
  COMMAND prebuild_kernels "${CMAKE_CURRENT_SOURCE_DIR}/kernels.txt" prebuilt_kernels.cpp ${RIG_KERNEL_ARCHITECTURES}
  DEPENDS prebuild_kernels kernels.txt
  COMMENT "Compiling the kernels that come with the library"
  VERBATIM)

add_library(rigblas_prebuilt OBJECT "${CMAKE_CURRENT_BINARY_DIR}/prebuilt_kernels.cpp")
set_target_properties(rigblas_prebuilt PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)
target_compile_features(rigblas_prebuilt PRIVATE cxx_std_20)
target_include_directories(rigblas_prebuilt PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(rigblas PRIVATE "$<BUILD_INTERFACE:rigblas_prebuilt>")
