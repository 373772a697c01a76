# Each exits with 0 if its result is right, and scripts/test runs them.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  get_filename_component(example "${source}" NAME_WE)
  add_executable(${example} "${source}")
  target_link_libraries(${example} PRIVATE rigblas::rigblas)
  rig_warnings(${example})
  if(RIG_TESTS)
    target_compile_options(${example} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-O1>")
  endif()
endforeach()

# This one allocates device memory of its own.
if(RIG_HAS_CUDA)
  target_link_libraries(conjugate_gradients PRIVATE CUDA::cudart_static)
  target_compile_definitions(conjugate_gradients PRIVATE WITH_CUDA)
endif()
