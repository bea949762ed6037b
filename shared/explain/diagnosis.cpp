#include "explain/diagnosis.h"

#include <algorithm>

#include "engines/event/rules.h"
#include "explain/causes.h"
#include "explain/native/alarms.h"
#include "explain/native/hang.h"
#include "explain/stall.h"

namespace procscope {

namespace {

/// A crashed game that keeps running can cause a new finding in every frame.
constexpr std::size_t kMostNativeFindings = 64;

bool is_same_moment(const Finding& a, const Finding& b) {
  return a.kind == b.kind && a.frame == b.frame && a.clock == b.clock && a.caller == b.caller;
}

}  // namespace

Diagnosis::Diagnosis(Run& run, bool deep)
    : run_(run), cpu_(run.has_cpu_history() ? run.target().cpu() : nullptr) {
  if (cpu_ == nullptr) return;
  cpu_->set_alarms(true, stack_floor(run.program()));
  if (!deep) return;
  clobbers_ = std::make_unique<ClobberRecorder>(run);
  cpu_->listen(clobbers_.get(), {.every_instruction = true});
}

Diagnosis::~Diagnosis() {
  if (clobbers_) cpu_->listen(nullptr, {});
}

void Diagnosis::skip_to_now() {
  if (cpu_ != nullptr) cpu_->take_alarms();
  updated_to_ = run_.position();
}

std::vector<ExplainedFinding> Diagnosis::update() {
  if (cpu_ != nullptr) {
    for (Alarm& alarm : cpu_->take_alarms()) {
      if (run_.position() > examined_to_) alarms_.push_back(std::move(alarm));
    }
    examined_to_ = std::max(examined_to_, run_.position());
    for (; !alarms_.empty(); alarms_.pop_front()) examine(alarms_.front());
    look_for_hang();
  }
  if (clobbers_) {
    for (ExplainedFinding& finding : clobbers_->take()) add(std::move(finding));
  }

  const std::vector<Finding>& noticed = run_.findings();
  explained_.resize(std::min(explained_.size(), noticed.size()));
  for (std::size_t i = 0; i < noticed.size(); ++i) {
    if (i == explained_.size()) explained_.push_back(explain(noticed[i]));
    if (!is_same_moment(explained_[i], noticed[i])) explained_[i] = explain(noticed[i]);
    explained_[i].count = noticed[i].count;
  }

  std::vector<ExplainedFinding> reached;
  for (const Native& native : native_) {
    if (native.noticed > updated_to_ && native.noticed <= run_.position()) {
      reached.push_back(native.finding);
    }
  }
  updated_to_ = run_.position();
  if (auto hang = stalled_frame_ == updated_to_.frame ? std::nullopt : hang_from_stall(run_)) {
    stalled_frame_ = updated_to_.frame;
    add(*hang);
    reached.push_back(*std::move(hang));
  }
  return reached;
}

bool Diagnosis::is_dead() const {
  // A restart takes a frame or two to reach the main loop, and the crash's own frame does not
  // count.
  return std::ranges::any_of(native_, [&](const Native& native) {
    return is_fatal(native.finding.kind) && native.noticed <= run_.position() &&
           cpu_->last_main_loop() <= native.noticed.previous().frame;
  });
}

bool Diagnosis::is_damaged() const {
  return std::ranges::any_of(native_, [&](const Native& native) {
    const ExplainedFinding& finding = native.finding;
    return (finding.kind == kStrayWrite || finding.kind == kStackOverflow) &&
           run_.position().frame - finding.position.frame <= kLongestDelay;
  });
}

void Diagnosis::examine(const Alarm& alarm) {
  using enum Alarm::Kind;
  if (is_dead() || native_.size() >= kMostNativeFindings) return;
  if (alarm.kind == Fatal) return add(explain_assert(run_, alarm));
  if (alarm.kind == StrayWrite || alarm.kind == DeepStack) {
    if (is_damaged()) return;
    auto finding = alarm.kind == StrayWrite ? explain_stray_write(run_, alarm)
                                            : explain_deep_stack(run_, alarm);
    if (!finding) {
      // That replay has checked the stack for the whole frame, so drop the frame's other stack
      // alarms.
      const auto judged = [&](const Alarm& other) {
        return other.kind == DeepStack && other.position.frame == alarm.position.frame;
      };
      if (alarm.kind == DeepStack) {
        alarms_.erase(std::remove_if(alarms_.begin() + 1, alarms_.end(), judged), alarms_.end());
      }
      return;
    }
    return add(*std::move(finding));
  }
  if (alarm.kind == MaybeThumb && innocent_targets_.contains(alarm.address)) return;
  std::vector<ExplainedFinding> crash = explain_crash(run_, alarm);
  if (crash.empty()) innocent_targets_.insert(alarm.address);
  for (ExplainedFinding& finding : crash) add(std::move(finding));
}

void Diagnosis::look_for_hang() {
  const Frame since = cpu_->last_main_loop();
  const Frame now = run_.position().frame;
  if (now > since + kHangFrames && !run_.in_past() && !is_dead())
    add(explain_hang(run_, since, now));
}

void Diagnosis::add(ExplainedFinding finding) {
  const auto same = std::ranges::find_if(native_, [&](const Native& native) {
    return native.finding.kind == finding.kind && native.finding.caller == finding.caller;
  });
  if (same == native_.end() || is_fatal(finding.kind)) {
    if (!run_.seen().findings.caveat().empty()) {
      finding.message.append(" ").append(run_.seen().findings.caveat());
    }
    native_.push_back({std::move(finding), run_.position()});
  } else {
    same->finding.count += finding.count;
  }
}

ExplainedFinding Diagnosis::explain(const Finding& finding) {
  ExplainedFinding explained{finding, Position::after(finding.frame.value_or(0), finding.clock)};
  // A damaged or crashed game causes dozens of findings. They are shown under their cause, and are
  // not worth a replay each.
  const bool replays = cpu_ != nullptr && !is_damaged() && !is_dead();
  if (replays && !finding.from_memory) {
    explained.stack = without_passive_top(stack_at(run_, explained.position.previous()));
  } else if (replays && !finding.caller &&
             (finding.kind == "orphan" || finding.kind == "corruption")) {
    if (auto store = explain_broken_links(run_, explained.position.frame)) add(*std::move(store));
  }
  if (is_event_script_finding(finding)) return explained;
  const Program program = run_.program();
  const Lifetime* lifetime = run_.seen().tracker.find(finding.id);
  if (finding.caller) {
    Stack& stack = explained.stack;
    stack.erase(stack.begin(), std::ranges::find(stack, finding.caller, &Call::address));
    if (stack.empty()) stack = stack_of_one(program, finding.caller);
    explained.source = stack.front().source;
  } else if (lifetime != nullptr) {
    explained.source = program.debug_info.line_at(lifetime->start.caller);
  }
  return explained;
}

void Diagnosis::forget_after(Position position) {
  std::erase_if(native_, [&](const Native& native) { return native.noticed > position; });
  alarms_.clear();
  examined_to_ = updated_to_ = position;
}

std::vector<ExplainedFinding> Diagnosis::findings() const {
  std::vector<ExplainedFinding> native;
  for (const Native& each : native_) {
    // `native_` keeps each fatal finding separately, because each ends a stretch of the run.
    // Repeats are merged here.
    const auto same = std::ranges::find_if(native, [&](const Finding& finding) {
      return finding.kind == each.finding.kind && finding.caller == each.finding.caller;
    });
    if (same == native.end()) {
      native.push_back(each.finding);
    } else {
      ++same->count;
    }
  }
  return with_causes(explained_, std::move(native));
}

}  // namespace procscope
