#include "engines/event/trail.h"

#include <algorithm>

#include "engines/event/state.h"
#include "engines/proc/rule.h"

namespace procscope {

const EventTrail::Stay* EventTrail::stay_of(LifetimeId id) const {
  const auto last = std::find_if(stays_.rbegin(), stays_.rend(),
                                 [id](const Stay& stay) { return stay.id == id; });
  return last != stays_.rend() && !last->end ? &*last : nullptr;
}

std::span<const EventCode> EventTrail::raws() const {
  return raws_ ? raws_->codes : std::span<const EventCode>();
}

std::string EventTrail::describe(const Guest& guest, Address at) const {
  return engine_ ? describe_event_instruction_at({guest, *engine_, raws()}, at) : "";
}

std::string EventTrail::mnemonic(const Guest& guest, Address at) const {
  if (!engine_) return {};
  const EventGuest game{guest, *engine_, raws()};
  const auto instruction = decode_event_instruction(game, at);
  return instruction ? procscope::mnemonic(game, *instruction) : "";
}

void EventTrail::leave(LifetimeId id, Frame frame) {
  std::size_t unseen = open_;
  for (auto stay = stays_.rbegin(); unseen != 0 && stay != stays_.rend(); ++stay) {
    if (stay->end) continue;
    --unseen;
    if (id != 0 && stay->id != id) continue;
    stay->end = frame;
    --open_;
  }
}

void EventTrail::follow(const Event& event, const Guest& guest, const Tracker& tracker) {
  if (starts_afresh(event)) {
    running_ = {};
    return leave(0, event.frame);
  }
  if (event.kind != EventKind::End && !kEvents.has(event.kind)) return;
  const Lifetime* lifetime = tracker.last_in(event.proc);
  if (lifetime == nullptr) return;
  if (event.kind == EventKind::End) return leave(lifetime->id, event.frame);

  if (lifetime->script != proc_script_) engine_ = event_engine_of(guest, lifetime->script);
  proc_script_ = lifetime->script;
  if (!engine_) return;
  if (event.kind == kEventScriptStep) {
    running_ = event.address;
    running_script_ = guest.memory.pointer(event.proc + (engine_->is_fe8() ? 0x34 : 0x2C));
    if (begins_event_instruction(event)) leave(lifetime->id, event.frame);
    return;
  }
  running_ = {};
  const bool failed = engine_->is_fe8() && event.value >= fe8::kFirstError;
  const bool yields = event.value == fe8::kStepAndYield || event.value == fe8::kPoll;
  if ((!failed && !yields) || stay_of(lifetime->id) != nullptr) return;
  if (stays_.size() == kMostStays) {
    stays_.erase(stays_.begin(), stays_.begin() + kMostStays / 4);
    open_ = static_cast<std::size_t>(
        std::ranges::count_if(stays_, [](const Stay& stay) { return !stay.end; }));
  }
  stays_.push_back({lifetime->id, running_script_, event.address, event.frame, {}, failed});
  ++open_;
}

}  // namespace procscope
