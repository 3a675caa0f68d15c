find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(RAPIDCHECK_INCLUDE rapidcheck.h REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
include(GoogleTest)

# Beside the judge, so that they find the launcher and the data files as it does.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC ${helper_sources})
target_link_libraries(test_helpers PUBLIC judge_layers GTest::gmock fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(test_helpers PUBLIC JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The product's libraries do the work; optimising the tests would only lengthen the build.
target_compile_options(test_helpers PUBLIC -O0)

function(judge_tests name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_helpers GTest::gtest_main)
  add_dependencies(${name} judge)
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

judge_tests(unit_tests support sandbox toolchain input formats grading exchange reference)
target_include_directories(unit_tests SYSTEM PRIVATE ${RAPIDCHECK_INCLUDE})
target_link_libraries(unit_tests PRIVATE ${RAPIDCHECK_LIBRARY})
judge_tests(end_to_end_tests end_to_end stress match audit packages)
judge_tests(containment_tests containment)
target_link_libraries(containment_tests PRIVATE PkgConfig::seccomp)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks ${benchmark_sources})
target_link_libraries(benchmarks PRIVATE judge_layers fmt::fmt)
add_dependencies(benchmarks judge)
