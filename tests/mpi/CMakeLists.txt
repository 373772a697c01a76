# rig_mpi_test(NAME COMMAND...). The status 77 says that it was skipped.
function(rig_mpi_test name)
  add_test(NAME mpi/${name} COMMAND ${ARGN})
  set_tests_properties(mpi/${name} PROPERTIES LABELS mpi SKIP_RETURN_CODE 77)
endfunction()

if(NOT TARGET MPI::MPI_CXX)
  rig_mpi_test(absent sh -c "echo 'skipped: the tests under mpirun, since the build has no MPI' && exit 77")
  return()
endif()

find_package(fmt REQUIRED)
add_executable(mpi_program program.cpp)
target_link_libraries(mpi_program PRIVATE rigblas MPI::MPI_CXX fmt::fmt)
target_compile_options(mpi_program PRIVATE -O0)
rig_warnings(mpi_program)
foreach(group answers settings failures gpu)
  rig_mpi_test(${group} env RIG_DEVICE=cpu "${CMAKE_CURRENT_SOURCE_DIR}/check" ${group} $<TARGET_FILE:mpi_program>)
endforeach()
