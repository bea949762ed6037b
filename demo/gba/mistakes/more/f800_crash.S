#include "system/routine.inc"

        .text
        routine Skills_Apply
        push    {r4, lr}
        ldr     r3, =Skills_RunList
        mov     lr, r3
        .inst.n 0xF800
        pop     {r4}
        pop     {r0}
        bx      r0
        end     Skills_Apply

@ It stops at a zero, but the list ends with another mark.
        routine Skills_RunList
        push    {r4, r5, lr}
        movs    r5, r0
        ldr     r4, =SkillList
1:      ldm     r4!, {r3}
        cmp     r3, #0
        beq     2f
        movs    r0, r5
        mov     lr, r3; .inst.n 0xF800  // GUILTY
        b       1b
2:      pop     {r4, r5}
        pop     {r0}
        bx      r0
        end     Skills_RunList

        .section .rodata
        .balign 4
SkillList:
        .word   Skill_Vantage, 0x7FFFFFFF
