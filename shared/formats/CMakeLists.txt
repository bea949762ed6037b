find_package(PNG REQUIRED)

procscope_library(formats)
target_link_libraries(procscope_formats
  PUBLIC procscope_debuginfo
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG procscope_zstd
)
