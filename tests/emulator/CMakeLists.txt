set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS context)

set(RIG_EMULATOR_COMPILER "${CMAKE_CXX_COMPILER}" CACHE FILEPATH "The compiler that the emulator builds kernels with")

# The library's objects with the emulator beside them: what a test program links.
add_library(rigblas_emulator STATIC emulator.cpp scheduler.cpp)
set_target_properties(rigblas_emulator PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(rigblas_emulator PUBLIC rigblas_objects PRIVATE Boost::context)
target_compile_definitions(rigblas_emulator PRIVATE
  "RIG_EMULATOR_COMPILER=\"${RIG_EMULATOR_COMPILER}\"" "RIG_EMULATOR_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
rig_warnings(rigblas_emulator)

if(RIG_HAS_CUDA)
  add_executable(compile_kernels compile_kernels.cpp)
  target_link_libraries(compile_kernels PRIVATE rigblas_objects)
  target_compile_options(compile_kernels PRIVATE -O0)
  rig_warnings(compile_kernels)
endif()

if(TARGET rigblas_tool AND TARGET rigblas_prebuilt)
  add_executable(tool_on_emulator tool_device.cpp "${PROJECT_SOURCE_DIR}/tool/main.cpp")
  target_link_libraries(tool_on_emulator PRIVATE rigblas_tool_objects rigblas_emulator rigblas_objects rigblas_prebuilt)
  target_compile_options(tool_on_emulator PRIVATE -O0)
  rig_warnings(tool_on_emulator)
endif()

# A sanitizer takes each thread to have one stack. It never sees another, since nothing that is on a fibre's stack at a
# switch is instrumented: only the scheduler and the kernels are.
if(RIG_SANITIZE)
  set_source_files_properties(scheduler.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")
endif()
