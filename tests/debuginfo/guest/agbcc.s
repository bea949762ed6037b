@ Two units of DWARF 2 with the faults of agbcc's: the abbreviations have no closing zero, and a
@ line table's length leaves out the rows that repeat a line.

  .macro at address
  .byte 0, 5, 2
  .4byte \address
  .endm

  .macro unit name, code, repeats
  .section .debug_info
  .4byte 2f - 1f
1:.2byte 2
  .4byte .debug_abbrev
  .byte 4, 1
  .asciz "\name", "/home/eirika/fe8", "GNU C 2.9-arm-000512"
  .4byte 3f
2:
  .section .debug_line
3:.4byte 6f - 3b - 4 - \repeats
  .2byte 2
  .4byte 5f - 4f
4:.byte 4, 1, -10, 245, 10, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0
  .asciz "\name"
  .byte 0, 0, 0, 0
5:at \code
  .byte 29  @ Line 10
  .rept \repeats
  at \code + 2
  .byte 1
  .endr
  at \code + 4
  .byte 21  @ Line 11, which has no code
  at \code + 4
  .byte 22  @ Line 13
  at \code + 6
  .byte 3, -13, 1  @ Line 0
  at \code + 8
  .byte 40  @ Line 20, past the end
  at \code + 8
  .byte 0, 1, 1
6:
  .endm

  .text
  .global Start
Start:
  .rept 8
  nop
  .endr

  .section .debug_abbrev
  .byte 1, 0x11, 0, 0x03, 0x08, 0x1B, 0x08, 0x25, 0x08, 0x10, 0x06, 0, 0

  unit src/proc.c, 0x08000000, 5
  unit src/ap.c, 0x08000008, 1
