# The cartridges whose fights are played by battle animations. Each file in variants/ freezes one.

gba_objects(battle_first 2 battle/variables.S)
gba_objects(battle_engine 2 battle/anim.c battle/animations.c battle/commands.c battle/scene.c)
# variables.S comes first, to be at the start of RAM. scene.c takes the place of game/battle.c.
set(battle ${battle_first} ${demo} ${battle_engine} "${here}/battle/retail.ld")
list(FILTER battle EXCLUDE REGEX "/game_battle_c-O2.o$")
gba_cartridge(battle retail ${battle})
list(APPEND embedded battle)

file(GLOB freezes CONFIGURE_DEPENDS RELATIVE "${here}" battle/variants/*.c)
foreach(source IN LISTS freezes)
  cmake_path(GET source STEM name)
  string(REPLACE "_" "-" name "battle-${name}")
  gba_objects(freeze 2 ${source})
  gba_cartridge(${name} retail ${battle} ${freeze})
  list(APPEND embedded ${name})
endforeach()
