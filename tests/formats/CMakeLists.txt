# Real linkers' output, for the symbol readers.
set(sample "${CMAKE_CURRENT_SOURCE_DIR}/data/sample")
find_program(CLANG clang REQUIRED)
find_program(LLD ld.lld REQUIRED)
add_custom_command(OUTPUT sample.o sample.elf sample.map stripped.elf
  COMMAND "${CLANG}" --target=armv5t-none-eabi -c "${sample}.s" -o sample.o
  COMMAND "${LLD}" sample.o -T "${sample}.ld" -z max-page-size=4 -e Proc_Start
    -Map=sample.map -o sample.elf
  COMMAND "${LLD}" sample.o -N -e Proc_Start --strip-all -o stripped.elf
  DEPENDS "${sample}.s" "${sample}.ld"
  VERBATIM)
add_custom_target(symbol_samples DEPENDS sample.elf)

procscope_test(formats
  SOURCES
    key_file_test.cpp
    log_file_test.cpp
    log_reader_test.cpp
    recording_file_test.cpp
    sample_run.cpp
    symbol_file_test.cpp
  LIBRARIES procscope_formats nlohmann_json::nlohmann_json procscope_zstd
  DEPENDS symbol_samples
)
if(NOT WIN32)
  # It fills a disk by means of setrlimit().
  target_sources(formats_tests PRIVATE output_file_test.cpp)
endif()
