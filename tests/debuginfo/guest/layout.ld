ENTRY(Start)
gRetailUnit = 0x0202BE4C;
SECTIONS {
  .text 0x08000000 : { *(.text*) KEEP(*(.rodata*)) }
  .data 0x02000000 : AT(0x08010000) { KEEP(*(.data.g* .sdata.g*)) *(.data* .sdata*) }
  .bss 0x03000000 (NOLOAD) : { KEEP(*(.bss.g*)) }
  /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}
