file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_test(analysis SOURCES ${sources} LIBRARIES procscope_explain)
