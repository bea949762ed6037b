// Each routine here calls Work_Do(r0), in one of the ways that real games and hacks call.
// Like most assembly in hacks, they have no unwinding tables.
#include "system/routine.inc"

        .section .text.conventions, "ax"

@ agbcc calls a pointer through a stub, and returns through r0, or through r1 with a result.
        routine Work_ByCallVia
        push    {lr}
        ldr     r1, =Work_Do
        bl      _call_via_r1
        pop     {r0}
        bx      r0
        end     Work_ByCallVia

        .irp    register, r0, r1, r2, r3
        routine _call_via_\register
        bx      \register
        end     _call_via_\register
        .endr

@ agbcc jumps with bl where a function is too long for b. Neither of these two is a call.
        routine Work_ByFarJump
        push    {r4, lr}
        bl      2f
1:      pop     {r4}
        pop     {r1}
        bx      r1
2:      bl      Work_Do
        bl      1b
        end     Work_ByFarJump

@ gcc calls a pointer through a bx at the function's end. A copy of this runs anywhere.
        routine Work_ByBareBx
        push    {r4, lr}
        ldr     r3, =Work_Do
        bl      1f
        pop     {r4}
        pop     {r0}
        bx      r0
1:      bx      r3
        end     Work_ByBareBx
        .global Work_ByBareBx_End
Work_ByBareBx_End:

@ F800 is the second half of a bl. Alone, it calls the address in lr.
        routine Work_ByF800
        push    {r4, lr}
        ldr     r3, =Work_Do
        mov     lr, r3
        .inst.n 0xF800
        pop     {r4}
        pop     {r0}
        bx      r0
        end     Work_ByF800

@ This leaves no Thumb bit in lr, so the callee must not return with bx.
        routine Work_ByMovLrPc
        push    {r4, lr}
        ldr     r3, =Work_PoppingPc
        mov     lr, pc
        bx      r3
        pop     {r4}
        pop     {r0}
        bx      r0
        end     Work_ByMovLrPc

        routine Work_PoppingPc
        push    {r4, lr}
        bl      Work_Do
        pop     {r4, pc}
        end     Work_PoppingPc

@ A hack has written a jump over this function's middle. The hook runs in the function's frame.
        routine Work_Hooked
        push    {r4, lr}
        movs    r4, r0
        ldr     r3, =Work_Hook
        bx      r3
        .pool
.Lafter_hook:
        pop     {r4}
        pop     {r0}
        bx      r0
        end     Work_Hooked

        routine Work_Hook
        movs    r0, r4
        bl      Work_Do
        ldr     r3, =.Lafter_hook + 1
        bx      r3
        end     Work_Hook

        routine Work_ByVeneer
        push    {r4, lr}
        bl      __Work_InIwram_from_thumb
        pop     {r4}
        pop     {r0}
        bx      r0
        end     Work_ByVeneer

@ GNU ld makes such a veneer to change to ARM. IWRAM is out of a branch's reach, so our linker
@ adds a second veneer after it.
        routine __Work_InIwram_from_thumb
        bx      pc
        nop
        .arm
        b       Work_InIwram
        end     __Work_InIwram_from_thumb

        .section .ram_code, "ax"
        .arm
        .balign 4
        .type   Work_InIwram, %function
Work_InIwram:
        push    {r4, lr}
        ldr     r1, =Work_Do
        mov     lr, pc
        bx      r1
        pop     {r4, lr}
        bx      lr
        end     Work_InIwram
