# A user's project. scripts/check-package builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C CXX)

if(RIGBLAS_URL)
  include(FetchContent)
  FetchContent_Declare(rigblas GIT_REPOSITORY "${RIGBLAS_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(rigblas)
else()
  find_package(rigblas 0.1 QUIET COMPONENTS nonsense)
  if(rigblas_FOUND)
    message(FATAL_ERROR "rigblas was found with a component that it does not have")
  endif()
  find_package(rigblas 0.1 REQUIRED COMPONENTS rigblas c OPTIONAL_COMPONENTS nonsense)
  if(NOT rigblas_c_FOUND OR rigblas_nonsense_FOUND)
    message(FATAL_ERROR "rigblas does not say which components it has")
  endif()
endif()

add_executable(user user.cpp)
target_link_libraries(user PRIVATE rigblas::rigblas)

add_executable(c_user user.c)
target_link_libraries(c_user PRIVATE rigblas::c)
