procscope_test(packaging
  SOURCES install_test.cpp layers_test.cpp library_test.cpp manual_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json
  DEPENDS procscope
)

# The example links our libraries, so it needs their compiler and any sanitizers.
get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
target_compile_definitions(packaging_tests PRIVATE
  "CMAKE=\"${CMAKE_COMMAND}\""
  "CPACK=\"${CMAKE_CPACK_COMMAND}\""
  "COMPILER=\"${CMAKE_CXX_COMPILER}\""
  "LIBRARY_DIR=\"${CMAKE_INSTALL_LIBDIR}\""
  "VERSION=\"${PROJECT_VERSION}\""
  "LINK_OPTIONS=\"${link_options}\""
)
