// The agent's two entry points.

// Every entry of every dictionary points here. This calls the real handler instead of jumping to
// it, so that whatever the handler does can be attributed to this instruction.
#define proc 27
#define cursor 28
#define result 29
dispatch:
  mflr 0
  stwu 1, -64(1)
  stw 0, 68(1)
  stmw 23, 16(1)
  set_up
  mr proc, 3
  lwz cursor, PROC_CURSOR(proc)
  bl catch_up
  beq 1f
  lwz 0, STATE_INSTRUCTIONS(state)
  cmpwi 0, 0
  beq 1f
  mr 4, proc
  mr 5, cursor
  record KIND_INSTRUCTION
1:
  lwz 0, STATE_BY(state)
  stw 0, 8(1)
  lwz 0, STATE_AT(state)
  stw 0, 12(1)
  stw proc, STATE_BY(state)
  stw cursor, STATE_AT(state)
  find_entry cursor
  rlwinm 7, 7, 0, 10, 29  // HANDLER_MASK
  addis 7, 7, (AGENT_STORE + STORE_HANDLERS)@h
  lwz 0, 0(7)
  mtctr 0
  mr 3, proc
  bctrl
  mr result, 3

  bl catch_up_if_serving
  lwz 0, 8(1)
  stw 0, STATE_BY(state)
  lwz 0, 12(1)
  stw 0, STATE_AT(state)
  beq 2f
  // The script goes on if the handler says so and the proc is alive, unlocked and unpaused.
  andi. 0, result, 0xFF
  beq 2f
  lwz 0, PROC_SCRIPT(proc)
  cmpwi 0, 0
  beq 2f
  lbz 0, PROC_LOCK(proc)
  lbz 7, PROC_PAUSE(proc)
  or. 0, 0, 7
  mr 4, proc
  lwz 5, PROC_CURSOR(proc)
  beql look_ahead
2:
  mr 3, result
  lmw 23, 16(1)
  lwz 0, 68(1)
  addi 1, 1, 64
  mtlr 0
  blr

// The stubs come here with the kind in r12 and the routine's return address in r0. r0 and all of
// the routine's arguments are preserved.
#define kind 27
#define return_address 28
#define SAVED(register) (12 + 4 * (register - 3))(1)
routine:
  stwu 1, -144(1)
  mflr 11
  stmw 3, SAVED(3)
  set_up
  mr kind, 12
  mr return_address, 0
  bl catch_up
  beq 3f
  lwz 4, SAVED(3)
  cmpwi kind, KIND_FRAME
  bne 2f

  // A frame is over when the game's frame counter changes, or when a tree runs a second time.
  li 0, 0
  stw 0, STATE_BY(state)
  li 7, 1
  slw 7, 7, 4
  lwz 8, STATE_TREES_RUN(state)
  or 0, 8, 7
  stw 0, STATE_TREES_RUN(state)
  and 8, 8, 7
  lwz 9, STATE_FRAME_COUNTER(state)
  lwz 9, 0(9)
  lwz 0, STATE_LAST_COUNTER(state)
  stw 9, STATE_LAST_COUNTER(state)
  xor 0, 0, 9
  or. 0, 0, 8
  beq 3f
  stw 7, STATE_TREES_RUN(state)
2:
  mr 3, kind
  lwz 5, SAVED(4)
  mr 6, return_address
  bl emit
  cmpwi kind, KIND_START_CALL
  li 4, 0
  lwz 5, SAVED(3)
  beql look_ahead
3:
  mr 0, return_address
  lmw 3, SAVED(3)
  addi 1, 1, 144
  mtlr 11
  blr

// If the next instruction has no hook, tells the host, which can then hook a new dictionary, or
// report a bad opcode before the crash. r4 is the proc, and r5 its next instruction.
look_ahead:
  unless_in_ram 5, 1f
  find_entry 5
  unless_in_ram 7, 1f
  lwz 0, 0(7)
  xoris 0, 0, AGENT_CODE@h
  cmplwi 0, AGENT_CODE@l
  beqlr
1:
  li 3, KIND_UNHOOKED
  b emit
