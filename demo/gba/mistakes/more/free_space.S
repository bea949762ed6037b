#include "system/routine.inc"

        .text
        routine Item_RunEffect
        push    {lr}
        lsls    r1, r1, #2
        ldr     r1, [r0, r1]
        bl      _call_via_r1            // GUILTY
        pop     {r0}
        bx      r0
        end     Item_RunEffect
