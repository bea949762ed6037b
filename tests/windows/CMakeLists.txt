if(WIN32)
  add_executable(stand_in_dolphin stand_in/dolphin.cpp)
  set_target_properties(stand_in_dolphin PROPERTIES OUTPUT_NAME Dolphin
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(stand_in_dolphin PRIVATE procscope_platform)
  procscope_warnings(stand_in_dolphin)
  return()
endif()

# These need build-windows/, so CTest does not have them: `tools/test windows` runs them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wine_tests EXCLUDE_FROM_ALL ${sources} ../overlay/real_window.cpp)
target_link_libraries(wine_tests PRIVATE procscope_overlay procscope_bare_gba procscope_test_dolphin
  nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
set_target_properties(wine_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_compile_options(wine_tests PRIVATE -O0)
list(JOIN portable_tests [[","]] names)
target_compile_definitions(wine_tests PRIVATE "PORTABLE_TESTS=\"${names}\"")
procscope_warnings(wine_tests)
add_dependencies(wine_tests procscope demo_gba demo_gc)
