pkg_check_modules(packers REQUIRED IMPORTED_TARGET liblz4 zlib)

add_library(procscope_fuzz_targets STATIC
  battle_target.cpp
  console_target.cpp
  emulator_targets.cpp
  event_targets.cpp
  file_targets.cpp
  fuzz_target.cpp
  gdb_target.cpp
  memory_targets.cpp
  names_target.cpp
  native_targets.cpp
  small_game.cpp
)
target_link_libraries(procscope_fuzz_targets
  PUBLIC procscope_test_support
  PRIVATE procscope_dolphin procscope_gdb procscope_mgba PkgConfig::packers zstd::libzstd_shared)
add_dependencies(procscope_fuzz_targets demo_gba symbol_samples)
procscope_warnings(procscope_fuzz_targets)

procscope_test(fuzz SOURCES fuzz_test.cpp LIBRARIES procscope_fuzz_targets)

# Always compiled, so that it cannot rot; only a build with PROCSCOPE_FUZZ can link it.
add_library(procscope_fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(procscope_fuzzer_entry PUBLIC procscope_fuzz_targets)
procscope_warnings(procscope_fuzzer_entry)
if(PROCSCOPE_FUZZ)
  add_executable(procscope_fuzzer)
  target_link_libraries(procscope_fuzzer PRIVATE procscope_fuzzer_entry)
  target_link_options(procscope_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
