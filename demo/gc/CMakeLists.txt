# The GameCube demo and its variants, each as NAME.dol and NAME.elf.

find_program(PROCSCOPE_CLANG clang REQUIRED)
find_program(PROCSCOPE_LLD ld.lld REQUIRED)
find_program(PROCSCOPE_OBJCOPY llvm-objcopy REQUIRED)

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(headers engine.h game.h machine.h record.h script.h)
set(common_sources
  start.S
  battle.c
  chapter.c
  controller.c
  engine.c
  instructions.c
  machine.c
  main.c
  picture.c
)
set(bugs
  pool-overflow
  pool-pressure
  end-dead-proc
  double-free
  orphan
  missing-label
  bad-opcode
  bad-callback
  deadlock
  lock-underflow
  hang
)

function(gc_compile object source)
  # In DWARF 5, clang 14 leaves the whole path of an assembly file.
  set(dwarf -gdwarf-5)
  if(source MATCHES "\\.S$")
    set(dwarf -gdwarf-4)
  endif()
  add_custom_command(OUTPUT ${object}
    COMMAND ${PROCSCOPE_CLANG} --target=powerpc-none-eabi -mcpu=750 -msoft-float -std=gnu11
            ${dwarf} -fdebug-compilation-dir=. "-fdebug-prefix-map=${PROJECT_SOURCE_DIR}/="
            -ffreestanding -fno-pic -Wall -Werror ${ARGN} -c "${here}/${source}" -o ${object}
    DEPENDS ${source} ${headers}
    VERBATIM)
endfunction()

foreach(level O0 O2)
  foreach(source IN LISTS common_sources)
    gc_compile(${source}.${level}.o ${source} -${level})
    list(APPEND objects_${level} ${source}.${level}.o)
  endforeach()
endforeach()

# BEHAVIOUR is a function in variants.c, and LAYOUT a linker script.
function(gc_variant name level behaviour layout)
  gc_compile(${name}.o variants.c -${level} -ffunction-sections -fdata-sections
             -DVARIANT=${behaviour})
  add_custom_command(OUTPUT ${name}.elf ${name}.dol
    COMMAND ${PROCSCOPE_LLD} --nmagic --gc-sections -T "${here}/${layout}" -T "${here}/dol.ld"
            ${objects_${level}} ${name}.o -o ${name}.elf
    COMMAND ${PROCSCOPE_OBJCOPY} -O binary ${name}.elf ${name}.dol
    DEPENDS ${objects_${level}} ${name}.o ${layout} dol.ld
    VERBATIM)
endfunction()

gc_variant(demo O2 healthy retail.ld)
gc_variant(demo-O0 O0 healthy retail.ld)
gc_variant(moved O2 healthy moved.ld)
gc_variant(crowded O2 crowded retail.ld)
gc_variant(habits O2 habits retail.ld)
foreach(bug IN LISTS bugs)
  string(REPLACE "-" "_" behaviour ${bug})
  gc_variant(${bug} O2 ${behaviour} retail.ld)
endforeach()

set(others demo-O0 moved crowded habits ${bugs})
list(TRANSFORM others APPEND .dol)
add_custom_target(demo_gc DEPENDS demo.dol)
add_custom_target(demo_gc_all DEPENDS ${others})
add_dependencies(demo_gc_all demo_gc)

set_property(GLOBAL PROPERTY PROCSCOPE_GC_DEMOS demo crowded habits moved ${bugs})
