procscope_library(debug
  input.cpp
)
target_link_libraries(procscope_debug PUBLIC procscope_trace Threads::Threads)
