find_library(MGBA_LIBRARY mgba REQUIRED)
find_path(MGBA_INCLUDE_DIR mgba/flags.h REQUIRED)
add_library(mgba::mgba UNKNOWN IMPORTED GLOBAL)
set_target_properties(mgba::mgba PROPERTIES
  IMPORTED_LOCATION "${MGBA_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${MGBA_INCLUDE_DIR}")

pkg_check_modules(mgba_files REQUIRED IMPORTED_TARGET GLOBAL libzip zlib)

procscope_library(mgba)
target_link_libraries(procscope_mgba
  PUBLIC procscope_engines
  PRIVATE PkgConfig::mgba_files spdlog::spdlog
)

if(MGBA_LIBRARY MATCHES "\\.a$")
  pkg_check_modules(mgba_static REQUIRED IMPORTED_TARGET GLOBAL mgba)
  target_link_libraries(procscope_mgba PRIVATE PkgConfig::mgba_static)
  target_compile_definitions(procscope_mgba PUBLIC PROCSCOPE_STATIC_MGBA)
else()
  # The library is loaded when it is needed, by its name without the patch version.
  file(REAL_PATH "${MGBA_LIBRARY}" library)
  string(REGEX REPLACE "(\\.so\\.[0-9]+\\.[0-9]+)\\.[0-9]+$" "\\1" library "${library}")
endif()
target_compile_definitions(procscope_mgba PRIVATE "PROCSCOPE_LIBMGBA=\"${library}\"")
target_include_directories(procscope_mgba SYSTEM PRIVATE "${MGBA_INCLUDE_DIR}")
procscope_embed(procscope_mgba mgba_scripts procscope.lua "${CMAKE_CURRENT_SOURCE_DIR}/procscope.lua")
