include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(tomlplusplus)

include("${CMAKE_CURRENT_LIST_DIR}/procscope-targets.cmake")
