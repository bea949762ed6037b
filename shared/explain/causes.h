#pragma once

#include <vector>

#include "explain/explained_finding.h"

namespace procscope {

/// The rules take up to this long to confirm damage, or a wait that the damage has caused.
constexpr Frame kLongestDelay = 2 * kLongWait + 2 * kSweepPeriod;

/// Merges both lists in order of time, and sets `cause` in each finding that follows from another.
std::vector<ExplainedFinding> with_causes(std::vector<ExplainedFinding> from_rules,
                                          std::vector<ExplainedFinding> native);

/// Removes the `unwanted` findings, and corrects the `cause` of the others. Returns how many were
/// removed.
std::size_t remove_findings(std::vector<ExplainedFinding>& findings,
                            const std::function<bool(const Finding&)>& unwanted);

}  // namespace procscope
