# Each header here is implemented once for each system, in that system's folder.
file(GLOB sources CONFIGURE_DEPENDS posix/*.cpp)
pkg_check_modules(system REQUIRED IMPORTED_TARGET GLOBAL libedit sdl2)

procscope_library(platform ${sources})
target_link_libraries(procscope_platform PUBLIC procscope_trace
  PRIVATE PkgConfig::system ${CMAKE_DL_LIBS})
