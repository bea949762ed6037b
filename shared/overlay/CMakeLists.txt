procscope_library(overlay
  keys.cpp
  controls.cpp
  settings.cpp
  sound.cpp
  desktop.cpp
  rebuild_watch.cpp
  layout.cpp
  workspace.cpp
  moves.cpp
  notices.cpp
  proc_rows.cpp
  field_table.cpp
  dialogs/dialog.cpp
  dialogs/file_browser.cpp
  panels/breakpoints_panel.cpp
  panels/console_panel.cpp
  panels/findings_panel.cpp
  panels/profile_panel.cpp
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
  PUBLIC procscope_formats procscope_imgui
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::sdl2 PkgConfig::stb spdlog::spdlog)
