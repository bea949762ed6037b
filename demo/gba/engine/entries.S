@ The engine's public routines. Each is a jump to its body, short enough for the linker script to
@ put it at the retail address. Every call goes through here, the engine's own too.
        .syntax unified
        .thumb

        .macro  entry name, arguments=3
        .section .entry.\name, "ax"
        .balign 4
        .global \name
        .thumb_func
\name:
        .if     \arguments > 3
        push    {r3}
        ldr     r3, 1f
        mov     ip, r3
        pop     {r3}
        bx      ip
        .else
        ldr     r3, 1f
        bx      r3
        .endif
        .balign 4
1:      .word   \name\()_Body
        .size   \name, . - \name
        .endm

        entry   Proc_Init
        entry   Proc_Start
        entry   Proc_End
        entry   Proc_Run
        entry   UpdateSleep
        entry   AP_ClearAll
        entry   AP_Create
        entry   AP_Delete
        entry   AP_Update
        entry   AP_Display
        entry   AP_ExecFrame
        entry   AP_SwitchAnimation
        entry   AP_SetDefinition
        entry   APProc_Create, 6
        entry   APProc_SetParameters, 4
