add_executable(unload_library unload.c)
set_target_properties(unload_library PROPERTIES C_STANDARD 11 BUILD_RPATH "$ORIGIN/../lib")
target_include_directories(unload_library PRIVATE "${PROJECT_SOURCE_DIR}/graphblas/c/include")
target_link_libraries(unload_library PRIVATE ${CMAKE_DL_LIBS})
# As an RPATH, which holds even where a sanitizer calls dlopen for the program.
target_link_options(unload_library PRIVATE "LINKER:--disable-new-dtags")
rig_warnings(unload_library)
add_dependencies(unload_library rigblas_c)
add_dependencies(rigblas_tests unload_library)
