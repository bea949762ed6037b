find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# The unit tests that are also built for Windows. They start no emulator, and no other program.
set(portable_tests analysis debuginfo decode formats guest platform trace)

# The tests that start Dolphin, by name. They run one at a time, since the game waits only two
# seconds for a debugger that gets no turn on the CPU.
set(dolphin_tests "*Dolphin*:Dump.*:*/EachBuild.*:*/Faults.*:Install.*")
# The tests that play many rounds: see support/rounds.h. `ctest -LE long` leaves them out.
set(long_tests "*Random*:*Seeded*:Fuzz/*")

# procscope_test(NAME SOURCES source... [LIBRARIES library...] [DEPENDS target...])
# makes the program NAME_tests, and gives each of its tests to CTest.
function(procscope_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES;DEPENDS" ${ARGN})
  if(WIN32 AND NOT name IN_LIST portable_tests)
    return()
  endif()
  add_executable(${name}_tests ${ARG_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${ARG_LIBRARIES} procscope_test_support GTest::gtest_main)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  procscope_warnings(${name}_tests)
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(ARG_DEPENDS)
    add_dependencies(${name}_tests ${ARG_DEPENDS})
  endif()
  if(WIN32)
    return()
  endif()
  set(options DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
  # CTest starts with the highest cost, so that no core is left waiting for a slow test at the end.
  gtest_discover_tests(${name}_tests TEST_FILTER "${dolphin_tests}" ${options}
    LABELS ${name} COST 2000 RESOURCE_LOCK dolphin)
  gtest_discover_tests(${name}_tests TEST_FILTER "${long_tests}-${dolphin_tests}" ${options}
    LABELS ${name}-long COST 1000)
  gtest_discover_tests(${name}_tests TEST_FILTER "-${dolphin_tests}:${long_tests}" ${options}
    LABELS ${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER folders EXCLUDE REGEX "/support/CMakeLists.txt$")
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
if(WIN32)
  set(folders ${portable_tests} windows)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory("${folder}")
endforeach()

# Optimising instrumented code is slow, and pays only for what runs at every event.
if(PROCSCOPE_SANITIZE)
  foreach(target IN ITEMS procscope procscope_commands procscope_overlay procscope_test_support
      procscope_test_dolphin procscope_bare_gba procscope_fuzz_targets)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
  set_target_properties(procscope_bench procscope_workload PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
