file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_test(demo SOURCES ${sources}
  LIBRARIES procscope_history procscope_bare_gba nlohmann_json::nlohmann_json DEPENDS demo_gba_all)
