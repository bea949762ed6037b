#pragma once

#include <vector>

#include "debuginfo/debug_info.h"
#include "decode/proc.h"

namespace procscope {

/// The struct that a proc's callbacks and its script's routines take; null if the ELF does not say.
const Type* type_of_proc(const Guest& guest, const DebugInfo& debug_info, const Proc& proc);

/// The names of a proc's own data: the profile's, and then those of its type.
std::vector<Field> own_fields(const Guest& guest, const DebugInfo& debug_info, const Proc& proc);

}  // namespace procscope
