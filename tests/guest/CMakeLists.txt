file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(guest SOURCES ${sources} LIBRARIES procscope_guest)
