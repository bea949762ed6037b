# Debian 12's libdwarf has no pkg-config file.
find_path(LIBDWARF_INCLUDE_DIR libdwarf.h PATH_SUFFIXES libdwarf libdwarf-0 libdwarf-2 REQUIRED)
find_library(LIBDWARF_LIBRARY NAMES dwarf dwarf-static REQUIRED)

procscope_library(debuginfo)
target_include_directories(procscope_debuginfo SYSTEM PRIVATE "${LIBDWARF_INCLUDE_DIR}")
target_link_libraries(procscope_debuginfo
  PUBLIC procscope_platform
  PRIVATE "${LIBDWARF_LIBRARY}" Threads::Threads
)
if(LIBDWARF_LIBRARY MATCHES "\\.a$")
  target_compile_definitions(procscope_debuginfo PRIVATE LIBDWARF_STATIC)
  find_package(ZLIB REQUIRED)
  target_link_libraries(procscope_debuginfo PRIVATE procscope_zstd ZLIB::ZLIB)
endif()
