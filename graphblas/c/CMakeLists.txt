# Two libraries come from these sources: librigblas_c, which is the standard, and the drop-in for SuiteSparse, which
# adds extensions/. All are compiled once, with the drop-in's header, and exports.map says what each library shows.

# rig_c_objects(TARGET SOURCE...). Tests link the objects too, to put them on the emulator.
function(rig_c_objects target)
  add_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}" extensions/include include)
  target_compile_definitions(${target} PRIVATE RIG_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
    RIG_VERSION_MINOR=${PROJECT_VERSION_MINOR} RIG_VERSION_PATCH=${PROJECT_VERSION_PATCH})
  target_link_libraries(${target} PUBLIC fmt::fmt)
  rig_warnings(${target})
  rig_unity_by_folder(${target})
  # It is hundreds of functions that pass their arguments on, so optimising more would only slow the build.
  target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-Og>")
endfunction()

# rig_c_library(TARGET EXPORTS OWN_OBJECTS)
function(rig_c_library target exports own_objects)
  cmake_path(ABSOLUTE_PATH exports)
  add_library(${target} SHARED)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS "${exports}")
  target_link_libraries(${target} PRIVATE rigblas "$<BUILD_INTERFACE:rigblas_c_objects;${own_objects}>")
  # dlclose must leave it loaded, since the contexts of librigblas last as long as the process, and so do the predefined objects.
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,nodelete")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/standard\\.cpp$")
rig_c_objects(rigblas_c_objects ${sources})

rig_c_objects(rigblas_c_standard standard.cpp)
rig_c_library(rigblas_c exports.map rigblas_c_standard)
add_library(rigblas::c ALIAS rigblas_c)
set_target_properties(rigblas_c PROPERTIES EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  INSTALL_RPATH "$ORIGIN")
target_include_directories(rigblas_c INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS extensions/*.cpp)
rig_c_objects(rigblas_c_extensions ${sources})
set_source_files_properties(extensions/algebra/extra_operators.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O2>")
find_package(OpenMP REQUIRED COMPONENTS CXX)
target_link_libraries(rigblas_c_extensions PRIVATE OpenMP::OpenMP_CXX)
rig_c_library(rigblas_suitesparse extensions/exports.map rigblas_c_extensions)
# In a folder of its own, or the tests and the benchmark would load it in place of their reference.
set_target_properties(rigblas_suitesparse PROPERTIES OUTPUT_NAME graphblas SOVERSION 9 INSTALL_RPATH "$ORIGIN/../.."
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/rigblas-suitesparse/lib")
