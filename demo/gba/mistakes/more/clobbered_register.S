#include "system/routine.inc"

        .text
        routine Skill_Bonus
        movs    r4, #5                  // GUILTY
        mov     r9, r4
        lsls    r0, r4, #1
        bx      lr
        end     Skill_Bonus
