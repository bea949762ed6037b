procscope_library(trace
  record.cpp
  snapshot_events.cpp
  tracker.cpp
)
target_link_libraries(procscope_trace PUBLIC procscope_decode)
