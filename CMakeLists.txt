cmake_minimum_required(VERSION 3.22)
project(judge VERSION 0.3.0 LANGUAGES CXX)

option(JUDGE_TESTS "Build the tests and benchmarks" ON)
option(JUDGE_FUZZER "Build the libFuzzer program; see scripts/fuzz" OFF)
option(JUDGE_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Wimplicit-fallthrough
                    # Designated initializers leave out the fields that keep their defaults.
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 reports it inside std::string's operator+.
endif()
if(JUDGE_WERROR)
  add_compile_options(-Werror)
endif()

# The target `judge` is the whole program, and `judge-NAME` is all that one command needs.
add_custom_target(judge ALL)
add_subdirectory(judge)

if(JUDGE_TESTS)
  enable_testing()
  add_subdirectory(reference)
  add_subdirectory(tests)
endif()
