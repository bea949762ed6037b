# All that the `threads` stage of tools/test builds, and runs under ThreadSanitizer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_test(threads SOURCES ${sources} LIBRARIES procscope_overlay procscope_bare_gba
  DEPENDS demo_gba)
