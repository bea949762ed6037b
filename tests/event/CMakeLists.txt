file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(event
  SOURCES ${sources}
  LIBRARIES procscope_mgba nlohmann_json::nlohmann_json
  DEPENDS procscope demo_gba_all
)
add_subdirectory(panel)
