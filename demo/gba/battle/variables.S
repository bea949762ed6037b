// The battle's variables at the start of RAM, and the constants that say where its tables are.
  .global gAnims, gpBanimModesLeft, gpBanimModesRight

  .section .bss.battle, "aw", %nobits
  .balign 4
gAnims:
  .space 0x5C
  .size gAnims, 16
gpBanimModesLeft:
  .space 4
  .size gpBanimModesLeft, 4
gpBanimModesRight:
  .space 4
  .size gpBanimModesRight, 4

  .section .rounds_constant, "a"
  .word gAnimRoundData

  .section .table_constant, "a"
  .word banim_data
