file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(trace SOURCES ${sources} LIBRARIES procscope_trace rapidcheck)
