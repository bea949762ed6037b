#include "engines/proc/rule.h"

#include <algorithm>

#include "decode/script.h"
#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// A limit is needed because a crashed game can make a new finding with every instruction.
constexpr std::ptrdiff_t kMostOfAKind = 32;

}  // namespace

std::string_view to_string(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

const Snapshot& RuleContext::snapshot() {
  if (snapshot_) return *snapshot_;
  snapshot_.emplace();
  snapshot_->procs = decode_procs(guest, snapshot_->damage);
  for (Proc& proc : snapshot_->procs) proc.id = subject(proc.address).id;
  return *snapshot_;
}

Subject RuleContext::actor() const { return subject(tracker->cause_of(*event_)); }

Subject RuleContext::subject(const Cause& cause) const {
  const Lifetime* lifetime = tracker->find(cause.by);
  return {lifetime != nullptr ? lifetime->address : Address(), cause.by, cause.by_script,
          cause.caller};
}

Subject RuleContext::subject(Address proc) const {
  if (const Lifetime* lifetime = tracker != nullptr ? tracker->last_in(proc) : nullptr) {
    return {proc, lifetime->id, lifetime->script};
  }
  return {proc, 0, guest.profile.proc.script.pointer(guest.memory, proc)};
}

std::string RuleContext::mention(const Subject& subject) const {
  if (subject.id != 0) return procscope::mention(guest, subject.script, subject.id);
  if (!subject.script) return fmt::format("the proc at {}", subject.proc);
  return fmt::format("{} ({})", script_label(guest, subject.script), subject.proc);
}

void RuleContext::report(Severity severity, const Subject& subject, const Message& message) {
  std::vector<Finding>& all = log_.all;
  auto same = std::ranges::find_if(all, [&](const Finding& finding) {
    return finding.script == subject.script && finding.caller == subject.caller &&
           finding.kind == kind_;
  });
  if (same == all.end()) {
    // Each severity has its own limit, so that warnings never crowd out an error.
    const auto peers = std::ranges::count_if(all, [&](const Finding& finding) {
      return finding.kind == kind_ && finding.severity == severity;
    });
    if (peers == kMostOfAKind) return;
    same = all.insert(same, {.kind = kind_});
  }
  if (same->count == 0 || severity > same->severity) {
    *same = {kind_,          severity,     frame_,     event_ != nullptr ? event_->clock : 0,
             same->count,    subject.proc, subject.id, subject.script,
             subject.caller, message(),    subject.ap};
    if (subject.ap) same->definition = guest.memory.pointer(subject.ap);
    same->from_memory = event_ == nullptr || event_->kind == EventKind::FrameEnd;
    if (!log_.caveat.empty()) same->message.append(" ").append(log_.caveat);
  }
  ++same->count;
  log_.touched.push_back(static_cast<std::size_t>(same - all.begin()));
}

void RuleContext::note(Severity severity, const Subject& subject, const Message& message) {
  const bool known = std::ranges::any_of(log_.all, [&](const Finding& finding) {
    return finding.script == subject.script && finding.kind == kind_ &&
           finding.severity >= severity;
  });
  if (known) return;
  if (sweeping_) {
    const FindingLog::Sighting sighting{kind_, subject.proc, subject.id};
    log_.sighted.push_back(sighting);
    const auto& before = log_.sighted_before;
    if (std::ranges::find(before, sighting) == before.end()) return;
  }
  report(severity, subject, message);
}

}  // namespace procscope
