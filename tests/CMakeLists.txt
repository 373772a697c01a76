find_package(doctest REQUIRED)
find_package(GraphBLAS 7.4 REQUIRED)
add_subdirectory(emulator)
add_subdirectory(c)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp blas/*.cpp faults/*.cpp support/*.cpp conformance/*.cpp)
list(REMOVE_DUPLICATES test_sources)
add_executable(rigblas_tests ${test_sources})
target_link_libraries(rigblas_tests PRIVATE GraphBLAS::GraphBLAS)

# The tests that use threads, on their own: all that the build for ThreadSanitizer has to compile.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_executable(rigblas_thread_tests EXCLUDE_FROM_ALL ${support_sources} faults/threads_test.cpp unit/updates_test.cpp
               blas/analysis_test.cpp blas/linear_operator_test.cpp blas/arrays.cpp)
set_target_properties(rigblas_thread_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

foreach(program rigblas_tests rigblas_thread_tests)
  target_link_libraries(${program} PRIVATE rigblas_emulator doctest::doctest)
  target_compile_definitions(${program} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
  target_compile_options(${program} PRIVATE -O0)
  rig_warnings(${program})
  rig_unity_by_folder(${program})
endforeach()
rig_precompile(rigblas_tests <filesystem> <fstream> <functional> <random> <set> <sstream> <doctest/doctest.h> <fmt/core.h>
               <graphblas/graphblas.hpp>)
# It has doctest's implementation, which that header has only after a macro.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
add_subdirectory(guest)
add_subdirectory(mpi)
add_subdirectory(tool)
if(RIG_HAS_CUDA AND RIG_NVTX_INCLUDE_DIR)
  add_subdirectory(mocks)
endif()

# ctest asks the program for its files, and makes a test of each for every back end.
set(suite rigblas_tests)
if(RIG_SANITIZE STREQUAL "thread")
  set(suite rigblas_thread_tests)
endif()
file(GENERATE OUTPUT register.cmake CONTENT "include([[${CMAKE_CURRENT_SOURCE_DIR}/register.cmake]])
rig_register_suite([[$<TARGET_FILE:${suite}>]] [[${PROJECT_BINARY_DIR}]])
")
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/register.cmake")

if(TARGET tool_on_emulator)
  add_test(NAME emulator/first-run COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-first-run")
  set_tests_properties(emulator/first-run PROPERTIES LABELS emulator
    ENVIRONMENT "RIG_BUILD_DIR=${PROJECT_BINARY_DIR};OMP_WAIT_POLICY=passive")
endif()
add_test(NAME layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers")
set_tests_properties(layers PROPERTIES LABELS scripts)
add_test(NAME unassigned COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/unassigned/check" "${CMAKE_CXX_COMPILER}")
set_tests_properties(unassigned PROPERTIES LABELS scripts)
if(RIG_INSTALL AND RIG_EXAMPLES)
  add_test(NAME package COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-package")
  set_tests_properties(package PROPERTIES LABELS scripts ENVIRONMENT "RIG_BUILD_DIR=${PROJECT_BINARY_DIR}" COST 1)
endif()
