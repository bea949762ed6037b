# The demo cartridge and its variants: NAME.elf and NAME.gba in this folder of the build.
# demo_gba makes the plain one and every ELF that the program embeds; demo_gba_all makes the rest.

find_program(PROCSCOPE_GUEST_CC NAMES clang clang-14 REQUIRED)
find_program(PROCSCOPE_GUEST_LD NAMES ld.lld ld.lld-14 REQUIRED)
find_program(PROCSCOPE_GUEST_OBJCOPY NAMES llvm-objcopy llvm-objcopy-14 REQUIRED)

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(out "${CMAKE_CURRENT_BINARY_DIR}")
file(STRINGS compile_flags.txt flags)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS compile_flags.txt)

# The debug information names each file from the top of the repository, wherever that is.
list(APPEND flags -g -fdebug-compilation-dir=. "-fdebug-prefix-map=${PROJECT_SOURCE_DIR}/=")

# gba_objects(VARIABLE LEVEL SOURCE...) compiles at -OLEVEL, and lists the objects in VARIABLE.
function(gba_objects variable level)
  set(objects)
  foreach(source IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${source}" stem)
    set(object "${out}/objects/${stem}-O${level}.o")
    # In DWARF 5, clang 14 leaves the whole path of an assembly file.
    set(dwarf -gdwarf-5)
    if(source MATCHES "\\.S$")
      set(dwarf -gdwarf-4)
    endif()
    add_custom_command(OUTPUT "${object}"
      COMMAND "${PROCSCOPE_GUEST_CC}" ${flags} ${dwarf} -O${level}
        $<$<BOOL:${PROCSCOPE_WERROR}>:-Werror>
        -MD -MF "${object}.d" -c "${here}/${source}" -o "${object}" "-I${here}"
      DEPENDS "${source}" compile_flags.txt DEPFILE "${object}.d"
      COMMENT "Compiling ${source} for the GBA" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(${variable} "${objects}" PARENT_SCOPE)
endfunction()

# gba_cartridge(NAME LAYOUT OBJECT...) links by link/LAYOUT.ld.
function(gba_cartridge name layout)
  add_custom_command(OUTPUT "${out}/${name}.elf"
    COMMAND "${PROCSCOPE_GUEST_LD}" --nmagic --gc-sections --discard-locals
      -T "${here}/link/${layout}.ld" ${ARGN} -o "${out}/${name}.elf"
    DEPENDS ${ARGN} link/${layout}.ld COMMENT "Linking ${name}.elf" VERBATIM)
  add_custom_command(OUTPUT "${out}/${name}.gba"
    COMMAND "${PROCSCOPE_GUEST_OBJCOPY}" -O binary "${out}/${name}.elf" "${out}/${name}.gba"
    DEPENDS "${out}/${name}.elf" COMMENT "Making ${name}.gba" VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY cartridges "${out}/${name}.gba")
endfunction()

file(MAKE_DIRECTORY "${out}/objects")
set(engine_sources engine/ap.c engine/instructions.c engine/proc.c)
set(game_sources game/battle.c game/chores.c game/control.c game/hud.c game/main.c game/menu.c
  game/phases.c game/save.c game/sleep.c game/units.c game/weather.c)

# What is not under test is optimised in every build, so that all have time for a frame.
gba_objects(system 2 engine/entries.S system/recorder.c system/sprites.c system/start.S)
gba_objects(assets 2 game/animations.c game/art.c game/map.c game/sprite_pictures.c
  game/terrain_pictures.c game/text.c system/calls.c system/conventions.S system/sound.c
  system/transfers.c system/work.c)
gba_objects(engine 2 ${engine_sources})
gba_objects(engine_O0 0 ${engine_sources})
gba_objects(game 2 ${game_sources})
gba_objects(game_O0 0 ${game_sources})

set(demo ${system} ${assets} ${engine} ${game})
gba_cartridge(demo retail ${demo})
gba_cartridge(demo-O0 retail ${system} ${assets} ${engine_O0} ${game_O0})
gba_cartridge(moved moved ${demo})

gba_objects(runner 2 vectors/runner.c)
gba_cartridge(vectors retail ${system} ${engine} ${runner})
gba_cartridge(vectors-O0 retail ${system} ${engine_O0} ${runner})

gba_objects(no_aps 2 no_aps/main.c)
gba_cartridge(no-aps moved ${system} ${engine} ${no_aps})

gba_objects(small_engine 2 small_pool/engine.c)
list(APPEND small_engine "${out}/objects/engine_ap_c-O2.o")
gba_cartridge(small-pool packed ${system} ${assets} ${small_engine} ${game}
  "${out}/objects/variants_pool_overflow_c-O2.o")

# The next build of a hack: its bug is mended, and its code and data are somewhere else.
gba_objects(mended 2 mended/orphan.c)
gba_cartridge(orphan-mended moved ${mended} ${demo})

# gba_variant(VARIABLE LEVEL SOURCE) links the demo with one more C file, and with the .S file of
# the same name if there is one. It appends the cartridge's name to VARIABLE.
function(gba_variant variable level source)
  cmake_path(GET source STEM name)
  string(REPLACE "_" "-" name "${name}")
  cmake_path(REPLACE_EXTENSION source .S OUTPUT_VARIABLE assembly)
  if(EXISTS "${here}/${assembly}")
    list(APPEND source ${assembly})
  endif()
  gba_objects(variant ${level} ${source})
  gba_cartridge(${name} retail ${demo} ${variant})
  set(${variable} ${${variable}} ${name} PARENT_SCOPE)
endfunction()

set(embedded demo moved)
file(GLOB variants CONFIGURE_DEPENDS RELATIVE "${here}" variants/*.c mistakes/*.c)
foreach(source IN LISTS variants)
  gba_variant(embedded 2 ${source})
endforeach()

include(battle/cartridges.cmake)

# These are only for the tests, and each has its own level of optimisation.
set(more_O0 cleared_flag hook_crash ime_off runaway_recursion undefined_instruction)
set(more_O1 clobbered_register dma_overrun smashed_return stray_link)
set(more_Os cpuset_overrun f800_crash free_space ie_off)
foreach(level 0 1 s)
  foreach(name IN LISTS more_O${level})
    gba_variant(not_embedded ${level} mistakes/more/${name}.c)
  endforeach()
endforeach()

include(event/cartridges.cmake)

set_property(GLOBAL PROPERTY PROCSCOPE_GBA_DEMOS ${embedded})
list(TRANSFORM embedded REPLACE "(.+)" "${out}/\\1.elf")
add_custom_target(demo_gba DEPENDS ${embedded} "${out}/demo.gba")
get_property(cartridges DIRECTORY PROPERTY cartridges)
add_custom_target(demo_gba_all DEPENDS ${cartridges})
add_dependencies(demo_gba_all demo_gba)
