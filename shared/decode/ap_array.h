// Tells the AP array from other data, in a game that has moved it or has none.
#pragma once

#include "decode/guest.h"

namespace procscope {

/// Whether every slot from `start` on is as the engine may have left it. Memory that is all zero
/// passes.
bool is_ap_array(const Memory& memory, const Profile& profile, Address start);

/// The start of the array in which `slot` is a healthy AP; null if there is no such array.
Address ap_array_around(const Memory& memory, const Profile& profile, Address slot);

}  // namespace procscope
