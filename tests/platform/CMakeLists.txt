file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(platform SOURCES ${sources} LIBRARIES procscope_platform)
