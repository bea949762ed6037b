/* Added to link/moved.ld: the event engine at other addresses, and its parts in another order. */
PHDRS {
  event PT_LOAD;
}

SECTIONS {
  .event_variables 0x03003100 (NOLOAD) : {
    *(.event.calls) *(.event.counters) *(.event.waiting) *(.event.queue) . += 0x10; *(.event.slots)
    . += 0x200; *(.event.permanent_flags) . += 7; *(.event.chapter_flags)
  } :NONE

  .event 0x08030000 : AT(0x08030000) {
    *(.event.high) *(.event.battle_proc) *(.event.low) KEEP(*(.event.after_low)) *(.event.loop)
    *(.event.proc) *(.event.dialogue) *(.event.key_wait) *(.event.epilogue) *(.event.redraw)
  } :event
}
