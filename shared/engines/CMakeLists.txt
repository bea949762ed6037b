# Procs are the core. The other engines depend on them, and cannot see each other.
add_subdirectory(proc)
add_subdirectory(ap)
add_subdirectory(battle)
add_subdirectory(event)

# The central tables, which have a row for each engine.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
procscope_library(engines ${sources})
target_link_libraries(procscope_engines
  PUBLIC procscope_engine_ap procscope_engine_battle procscope_engine_event)
