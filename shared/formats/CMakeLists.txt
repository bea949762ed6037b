pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

procscope_library(formats
  json_string.cpp
)
target_link_libraries(procscope_formats
  PUBLIC procscope_debug
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::libelf zstd::libzstd_shared
)
