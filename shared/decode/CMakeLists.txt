procscope_library(decode
  profile.cpp
)
target_link_libraries(procscope_decode PUBLIC procscope_guest PRIVATE tomlplusplus::tomlplusplus)
