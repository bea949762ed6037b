pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

procscope_library(debuginfo)
target_link_libraries(procscope_debuginfo PUBLIC procscope_trace PRIVATE PkgConfig::libelf)
