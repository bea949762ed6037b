procscope_test(overlay
  SOURCES controls_test.cpp proc_rows_test.cpp rebuild_watch_test.cpp settings_test.cpp
  LIBRARIES procscope_overlay)
