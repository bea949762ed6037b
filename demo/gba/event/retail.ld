/* Added to link/retail.ld: the event engine, and the dialogue, where FE8U has them. */
PHDRS {
  event_loop PT_LOAD;
  dialogue PT_LOAD;
  event_tables PT_LOAD;
}

SECTIONS {
  .event_variables 0x03000438 (NOLOAD) : {
    *(.event.waiting) *(.event.slots) *(.event.queue) *(.event.counters) . += 4; *(.event.calls)
  } :NONE
  .event_flags 0x03005250 (NOLOAD) : {
    *(.event.permanent_flags) . = ABSOLUTE(0x03005270); *(.event.chapter_flags)
  } :NONE

  .event_loop 0x0800CE4C : AT(0x0800CE4C) { *(.event.loop) } :event_loop
  .dialogue 0x08591358 : AT(0x08591358) {
    *(.event.dialogue) . = ABSOLUTE(0x085913F0); *(.event.key_wait) LONG(0)
  } :dialogue
  .event_tables 0x08591AC0 : AT(0x08591AC0) {
    *(.event.proc) KEEP(*(.event.battle_proc)) *(.event.low) KEEP(*(.event.after_low))
    . = ABSOLUTE(0x08591C98); *(.event.high)
    . = ABSOLUTE(0x08592114); *(.event.epilogue) *(.event.redraw)
  } :event_tables
}
