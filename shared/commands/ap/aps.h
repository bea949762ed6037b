#pragma once

#include <string>

#include "commands/arguments.h"
#include "commands/output/json.h"

namespace procscope {

std::string aps_text(const View& view);
Json aps_json(const View& view);

/// Takes the index of an AP slot.
std::uint32_t take_ap_slot(const View& view, Arguments& arguments);

}  // namespace procscope
