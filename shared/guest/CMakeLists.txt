procscope_library(guest
  address.cpp
  file.cpp
  memory.cpp
  symbols.cpp
  text.cpp
)
target_link_libraries(procscope_guest PUBLIC fmt::fmt)
