// Phrases that `why` and the findings share. All are printable.
#pragma once

#include <string>
#include <vector>

#include "trace/tracker.h"

namespace procscope {

/// As in "Fade (#41)", or "Fade (0x02024ED4)" where ids are not known.
std::string mention(const Guest& guest, const Proc& proc);
std::string mention(const Guest& guest, const Lifetime& lifetime);
/// For a proc that may be long gone.
std::string mention(const Guest& guest, Address script, LifetimeId id);

/// As in "Battle_Init+0x1C in the turn of Battle (#7)", as far as that is known; else "game code".
std::string culprit(const Guest& guest, const Cause& cause);

/// The same to follow a verb, as in " by Battle_Init+0x1C, in the turn of Battle (#7)"; else empty.
/// `aside` comes after the place.
std::string by_whom(const Guest& guest, const Cause& cause, const std::string& aside = {});

/// For Start and End, as in "Fade (#41) ended with its parent".
std::string describe_proc_event(const Event& event, const Guest& guest, const Tracker& tracker);

/// As in "A, B and C", or past `most` of them "A, B and 9 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 4);

/// As in "40 of Spark, 6 of Unit and 3 more", with the commonest first.
std::string tallied(const std::vector<std::string>& items);

}  // namespace procscope
