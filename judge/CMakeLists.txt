find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libarchive libmicrohttpd>=0.9.74 libseccomp>=2.5 libsodium libxxhash>=0.8 md4c
                  md4c-html pugixml sqlite3 libutf8proc yaml-cpp)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)
find_path(MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)
pkg_check_modules(nats IMPORTED_TARGET libnats>=3.4)
pkg_check_modules(toml IMPORTED_TARGET tomlplusplus>=3.1)
set(JUDGE_KATEX_FOLDER /usr/share/javascript/katex CACHE PATH "Where katex.min.js, katex.min.css and fonts/ are")
set(JUDGE_CODEMIRROR_FOLDER /usr/share/javascript/codemirror CACHE PATH "Where the lib/, mode/ and addon/ of CodeMirror 5 are")

# Every layer is compiled with the same definitions, so that they can share a precompiled header.
add_library(judge_settings INTERFACE)
target_include_directories(judge_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(judge_settings INTERFACE PkgConfig::libraries $<TARGET_NAME_IF_EXISTS:PkgConfig::nats>
                      $<TARGET_NAME_IF_EXISTS:PkgConfig::toml>
                      ${CSV_LIBRARY} ${CCTZ_LIBRARY} Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json tsl::robin_map Threads::Threads)
target_compile_definitions(judge_settings INTERFACE JUDGE_HAS_QUEUE=$<BOOL:${nats_FOUND}>
                           JUDGE_HAS_TOML=$<BOOL:${toml_FOUND}>
                           JUDGE_KATEX_FOLDER="${JUDGE_KATEX_FOLDER}" JUDGE_CODEMIRROR_FOLDER="${JUDGE_CODEMIRROR_FOLDER}"
                           JUDGE_VERSION="${PROJECT_VERSION}")

# Optimising fully takes the compiler half as long again, so it is kept for the HOT layers, whose loops go over the
# bytes of tests. GCC needs a precompiled header for each level.
add_library(judge_cold INTERFACE)
target_compile_options(judge_cold INTERFACE $<$<CONFIG:Release>:-O1>)
add_library(judge_hot INTERFACE)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(level hot cold)
  add_library(judge_${level}_header OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(judge_${level}_header PRIVATE judge_settings judge_${level})
  target_precompile_headers(judge_${level}_header PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <filesystem>
                            <fmt/core.h> <functional> <map> <memory> <mutex> <optional> <set> <stop_token> <string>
                            <variant> <vector>)
endforeach()

# One library per folder; USES lists the layers below it. Its files are compiled in batches, so no two of them may
# define the same name.
function(judge_layer name)
  cmake_parse_arguments(layer "HOT" "" "USES;EXCLUDE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
  list(REMOVE_ITEM sources "" ${layer_EXCLUDE})
  list(TRANSFORM layer_USES PREPEND judge_)
  set(level cold)
  if(layer_HOT)
    set(level hot)
  endif()
  add_library(judge_${name} STATIC ${sources})
  target_link_libraries(judge_${name} PUBLIC ${layer_USES} judge_settings PRIVATE judge_${level})
  target_precompile_headers(judge_${name} REUSE_FROM judge_${level}_header)
  set_target_properties(judge_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
endfunction()

judge_layer(support HOT)
judge_layer(http USES support)
judge_layer(sandbox USES support)
judge_layer(toolchain USES sandbox)
judge_layer(input HOT USES support)
judge_layer(generate HOT USES input)
judge_layer(problem USES generate toolchain)
judge_layer(formats USES problem)
judge_layer(evaluator HOT USES problem)
judge_layer(prepare USES evaluator)
judge_layer(doctor USES evaluator)
judge_layer(run USES prepare)
judge_layer(stress USES prepare)
judge_layer(hack HOT USES stress)
judge_layer(statement USES prepare)
judge_layer(exchange USES statement formats)
judge_layer(listen USES exchange http)
judge_layer(match USES prepare)
judge_layer(validate USES hack exchange)
judge_layer(grade USES stress formats)
if(nats_FOUND)
  judge_layer(queue USES grade)
else()
  message(STATUS "nats.c 3.4 or later was not found, so this judge will have no --queue")
  add_library(judge_queue INTERFACE)
endif()
judge_layer(report USES validate match grade doctor)
judge_layer(contest USES grade formats)
judge_layer(serve USES contest report run http)
target_include_directories(judge_serve SYSTEM PRIVATE ${MUSTACHE_INCLUDE})
judge_layer(cli USES serve queue listen EXCLUDE cli/main.cpp)

add_library(judge_layers INTERFACE)
target_link_libraries(judge_layers INTERFACE judge_serve judge_queue judge_listen)

add_executable(judge cli/main.cpp)
target_link_libraries(judge PRIVATE judge_cli judge_cold)
target_precompile_headers(judge REUSE_FROM judge_cold_header)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The launcher is static and takes only what it needs, to start fast and stay small.
file(GLOB launcher_sources CONFIGURE_DEPENDS sandbox/launcher/*.cpp)
add_executable(judge_launcher ${launcher_sources} sandbox/protocol.cpp support/error.cpp support/fd.cpp)
target_include_directories(judge_launcher PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(judge_launcher PRIVATE Boost::headers)
target_compile_options(judge_launcher PRIVATE -fno-sanitize=all)
target_link_options(judge_launcher PRIVATE -static -fno-sanitize=all)
set_target_properties(judge_launcher PROPERTIES OUTPUT_NAME judge-launcher UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
add_dependencies(judge judge_launcher)

# The judge finds its files relative to itself, so the build folder is laid out like an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/toolchain/data ${PROJECT_BINARY_DIR}/share/judge/data SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/exchange/scaffold ${PROJECT_BINARY_DIR}/share/judge/scaffold SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/exchange/shipped ${PROJECT_BINARY_DIR}/share/judge/shipped SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/statement/templates ${PROJECT_BINARY_DIR}/share/judge/templates SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/report/pages ${PROJECT_BINARY_DIR}/share/judge/pages SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/serve/site ${PROJECT_BINARY_DIR}/share/judge/site SYMBOLIC)
foreach(folder problems reference)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/judge/${folder} SYMBOLIC)
endforeach()

add_subdirectory(install)
