find_package(PNG REQUIRED)
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

procscope_library(formats
  json_string.cpp
  key_file.cpp
  key_recorder.cpp
  log_csv.cpp
  log_file.cpp
  log_jsonl.cpp
  log_perfetto.cpp
  log_reader.cpp
  log_symbols.cpp
  log_text.cpp
  output_file.cpp
  png_file.cpp
  recording_reader.cpp
  recording_writer.cpp
  reply_text.cpp
  report_json.cpp
  report_text.cpp
  symbol_elf.cpp
  symbol_file.cpp
  symbol_lists.cpp
  symbol_maps.cpp
  symbol_sources.cpp
  text_lines.cpp
)
target_link_libraries(procscope_formats
  PUBLIC procscope_debug
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::libelf PNG::PNG zstd::libzstd_shared
)
