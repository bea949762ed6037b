// These turn an Alarm, which is only a suspicion, into a finding. Each replays on the scratch
// machine, and returns nothing if the alarm was false.
#pragma once

#include <optional>
#include <vector>

#include "explain/explained_finding.h"

namespace procscope {

/// The crash, and after it any clobbered-register warning that tells how it came about.
std::vector<ExplainedFinding> explain_crash(Run& run, const Alarm& alarm);
std::optional<ExplainedFinding> explain_stray_write(Run& run, const Alarm& alarm);
std::optional<ExplainedFinding> explain_deep_stack(Run& run, const Alarm& alarm);
/// Finds the store that broke the trees, after a sweep has found them broken in `frame`. A store of
/// a plausible value raises no alarm, so the broken trees are the only sign of it.
std::optional<ExplainedFinding> explain_broken_links(Run& run, Frame frame);
ExplainedFinding explain_assert(Run& run, const Alarm& alarm);

/// A stack pointer below this address is checked for an overflow.
Address stack_floor(const Program& program);

/// Describes `address` if it cannot hold code, as in "free space". Otherwise empty.
std::string_view non_code_at(const Memory& memory, Address address);

}  // namespace procscope
