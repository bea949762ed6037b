# The toolchain file for 64-bit Windows: Debian's MinGW, with the static libraries that
# tools/windows-libraries builds.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# Only the -posix compilers have std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# tools/windows-libraries chooses its folder by the same rule.
if(NOT "$ENV{PROCSCOPE_CACHE}" STREQUAL "")
  set(procscope_cache "$ENV{PROCSCOPE_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(procscope_cache "$ENV{XDG_CACHE_HOME}/procscope")
else()
  set(procscope_cache "$ENV{HOME}/.cache/procscope")
endif()
set(PROCSCOPE_WINDOWS_PREFIX "${procscope_cache}/windows" CACHE PATH "The libraries for Windows")
if(NOT IS_DIRECTORY "${PROCSCOPE_WINDOWS_PREFIX}")
  message(FATAL_ERROR "There are no libraries in ${PROCSCOPE_WINDOWS_PREFIX}. Run tools/windows-libraries.")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PROCSCOPE_WINDOWS_PREFIX)
set(PROCSCOPE_IMGUI_DIR "${PROCSCOPE_WINDOWS_PREFIX}/src/imgui" CACHE PATH "Dear ImGui's source")

# Nothing of the build machine's may be found but its programs. MinGW's own folder is left out too,
# because its zlib is a DLL; the compiler finds Windows' libraries there by itself.
set(CMAKE_FIND_ROOT_PATH "${PROCSCOPE_WINDOWS_PREFIX}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${PROCSCOPE_WINDOWS_PREFIX}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})
set(PKG_CONFIG_ARGN --static CACHE STRING "Arguments for pkg-config")
