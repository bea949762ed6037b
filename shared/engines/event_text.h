#pragma once

#include <string>

#include "trace/tracker.h"

namespace procscope {

/// What an event that has just been applied did, and who did it, as in "Fade (#41) started by
/// Battle_Init+0x1C". Printable. Empty for a kind of event that has no description.
std::string describe_event(const Event& event, const Guest& guest, const Tracker& tracker);

}  // namespace procscope
