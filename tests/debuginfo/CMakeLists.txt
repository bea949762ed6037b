set(here "${CMAKE_CURRENT_SOURCE_DIR}/guest")
file(GLOB guest_files CONFIGURE_DEPENDS "${here}/*")
set(elves "")

# sample_elf(NAME SOURCES source... FLAGS flag...) builds NAME.elf from files in guest/.
function(sample_elf name)
  cmake_parse_arguments(ARG "" "" "SOURCES;FLAGS" ${ARGN})
  set(commands "")
  set(objects "")
  foreach(source IN LISTS ARG_SOURCES)
    list(APPEND objects ${name}-${source}.o)
    list(APPEND commands COMMAND ${PROCSCOPE_GUEST_CC} ${ARG_FLAGS} -ffunction-sections
      -fdata-sections -Qunused-arguments -c "${here}/${source}" -o ${name}-${source}.o)
  endforeach()
  add_custom_command(OUTPUT ${name}.elf ${commands}
    COMMAND ${PROCSCOPE_GUEST_LD} --nmagic --gc-sections -T "${here}/layout.ld" ${objects} -o ${name}.elf
    DEPENDS ${guest_files} VERBATIM)
  set(elves ${elves} ${name}.elf PARENT_SCOPE)
endfunction()

# The samples never run, and lld warns about calls between ARM and Thumb on the real CPU.
set(arm --target=arm-none-eabi -mcpu=arm946e-s -mthumb)
set(game SOURCES game.c other.c)
foreach(version IN ITEMS 2 4 5)
  foreach(level IN ITEMS 0 2)
    sample_elf(arm${version}_O${level} ${game} FLAGS ${arm} -gdwarf-${version} -O${level})
  endforeach()
  sample_elf(ppc${version}_O2 ${game} FLAGS --target=powerpc-none-eabi -gdwarf-${version} -O2)
endforeach()
sample_elf(windows ${game} FLAGS ${arm} -gdwarf-5 "-fdebug-compilation-dir=C:\\My Hack\\build"
  "-fdebug-prefix-map=${here}=C:\\My Hack\\src")
sample_elf(plain ${game} FLAGS ${arm})
sample_elf(agbcc SOURCES agbcc.s FLAGS ${arm})
add_custom_target(debuginfo_samples DEPENDS ${elves})

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
procscope_test(debuginfo SOURCES ${sources} LIBRARIES procscope_debuginfo GTest::gmock
  DEPENDS debuginfo_samples)
