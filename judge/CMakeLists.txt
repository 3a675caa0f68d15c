find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

# One library per folder. USES lists the layers below it; LIBRARIES are its private dependencies.
function(judge_layer name)
  cmake_parse_arguments(layer "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(judge_${name} STATIC ${sources})
  list(TRANSFORM layer_USES PREPEND judge_)
  target_include_directories(judge_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt ${layer_LIBRARIES})
endfunction()

judge_layer(support LIBRARIES PkgConfig::sodium PkgConfig::yaml Threads::Threads)
judge_layer(sandbox USES support LIBRARIES Boost::headers PkgConfig::seccomp)
target_compile_definitions(judge_sandbox PRIVATE BOOST_PROCESS_USE_STD_FS)
judge_layer(toolchain USES sandbox)
judge_layer(input USES support)
judge_layer(problem USES input toolchain)
judge_layer(formats USES problem)
judge_layer(grading USES problem)
judge_layer(report USES grading LIBRARIES nlohmann_json::nlohmann_json)

add_library(judge_layers INTERFACE)
target_link_libraries(judge_layers INTERFACE judge_report judge_formats)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judge ${cli_sources})
target_link_libraries(judge PRIVATE judge_layers fmt::fmt CLI11::CLI11)
set_source_files_properties(cli/parser.cpp PROPERTIES COMPILE_DEFINITIONS JUDGE_VERSION="${PROJECT_VERSION}")
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The launcher is static and takes only what it needs, to start fast and stay small.
file(GLOB launcher_sources CONFIGURE_DEPENDS sandbox/launcher/*.cpp)
add_executable(judge_launcher ${launcher_sources} sandbox/protocol.cpp support/error.cpp support/fd.cpp)
target_include_directories(judge_launcher PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(judge_launcher PRIVATE -static)
set_target_properties(judge_launcher PROPERTIES OUTPUT_NAME judge-launcher
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
add_dependencies(judge judge_launcher)

# The judge finds its files relative to itself, so the build folder is laid out like an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/toolchain/data ${PROJECT_BINARY_DIR}/share/judge/data SYMBOLIC)
foreach(folder problems reference)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/judge/${folder} SYMBOLIC)
endforeach()
