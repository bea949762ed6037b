@ The cartridge header, the way from reset to main(), and what C cannot say.
#include "system/routine.inc"
@ Quiets lld, which warns that it might use blx. It does not: C calls no ARM code by name.
        .eabi_attribute Tag_CPU_arch, 3

        .section .header, "ax"
        .arm
        .global _start
_start: b       Boot
        .org    0xA0
        .ascii  "EMBER FORD\0\0"
        .ascii  "BE8E"                  @ FE8U's game code, so that its profile is chosen
        .ascii  "00"
        .byte   0x96
        .org    0xC0

        .type   Boot, %function
Boot:   msr     cpsr_c, #0xD2           @ IRQ mode
        ldr     sp, =0x03007FA0
        msr     cpsr_c, #0x1F           @ system mode
        ldr     sp, =0x03007E00
        mov     r3, #0x04000000
        str     r3, [r3, #0x208]        @ IME off
        ldr     r0, =0x03007FFC
        adr     r1, InterruptEntry
        str     r1, [r0]
        ldr     r0, =bss_start
        ldr     r1, =bss_end
        mov     r2, #0
1:      cmp     r0, r1
        strlo   r2, [r0], #4
        blo     1b
        ldr     r0, =main
        bx      r0
        .size   Boot, . - Boot

@ Handlers run on the game's stack, in system mode, as the retail games' do.
        .type   InterruptEntry, %function
InterruptEntry:
        msr     cpsr_c, #0x9F
        push    {r3, lr}
        ldr     r0, =Interrupt_Dispatch
        mov     lr, pc
        bx      r0
        pop     {r3, lr}
        msr     cpsr_c, #0x92
        bx      lr
        .size   InterruptEntry, . - InterruptEntry
        .pool

        .text
@ A nested interrupt overwrites IRQ mode's lr and spsr, so they wait on that mode's stack.
        routine Interrupt_Nest
        bx      pc
        nop
        .arm
        push    {r3, lr}
        msr     cpsr_c, #0x92
        mrs     r1, spsr
        push    {r1, lr}
        msr     cpsr_c, #0x1F
        mov     lr, pc
        bx      r0
        msr     cpsr_c, #0x92
        pop     {r1, lr}
        msr     spsr_fc, r1
        msr     cpsr_c, #0x9F
        pop     {r3, lr}
        bx      lr
        end     Interrupt_Nest

        .macro  bios name, number
        routine \name
        swi     \number
        bx      lr
        end     \name
        .endm

        bios    Bios_Stop, 0x03
        bios    Bios_WaitForVBlank, 0x05
        bios    Bios_CpuSet, 0x0B
        bios    Bios_CpuFastSet, 0x0C
        bios    Bios_Lz77ToWram, 0x11

        routine Bios_WipeAndReset
        movs    r0, #0xFF
        swi     0x01                    @ RegisterRamReset
        swi     0x00                    @ SoftReset

@ The CPU cannot divide. The BIOS's division is signed, which is right for all that we divide.
        routine __aeabi_idiv
        routine __aeabi_idivmod
        routine __aeabi_uidiv
        routine __aeabi_uidivmod
        swi     0x06
        bx      lr
