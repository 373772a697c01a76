# Script mode: copies HEADERS, whose paths are relative to ROOT, into OUTPUT/graphblas.
# semirings/ and kernels/ move below graphblas/, so that an install claims one name in include/.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${OUTPUT}/graphblas")
foreach(header IN LISTS HEADERS)
  file(READ "${ROOT}/${header}" text)
  string(REGEX REPLACE "\n#include \"(semirings|kernels)/" "\n#include \"graphblas/\\1/" text "${text}")
  string(REGEX REPLACE "^graphblas/" "" inner "${header}")
  file(WRITE "${OUTPUT}/graphblas/${inner}" "${text}")
endforeach()
