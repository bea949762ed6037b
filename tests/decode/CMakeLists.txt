file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(decode SOURCES ${sources} LIBRARIES procscope_decode rapidcheck nlohmann_json::nlohmann_json)

procscope_test(decode_on_demos
  SOURCES on_demos/reassembly_test.cpp on_demos/rendering_test.cpp
  LIBRARIES procscope_bare_gba procscope_formats
  DEPENDS demo_gba demo_gc_all
)
