procscope_library(debug)
target_link_libraries(procscope_debug PUBLIC procscope_explain Threads::Threads)
