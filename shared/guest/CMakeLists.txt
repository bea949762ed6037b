procscope_library(guest)
target_link_libraries(procscope_guest PUBLIC fmt::fmt)
