/* The engine where FE8U has it. Each island is a segment, so the ELF holds no padding. */
ENTRY(_start)

PHDRS {
  header PT_LOAD;
  proc_entries PT_LOAD;
  ap_entries PT_LOAD;
  code PT_LOAD;
  ram_code PT_LOAD;
  vector_case PT_LOAD;
  handlers PT_LOAD;
  ap_proc PT_LOAD;
}

SECTIONS {
  .bss 0x02000000 (NOLOAD) : { bss_start = .; *(.bss .bss.*) . = ALIGN(4); bss_end = .; } :NONE
  .procs 0x02024E68 (NOLOAD) : { *(.pool) *(.free_list) *(.free_top) *(.roots) } :NONE
  .record 0x02030000 (NOLOAD) : { *(.record) } :NONE
  .aps 0x03000108 (NOLOAD) : { *(.aps) } :NONE
  .iwram 0x03001000 (NOLOAD) : { *(.iwram) } :NONE

  .header 0x08000000 : { KEEP(*(.header)) } :header
  .proc_entries 0x08002C08 : {
    . = ABSOLUTE(0x08002C08); KEEP(*(.entry.Proc_Init))
    . = ABSOLUTE(0x08002C7C); KEEP(*(.entry.Proc_Start))
    . = ABSOLUTE(0x08002D6C); KEEP(*(.entry.Proc_End))
    . = ABSOLUTE(0x08002E84); KEEP(*(.entry.Proc_Run))
    . = ABSOLUTE(0x08003290); KEEP(*(.entry.UpdateSleep))
  } :proc_entries
  .ap_entries 0x08009260 : {
    . = ABSOLUTE(0x08009260); KEEP(*(.entry.AP_ClearAll))
    . = ABSOLUTE(0x0800927C); KEEP(*(.entry.AP_Create))
    . = ABSOLUTE(0x080092A4); KEEP(*(.entry.AP_Delete))
    . = ABSOLUTE(0x080092BC); KEEP(*(.entry.AP_Update))
    . = ABSOLUTE(0x080092E4); KEEP(*(.entry.AP_Display))
    . = ABSOLUTE(0x08009340); KEEP(*(.entry.AP_ExecFrame))
    . = ABSOLUTE(0x08009518); KEEP(*(.entry.AP_SwitchAnimation))
    . = ABSOLUTE(0x08009548); KEEP(*(.entry.AP_SetDefinition))
    . = ABSOLUTE(0x08009718); KEEP(*(.entry.APProc_Create))
    . = ABSOLUTE(0x08009798); KEEP(*(.entry.APProc_SetParameters))
  } :ap_entries
  .text 0x08010000 : { *(.text .text.*) } :code
  .rodata : { *(.rodata .rodata.*) } :code
  ram_code_source = ALIGN(4);
  .ram_code ADDR(.iwram) + SIZEOF(.iwram) : AT(ram_code_source) {
    ram_code_start = .; *(.ram_code) . = ALIGN(4); ram_code_end = .;
  } :ram_code
  .vector_case 0x08020000 : AT(0x08020000) { KEEP(*(.vector_case)) } :vector_case
  .handlers 0x085879D8 : AT(0x085879D8) { *(.handlers) } :handlers
  .ap_proc 0x0859168C : AT(0x0859168C) { KEEP(*(.ap_proc)) } :ap_proc

  /DISCARD/ : { *(.ARM.exidx*) *(.comment) }
}
