#pragma once

#include <string>

#include "commands/output/json.h"

namespace procscope {

/// As in "Fade (#41)".
std::string proc_title(const Guest& guest, const Proc& proc);
Json proc_json(const View& view, const Proc& proc);
Json instruction_json(const View& view, const Instruction& instruction);

/// The trees, and any damage.
std::string tree_text(const View& view);
Json procs_json(const View& view);

}  // namespace procscope
