# One C program, built against rigblas and against SuiteSparse. c_api_test.cpp compares what the two print.
set(program containers.c main.c operations.c predefined.c properties.c support.c user_code.c)

add_executable(c_on_rigblas ${program} departures.c only_rigblas.c backend.cpp ../support/backend.cpp)
target_link_libraries(c_on_rigblas PRIVATE rigblas_c_objects rigblas_emulator)

add_executable(c_on_suitesparse ${program})
target_link_libraries(c_on_suitesparse PRIVATE GraphBLAS::GraphBLAS)

foreach(target c_on_rigblas c_on_suitesparse)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE m)
  rig_warnings(${target})
endforeach()
