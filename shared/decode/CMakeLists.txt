procscope_library(decode)
target_link_libraries(procscope_decode PUBLIC procscope_guest PRIVATE tomlplusplus::tomlplusplus)

# Each file in profiles/ is built in under its name in capitals, which is its id.
file(GLOB paths CONFIGURE_DEPENDS profiles/*.toml)
set(profiles "")
foreach(path IN LISTS paths)
  cmake_path(GET path STEM id)
  string(TOUPPER ${id} id)
  list(APPEND profiles ${id} "${path}")
endforeach()
procscope_embed(procscope_decode profile_files ${profiles})
