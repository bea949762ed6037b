procscope_library(overlay
  actions.cpp
  client.cpp
  controls.cpp
  desktop.cpp
  dialogs/controls_dialog.cpp
  dialogs/dialog.cpp
  dialogs/file_browser.cpp
  dialogs/help.cpp
  field_table.cpp
  film_strips.cpp
  frontend.cpp
  jump_lanes.cpp
  keys.cpp
  layout.cpp
  menu_bar.cpp
  moves.cpp
  notices.cpp
  opener.cpp
  panel_context.cpp
  panels/ap_slots_panel.cpp
  panels/breakpoints_panel.cpp
  panels/console_panel.cpp
  panels/definition_panel.cpp
  panels/findings_panel.cpp
  panels/game_panel.cpp
  panels/inspector_panel.cpp
  panels/procs_panel.cpp
  panels/profile_panel.cpp
  panels/script_panel.cpp
  panels/timeline_panel.cpp
  proc_rows.cpp
  rebuild_watch.cpp
  screen.cpp
  settings.cpp
  shortcuts.cpp
  sound.cpp
  sprite_preview.cpp
  start_screen.cpp
  status_line.cpp
  texture.cpp
  theme.cpp
  timeline/axis.cpp
  timeline/lanes.cpp
  timeline/ruler.cpp
  toolbar.cpp
  widgets.cpp
  window.cpp
  workspace.cpp
)
procscope_embed(procscope_overlay font_files
  sans "${PROCSCOPE_FONT_DIR}/DejaVuSans.ttf"
  bold "${PROCSCOPE_FONT_DIR}/DejaVuSans-Bold.ttf"
  mono "${PROCSCOPE_FONT_DIR}/DejaVuSansMono.ttf"
)
target_link_libraries(procscope_overlay
  PUBLIC procscope_formats procscope_imgui
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::sdl2 PkgConfig::stb spdlog::spdlog)
