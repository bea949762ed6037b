// Rules for a pool that is full, or nearly full.

#include <algorithm>
#include <map>
#include <utility>

#include "decode/script.h"
#include "engines/proc/rule.h"
#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

std::vector<Subject> live_procs(RuleContext& context) {
  std::vector<Subject> procs;
  if (context.tracker == nullptr) {
    for (const Proc& proc : context.snapshot().procs)
      procs.push_back(context.subject(proc.address));
    return procs;
  }
  for (const Lifetime& lifetime : context.tracker->slots()) {
    if (lifetime.alive) procs.push_back(context.subject(lifetime.address));
  }
  return procs;
}

/// As in "40 of Spark, 6 of Unit and 18 more".
std::string occupants(RuleContext& context) {
  std::vector<std::string> labels;
  for (const Subject& proc : live_procs(context)) {
    labels.push_back(script_label(context.guest, proc.script));
  }
  return tallied(labels);
}

/// The newest proc of the script that has the most live procs.
Subject commonest(RuleContext& context) {
  const std::vector<Subject> procs = live_procs(context);
  std::map<Address, std::size_t> counts;
  for (const Subject& proc : procs) ++counts[proc.script];
  const auto found = std::ranges::max_element(
      procs, {}, [&](const Subject& proc) { return std::pair(counts[proc.script], proc.id); });
  return found != procs.end() ? *found : Subject();
}

class PoolOverflow final : public CopyableRule<PoolOverflow> {
 public:
  FindingKind kind() const override { return {"pool-overflow", "a start with no free slot"}; }

  Needs needs(const Profile& profile, EventMask available) const override {
    const bool seen = available.has(EventKind::StartCall);
    return {.active = seen || (profile.at(Site::FreeList) && profile.at(Site::FreeTop)),
            .events = {EventKind::StartCall, EventKind::Start, EventKind::EndCall, EventKind::End,
                       EventKind::FrameEnd},
            .sweeps = !seen};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (const auto call = std::exchange(undecided_, {})) {
      // If this event is a reset, the overflow has crashed the game, so it is reported too.
      const bool made_room = event.kind == EventKind::EndCall || event.kind == EventKind::End;
      if (!made_room && event.kind != EventKind::Gap) report(context, *call);
    }
    if (event.kind != EventKind::StartCall ||
        context.tracker->alive_count() < context.guest.profile.proc.slots) {
      return;
    }
    if (may_discard(context)) {
      undecided_ = event;
    } else {
      report(context, event);
    }
  }

  void inspect(RuleContext& context) const override {
    const Profile& profile = context.guest.profile;
    const Address list = profile.at(Site::FreeList);
    const Address top = context.guest.memory.pointer(profile.at(Site::FreeTop));
    const AddressRange past_end = {list + 4 * (profile.proc.slots + 1), 4 * profile.proc.slots};
    if (!list || !past_end.contains(top)) return;
    context.note(Severity::Error, commonest(context), [&] {
      return fmt::format(
          "More procs were started than the pool's {} slots hold, which has "
          "corrupted memory. The pool holds {}. {}",
          profile.proc.slots, occupants(context), kAdvice);
    });
  }

 private:
  static constexpr std::string_view kAdvice = "Start fewer at once, or make sure that they end.";

  /// Whether the engine may yet make room by ending a discardable proc. A guest that has run ahead
  /// of its events may have done so already, and then only the next event can tell.
  static bool may_discard(const RuleContext& context) {
    const ProcLayout& layout = context.guest.profile.proc;
    const Memory& memory = context.guest.memory;
    return layout.discardable_flag != 0 &&
           std::ranges::any_of(context.tracker->slots(), [&](const Lifetime& proc) {
             return (layout.flags.read(memory, proc.address) & layout.discardable_flag) != 0 ||
                    layout.script.pointer(memory, proc.address) != proc.script;
           });
  }

  static void report(RuleContext& context, const Event& call) {
    const Cause cause = context.tracker->cause_with_instruction(call, context.guest);
    context.report(Severity::Error, context.subject(cause), [&] {
      return fmt::format(
          "{} starts {} with all {} slots taken, which corrupts memory. The pool "
          "holds {}. {}",
          culprit(context.guest, cause), script_label(context.guest, call.address),
          context.guest.profile.proc.slots, occupants(context), kAdvice);
    });
  }

  std::optional<Event> undecided_;
};

class PoolPressure final : public CopyableRule<PoolPressure> {
 public:
  FindingKind kind() const override { return {"pool-pressure", "the pool is 85% full"}; }
  Needs needs(const Profile&, EventMask) const override { return {.events = {EventKind::Start}}; }

  void observe(RuleContext& context, const Event& event) override {
    const std::uint32_t slots = context.guest.profile.proc.slots;
    const std::uint32_t used = context.tracker->alive_count();
    // A pool that stays near the threshold is reported once, not at every start.
    if (starts_afresh(event) || used * 100 <= slots * kRelievedPercent) pressed_ = false;
    if (pressed_ || !is_pressed(used, slots)) return;
    pressed_ = true;

    const Subject filler = commonest(context);
    const Cause& start = context.tracker->last_in(filler.proc)->start;
    const bool known = start.by != 0 || start.caller;
    Subject blamed = start.by != 0 ? context.subject(start) : filler;
    blamed.caller = start.caller;
    context.report(Severity::Warning, blamed, [&] {
      return message(context, used,
                     known ? fmt::format(" {} started the last {}.", culprit(context.guest, start),
                                         script_label(context.guest, filler.script))
                           : "");
    });
  }

  void inspect(RuleContext& context) const override {
    const auto used = static_cast<std::uint32_t>(context.snapshot().procs.size());
    if (!is_pressed(used, context.guest.profile.proc.slots)) return;
    context.note(Severity::Warning, commonest(context), [&] { return message(context, used, ""); });
  }

 private:
  static constexpr std::uint32_t kPressedPercent = 85, kRelievedPercent = 75;

  static bool is_pressed(std::uint32_t used, std::uint32_t slots) {
    return used * 100 >= slots * kPressedPercent;
  }

  static std::string message(RuleContext& context, std::uint32_t used, const std::string& origin) {
    return fmt::format(
        "{} of the pool's {} slots are taken: {}.{} A few more starts would corrupt "
        "memory, so make sure that these end.",
        used, context.guest.profile.proc.slots, occupants(context), origin);
  }

  bool pressed_ = false;
};

}  // namespace

std::unique_ptr<Rule> pool_overflow_rule() { return std::make_unique<PoolOverflow>(); }
std::unique_ptr<Rule> pool_pressure_rule() { return std::make_unique<PoolPressure>(); }

}  // namespace procscope
