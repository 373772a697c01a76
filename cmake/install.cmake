# A relocatable install of the library, its public headers and the tool, and the same as a CPack archive.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Its paths start from the file's own folder, so that the prefix can be moved.
function(rig_install_pkg_config library headers description)
  set(prefix "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH prefix BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE to_prefix)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${prefix}" OUTPUT_VARIABLE to_libraries)
  cmake_path(RELATIVE_PATH headers BASE_DIRECTORY "${prefix}" OUTPUT_VARIABLE to_headers)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.pc.in" ${library}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${library}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

set(staged "${PROJECT_BINARY_DIR}/include")
set(header_list "${CMAKE_CURRENT_LIST_DIR}/public_headers.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header_list}")
file(STRINGS "${header_list}" headers REGEX "^[a-z]")
add_custom_command(
  OUTPUT "${staged}/graphblas/graphblas.hpp"
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DHEADERS=${headers}" "-DOUTPUT=${staged}"
          -P "${CMAKE_CURRENT_LIST_DIR}/stage_headers.cmake"
  DEPENDS ${headers} "${header_list}" "${CMAKE_CURRENT_LIST_DIR}/stage_headers.cmake"
  COMMENT "Staging the public headers"
  VERBATIM)
add_custom_target(rigblas_headers DEPENDS "${staged}/graphblas/graphblas.hpp")
add_dependencies(rigblas rigblas_headers)
install(DIRECTORY "${staged}/graphblas" TYPE INCLUDE)

install(TARGETS rigblas EXPORT rigblas INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
rig_install_pkg_config(rigblas "${CMAKE_INSTALL_FULL_INCLUDEDIR}" "${PROJECT_DESCRIPTION}, in C++20")
if(TARGET rigblas_c)
  set(c_headers "${PROJECT_SOURCE_DIR}/graphblas/c/include")
  set(expanded "")
  foreach(header functions.h predefined.h)
    add_custom_command(
      OUTPUT "${staged}/${header}"
      COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DINPUT=${c_headers}/rigblas/${header}"
              "-DOUTPUT=${staged}/${header}" -P "${CMAKE_CURRENT_LIST_DIR}/expand_header.cmake"
      DEPENDS "${c_headers}/rigblas/${header}" "${c_headers}/rigblas/constants.h"
              "${CMAKE_CURRENT_LIST_DIR}/expand_header.cmake"
      VERBATIM)
    list(APPEND expanded "${staged}/${header}")
  endforeach()
  add_custom_target(rigblas_c_headers DEPENDS ${expanded})
  add_dependencies(rigblas_c rigblas_c_headers)

  # In a folder of its own, so that it never stands in for another library's GraphBLAS.h.
  install(FILES "${c_headers}/GraphBLAS.h" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rigblas_c")
  install(FILES "${c_headers}/rigblas/constants.h" "${c_headers}/rigblas/generic.h" "${c_headers}/rigblas/standard.h"
          ${expanded} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rigblas_c/rigblas")
  install(TARGETS rigblas_c EXPORT rigblas INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rigblas_c")
  rig_install_pkg_config(rigblas_c "${CMAKE_INSTALL_FULL_INCLUDEDIR}/rigblas_c" "The GraphBLAS C API, on rigblas")

  # The drop-in for SuiteSparse is a prefix of its own, which no search finds unless it is told to.
  set(drop_in "${CMAKE_INSTALL_LIBDIR}/rigblas-suitesparse")
  install(TARGETS rigblas_suitesparse LIBRARY DESTINATION "${drop_in}/lib")
  install(DIRECTORY "${c_headers}/rigblas" graphblas/c/extensions/include/ DESTINATION "${drop_in}/include")
  write_basic_package_version_file(GraphBLASConfigVersion.cmake VERSION 9.4.5 COMPATIBILITY SameMajorVersion)
  install(FILES cmake/GraphBLASConfig.cmake "${PROJECT_BINARY_DIR}/GraphBLASConfigVersion.cmake"
          DESTINATION "${drop_in}/lib/cmake/GraphBLAS")
  install(FILES cmake/GraphBLAS.pc DESTINATION "${drop_in}/lib/pkgconfig")
endif()
install(FILES LICENSE TYPE DOC)
if(TARGET rigblas_tool)
  file(RELATIVE_PATH to_library "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(rigblas_tool PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
  install(TARGETS rigblas_tool)
  if(TARGET rigblas_mpi)
    # A cluster's MPI seldom lies where the loader looks.
    set_target_properties(rigblas_mpi PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}" INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS rigblas_mpi)
  endif()
endif()

# Every dependency is private to the shared library, so the exported target is the whole package.
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rigblas")
install(EXPORT rigblas NAMESPACE rigblas:: FILE rigblas-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(rigblas-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/rigblas-config.cmake "${PROJECT_BINARY_DIR}/rigblas-config-version.cmake"
        DESTINATION "${package_folder}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VENDOR rigblas)
  set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  include(CPack)
endif()
