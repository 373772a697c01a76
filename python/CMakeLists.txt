find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The entry points of pyproject.toml, in the form that an installed package has them in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/pyproject.toml")
file(READ "${PROJECT_SOURCE_DIR}/pyproject.toml" settings)
string(REGEX MATCHALL "\\[project\\.entry-points\\.[^[]*" entry_points "${settings}")
string(REGEX REPLACE "project\\.entry-points\\.|[\";]" "" entry_points "${entry_points}")

# rig_python_package(TARGET FOLDER SOURCE...) makes the build's FOLDER one that Python can import the package from.
function(rig_python_package target folder)
  set(package "${PROJECT_BINARY_DIR}/${folder}/rigblas")
  # In split mode one build serves every Python from 3.10 on.
  nanobind_add_module(${target} BACKEND_MODULE nanobind_backend BACKEND_PYPI nanobind_backend NB_SUPPRESS_WARNINGS ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}")
  rig_warnings(${target})
  # A RUNPATH would hide the interpreter's RPATH. Under conda we would then load the system's older libstdc++, and
  # PyTorch could not be imported after us.
  target_link_options(${target} PRIVATE "LINKER:--disable-new-dtags")
  file(MAKE_DIRECTORY "${package}")
  file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" rigblas/* *.py)
  list(FILTER parts EXCLUDE REGEX __pycache__)
  foreach(part IN LISTS parts)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${part}" "${PROJECT_BINARY_DIR}/${folder}/${part}" SYMBOLIC)
  endforeach()
  set(metadata "${PROJECT_BINARY_DIR}/${folder}/rigblas.dist-info")
  file(WRITE "${metadata}/METADATA" "Metadata-Version: 2.1\nName: rigblas\nVersion: ${PROJECT_VERSION}\n")
  file(WRITE "${metadata}/entry_points.txt" "${entry_points}")
endfunction()

rig_python_package(rigblas_python python binding/default_context.cpp)

# The tests link these objects too, to put them on the emulator.
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
list(FILTER sources EXCLUDE REGEX default_context)
add_library(rigblas_binding OBJECT ${sources})
set_target_properties(rigblas_binding PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_features(rigblas_binding PRIVATE cxx_std_20)
target_compile_definitions(rigblas_binding PRIVATE "$<TARGET_PROPERTY:rigblas_python,COMPILE_DEFINITIONS>")
target_compile_options(rigblas_binding PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-O1>")
target_include_directories(rigblas_binding PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(rigblas_binding SYSTEM PRIVATE ${Python_INCLUDE_DIRS} "${NB_DIR}/include")
rig_warnings(rigblas_binding)
rig_unity_by_folder(rigblas_binding)
target_link_libraries(rigblas_python PRIVATE rigblas_binding rigblas)

set(package "${PROJECT_BINARY_DIR}/python/rigblas")
if(TARGET rigblas_suitesparse)
  add_custom_command(TARGET rigblas_python POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "$<TARGET_FILE:rigblas_suitesparse>" "${package}/libgraphblas.so.9")
endif()
nanobind_add_stub(rigblas_python_stub MODULE _core OUTPUT "${package}/_core.pyi" PYTHON_PATH "${package}"
                  DEPENDS rigblas_python)

if(TARGET rigblas_emulator)
  rig_python_package(python_on_emulator python-emulator "${PROJECT_SOURCE_DIR}/tests/emulator/python_context.cpp")
  target_link_libraries(python_on_emulator PRIVATE rigblas_binding rigblas_emulator rigblas_objects)

  # rig_python_test(BACKEND FOLDER PYTEST_ARGUMENT...)
  function(rig_python_test backend folder)
    add_test(NAME ${backend}/python COMMAND "${Python_EXECUTABLE}" -m pytest --quiet ${ARGN}
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tests/python")
    set(environment "PYTHONPATH=${PROJECT_BINARY_DIR}/${folder}" RIG_DEVICE=${backend} OMP_WAIT_POLICY=passive
        "RIG_TEST_KERNELS=${PROJECT_BINARY_DIR}/kernel-sources" "HYPOTHESIS_STORAGE_DIRECTORY=${CMAKE_CURRENT_BINARY_DIR}")
    set_tests_properties(${backend}/python PROPERTIES LABELS ${backend} ENVIRONMENT "${environment}" COST 1
                         SKIP_RETURN_CODE 77 FIXTURES_REQUIRED kernel_sources)
  endfunction()
  rig_python_test(cpu python)
  rig_python_test(gpu python)
  # Each kernel costs a run of the compiler, so these are only the tests of what Python adds to kernels.
  rig_python_test(emulator python-emulator test_operations.py test_structs.py test_tracing_properties.py)
  if(TARGET MPI::MPI_CXX)
    rig_mpi_test(python env "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "${PROJECT_SOURCE_DIR}/tests/mpi/check" python
                 "${Python_EXECUTABLE}")
  endif()
endif()

if(SKBUILD)
  # A wheel has no links, so the library goes by one name.
  set_property(TARGET rigblas PROPERTY VERSION)
  set_target_properties(rigblas_python rigblas_suitesparse PROPERTIES INSTALL_RPATH "$ORIGIN")
  install(TARGETS rigblas_python rigblas rigblas_suitesparse LIBRARY DESTINATION rigblas NAMELINK_SKIP)
  install(FILES "${package}/_core.pyi" DESTINATION rigblas)
  install(FILES rigblas_networkx_info.py DESTINATION .)
endif()
