add_library(procscope_bare_gba STATIC bare_gba.cpp lua_host.cpp stock_game.cpp)
target_link_libraries(procscope_bare_gba PUBLIC procscope_mgba procscope_test_support mgba::mgba)
procscope_warnings(procscope_bare_gba)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(mgba
  SOURCES traced_gba.cpp ${sources}
  LIBRARIES procscope_bare_gba procscope_commands PkgConfig::mgba_files
  DEPENDS demo_gba_all
)
