find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(procscope_bench ratio.cpp ${sources})
procscope_warnings(procscope_bench)
target_link_libraries(procscope_bench PRIVATE
  procscope_bare_gba procscope_commands procscope_mgba procscope_test_dolphin
  $<TARGET_NAME_IF_EXISTS:procscope_dolphin> $<TARGET_NAME_IF_EXISTS:procscope_overlay>
  benchmark::benchmark_main
)

add_executable(procscope_workload workload.cpp)
procscope_warnings(procscope_workload)
target_link_libraries(procscope_workload PRIVATE procscope_bare_gba procscope_debug)
add_dependencies(procscope_workload demo_gba_all)

foreach(needed IN ITEMS demo_gba_all demo_gc_all procscope)
  if(TARGET ${needed})
    add_dependencies(procscope_bench ${needed})
  endif()
endforeach()
