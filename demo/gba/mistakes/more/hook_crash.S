#include "system/routine.inc"

        .text
        routine Unit_GetSpeed
        push    {r4, lr}
        ldr     r4, [r0, #16]
        ldr     r3, =Speed_Hook
        bx      r3
        .pool
.Lafter_hook:
        pop     {r4}
        pop     {r1}
        bx      r1
        end     Unit_GetSpeed

        routine Speed_Hook
        adds    r0, r4, #2
        ldr     r3, =.Lafter_hook
        bx      r3                      // GUILTY
        end     Speed_Hook
