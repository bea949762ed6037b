// The entry point, the exception vectors, and a stub at each retail routine's address.

#define RUNNING_MSR 0xA032  // Interrupts, floating point and address translation.

.macro address register, symbol
  lis \register, \symbol@ha
  addi \register, \register, \symbol@l
.endm

.macro function name
  .globl \name
  .type \name, @function
\name:
.endm

.text

function _start
  address 1, stack_top
  bl machine_init

function machine_restart
  address 1, stack_top
  li 0, 0
  ori 0, 0, RUNNING_MSR
  mtmsr 0
  b main

// Vectors run untranslated. Each is padded to the length of a retail one.
.macro end_vector name
  rfi
  .fill (0x98 - (. - \name)) / 4, 4, 0x60000000
.endm

function vector_crash
  address 3, machine_restart
  mtsrr0 3
  li 3, RUNNING_MSR & 0x7FFF
  mtsrr1 3
  end_vector vector_crash

function vector_ignore
  end_vector vector_ignore

// Both video interrupts come here, one for each field.
function vector_retrace
  mtsprg 0, 3
  mtsprg 1, 4
  lis 3, 0x0C00
  li 4, 0x1001
  sth 4, 0x2030(3)
  li 4, 0x1107
  sth 4, 0x2034(3)
  address 3, machine_retraces
  clrlwi 3, 3, 1
  lwz 4, 0(3)
  addi 4, 4, 1
  stw 4, 0(3)
  mfsprg 4, 1
  mfsprg 3, 0
  end_vector vector_retrace

// A retail routine begins with its prologue, and one that a hack has replaced with a branch. A hook
// has to move either, so there are stubs of both shapes.
.macro stub name, target, first=
  .section .placed.\name, "ax"
  function \name
  \first
  b \target
  .size \name, . - \name
.endm

stub Process_RunTree, engine_run_tree
stub Process_End, engine_end, "mflr 0"
stub Process_Create, engine_create, "mflr 0"
stub Process_Init, engine_init

.section .placed.Process_Idle, "ax"
function Process_Idle
  blr
  .size Process_Idle, 4

.bss
.balign 16
  .space 0x20000
stack_top:
  .space 16
