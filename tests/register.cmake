# ctest reads this each time it starts. It makes a test BACKEND/FILE of each file that has test cases, labelled with the
# back end. A process for each file, not for each case, spares GPU contexts and the loading of kernels.
set(rig_root "${CMAKE_CURRENT_LIST_DIR}/..")

# Sets `tests` to their names.
function(rig_register_backend program backend)
  set(ENV{RIG_TEST_BACKEND} ${backend})
  execute_process(COMMAND "${program}" --list-files RESULT_VARIABLE status OUTPUT_VARIABLE files)
  unset(ENV{RIG_TEST_BACKEND})

  if(status EQUAL 0)
    string(REGEX MATCHALL "[^\n]+" files "${files}")
    set(tests "")
    foreach(file IN LISTS files)
      add_test(${backend}/${file} "${program}" --file ${file})
      list(APPEND tests ${backend}/${file})
    endforeach()
    set_tests_properties(${tests} PROPERTIES SKIP_REGULAR_EXPRESSION "tally: [a-z]+ 0 passed, 0 failed")
  else()
    # One test says why: it is skipped if the machine lacks the back end, and fails for any other reason.
    set(tests ${backend})
    add_test(${backend} "${program}")
    set_tests_properties(${backend} PROPERTIES SKIP_RETURN_CODE 77)
  endif()

  # Tests share the cores, so their threads must not spin. A few threads each are enough to show a race.
  set(environment RIG_TEST_BACKEND=${backend} OMP_WAIT_POLICY=passive ${ARGN})
  if(NOT DEFINED ENV{OMP_NUM_THREADS})
    list(APPEND environment OMP_NUM_THREADS=3)
  endif()
  set_tests_properties(${tests} PROPERTIES LABELS ${backend} ENVIRONMENT "${environment}")
  set(tests ${tests} PARENT_SCOPE)
endfunction()

function(rig_register_suite program build)
  set(sources "${build}/kernel-sources")
  add_test(emulator/start rm -rf "${sources}")
  set_tests_properties(emulator/start PROPERTIES FIXTURES_SETUP kernel_sources)
  rig_register_backend("${program}" emulator "RIG_TEST_KERNELS=${sources}")
  set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED kernel_sources)

  add_test(emulator/nvrtc "${rig_root}/scripts/check-kernels")
  set_tests_properties(emulator/nvrtc PROPERTIES LABELS emulator DEPENDS "${tests};emulator/python" COST 1
    ENVIRONMENT "RIG_BUILD_DIR=${build}" SKIP_REGULAR_EXPRESSION "rigblas: skipped")

  rig_register_backend("${program}" gpu)
  rig_register_backend("${program}" cpu)
endfunction()
