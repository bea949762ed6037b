# The cartridges that have the event engine. Each file in scenes/ is one, with the plain game.

gba_objects(event_engine 2 engine/event.c engine/event_codes.c engine/event_loop.S)
gba_objects(event_host 2 event/host.c)
file(GLOB scenes CONFIGURE_DEPENDS RELATIVE "${here}" event/scenes/*.c)
foreach(source IN LISTS scenes)
  cmake_path(GET source STEM name)
  string(REPLACE "_" "-" name "${name}")
  gba_objects(scene 2 ${source})
  set(parts ${demo} ${event_engine} ${event_host} ${scene})
  gba_cartridge(${name} retail ${parts} "${here}/event/retail.ld")
  list(APPEND embedded ${name})
  if(name STREQUAL "event")
    gba_cartridge(event-moved moved ${parts} "${here}/event/moved.ld")
  endif()
endforeach()

gba_objects(event_runner 2 event/vector_runner.c)
gba_cartridge(event-vectors retail ${system} ${engine} ${event_engine} ${event_runner}
  "${here}/event/retail.ld")
