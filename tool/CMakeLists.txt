find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB tool_sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(rigblas_tool ${tool_sources})
set_target_properties(rigblas_tool PROPERTIES OUTPUT_NAME rigblas BUILD_RPATH_USE_ORIGIN ON)
target_link_libraries(rigblas_tool PRIVATE
  rigblas::rigblas CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt Threads::Threads)
rig_warnings(rigblas_tool)
rig_unity_by_folder(rigblas_tool)

# Only these files include CLI11 or nlohmann-json. They run once, so optimising them would only slow the build.
set_source_files_properties(command_line.cpp doctor.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS "RIG_TOOL_VERSION=\"${PROJECT_VERSION}\"")
