# A project that uses the installed judge to test its own solver. It is no part of the judge's build.
cmake_minimum_required(VERSION 3.22)
project(solver_tests CXX)

find_package(judge REQUIRED)
find_package(GTest REQUIRED)

add_executable(solver_test solver_test.cpp)
target_link_libraries(solver_test PRIVATE judge::judge GTest::gtest_main)
target_compile_definitions(solver_test PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")

enable_testing()
add_test(NAME solver_test COMMAND solver_test)
