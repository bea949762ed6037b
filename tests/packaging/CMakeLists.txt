procscope_test(library SOURCES library_test.cpp DEPENDS procscope_trace)
get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
target_compile_definitions(library_tests PRIVATE
  "CMAKE=\"${CMAKE_COMMAND}\"" "COMPILER=\"${CMAKE_CXX_COMPILER}\"" "LINK_OPTIONS=\"${link_options}\"")
