procscope_test(battle SOURCES demo_test.cpp vectors_test.cpp waits_test.cpp
  LIBRARIES procscope_engines nlohmann_json::nlohmann_json
  DEPENDS procscope demo_gba_all)
