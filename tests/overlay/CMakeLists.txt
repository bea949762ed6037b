procscope_test(overlay
  SOURCES controls_test.cpp panels_test.cpp proc_rows_test.cpp
    rebuild_watch_test.cpp settings_test.cpp shortcuts_test.cpp shorten_test.cpp
  LIBRARIES procscope_overlay)

# Single panels, driven by a mouse with no display.
procscope_test(panel
  SOURCES ap_panels_test.cpp saved_log_test.cpp stats_panel_test.cpp timeline_panel_test.cpp
  LIBRARIES procscope_overlay)

# The programs that the window starts inherit this, and they have no sanitizer to call.
add_library(keep_loaded MODULE keep_loaded.cpp)
procscope_warnings(keep_loaded)
target_compile_options(keep_loaded PRIVATE -fno-sanitize=all)
target_link_options(keep_loaded PRIVATE -fno-sanitize=all)

# The program's real window, on a virtual display.
procscope_test(window
  SOURCES real_window.cpp three_jobs_test.cpp window_test.cpp
  LIBRARIES procscope_overlay procscope_bare_gba procscope_test_dolphin
  DEPENDS procscope demo_gba demo_gc keep_loaded)

# The whole window on the GBA demos, with no display.
procscope_test(app
  SOURCES battle_and_names_test.cpp daily_loop_test.cpp daily_use_test.cpp
    native_panels_test.cpp requests_test.cpp
  LIBRARIES procscope_overlay procscope_mgba procscope_bare_gba
  DEPENDS demo_gba_all)
