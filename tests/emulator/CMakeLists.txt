set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS context)

# The library's objects with the emulator beside them: what a test program links.
add_library(rigblas_emulator STATIC emulator.cpp scheduler.cpp)
target_link_libraries(rigblas_emulator PUBLIC rigblas_objects PRIVATE Boost::context)
target_compile_definitions(rigblas_emulator PRIVATE
  "RIG_EMULATOR_COMPILER=\"${CMAKE_CXX_COMPILER}\"" "RIG_EMULATOR_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
rig_warnings(rigblas_emulator)
