/* The addresses are those of protocol.h. The image is flat, from the first to the last. */
MEMORY {
  code (rx) : ORIGIN = 0x80001000, LENGTH = 0x300
  stubs (rx) : ORIGIN = 0x800013A0, LENGTH = 0x60
  more_code (rx) : ORIGIN = 0x800014A0, LENGTH = 0x260
}

agent_state = 0x800017A0;

SECTIONS {
  .code : { *(.text.first) *(.text.emit) *(.text.catch_up) } > code
  .stubs : { *(.stubs) } > stubs
  .more_code : { *(.text .text.*) } > more_code
  /DISCARD/ : { *(.comment .eh_frame .note.*) }
}
