# A project of its own, since it needs clang, and of the library only the parsers and the sort that they use.
cmake_minimum_required(VERSION 3.25)
project(rigblas_fuzz LANGUAGES CXX)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

set(root "${PROJECT_SOURCE_DIR}/../..")
file(GLOB sources CONFIGURE_DEPENDS "${root}/graphblas/io/*.cpp")
list(FILTER sources EXCLUDE REGEX "/(assemble|drawn_graph|generate|load|output_file|read|save|write)\\.cpp$")
set(others runtime/host_backend.cpp runtime/parallel.cpp runtime/spelling.cpp storage/blob.cpp)
list(TRANSFORM others PREPEND "${root}/graphblas/")
add_library(readers OBJECT ${sources} ${others})

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_features(readers PUBLIC cxx_std_20)
target_compile_options(readers PUBLIC -O1 -gline-tables-only -Wno-pass-failed ${sanitizers})
target_compile_definitions(readers PUBLIC _GLIBCXX_ASSERTIONS)
target_include_directories(readers PUBLIC "${root}")
target_link_options(readers PUBLIC ${sanitizers})
target_link_libraries(readers PUBLIC fmt::fmt OpenMP::OpenMP_CXX ZLIB::ZLIB)

foreach(target parsers saved)
  add_executable(fuzz_${target} ${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE readers)
endforeach()
