/* Lays the program out so that its flat binary is a DOL: a header, then each section in turn.
   retail.ld or moved.ld comes first, and says where the engine's parts go. */

ENTRY(_start)

SECTIONS {
  .header 0 : {
    /* File offsets, addresses and sizes: each for 7 text sections, then 11 of data. */
    LONG(LOADADDR(.stubs)) LONG(LOADADDR(.text))
    . = 0x1C;
    LONG(LOADADDR(.data)) LONG(LOADADDR(.name)) LONG(LOADADDR(.tables))
    LONG(LOADADDR(.sound)) LONG(LOADADDR(.title))
    . = 0x48;
    LONG(ADDR(.stubs)) LONG(ADDR(.text))
    . = 0x64;
    LONG(ADDR(.data)) LONG(ADDR(.name)) LONG(ADDR(.tables)) LONG(ADDR(.sound)) LONG(ADDR(.title))
    . = 0x90;
    LONG(SIZEOF(.stubs)) LONG(SIZEOF(.text))
    . = 0xAC;
    LONG(SIZEOF(.data)) LONG(SIZEOF(.name)) LONG(SIZEOF(.tables))
    LONG(SIZEOF(.sound)) LONG(SIZEOF(.title))
    . = 0xD8;
    LONG(ADDR(.bss)) LONG(SIZEOF(.bss)) LONG(_start)
    . = 0x100;
  }

  .stubs (0x8000B4C0 + code_shift) : AT(0x100) {
    . = ADDR(.stubs) + 0x10; *(.placed.Process_Idle)
    . = ADDR(.stubs) + 0xCD4; *(.placed.Process_RunTree)
    . = ADDR(.stubs) + 0x114C; *(.placed.Process_End)
    . = ADDR(.stubs) + 0x1630; *(.placed.Process_Create)
    . = ADDR(.stubs) + 0x17C8; *(.placed.Process_Init)
    . = ALIGN(32);
  }
  .text (0x80010000 + code_shift) : AT(LOADADDR(.stubs) + SIZEOF(.stubs)) {
    *(.text .text.*)
    . = ALIGN(32);
  }
  .data (0x80040000 + data_shift) : AT(LOADADDR(.text) + SIZEOF(.text)) {
    *(.rodata .rodata.* .data .data.* .sdata .sdata.*)
    . = ALIGN(32);
  }
  .name (0x80267D20 + data_shift) : AT(LOADADDR(.data) + SIZEOF(.data)) {
    . = ADDR(.name) + 8; *(.placed.default_name)
    . = ALIGN(32);
  }
  .tables (0x802832E0 + data_shift) : AT(LOADADDR(.name) + SIZEOF(.name)) {
    . = ADDR(.tables) + 0x1C; *(.placed.controller)
    . = ADDR(.tables) + 0x548; *(.placed.dictionary0)
    . = ADDR(.tables) + 0xDA8; KEEP(*(.placed.table_before)) *(.placed.dictionary1) KEEP(*(.placed.table_after))
    . = ADDR(.tables) + 0x1B98; *(.placed.map)
    . = ALIGN(32);
  }
  .sound (0x80288AA0 + data_shift) : AT(LOADADDR(.tables) + SIZEOF(.tables)) {
    . = ADDR(.sound) + 8; *(.placed.dictionary2)
    . = ALIGN(32);
  }
  .title (0x8028C8E0 + data_shift) : AT(LOADADDR(.sound) + SIZEOF(.sound)) {
    *(.placed.title)
    . = ALIGN(32);
  }

  .pool pool_address (NOLOAD) : { *(.placed.pool) *(.placed.stack) }
  .roots roots_address (NOLOAD) : { *(.placed.roots) }
  .registry registry_address (NOLOAD) : { *(.placed.registry) }
  .counter counter_address (NOLOAD) : { *(.placed.frame_counter) }
  .top top_address (NOLOAD) : { *(.placed.top) }
  .bss 0x80500000 (NOLOAD) : { *(.bss .bss.* .sbss .sbss.* COMMON) }

  /DISCARD/ : { *(.comment .eh_frame .note.*) }
}
