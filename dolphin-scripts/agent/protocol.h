/// The memory layout that the agent (in the guest) and procscope (on the host) share. The assembler
/// reads this file too.
///
/// Every field is a big-endian word. All but two fields are written by only one side, so neither
/// side takes a lock.
#pragma once

// The code and the state fill gaps between the exception vectors, below the room that cheat codes
// use. The store lies above the console's 24 MiB, where Dolphin has memory that no game uses; the
// guest reaches that only uncached, which is slower.
#define AGENT_CODE 0x80001000
#define AGENT_CODE_SIZE 0x300
#define AGENT_WRAPPER_STUB 0x800012E0
#define AGENT_MORE_CODE 0x800014A0
#define AGENT_STUBS 0x800016B8
#define AGENT_END 0x80001700
#define AGENT_STATE 0x800017A0
#define AGENT_STATE_SIZE 0x60
#define AGENT_STORE 0xC1800000

// The host fills in a stub's last two words: the instruction that the hook replaced, and a branch
// back to the routine.
#define STUB_SIZE 24
#define STUB_DISPLACED 16

// The state: the host's part.
#define STATE_WANTED 0x00  // The session to serve, or 0 to leave. The agent clears it to give up.
#define STATE_BEAT 0x04    // The heartbeat: the host keeps changing it.
#define STATE_TAIL 0x08    // Records taken. The agent sets it when a session begins.
#define STATE_HOLDS 0x0C   // A bit for each kind of record at which to wait.
#define STATE_INSTRUCTIONS 0x10  // Whether to record each dispatch.
#define STATE_WATCH_COUNT 0x14
#define STATE_FRAME_TICKS 0x18  // If not 0, frames are counted by time, not by tree runs.
#define STATE_FREE_LIST 0x1C
#define STATE_FREE_LIST_SIZE 0x20
#define STATE_FREE_TOP 0x24
#define STATE_REGISTRY 0x28
#define STATE_FRAME_COUNTER 0x2C
// The state: the agent's part.
#define STATE_SERVING 0x30
#define STATE_HEAD 0x34  // Records written.
#define STATE_LAST_TOP 0x38
#define STATE_BY 0x3C  // The proc whose handler is running, or 0.
#define STATE_AT 0x40  // That handler's instruction.
#define STATE_LAST_BEAT 0x44
#define STATE_LAST_BEAT_TIME 0x48
#define STATE_TIME_WAITED 0x4C
#define STATE_TREES_RUN 0x50
#define STATE_LAST_COUNTER 0x54
#define STATE_FRAME_TIME 0x58

// The store. Savestates keep it, so every version begins with the same three fields.
#define STORE_MAGIC 0x0
#define STORE_PATCH_COUNT 0x4
#define STORE_PATCHES 0x8
#define STORE_ANSWER 0x7900  // A copy of STATE_SERVING, which no emulated cache can hide.
#define STORE_WATCHES 0x7A00
#define STORE_RING 0x100000
#define STORE_HANDLERS 0x300000   // The real handler of the entry at A is at A & HANDLER_MASK.
#define STORE_LATE_BEAT 0x7FFFFC  // A copy of STATE_BEAT, which a savestate overwrites last.

#define AGENT_MAGIC 0x50524F43
#define HANDLER_MASK 0x3FFFFC

// A patch is a word of the game that a hook replaces. Either side restores the original word only
// if the hook is still there.
#define PATCH_ADDRESS 0
#define PATCH_ORIGINAL 4
#define PATCH_HOOK 8
#define PATCH_SIZE 12
#define PATCH_LIMIT 2560

#define WATCH_ADDRESS 0
#define WATCH_MASK 4
#define WATCH_LAST 8
#define WATCH_SIZE 12
#define WATCH_LIMIT 64

#define RECORD_KIND 0
#define RECORD_TIME 4  // The time base, less the time spent waiting.
#define RECORD_FIRST 8
#define RECORD_SECOND 12
#define RECORD_THIRD 16
#define RECORD_BY 20
#define RECORD_AT 24
#define RECORD_SIZE 32
#define RING_RECORDS 0x10000
// The agent waits when this many records are unread. That leaves room to finish the current hook if
// it stops waiting for the host.
#define RING_BACKLOG 0xF000

// The kinds of record, and what their first, second and third words are. The first three kinds are
// also the order of the stubs.
#define KIND_START_CALL 0     // script, parent, return address
#define KIND_END_CALL 1       // proc, -, return address
#define KIND_FRAME 2          // A frame is over.
#define KIND_START 3          // proc, script, parent
#define KIND_END 4            // proc, name
#define KIND_RESET 5          // Every proc is gone.
#define KIND_INSTRUCTION 6    // proc, cursor
#define KIND_WRITE 7          // a watch's address, the word there
#define KIND_UNHOOKED 8       // proc or 0 for a new one, its next instruction, which has no hook
#define KIND_HELLO 9          // the session that begins
#define KIND_WRAPPER_CALL 10  // as KIND_START_CALL, for the routine that starts a blocking child

// The fields of a proc that the agent reads.
#define PROC_SCRIPT 0x00
#define PROC_CURSOR 0x04
#define PROC_NAME 0x14
#define PROC_PARENT 0x18
#define PROC_FLAGS 0x2C
#define PROC_LOCK 0x2D
#define PROC_PAUSE 0x2E
#define PROC_ENDED_FLAG 1

#define TICKS_PER_SECOND 40500000
#define TICKS_PER_FRAME 675675
