file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_test(debug SOURCES ${sources} LIBRARIES procscope_mgba procscope_bare_gba procscope_commands DEPENDS demo_gba_all)
