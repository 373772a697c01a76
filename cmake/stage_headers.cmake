# Script mode: copies ROOT/graphblas/*.hpp, and every header that they reach, into OUTPUT/graphblas.
# semirings/ and kernels/ move below graphblas/, so that an install claims one name in include/.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${OUTPUT}")
file(GLOB pending RELATIVE "${ROOT}" "${ROOT}/graphblas/*.hpp")
while(pending)
  list(POP_FRONT pending header)
  string(REGEX REPLACE "^graphblas/" "" inner "${header}")
  if(EXISTS "${OUTPUT}/graphblas/${inner}")
    continue()
  endif()
  file(READ "${ROOT}/${header}" text)
  string(REGEX MATCHALL "\n#include \"[^\"]+" included "${text}")
  list(TRANSFORM included REPLACE "\n#include \"" "")
  list(APPEND pending ${included})
  string(REGEX REPLACE "\n#include \"(semirings|kernels)/" "\n#include \"graphblas/\\1/" text "${text}")
  file(WRITE "${OUTPUT}/graphblas/${inner}" "${text}")
endwhile()
