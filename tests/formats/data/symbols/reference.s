.macro SET_FUNC name, value
    .global \name
    .type \name, function
    .set \name, \value
.endm

@ Routines
SET_FUNC Proc_Start, (0x8002C7C+1) // starts one
/* SET_FUNC Proc_Start, 0x8009999
   was the old place */
SET_DATA gProcArray, 0x2024E68
dat 0x08002C90, Script_Battle @ the battle
