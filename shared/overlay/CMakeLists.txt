procscope_library(overlay
  panel_context.cpp
  texture.cpp
  theme.cpp
  widgets.cpp
)
procscope_embed(procscope_overlay font_files
  sans "${PROCSCOPE_FONT_DIR}/DejaVuSans.ttf"
  bold "${PROCSCOPE_FONT_DIR}/DejaVuSans-Bold.ttf"
  mono "${PROCSCOPE_FONT_DIR}/DejaVuSansMono.ttf"
)
target_link_libraries(procscope_overlay
  PUBLIC procscope_debug procscope_imgui
  PRIVATE PkgConfig::sdl2 PkgConfig::stb spdlog::spdlog)
