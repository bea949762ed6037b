procscope_test(overlay
  SOURCES controls_test.cpp proc_rows_test.cpp rebuild_watch_test.cpp settings_test.cpp
  LIBRARIES procscope_overlay)

# Single panels, driven by a mouse with no display.
procscope_test(panel
  SOURCES ap_panels_test.cpp timeline_panel_test.cpp
  LIBRARIES procscope_overlay)
