cmake_minimum_required(VERSION 3.25)
project(procscope VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A live debugger for Fire Emblem's procs and APs")

option(PROCSCOPE_WERROR "Treat warnings as errors" OFF)
option(PROCSCOPE_SANITIZE "Build with ASan and UBSan" OFF)
option(PROCSCOPE_FUZZ "Build for libFuzzer, with clang: see tools/fuzz" OFF)
option(PROCSCOPE_CORE_ONLY "Build only the portable libraries, guest to trace" OFF)
option(PROCSCOPE_TESTS "Build the tests and benchmarks" ON)
# Headers take most of the time, so this builds several times as fast. Names in anonymous
# namespaces then have to differ within a library.
option(CMAKE_UNITY_BUILD "Compile each library as one unit" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(GNUInstallDirs)
include(cmake/Embed.cmake)
include(cmake/Libraries.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)

add_subdirectory(shared/guest)
add_subdirectory(shared/decode)
add_subdirectory(shared/trace)
if(PROCSCOPE_CORE_ONLY)
  return()
endif()

find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(zstd REQUIRED)

add_subdirectory(demo/gba)
add_subdirectory(demo/gc)
add_subdirectory(third_party)
foreach(layer IN ITEMS platform debuginfo formats target cpu engines history explain debug commands overlay)
  add_subdirectory(shared/${layer})
endforeach()
add_subdirectory(mgba-plugin)
add_subdirectory(dolphin-scripts)
add_subdirectory(app)
include(cmake/Install.cmake)

if(PROCSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
