find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(core_libraries REQUIRED IMPORTED_TARGET libarchive libseccomp>=2.5 libsodium libxxhash>=0.8 pugixml
                  libutf8proc yaml-cpp)
pkg_check_modules(http REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.74)
pkg_check_modules(markdown REQUIRED IMPORTED_TARGET md4c md4c-html)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(nats IMPORTED_TARGET libnats>=3.4)
pkg_check_modules(toml IMPORTED_TARGET tomlplusplus>=3.1)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)
find_library(GMP_STATIC_LIBRARY libgmp.a REQUIRED)
find_library(GMPXX_STATIC_LIBRARY libgmpxx.a REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)
find_path(MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)
set(JUDGE_KATEX_FOLDER /usr/share/javascript/katex CACHE PATH "Where katex.min.js, katex.min.css and fonts/ are")
set(JUDGE_CODEMIRROR_FOLDER /usr/share/javascript/codemirror CACHE PATH "Where the lib/, mode/ and addon/ of CodeMirror 5 are")

# The judge finds its files relative to its core library, so the build folder is laid out like an installation.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../../lib")
add_link_options(LINKER:--as-needed)

# Every layer is compiled with the same flags, so that they can share a precompiled header. A layer links only the
# libraries that it needs.
add_library(judge_settings INTERFACE)
target_include_directories(judge_settings INTERFACE ${PROJECT_SOURCE_DIR} include)
target_include_directories(judge_settings SYSTEM INTERFACE ${MUSTACHE_INCLUDE} ${http_INCLUDE_DIRS} ${markdown_INCLUDE_DIRS}
                           ${sqlite_INCLUDE_DIRS} ${nats_INCLUDE_DIRS})
target_link_libraries(judge_settings INTERFACE PkgConfig::core_libraries $<TARGET_NAME_IF_EXISTS:PkgConfig::toml>
                      Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json tsl::robin_map Threads::Threads
                      ${CMAKE_DL_LIBS})
target_compile_definitions(judge_settings INTERFACE JUDGE_HAS_QUEUE=$<BOOL:${nats_FOUND}>
                           JUDGE_HAS_TOML=$<BOOL:${toml_FOUND}>
                           JUDGE_KATEX_FOLDER="${JUDGE_KATEX_FOLDER}" JUDGE_CODEMIRROR_FOLDER="${JUDGE_CODEMIRROR_FOLDER}"
                           JUDGE_VERSION="${PROJECT_VERSION}")

