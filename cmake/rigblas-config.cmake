# What find_package(rigblas) reads. It defines the target rigblas::rigblas and, if the C API was built, rigblas::c.
# The components are those two: rigblas and c.
include("${CMAKE_CURRENT_LIST_DIR}/rigblas-targets.cmake")

foreach(_rigblas_component IN LISTS rigblas_FIND_COMPONENTS)
  if(TARGET rigblas::${_rigblas_component})
    set(rigblas_${_rigblas_component}_FOUND TRUE)
  else()
    set(rigblas_${_rigblas_component}_FOUND FALSE)
    if(rigblas_FIND_REQUIRED_${_rigblas_component})
      set(rigblas_FOUND FALSE)
      string(CONCAT rigblas_NOT_FOUND_MESSAGE "This install has no component '${_rigblas_component}'. "
                    "The components are rigblas and, if it was built with RIG_C_API, c.")
    endif()
  endif()
endforeach()
unset(_rigblas_component)
