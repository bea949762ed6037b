// The ring of records, and the wait for the host.

// Timeouts for a host whose heartbeat has stopped: how long the game stays held, and how long the
// hooks stay in a game that is running.
#define PATIENCE (2 * TICKS_PER_SECOND)
#define LONG_PATIENCE (60 * TICKS_PER_SECOND)

// Writes a record of kind r3 with the words r4 to r6. If that kind is in STATE_HOLDS, waits until
// the host has taken the record. Otherwise waits only until the ring has room for the next record.
// Changes only r0 and r3 to r12.
#define began 9
#define head 10
#define backlog 11
#define now 12
#define heard 8
emit:
  mftb began
  lwz head, STATE_HEAD(state)
  rlwinm 7, head, 5, 11, 26  // head % RING_RECORDS * RECORD_SIZE
  addis 7, 7, (AGENT_STORE + STORE_RING)@h
  stw 3, RECORD_KIND(7)
  stw 4, RECORD_FIRST(7)
  stw 5, RECORD_SECOND(7)
  stw 6, RECORD_THIRD(7)
  lwz 0, STATE_BY(state)
  stw 0, RECORD_BY(7)
  lwz 0, STATE_AT(state)
  stw 0, RECORD_AT(7)
  lwz 0, STATE_TIME_WAITED(state)
  sub 0, began, 0
  stw 0, RECORD_TIME(7)
  lwz 0, STATE_HOLDS(state)
  srw 0, 0, 3
  clrlwi backlog, 0, 31
  addi backlog, backlog, -1
  andi. backlog, backlog, RING_BACKLOG
  addi head, head, 1
  stw head, STATE_HEAD(state)
  mr now, began
  mr heard, began
  b wait
spin:
  // The timeouts are in emulated time. This uncached read is slow, which makes PATIENCE last over
  // half a second of real time even in a Dolphin with no speed limit.
  lwz 0, STORE_MAGIC(store)
  mftb now
wait:
  lwz 0, STATE_BEAT(state)
  lwz 7, STATE_LAST_BEAT(state)
  cmpw 0, 7
  beq 1f
  stw 0, STATE_LAST_BEAT(state)
  stw now, STATE_LAST_BEAT_TIME(state)
  mr heard, now
1:
  sub 0, now, heard
  srwi 0, 0, 16
  cmplwi 0, PATIENCE >> 16
  bgt 2f
  lwz 0, STATE_LAST_BEAT_TIME(state)
  sub 0, now, 0
  srwi 0, 0, 16
  cmplwi 0, LONG_PATIENCE >> 16
  ble 3f
2:
  li 0, 0
  stw 0, STATE_WANTED(state)
3:
  lwz 0, STATE_TAIL(state)
  sub 0, head, 0
  cmplw 0, backlog
  ble 4f
  lwz 0, STATE_WANTED(state)
  lwz 7, STATE_SERVING(state)
  cmpw 0, 7
  beq spin
4:
  lwz 0, STATE_TIME_WAITED(state)
  add 0, 0, now
  sub 0, 0, began
  stw 0, STATE_TIME_WAITED(state)
  blr
