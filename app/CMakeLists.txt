find_package(CLI11 REQUIRED)

add_subdirectory(gdb)

file(GLOB sources CONFIGURE_DEPENDS *.cpp cli/*.cpp console/*.cpp event/*.cpp)
add_executable(procscope ${sources})
procscope_headers(procscope PRIVATE)
target_link_libraries(procscope PRIVATE procscope_gdb procscope_overlay procscope_mgba procscope_dolphin
  CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
set_source_files_properties(cli/options.cpp PROPERTIES
  COMPILE_DEFINITIONS "PROCSCOPE_VERSION=\"${PROJECT_VERSION}\"")
procscope_warnings(procscope)

# add_demos(MACHINE EXTENSION...) adds that machine's demos to `demos`, under their targets' names.
set(demos "")
function(add_demos machine)
  string(TOUPPER "PROCSCOPE_${machine}_DEMOS" property)
  get_property(names GLOBAL PROPERTY ${property})
  foreach(name IN LISTS names)
    string(REGEX REPLACE "/demo$" "" target "demo:${machine}/${name}")
    foreach(extension IN LISTS ARGN)
      list(APPEND demos "${target}.${extension}"
        "${PROJECT_BINARY_DIR}/demo/${machine}/${name}.${extension}")
    endforeach()
  endforeach()
  set(demos "${demos}" PARENT_SCOPE)
endfunction()
add_demos(gba elf)
add_demos(gc dol elf)
procscope_embed(procscope demo_files ${demos})
add_dependencies(procscope demo_gba demo_gc_all)

file(GLOB_RECURSE demo_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/demo/*.[chsS]")
list(TRANSFORM demo_sources REPLACE ".+" "\\0;${PROJECT_SOURCE_DIR}/\\0")
procscope_embed(procscope demo_sources ${demo_sources})
