pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)

procscope_test(dolphin
  SOURCES
    attach_test.cpp
    dump_test.cpp
    exact_test.cpp
    interruption_test.cpp
    listener.cpp
    powerpc_test.cpp
    wrapper_test.cpp
  LIBRARIES procscope_dolphin procscope_test_dolphin PkgConfig::LZ4
)
if(PROCSCOPE_LZO)
  set_source_files_properties(dump_test.cpp PROPERTIES COMPILE_DEFINITIONS PROCSCOPE_LZO)
endif()

procscope_test(fe10 SOURCES fe10_test.cpp LIBRARIES procscope_dolphin)
