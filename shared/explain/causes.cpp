#include "explain/causes.h"

#include <algorithm>
#include <array>

namespace procscope {

namespace {

/// Mistakes that make the engine itself jump to a bad address or loop, within the same frame.
constexpr auto kDeadlyKinds = std::to_array<std::string_view>(
    {"pool-overflow", "double-free", "missing-label", "bad-opcode", "bad-callback", "event-error",
     "event-missing-label", "event-no-end", "event-loop", "event-overflow",
     "event-bad-instruction"});

bool is_deadly(const Finding& finding) {
  return finding.severity == Severity::Error &&
         std::ranges::find(kDeadlyKinds, finding.kind) != kDeadlyKinds.end();
}

bool follows_from(const ExplainedFinding& effect, const ExplainedFinding& cause) {
  const Frame delay = effect.position.frame - cause.position.frame;
  if (cause.kind == kClobberedRegister) return false;
  if (is_native(cause.kind)) return delay <= kLongestDelay;
  const Frame began = std::min(effect.position.frame, effect.frame.value_or(0));
  return is_deadly(cause) && is_native(effect.kind) && began <= cause.position.frame + 1;
}

/// Whether a rule's finding is listed after one in native code.
bool comes_after(const ExplainedFinding& other, const ExplainedFinding& native) {
  // A rule may notice the cause of a hang only in its loop, and that of a crash only at the bad
  // branch, which may be in a stub just after the guilty call.
  constexpr std::uint64_t kCyclesInAStub = 100;
  const bool is_its_cause =
      is_deadly(other) && (native.kind == kHang ? other.position.frame <= native.position.frame &&
                                                      follows_from(native, other)
                                                : other.clock - native.clock <= kCyclesInAStub);
  return other.position > native.position && !is_its_cause;
}

}  // namespace

std::vector<ExplainedFinding> with_causes(std::vector<ExplainedFinding> from_rules,
                                          std::vector<ExplainedFinding> native) {
  std::vector<ExplainedFinding> all = std::move(from_rules);
  auto earliest = all.begin();
  for (ExplainedFinding& finding : native) {
    // Each list keeps its own order.
    const auto later = std::find_if(earliest, all.end(), [&](const ExplainedFinding& other) {
      return comes_after(other, finding);
    });
    earliest = all.insert(later, std::move(finding)) + 1;
  }
  for (std::size_t effect = 0; effect < all.size(); ++effect) {
    for (std::size_t cause = 0; cause < effect && !all[effect].cause; ++cause) {
      const bool explains_crash = all[effect].kind == kClobberedRegister &&
                                  all[cause].kind == kCrash &&
                                  all[cause].position.frame - all[effect].position.frame <= 2;
      if (!explains_crash && !follows_from(all[effect], all[cause])) continue;
      all[effect].cause = all[cause].cause.value_or(cause);
    }
  }
  return all;
}

std::size_t remove_findings(std::vector<ExplainedFinding>& findings,
                            const std::function<bool(const Finding&)>& unwanted) {
  std::vector<ExplainedFinding> kept;
  std::vector<std::optional<std::size_t>> new_index;
  for (ExplainedFinding& finding : findings) {
    new_index.push_back(unwanted(finding) ? std::nullopt : std::optional(kept.size()));
    if (finding.cause) finding.cause = new_index[*finding.cause];
    if (new_index.back()) kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
  return new_index.size() - findings.size();
}

}  // namespace procscope
