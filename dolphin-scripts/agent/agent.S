// The part of procscope that runs in the game. It is assembly because compiled C does not fit
// between the exception vectors, and because a savestate must find the same bytes in every build.

#include "protocol.h"

// Both entry points set up these two registers. catch_up uses r23 to r26, and its callers use r27
// to r29.
#define state 31
#define store 30

.macro set_up
  lis state, AGENT_STATE@h
  ori state, state, AGENT_STATE@l
  lis store, AGENT_STORE@h
.endm

.macro record kind
  li 3, \kind
  bl emit
.endm

// r7 = the address of the dictionary entry for the instruction at `cursor`.
.macro find_entry cursor
  lwz 0, 0(\cursor)
  lwz 7, STATE_REGISTRY(state)
  rlwinm 8, 0, 26, 27, 29
  lwzx 7, 7, 8
  rlwinm 8, 0, 2, 22, 29
  add 7, 7, 8
.endm

.macro unless_in_ram address, label
  addis 0, \address, 0x8000@l
  srwi 0, 0, 16
  cmplwi 0, 0x0180
  bge \label
.endm

.macro stub kind
  mflr 0
  li 12, \kind
  bl routine
  mtlr 0
  .long 0, 0
.endm

// The image is one block, from AGENT_CODE to AGENT_END. If code grows too big for its gap, the
// assembler fails at the next .org.
.text
#include "hooks.S"
#include "ring.S"
.org AGENT_WRAPPER_STUB - AGENT_CODE
  stub KIND_WRAPPER_CALL
.org AGENT_CODE_SIZE

.org AGENT_MORE_CODE - AGENT_CODE
#include "changes.S"

// The first instruction of create, end and run-tree becomes a branch to one of these.
.org AGENT_STUBS - AGENT_CODE
  stub KIND_START_CALL
  stub KIND_END_CALL
  stub KIND_FRAME
.org AGENT_END - AGENT_CODE
