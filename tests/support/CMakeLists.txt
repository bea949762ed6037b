add_library(procscope_test_support STATIC
  eventually.cpp
  fake_guest.cpp
  files.cpp
  gba_record.cpp
)
target_include_directories(procscope_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(procscope_test_support PUBLIC procscope_decode GTest::gtest)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
procscope_warnings(procscope_test_support)

if(WIN32)
  target_link_libraries(procscope_test_support PUBLIC procscope_platform)
  return()
endif()
target_sources(procscope_test_support PRIVATE display.cpp process.cpp)

add_library(procscope_test_dolphin STATIC dolphin.cpp)
target_link_libraries(procscope_test_dolphin PUBLIC procscope_test_support PRIVATE procscope_formats)
add_dependencies(procscope_test_dolphin demo_gc_all)
procscope_warnings(procscope_test_dolphin)
