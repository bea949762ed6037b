#pragma once

#include <vector>

#include "explain/explained_finding.h"

namespace procscope {

/// The rules take up to this long to be sure of damage, or of a wait that it has caused.
constexpr Frame kLongestDelay = 2 * kLongWait + 2 * kSweepPeriod;

/// Both lists as one, in order of time, with `cause` set in each finding that follows from another.
std::vector<ExplainedFinding> with_causes(std::vector<ExplainedFinding> from_rules,
                                          std::vector<ExplainedFinding> native);

/// Takes out those that are `unwanted`, and keeps the other findings' `cause` right. Returns how
/// many went.
std::size_t remove_findings(std::vector<ExplainedFinding>& findings,
                            const std::function<bool(const Finding&)>& unwanted);

}  // namespace procscope
