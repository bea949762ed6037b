#pragma once

#include <string>

#include "trace/tracker.h"

namespace procscope {

/// For ApCreate and ApSwitch, as in "AP 3 (AP_Knight) was created by Unit_Init+0x12".
std::string describe_ap_event(const Event& event, const Guest& guest, const Tracker& tracker);

}  // namespace procscope
