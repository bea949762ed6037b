procscope_test(names SOURCES name_command_test.cpp retail_names_test.cpp
  LIBRARIES procscope_debuginfo GTest::gmock
  DEPENDS procscope demo_gba)
