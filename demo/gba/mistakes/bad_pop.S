        .syntax unified
        .text
        .thumb
        .balign 4
        .global Counter_Apply
        .thumb_func
Counter_Apply:
        ldr     r5, =0x1C2E0041
        push    {r4, r5, lr}
        pop     {r4}
        pop     {r0}
        bx      r0                      // GUILTY
        .pool
