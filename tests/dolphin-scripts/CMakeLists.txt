procscope_test(dolphin
  SOURCES
    exact_test.cpp
    listener.cpp
  LIBRARIES procscope_dolphin procscope_test_dolphin
)
