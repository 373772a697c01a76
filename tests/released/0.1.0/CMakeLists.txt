# Programs written against rigblas 0.1.0, built as a user would build them. ctest runs them on the default context.
cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES C CXX)
enable_testing()

find_package(rigblas 0.1 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(RIGBLAS_TOOL rigblas REQUIRED)

# One translation unit, since reading the headers is most of the work.
add_executable(cpp_api cpp/algorithms.cpp cpp/blas.cpp cpp/files.cpp cpp/main.cpp cpp/objects.cpp cpp/operations.cpp
               cpp/operators.cpp cpp/user_code.cpp)
set_target_properties(cpp_api PROPERTIES UNITY_BUILD ON)
target_link_libraries(cpp_api PRIVATE rigblas::rigblas)

add_executable(c_api c/expect.c c/main.c c/methods.c c/operations.c c/predefined.c c/typed.c)
add_executable(c_serialized c/expect.c c/serialized.c)
foreach(program c_api c_serialized)
  set_target_properties(${program} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_compile_options(${program} PRIVATE -Werror=implicit-function-declaration -Werror=incompatible-pointer-types)
  target_link_libraries(${program} PRIVATE rigblas::c m)
endforeach()

add_test(NAME cpp COMMAND cpp_api)
add_test(NAME c COMMAND c_api)
add_test(NAME c_blocking COMMAND c_api blocking)
add_test(NAME serialized COMMAND c_serialized "${PROJECT_SOURCE_DIR}/serialized")
add_test(NAME tool COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tool.py" "${RIGBLAS_TOOL}")
