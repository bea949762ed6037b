procscope_library(trace
  record.cpp
)
target_link_libraries(procscope_trace PUBLIC procscope_decode)
