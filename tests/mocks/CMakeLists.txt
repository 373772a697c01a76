# Libraries that tests make the tool load in place of NVIDIA's. They lie in mocks/, beside the test program.
foreach(mock driver profiler nvrtc)
  add_library(rigblas_mock_${mock} MODULE ${mock}.cpp)
  set_target_properties(rigblas_mock_${mock} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mocks")
  target_compile_features(rigblas_mock_${mock} PRIVATE cxx_std_20)
  target_include_directories(rigblas_mock_${mock} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  rig_warnings(rigblas_mock_${mock})
  add_dependencies(rigblas_tests rigblas_mock_${mock})
endforeach()
set_target_properties(rigblas_mock_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)
set_target_properties(rigblas_mock_profiler PROPERTIES OUTPUT_NAME profiler)
set_target_properties(rigblas_mock_nvrtc PROPERTIES OUTPUT_NAME nvrtc)

# Only its name matters.
add_library(rigblas_mock_builtins SHARED driver.cpp)
set_target_properties(rigblas_mock_builtins PROPERTIES
  OUTPUT_NAME nvrtc-builtins SUFFIX .so.99.1 LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mocks")
add_dependencies(rigblas_tests rigblas_mock_builtins)

# The library's objects on a mock of all of CUDA. It has the driver's name, under which the library looks for it.
add_library(rigblas_mock_gpus SHARED gpus.cpp)
set_target_properties(rigblas_mock_gpus PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mocks/gpus")
target_compile_features(rigblas_mock_gpus PUBLIC cxx_std_20)
target_include_directories(rigblas_mock_gpus PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(rigblas_mock_gpus SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})

find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(ZLIB REQUIRED)
add_executable(on_mock_gpus on_mock_gpus.cpp "$<FILTER:$<TARGET_OBJECTS:rigblas_objects>,EXCLUDE,\\.cu\\.o$>")
target_link_libraries(on_mock_gpus PRIVATE
  rigblas_mock_gpus doctest::doctest fmt::fmt OpenMP::OpenMP_CXX ZLIB::ZLIB ${CMAKE_DL_LIBS})
# As an RPATH, which the loader tries before a real driver in LD_LIBRARY_PATH.
target_link_options(on_mock_gpus PRIVATE "LINKER:--disable-new-dtags")
set_target_properties(on_mock_gpus PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
add_dependencies(rigblas_tests on_mock_gpus)
foreach(target rigblas_mock_gpus on_mock_gpus)
  target_compile_options(${target} PRIVATE -O0)
  rig_warnings(${target})
endforeach()
