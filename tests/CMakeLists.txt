find_package(doctest REQUIRED)
find_package(GraphBLAS 7.4 REQUIRED)
add_subdirectory(emulator)
add_subdirectory(c)

# The names of the library's kernels and paths, so that the suite fails on a new one that it never runs.
file(GLOB choosing_sources CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/graphblas/operations/*.cpp" "${PROJECT_SOURCE_DIR}/graphblas/storage/*.cpp")
add_custom_command(
  OUTPUT path_names.cpp
  COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${choosing_sources}" -DOUTPUT=path_names.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/conformance/list_paths.cmake"
  DEPENDS ${choosing_sources} conformance/list_paths.cmake
  VERBATIM)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp blas/*.cpp faults/*.cpp support/*.cpp conformance/*.cpp)
list(REMOVE_DUPLICATES test_sources)
add_executable(rigblas_tests ${test_sources} "${CMAKE_CURRENT_BINARY_DIR}/path_names.cpp")
target_link_libraries(rigblas_tests PRIVATE GraphBLAS::GraphBLAS)

# The tests that use threads, on their own: all that the build for ThreadSanitizer has to compile.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_executable(rigblas_thread_tests EXCLUDE_FROM_ALL ${support_sources} faults/threads_test.cpp unit/updates_test.cpp
               blas/linear_operator_test.cpp blas/arrays.cpp)
set_target_properties(rigblas_thread_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

foreach(program rigblas_tests rigblas_thread_tests)
  target_link_libraries(${program} PRIVATE rigblas_emulator doctest::doctest)
  target_compile_definitions(${program} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
  target_compile_options(${program} PRIVATE -O0)
  rig_warnings(${program})
  rig_unity_by_folder(${program})
endforeach()
add_subdirectory(guest)
if(RIG_HAS_CUDA AND RIG_NVTX_INCLUDE_DIR)
  add_subdirectory(mocks)
endif()

foreach(backend cpu emulator gpu)
  add_test(NAME ${backend} COMMAND rigblas_tests)
  set_tests_properties(${backend} PROPERTIES ENVIRONMENT RIG_TEST_BACKEND=${backend} SKIP_RETURN_CODE 77)
endforeach()
