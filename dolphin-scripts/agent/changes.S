// Begins and ends sessions, and reports what the game did between two hooks.

// Begins the session whose number is in r24. If that is 0, removes the hooks instead.
#define session 24
change_session:
  stw session, STATE_SERVING(state)
  stw session, STORE_ANSWER(store)
  cmpwi session, 0
  beq 2f
  lwz 0, STATE_HEAD(state)
  stw 0, STATE_TAIL(state)
  mr 4, session
  record KIND_HELLO
  li 0, 0
  stw 0, STATE_BY(state)
  stw 0, STATE_TREES_RUN(state)
  lwz 7, STATE_FRAME_COUNTER(state)
  lwz 7, 0(7)
  stw 7, STATE_LAST_COUNTER(state)
  lwz 7, STATE_TIME_WAITED(state)
  sub 7, now, 7
  stw 7, STATE_FRAME_TIME(state)
  // The engine never reads the free stack's entries below its top. Clear them, so that an entry
  // there that is not zero shows a later push.
  lwz 7, STATE_FREE_TOP(state)
  lwz 7, 0(7)
  stw 7, STATE_LAST_TOP(state)
  lwz 8, STATE_FREE_LIST(state)
  lwz 9, STATE_FREE_LIST_SIZE(state)
  sub 7, 7, 8
1:
  addi 7, 7, -4
  cmplw 7, 9
  bge 2f
  stwx 0, 8, 7
  b 1b
2:
  // Dolphin's JIT keeps running old code until the guest invalidates it, whether the host or the
  // guest wrote the new code.
  lwz 9, STORE_PATCH_COUNT(store)
  addi 10, store, STORE_PATCHES - PATCH_SIZE
3:
  addic. 9, 9, -1
  blt session_settled
  lwzu 7, PATCH_SIZE(10)
  lwz 0, 0(7)
  lwz 8, PATCH_HOOK(10)
  xor 0, 0, 8
  or. 0, 0, session
  bne 4f
  lwz 0, PATCH_ORIGINAL(10)
  stw 0, 0(7)
4:
  dcbst 0, 7
  icbi 0, 7
  b 3b

// Every hook calls this first, to report what has happened since the last hook. Returns "equal" in
// cr0 if the agent is not serving a session. The hook after a handler uses catch_up_if_serving,
// which never begins a session: only half of that proc's turn would be reported.
#define way_back 23
catch_up_if_serving:
  lwz session, STATE_SERVING(state)
  mflr way_back
  b session_settled
catch_up:
  mflr way_back
  lwz session, STATE_WANTED(state)
  lwz 0, STATE_SERVING(state)
  cmpw session, 0
  bne change_session
session_settled:
  cmpwi session, 0
  beq caught_up

  // Finds the procs that ended and started, from the free stack. An end pushes the proc's slot,
  // which moves the top down. A start pops a slot, which moves the top up and leaves the entry in
  // memory.
  //
  // Going down from the last top, each entry that is not zero was pushed: these are the ends, in
  // order. From the lowest of those up to the present top, each entry was popped: these are the
  // starts, and they are cleared again.
#define top 24
#define pushed 25
#define lowest 26
  lwz 7, STATE_FREE_TOP(state)
  lwz top, 0(7)
  lwz 8, STATE_FREE_LIST(state)
  lwz 9, STATE_FREE_LIST_SIZE(state)
  sub 0, top, 8
  cmplw 0, 9
  bgt watches
  lwz pushed, STATE_LAST_TOP(state)
  stw top, STATE_LAST_TOP(state)
  mr lowest, pushed
1:
  cmplw lowest, 8
  ble maybe_reset
  lwz 0, -4(lowest)
  cmpwi 0, 0
  beq ends
  addi lowest, lowest, -4
  b 1b

maybe_reset:
  // The engine's Init also refills the stack, but its slots were never marked as ended.
  cmplw pushed, top
  ble ends
  lwz 7, -4(pushed)
  lbz 0, PROC_FLAGS(7)
  andi. 0, 0, PROC_ENDED_FLAG
  bne ends
  stw 0, STATE_BY(state)
  record KIND_RESET
  b starts

1:
  lwzu 4, -4(pushed)
  lwz 5, PROC_NAME(4)
  cmplw pushed, top
  bge 2f
  li 5, 0  // The slot has a new proc already.
2:
  record KIND_END
ends:
  cmplw pushed, lowest
  bgt 1b
  b starts

1:
  lwz 4, 0(lowest)
  li 0, 0
  stw 0, 0(lowest)
  addi lowest, lowest, 4
  lwz 5, PROC_SCRIPT(4)
  lwz 6, PROC_PARENT(4)
  record KIND_START
starts:
  cmplw lowest, top
  blt 1b

#define left 24
#define watch 25
watches:
  lwz left, STATE_WATCH_COUNT(state)
  addi watch, store, STORE_WATCHES - WATCH_SIZE
1:
  addic. left, left, -1
  blt frames
  lwzu 4, WATCH_SIZE(watch)
  lwz 5, 0(4)
  lwz 0, WATCH_LAST(watch)
  lwz 7, WATCH_MASK(watch)
  xor 0, 0, 5
  and. 0, 0, 7
  beq 1b
  stw 5, WATCH_LAST(watch)
  record KIND_WRITE
  b 1b

1:
  add 7, 7, 8
  stw 7, STATE_FRAME_TIME(state)
  record KIND_FRAME
frames:
  lwz 8, STATE_FRAME_TICKS(state)
  cmpwi 8, 0
  beq 2f
  mftb 9
  lwz 0, STATE_TIME_WAITED(state)
  lwz 7, STATE_FRAME_TIME(state)
  sub 9, 9, 0
  sub 9, 9, 7
  cmpw 9, 8
  bge 1b
2:
  crclr 2
caught_up:
  mtlr way_back
  blr
