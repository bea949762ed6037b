procscope_library(trace
  pool_use.cpp
  record.cpp
  snapshot_events.cpp
  timeline.cpp
  track.cpp
  tracker.cpp
)
target_link_libraries(procscope_trace PUBLIC procscope_decode)
