# Each header here is implemented once for each system, in that system's folder.
if(WIN32)
  file(GLOB sources CONFIGURE_DEPENDS windows/*.cpp)
  procscope_library(platform ${sources})
  target_compile_definitions(procscope_platform PRIVATE _WIN32_WINNT=0x0A00)
  target_link_libraries(procscope_platform PRIVATE ole32 shell32 uuid winmm ws2_32)

  # Every program needs the manifest, and a linker would not take it out of a library.
  enable_language(RC)
  add_library(procscope_manifest OBJECT windows/procscope.rc)
  target_include_directories(procscope_manifest PRIVATE windows)
  set_source_files_properties(windows/procscope.rc PROPERTIES
    OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/windows/procscope.manifest")
  target_link_libraries(procscope_platform INTERFACE $<TARGET_OBJECTS:procscope_manifest>)
  target_link_options(procscope_platform INTERFACE LINKER:--stack,0x800000)  # As on Linux.
  # windows/text.cpp explains this.
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_link_options(procscope_platform INTERFACE LINKER:--wrap=${do_in},--undefined=__wrap_${do_in})
else()
  file(GLOB sources CONFIGURE_DEPENDS posix/*.cpp)
  procscope_library(platform ${sources})
  pkg_check_modules(system REQUIRED IMPORTED_TARGET GLOBAL libedit)
  # Only its headers: posix/speaker.cpp loads the library.
  pkg_check_modules(sdl2 REQUIRED sdl2)
  target_include_directories(procscope_platform SYSTEM PRIVATE ${sdl2_INCLUDE_DIRS})
  target_link_libraries(procscope_platform PRIVATE PkgConfig::system ${CMAKE_DL_LIBS})
endif()
target_link_libraries(procscope_platform PUBLIC procscope_trace)
