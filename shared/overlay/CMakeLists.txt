procscope_library(overlay)
procscope_embed(procscope_overlay font_files
  sans "${PROCSCOPE_FONT_DIR}/DejaVuSans.ttf"
  bold "${PROCSCOPE_FONT_DIR}/DejaVuSans-Bold.ttf"
  mono "${PROCSCOPE_FONT_DIR}/DejaVuSansMono.ttf"
)
target_link_libraries(procscope_overlay
  PUBLIC procscope_commands procscope_imgui
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb spdlog::spdlog)
