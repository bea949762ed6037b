/* As moved.ld, but the engine's variables follow the pool, where an overflow reaches them. */
ENTRY(_start)

PHDRS {
  rom PT_LOAD;
  ram_code PT_LOAD;
}

SECTIONS {
  .procs 0x02000A40 (NOLOAD) : {
    *(.pool) *(.free_list) *(.free_top) *(.roots)
  } :NONE
  .bss 0x02004000 (NOLOAD) : {
    bss_start = .; *(SORT_BY_NAME(.bss.*)) *(.bss) . = ALIGN(4); bss_end = .;
  } :NONE
  .record 0x02030000 (NOLOAD) : { *(.record) } :NONE
  .iwram 0x03000000 (NOLOAD) : { *(.iwram) } :NONE
  .aps 0x03002A50 (NOLOAD) : { *(.aps) } :NONE

  .header 0x08000000 : { KEEP(*(.header)) } :rom
  .text : { *(SORT_BY_NAME(.text.*)) *(.text) KEEP(*(SORT_BY_NAME(.entry.*))) } :rom
  .rodata : { KEEP(*(.ap_proc)) *(.handlers) *(SORT_BY_NAME(.rodata.*)) *(.rodata) } :rom
  ram_code_source = ALIGN(4);
  .ram_code ADDR(.iwram) + SIZEOF(.iwram) : AT(ram_code_source) {
    ram_code_start = .; *(.ram_code) . = ALIGN(4); ram_code_end = .;
  } :ram_code

  /DISCARD/ : { *(.ARM.exidx*) *(.comment) }
}
