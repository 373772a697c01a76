find_package(doctest REQUIRED)
add_subdirectory(emulator)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(rigblas_tests ${test_sources})
target_link_libraries(rigblas_tests PRIVATE rigblas_emulator doctest::doctest)
target_compile_options(rigblas_tests PRIVATE -O0)
rig_warnings(rigblas_tests)

foreach(backend cpu emulator gpu)
  add_test(NAME ${backend} COMMAND rigblas_tests)
  set_tests_properties(${backend} PROPERTIES ENVIRONMENT RIG_TEST_BACKEND=${backend} SKIP_RETURN_CODE 77)
endforeach()
