procscope_library(analysis
  findings.cpp
  holds.cpp
  profiler.cpp
  rule.cpp
  rules/aps.cpp
  rules/corruption.cpp
  rules/ends.cpp
  rules/hangs.cpp
  rules/links.cpp
  rules/pool.cpp
  rules/scripts.cpp
  why.cpp
  wording.cpp
)
target_link_libraries(procscope_analysis PUBLIC procscope_trace)
