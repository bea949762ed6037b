file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(decode SOURCES ${sources} LIBRARIES procscope_decode rapidcheck)
