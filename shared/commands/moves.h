// The moves that are more than one call on the Debugger. Each throws Error.
#pragma once

#include "debug/reply.h"

namespace procscope {

/// With no `id`, these two apply to the proc whose turn it is. Between turns, run_to_next() steps.
void run_to_next(Debugger& debugger, std::optional<LifetimeId> id);
void run_to_end(Debugger& debugger, std::optional<LifetimeId> id);
/// With no `id`, this applies to any proc.
void run_past_waits(Debugger& debugger, std::optional<LifetimeId> id);
/// `number` counts from 1.
void go_to_finding(Debugger& debugger, std::uint64_t number);

}  // namespace procscope
