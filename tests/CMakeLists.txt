find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(RAPIDCHECK_INCLUDE rapidcheck.h REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
include(GoogleTest)

# Beside the judge, so that they find the launcher and the data files as it does.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC ${helper_sources})
target_link_libraries(test_helpers PUBLIC judge_layers GTest::gmock fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(test_helpers PUBLIC JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The product's libraries do the work; optimising the tests would only lengthen the build.
target_compile_options(test_helpers PUBLIC -O0)

function(judge_test_program name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_helpers GTest::gtest_main)
  add_dependencies(${name} judge)
endfunction()

function(judge_tests name)
  judge_test_program(${name} ${ARGN})
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

judge_tests(unit_tests support sandbox toolchain input formats evaluator exchange grade reference fuzz)
target_include_directories(unit_tests SYSTEM PRIVATE ${RAPIDCHECK_INCLUDE})
target_link_libraries(unit_tests PRIVATE ${RAPIDCHECK_LIBRARY})
judge_tests(end_to_end_tests end_to_end stress match validate packages install)
target_compile_definitions(end_to_end_tests PRIVATE JUDGE_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(end_to_end_tests installable)
judge_tests(grade_tests grade_command queue)
target_link_libraries(grade_tests PRIVATE PkgConfig::pugixml PkgConfig::sodium)
judge_tests(containment_tests containment)
target_link_libraries(containment_tests PRIVATE PkgConfig::seccomp)

# Not for ctest: scripts/test-cgroup runs them in a virtual machine.
judge_test_program(guest_tests guest)

# The entry is always compiled, so that it cannot rot.
add_library(fuzz_entry OBJECT fuzz/engine/entry.cpp)
target_link_libraries(fuzz_entry PUBLIC judge_layers)
if(JUDGE_FUZZER)
  file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*targets.cpp)
  add_executable(fuzzer ${fuzz_targets})
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks ${benchmark_sources})
target_link_libraries(benchmarks PRIVATE judge_layers fmt::fmt)
add_dependencies(benchmarks judge)
