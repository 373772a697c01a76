find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# The tests put these on the emulator, in place of the device that device.cpp chooses.
file(GLOB tool_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp commands/*.cpp)
list(REMOVE_ITEM tool_sources device.cpp main.cpp mpi_main.cpp)
add_library(rigblas_tool_objects OBJECT ${tool_sources})
target_compile_features(rigblas_tool_objects PUBLIC cxx_std_20)
target_include_directories(rigblas_tool_objects PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(rigblas_tool_objects PUBLIC fmt::fmt Threads::Threads PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
rig_warnings(rigblas_tool_objects)
rig_unity_by_folder(rigblas_tool_objects)

add_executable(rigblas_tool device.cpp main.cpp)
set_target_properties(rigblas_tool PROPERTIES OUTPUT_NAME rigblas BUILD_RPATH_USE_ORIGIN ON)
target_link_libraries(rigblas_tool PRIVATE rigblas_tool_objects rigblas::rigblas)
rig_warnings(rigblas_tool)
rig_unity_by_folder(rigblas_tool)

if(TARGET MPI::MPI_CXX)
  add_executable(rigblas_mpi mpi_main.cpp)
  set_target_properties(rigblas_mpi PROPERTIES OUTPUT_NAME rigblas-mpi BUILD_RPATH_USE_ORIGIN ON)
  target_link_libraries(rigblas_mpi PRIVATE rigblas_tool_objects rigblas::rigblas MPI::MPI_CXX)
  rig_warnings(rigblas_mpi)
endif()

# The library is built with kernels for the commands' operators, which only these objects know.
if(TARGET prebuild_kernels)
  target_compile_definitions(rigblas_tool_objects PRIVATE RIG_ENLISTS_TYPES)
  target_sources(prebuild_kernels PRIVATE device.cpp)
  target_link_libraries(prebuild_kernels PRIVATE rigblas_tool_objects)
endif()

# Only these files include CLI11 or nlohmann-json. They run once, so optimising them would only slow the build.
set_source_files_properties(command_line.cpp doctor.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS "RIG_TOOL_VERSION=\"${PROJECT_VERSION}\"")
