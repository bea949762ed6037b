// Macros that begin and end a Thumb routine.
        .syntax unified

        .macro  routine name
        .thumb
        .balign 4
        .global \name
        .thumb_func
\name:
        .endm

        .macro  end name
        .pool
        .size   \name, . - \name
        .endm
