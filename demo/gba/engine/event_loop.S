@ The event proc's repeat callback. It is in assembly so that its three constants lie where FE8U has
@ them: a hack that adds codes changes the one at +0x94.
        .syntax unified
        .thumb
        .section .event.loop, "ax"
        .balign 4
        .global EventEngine_OnUpdate
        .thumb_func
EventEngine_OnUpdate:
        push    {r4, lr}
        movs    r4, r0
        bl      EventEngine_BeginTurn
1:      cmp     r0, #0
        beq     3f
        ldr     r1, .Lslots
        movs    r0, #0
        str     r0, [r1]
        ldr     r0, [r4, #0x38]
        ldrh    r0, [r0]
        lsrs    r0, #8
        ldr     r1, .Llow
        cmp     r0, #0x80
        blo     2f
        subs    r0, #0x80
        ldr     r1, .Lhigh
2:      lsls    r0, #2
        ldr     r1, [r1, r0]
        movs    r0, r4
        bl      4f
        movs    r1, r0
        movs    r0, r4
        bl      EventEngine_Step
        b       1b
3:      pop     {r4}
        pop     {r1}
4:      bx      r1

        .org    0x90
.Lslots: .word  gEventSlots
.Llow:  .word   gEventLoCmdTable
        .org    0xBC
.Lhigh: .word   gEventHiCmdTable
        .size   EventEngine_OnUpdate, . - EventEngine_OnUpdate
