// `why`, through event scripts.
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

/// Whether an event script is why the main loop passes over `tree`, which is then no fault.
bool is_stopped_by_cutscene(const WaitContext& context, std::uint32_t tree);

/// As in ", at the event instruction REMU 0x5 (Opening+0x24)", if `turn` is in one; else empty.
std::string event_script_turn_text(const Playback& game, const Turn& turn);

/// For a game that died in the frame `death`, where its findings do not say why, as from a
/// savestate: the mistake that a copy of the game makes next in an event script, or else where each
/// script stands. `run` must have keyframes.
std::vector<std::string> explain_dead_event_scripts(Run& run, const WaitContext& context,
                                                    Frame death);

}  // namespace procscope
