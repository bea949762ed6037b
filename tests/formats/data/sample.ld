SECTIONS {
  .bss 0x02024E68 (NOLOAD) : { *(.bss) }
  .text 0x08002C7C : { *(.text) }
}
