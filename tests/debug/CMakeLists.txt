file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_test(debug SOURCES ${sources} LIBRARIES nlohmann_json::nlohmann_json GTest::gmock procscope_mgba procscope_bare_gba procscope_commands DEPENDS demo_gba_all)
