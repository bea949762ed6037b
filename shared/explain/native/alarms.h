// From an Alarm, which is only a suspicion, to a finding. Each of these replays on the scratch
// machine, and returns nothing if the game turns out to be innocent.
#pragma once

#include <optional>
#include <vector>

#include "explain/explained_finding.h"

namespace procscope {

/// The crash, and after it any clobbered-register warning that tells how it came about.
std::vector<ExplainedFinding> explain_crash(Run& run, const Alarm& alarm);
std::optional<ExplainedFinding> explain_stray_write(Run& run, const Alarm& alarm);
std::optional<ExplainedFinding> explain_deep_stack(Run& run, const Alarm& alarm);
/// For trees that a sweep has found broken in `frame`: a store of a believable value sets off no
/// alarm, and shows only as that.
std::optional<ExplainedFinding> explain_broken_links(Run& run, Frame frame);
ExplainedFinding explain_assert(Run& run, const Alarm& alarm);

/// The stack is worth a look when it goes below this.
Address stack_floor(const Program& program);

/// What is at `address` if that is no code, as in "unmapped memory"; else empty.
std::string_view non_code_at(const Memory& memory, Address address);

}  // namespace procscope
