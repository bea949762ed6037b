    .text
    .thumb
    .global text_marker, Proc_Start, Script_Battle, gOddByte, gProcArray, Retail_Func

    .type Proc_Start, %function
Proc_Start:
text_marker:
    .rept 8
    nop
    .endr
    .size Proc_Start, 16

    .type helper, %function
helper:
    nop
    nop
    .size helper, 4

    .type Script_Battle, %object
Script_Battle:
    .word 0, 0
    .size Script_Battle, 8

    .type Retail_Func, %function
    .set Retail_Func, 0x08001235
    .set kConstant, 12

    .bss
    .type gProcArray, %object
gProcArray:
    .space 0x6D
    .size gProcArray, 0x6D
    .type gOddByte, %object
gOddByte:
    .space 1
    .size gOddByte, 1