# The time of a first build is mostly the optimiser's, so each layer is optimised only as far as that pays:
#   HOT    its loops go over the bytes of tests
#   WARM   it runs for each test, submission or request
#   COLD   it runs once for a command
# GCC needs a precompiled header for each level.
set(optimisation_HOT -O2)
set(optimisation_WARM -O1)
set(optimisation_COLD -O0)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(level HOT WARM COLD)
  add_library(judge_${level} INTERFACE)
  target_compile_options(judge_${level} INTERFACE $<$<CONFIG:Release>:${optimisation_${level}}> -fPIC
                         -fno-semantic-interposition -fvisibility-inlines-hidden)
  add_library(judge_${level}_header OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(judge_${level}_header PRIVATE judge_settings judge_${level})
  target_precompile_headers(judge_${level}_header PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable>
                            <filesystem> <fmt/core.h> <functional> <list> <map> <memory> <mutex> <optional> <set> <stop_token>
                            <string> <thread> <variant> <vector>)
endforeach()

# Makes the library judge_NAME of the files in a folder. USES lists the layers below it, and LINKS other libraries. The
# files are compiled in batches, so no two of them may define the same name.
function(judge_layer name folder level)
  cmake_parse_arguments(layer "OBJECTS" "" "USES;LINKS;FILES" ${ARGN})
  if(NOT layer_FILES)
    set(layer_FILES *.cpp)
  endif()
  list(TRANSFORM layer_FILES PREPEND ${folder}/)
  file(GLOB sources CONFIGURE_DEPENDS ${layer_FILES})
  list(TRANSFORM layer_USES PREPEND judge_)
  if(layer_OBJECTS)
    add_library(judge_${name} OBJECT ${sources})
  else()
    add_library(judge_${name} STATIC ${sources})
  endif()
  target_link_libraries(judge_${name} PUBLIC ${layer_USES} judge_settings ${layer_LINKS} PRIVATE judge_${level})
  target_precompile_headers(judge_${name} REUSE_FROM judge_${level}_header)
  set_target_properties(judge_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 30)

  # Of the copies of a template or an inline function, the linker keeps the first. A program therefore starts with the
  # objects of its optimised layers, or they would call the slow copies of a COLD one.
  if(NOT level STREQUAL COLD)
    set_property(TARGET judge_${name} PROPERTY OPTIMISED_OBJECTS $<TARGET_OBJECTS:judge_${name}>)
  endif()
  foreach(used ${layer_USES})
    get_property(objects TARGET ${used} PROPERTY OPTIMISED_OBJECTS)
    set_property(TARGET judge_${name} APPEND PROPERTY OPTIMISED_OBJECTS ${objects})
  endforeach()
endfunction()

# The core is all that `judge run` needs to judge, and is shared by every command and by the public library.
judge_layer(support core/support HOT OBJECTS)
judge_layer(sandbox core/sandbox WARM OBJECTS)
judge_layer(toolchain core/toolchain WARM OBJECTS)
judge_layer(input core/input HOT OBJECTS)
judge_layer(generate core/generate HOT OBJECTS FILES *.cpp generation1/*.cpp)
judge_layer(ctd core/ctd WARM OBJECTS)
judge_layer(problem core/problem WARM OBJECTS)
judge_layer(evaluator core/evaluator HOT OBJECTS)
judge_layer(prepare core/prepare WARM OBJECTS)
judge_layer(service service WARM OBJECTS)
judge_layer(formats core/formats COLD OBJECTS) # linked last, as it is not optimised
add_library(judge_core SHARED)
target_link_libraries(judge_core PUBLIC judge_settings PRIVATE judge_support judge_sandbox judge_toolchain judge_input
                      judge_generate judge_ctd judge_problem judge_evaluator judge_prepare judge_service judge_formats)
target_link_options(judge_core PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(judge_core PROPERTIES OUTPUT_NAME judge-core INSTALL_RPATH "")

judge_layer(json core/json HOT USES core)
judge_layer(fingerprint service/fingerprint WARM USES json)
judge_layer(store service/store WARM USES fingerprint FILES *.cpp migrations/*.cpp
            LINKS ${SQLITECPP_LIBRARY} PkgConfig::sqlite ${CCTZ_LIBRARY})
if(nats_FOUND)
  judge_layer(queue service/queue WARM USES fingerprint LINKS PkgConfig::nats)
else()
  message(STATUS "nats.c 3.4 or later was not found, so this judge will have no --queue")
  add_library(judge_queue INTERFACE)
endif()
judge_layer(shrink search/shrink HOT USES core)
judge_layer(stress search/stress WARM USES shrink)
judge_layer(hack search/hack HOT USES stress)
judge_layer(infer infer WARM USES core FILES *.cpp hints/*.cpp)
judge_layer(http http HOT USES core LINKS PkgConfig::http)
judge_layer(render render WARM USES json)
judge_layer(html render/html WARM USES render)
judge_layer(statement statement WARM USES html LINKS PkgConfig::markdown)
judge_layer(exchange exchange WARM USES statement)

# The launcher is static and takes only what it needs, to start fast and stay small.
file(GLOB launcher_sources CONFIGURE_DEPENDS core/sandbox/launcher/*.cpp)
add_executable(judge_launcher ${launcher_sources} core/sandbox/protocol.cpp core/support/error.cpp core/support/fd.cpp
               core/support/wait.cpp)
target_include_directories(judge_launcher PRIVATE ${PROJECT_SOURCE_DIR} include)
target_link_libraries(judge_launcher PRIVATE Boost::headers)
target_compile_options(judge_launcher PRIVATE -fno-sanitize=all)
target_link_options(judge_launcher PRIVATE -static -fno-sanitize=all)
set_target_properties(judge_launcher PROPERTIES OUTPUT_NAME judge-launcher UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                INSTALL_RPATH "")
add_dependencies(judge_core judge_launcher)

# The checktestdata interpreter is copied into the sandbox, also by an exported autograder on another system, so it is
# static too.
file(GLOB checktestdata_sources CONFIGURE_DEPENDS core/ctd/*.cpp core/ctd/interpreter/*.cpp)
add_executable(judge_checktestdata ${checktestdata_sources} core/support/error.cpp core/support/fd.cpp
               core/support/wait.cpp)
target_include_directories(judge_checktestdata PRIVATE ${PROJECT_SOURCE_DIR} include)
target_link_libraries(judge_checktestdata PRIVATE Boost::headers ${GMPXX_STATIC_LIBRARY} ${GMP_STATIC_LIBRARY})
target_compile_options(judge_checktestdata PRIVATE -fno-sanitize=all)
target_link_options(judge_checktestdata PRIVATE -static -s -fno-sanitize=all)
set_target_properties(judge_checktestdata PROPERTIES OUTPUT_NAME judge-checktestdata UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                     INSTALL_RPATH "")
add_dependencies(judge_core judge_checktestdata)

# The public library; its interface is in include/.
add_library(judge_library SHARED library/judge.cpp)
target_link_libraries(judge_library PRIVATE judge_stress)
target_link_options(judge_library PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(judge_library PROPERTIES OUTPUT_NAME judge INSTALL_RPATH "$ORIGIN" VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(shared_folders core/toolchain/data exchange/scaffold exchange/shipped statement/templates render/web ../problems
                   ../reference)
list(TRANSFORM shared_folders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
foreach(folder ${shared_folders})
  get_filename_component(name ${folder} NAME)
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/judge/${name} SYMBOLIC)
endforeach()

add_subdirectory(commands)
add_subdirectory(install)
