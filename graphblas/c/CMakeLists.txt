file(GLOB sources CONFIGURE_DEPENDS *.cpp)

# Tests link these objects too, to put them on the emulator.
add_library(rigblas_c_objects OBJECT ${sources})
set_target_properties(rigblas_c_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(rigblas_c_objects PUBLIC cxx_std_20)
target_include_directories(rigblas_c_objects PUBLIC "${PROJECT_SOURCE_DIR}" include)
target_compile_definitions(rigblas_c_objects PRIVATE RIG_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
  RIG_VERSION_MINOR=${PROJECT_VERSION_MINOR} RIG_VERSION_PATCH=${PROJECT_VERSION_PATCH})
target_link_libraries(rigblas_c_objects PUBLIC fmt::fmt)
rig_warnings(rigblas_c_objects)
rig_unity_by_folder(rigblas_c_objects)

# It is hundreds of functions that pass their arguments on, so optimising more would only slow the build.
target_compile_options(rigblas_c_objects PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-Og>")

add_library(rigblas_c SHARED)
add_library(rigblas::c ALIAS rigblas_c)
set_target_properties(rigblas_c PROPERTIES EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINKER_LANGUAGE CXX INSTALL_RPATH "$ORIGIN" LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_include_directories(rigblas_c INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(rigblas_c PRIVATE rigblas "$<BUILD_INTERFACE:rigblas_c_objects>")
target_link_options(rigblas_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# dlclose must leave it loaded, since the contexts of librigblas last as long as the process, and so do the predefined objects.
target_link_options(rigblas_c PRIVATE "LINKER:-z,nodelete")
