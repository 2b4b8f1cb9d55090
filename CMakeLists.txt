cmake_minimum_required(VERSION 3.28)
project(svdlab VERSION 0.2.0 LANGUAGES C CXX)

option(SVDLAB_APP "Build the application as well as the core" ON)
option(SVDLAB_TESTS "Build the tests and benchmarks" ON)
option(SVDLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/flags.cmake)
include(cmake/sources.cmake)

add_subdirectory(core)
if(SVDLAB_APP)
  add_subdirectory(web)
endif()
if(SVDLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
