#include "engines/event/rules.h"

#include <bit>
#include <utility>

#include "engines/event/dispatch.h"
#include "engines/event/mistakes.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// What the rules for FE8's event scripts have in common.
template <typename Derived>
class EventScriptRule : public CopyableRule<Derived> {
 public:
  EventScriptRule(FindingKind kind, EventMask events) : kind_(kind), events_(events) {}

  FindingKind kind() const final { return kind_; }
  Rule::Needs needs(const Profile& /*profile*/, EventMask available) const final {
    return {.active = available.covers(events_), .events = events_, .with_memory = events_};
  }

 protected:
  /// Null unless the proc of `event` runs FE8's engine.
  const EventEngine* engine_of(const Guest& guest, const Event& event) {
    const Address script = guest.profile.proc.script.pointer(guest.memory, event.proc);
    if (script != proc_script_) engine_ = event_engine_of(guest, script);
    proc_script_ = script;
    return engine_ && engine_->is_fe8() ? &*engine_ : nullptr;
  }

  /// Reports what `explain` says of the instruction of `event`, if it says anything.
  void check(RuleContext& context, const Event& event, const auto& explain) {
    const EventEngine* engine = engine_of(context.guest, event);
    if (engine == nullptr) return;
    const EventGuest game{context.guest, *engine};
    const auto instruction = decode_event_instruction(game, event.address);
    if (!instruction) return;
    const EventScript script = decode_event_proc(game, event.proc);
    const std::string problem = explain(game, script, *instruction);
    if (problem.empty()) return;
    const Subject subject{event.proc, context.subject(event.proc).id, script.script, event.address};
    context.note(Severity::Error, subject, [&] {
      return fmt::format("{} at {}{} {}{}", describe(game, *instruction),
                         place_and_callers(context.guest, script, event.address),
                         script.calls.empty() ? "" : ",", problem,
                         script.skipping() ? " The player is skipping this event." : "");
    });
  }

 private:
  FindingKind kind_;
  EventMask events_;
  Address proc_script_;
  std::optional<EventEngine> engine_;
};

/// Looks at each instruction before it runs.
class EventInstructionRule final : public EventScriptRule<EventInstructionRule> {
 public:
  using Explain = std::string (*)(const EventGuest&, const EventScript&, const EventInstruction&);

  EventInstructionRule(FindingKind kind, Explain explain)
      : EventScriptRule(kind, {kEventScriptStep}), explain_(explain) {}

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) last_ = {};
    if (event.kind != kEventScriptStep) return;
    // A script that starts by calling itself repeats one instruction, with a deeper stack each
    // time.
    repeats_ =
        std::exchange(last_, event.address) == event.address && event.value != 0 ? repeats_ + 1 : 0;
    if (repeats_ <= EventEngine::kCallDepth) check(context, event, explain_);
  }

 private:
  Explain explain_;
  Address last_;
  std::uint64_t repeats_ = 0;
};

class EventErrorRule final : public EventScriptRule<EventErrorRule> {
 public:
  EventErrorRule()
      : EventScriptRule({"event-error", "An event instruction failed, as for a missing unit"},
                        {kEventScriptResult}) {}

  void observe(RuleContext& context, const Event& event) override {
    const bool failed = event.kind == kEventScriptResult && event.value >= fe8::kFirstError;
    if (failed && event.address != failing_) check(context, event, explain_error);
    failing_ = failed ? event.address : Address();
  }

 private:
  Address failing_;
};

/// A long turn may be a counting loop that will end. So a loop is reported only after it has come
/// back many times to the same instruction with the same variables, or after a very long time.
class EventLoopRule final : public EventScriptRule<EventLoopRule> {
 public:
  EventLoopRule()
      : EventScriptRule({"event-loop", "An event script loops without ever waiting"},
                        {kEventScriptStep, kEventScriptResult}) {}

  void observe(RuleContext& context, const Event& event) override {
    if (event.kind != kEventScriptStep) {
      const bool goes_on =
          event.kind == kEventScriptResult && (event.value < 2 || event.value == 4);
      if (!goes_on) turn_ = {};
      return;
    }
    if (turn_.reported || ++turn_.steps < kFirstLook) return;
    const bool new_anchor = std::has_single_bit(turn_.steps);
    if (new_anchor || event.address == turn_.anchor) count_lap(context.guest, event, new_anchor);
    if (turn_.equal_laps < kEqualLaps && turn_.steps < kMostSteps) return;
    check(context, event,
          [&](const EventGuest& game, const EventScript& script,
              const EventInstruction& instruction) -> std::string {
            turn_.reported = !missing_end(game, script, instruction).empty();
            // Wait for the instruction that jumps back, and report that one.
            const bool jumps = instruction.code == fe8::kGoto || instruction.code == fe8::kBranch ||
                               instruction.code == fe8::kCall;
            if (turn_.reported || !jumps) return {};
            turn_.reported = true;
            return "is in a loop in which nothing waits, so the frame never ends. Put STAL 1 in "
                   "the loop.";
          });
  }

 private:
  static constexpr std::uint64_t kFirstLook = 64, kEqualLaps = 32, kMostSteps = 500'000;

  struct Turn {
    std::uint64_t steps = 0, equal_laps = 0;
    /// An instruction of the turn, and the slots and counters when it last ran.
    Address anchor;
    std::vector<std::uint32_t> variables;
    bool reported = false;
  };

  void count_lap(const Guest& guest, const Event& event, bool new_anchor) {
    const EventEngine* engine = engine_of(guest, event);
    if (engine == nullptr || !engine->slots) return;
    std::vector<std::uint32_t> variables = {guest.memory.u32(engine->counters).value_or(0)};
    for (std::uint32_t slot = 1; slot < EventEngine::kSlots; ++slot) {
      variables.push_back(guest.memory.u32(engine->slots + slot * 4).value_or(0));
    }
    turn_.equal_laps = !new_anchor && variables == turn_.variables ? turn_.equal_laps + 1 : 0;
    turn_.anchor = event.address;
    turn_.variables = std::move(variables);
  }

  Turn turn_;
};

}  // namespace

std::unique_ptr<Rule> event_error_rule() { return std::make_unique<EventErrorRule>(); }

std::unique_ptr<Rule> event_loop_rule() { return std::make_unique<EventLoopRule>(); }

std::unique_ptr<Rule> event_missing_label_rule() {
  return std::make_unique<EventInstructionRule>(
      FindingKind{"event-missing-label", "An event script jumps to a label that it does not have"},
      missing_label);
}

std::unique_ptr<Rule> event_no_end_rule() {
  return std::make_unique<EventInstructionRule>(
      FindingKind{"event-no-end", "An event script runs past its last instruction"}, missing_end);
}

std::unique_ptr<Rule> event_overflow_rule() {
  return std::make_unique<EventInstructionRule>(
      FindingKind{"event-overflow", "An event script goes past its slots, queue or call stack"},
      overflow);
}

std::unique_ptr<Rule> event_bad_instruction_rule() {
  return std::make_unique<EventInstructionRule>(
      FindingKind{"event-bad-instruction", "An event instruction is unknown, or can never work"},
      bad_instruction);
}

}  // namespace procscope
