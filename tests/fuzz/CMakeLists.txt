# A project of its own, since it needs clang, and of the library only the parsers and the sort that they use.
cmake_minimum_required(VERSION 3.25)
project(rigblas_fuzz LANGUAGES CXX)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

set(root "${PROJECT_SOURCE_DIR}/../..")
file(GLOB sources CONFIGURE_DEPENDS "${root}/graphblas/io/*.cpp")
list(FILTER sources EXCLUDE REGEX "/(assemble|drawn_graph|generate|output_file|read|write)\\.cpp$")
add_executable(fuzz_parsers parsers.cpp ${sources} "${root}/graphblas/runtime/host_backend.cpp"
               "${root}/graphblas/runtime/parallel.cpp")

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_features(fuzz_parsers PRIVATE cxx_std_20)
target_compile_options(fuzz_parsers PRIVATE -O1 -gline-tables-only -Wno-pass-failed ${sanitizers})
target_compile_definitions(fuzz_parsers PRIVATE _GLIBCXX_ASSERTIONS)
target_include_directories(fuzz_parsers PRIVATE "${root}")
target_link_options(fuzz_parsers PRIVATE ${sanitizers})
target_link_libraries(fuzz_parsers PRIVATE fmt::fmt OpenMP::OpenMP_CXX ZLIB::ZLIB)
