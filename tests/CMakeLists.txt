find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# The tests that start Dolphin, by name. They run one at a time, since the game waits only two
# seconds for a debugger that gets no turn on the CPU.
set(dolphin_tests "*Dolphin*:Dump.*:*/EachBuild.*:*/Faults.*:Install.*")

# procscope_test(NAME SOURCES source... [LIBRARIES library...] [DEPENDS target...])
# makes the program NAME_tests, and gives each of its tests to CTest.
function(procscope_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES;DEPENDS" ${ARGN})
  add_executable(${name}_tests ${ARG_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${ARG_LIBRARIES} procscope_test_support GTest::gtest_main)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  procscope_warnings(${name}_tests)
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(ARG_DEPENDS)
    add_dependencies(${name}_tests ${ARG_DEPENDS})
  endif()
  set(options DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 900 LABELS ${name} ENVIRONMENT RC_PARAMS=seed=1)
  gtest_discover_tests(${name}_tests TEST_FILTER "-${dolphin_tests}" ${options})
  gtest_discover_tests(${name}_tests TEST_FILTER "${dolphin_tests}" ${options} RESOURCE_LOCK dolphin)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER folders EXCLUDE REGEX "/support/CMakeLists.txt$")
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
foreach(folder IN LISTS folders)
  add_subdirectory("${folder}")
endforeach()
