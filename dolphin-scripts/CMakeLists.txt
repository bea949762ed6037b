# The Windows program is distributed with its libraries linked in, so it leaves out LZO (GPL).
include(CMakeDependentOption)
cmake_dependent_option(PROCSCOPE_LZO
  "Open the savestates of Dolphins from before 2024, with LZO (GPL)" ON "NOT WIN32" OFF)

find_program(PROCSCOPE_CLANG clang REQUIRED)
find_program(PROCSCOPE_OBJCOPY llvm-objcopy REQUIRED)
pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)

add_custom_command(OUTPUT agent.bin
  COMMAND ${PROCSCOPE_CLANG} --target=powerpc-none-eabi -mcpu=750
          -c "${CMAKE_CURRENT_SOURCE_DIR}/agent/agent.S" -o agent.o
  COMMAND ${PROCSCOPE_OBJCOPY} -O binary agent.o agent.bin
  DEPENDS agent/agent.S agent/changes.S agent/hooks.S agent/protocol.h agent/ring.S
  VERBATIM)

procscope_library(dolphin)
procscope_embed(procscope_dolphin agent_files agent "${CMAKE_CURRENT_BINARY_DIR}/agent.bin")
target_link_libraries(procscope_dolphin PUBLIC procscope_engines PRIVATE spdlog::spdlog PkgConfig::LZ4)

if(PROCSCOPE_LZO)
  pkg_check_modules(LZO REQUIRED IMPORTED_TARGET lzo2)
  target_link_libraries(procscope_dolphin PRIVATE PkgConfig::LZO)
  set_source_files_properties(dump/savestate.cpp PROPERTIES COMPILE_DEFINITIONS PROCSCOPE_LZO)
endif()
