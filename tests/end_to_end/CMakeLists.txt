find_package(PNG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_test(end_to_end SOURCES ${sources}
  LIBRARIES procscope_bare_gba procscope_commands procscope_dolphin procscope_test_dolphin nlohmann_json::nlohmann_json
    GTest::gmock PNG::PNG
  DEPENDS procscope demo_gba_all demo_gc_all)
