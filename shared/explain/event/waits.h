// The parts of `why` that deal with event scripts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/event/trail.h"
#include "engines/proc/waits.h"
#include "history/run.h"

namespace procscope {

/// For WaitContext::engine_wait: a proc that runs an event script, or that waits for one to end.
std::optional<EngineWait> event_script_wait(const WaitContext& context, const EventTrail& trail,
                                            const Proc& proc);

/// A sentence for each running event script, followed to the root of its wait.
std::vector<std::string> event_script_sentences(const WaitContext& context);

/// Whether the main loop skips `tree` because of an event script. That is normal, and not a bug.
bool is_stopped_by_cutscene(const WaitContext& context, std::uint32_t tree);

/// As in ", at the event instruction REMU 0x5 (Opening+0x24)", if `turn` is in one; else empty.
std::string event_script_turn_text(const Playback& game, const Turn& turn);

/// For a game that crashed or hung in frame `death` with no finding that says why, as after loading
/// a savestate. Returns the next event script mistake that a copy of the game makes, or else the
/// position of each script. `run` must have keyframes.
std::vector<std::string> explain_dead_event_scripts(Run& run, const WaitContext& context,
                                                    Frame death);

}  // namespace procscope
