#include "explain/explained_finding.h"

#include <algorithm>
#include <array>

namespace procscope {

namespace {

constexpr auto kNativeKinds = std::to_array<FindingKind>({
    {kCrash, "the CPU leaves the code"},
    {kHang, "the main loop has not come round for 600 frames"},
    {kStrayWrite, "a store or a copy damages the engine's data"},
    {kStackOverflow, "the stack grows into data"},
    {kAssert, "the game reports a fatal error"},
    {kClobberedRegister, "a routine returns with r4 to r11 or sp changed"},
});

}  // namespace

std::span<const FindingKind> all_finding_kinds() {
  static const auto kinds = [] {
    std::vector<FindingKind> all(finding_kinds().begin(), finding_kinds().end());
    all.insert(all.end(), kNativeKinds.begin(), kNativeKinds.end());
    return all;
  }();
  return kinds;
}

bool is_native(std::string_view kind) {
  return std::ranges::find(kNativeKinds, kind, &FindingKind::name) != kNativeKinds.end();
}

bool is_fatal(std::string_view kind) { return kind == kCrash || kind == kHang || kind == kAssert; }

ExplainedFinding native_finding(std::string_view kind, Position position, Stack stack,
                                std::string message) {
  const Call top = stack.empty() ? Call() : stack.front();
  return {{.kind = kind,
           .severity = kind == kClobberedRegister ? Severity::Warning : Severity::Error,
           .frame = position.frame,
           .clock = position.clock,
           .count = 1,
           .proc = top.turn.proc,
           .id = top.turn.id,
           .script = top.turn.script,
           .caller = top.address,
           .message = std::move(message)},
          position,
          top.source,
          std::move(stack)};
}

}  // namespace procscope
