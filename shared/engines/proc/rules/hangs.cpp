// A proc, or the whole game, never goes on.

#include <algorithm>
#include <utility>

#include "decode/script.h"
#include "engines/proc/holds.h"
#include "engines/proc/rule.h"
#include "engines/proc/waits.h"
#include "engines/proc/wording.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// The procs of each cycle of waits.
std::vector<std::vector<const Proc*>> circles(const Guest& guest, const Snapshot& snapshot) {
  std::vector<std::vector<const Proc*>> found;
  for (const Proc& proc : snapshot.procs) {
    if (hold_of(guest, snapshot, proc).on.empty()) continue;
    Chain chain = chain_from(guest, snapshot, proc);
    if (chain.back_to == nullptr) continue;
    std::vector<const Proc*>& members = chain.procs;
    members.erase(members.begin(), std::ranges::find(members, chain.back_to));
    std::ranges::sort(members);
    if (std::ranges::find(found, members) == found.end()) found.push_back(std::move(members));
  }
  return found;
}

class Deadlock final : public CopyableRule<Deadlock> {
 public:
  FindingKind kind() const override {
    return {"deadlock", "procs have waited on each other in a circle for 600 frames"};
  }
  Needs needs(const Profile&, EventMask) const override {
    return {.events = {EventKind::FrameEnd}};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) return watched_.clear();
    const auto is_due = [&](const Watched& circle) { return circle.due == event.frame; };
    if (event.frame % kSweepPeriod != 0 && std::ranges::none_of(watched_, is_due)) return;

    // A new cycle formed at some time since the last check. Instruction events, if any, say when.
    const Frame leeway = context.has(EventKind::Instruction) ? kSweepPeriod : 0;
    const Frame earliest = event.frame - std::min(event.frame, leeway);
    const std::vector<Watched> before = std::exchange(watched_, {});
    for (const auto& members : circles(context.guest, context.snapshot())) {
      const Proc& newest = **std::ranges::max_element(members, {}, &Proc::id);
      const auto known = std::ranges::find(before, newest.id, &Watched::newest);
      Watched circle = known != before.end() ? *known : Watched{newest.id, earliest + kLongWait};
      circle.due = std::max(circle.due, last_move(context, members) + kLongWait);
      if (!circle.reported && event.frame >= circle.due) {
        circle.reported = true;
        context.report(Severity::Error, context.subject(newest.address), [&] {
          return message(context, newest,
                         fmt::format("That has lasted {}.", counted(kLongWait, "frame")));
        });
      }
      watched_.push_back(circle);
    }
  }

  void inspect(RuleContext& context) const override {
    for (const auto& members : circles(context.guest, context.snapshot())) {
      context.note(Severity::Warning, context.subject(members.back()->address), [&] {
        return message(context, *members.back(),
                       "Unless something else ends one of them, that lasts for ever.");
      });
    }
  }

 private:
  struct Watched {
    LifetimeId newest = 0;
    Frame due = 0;
    bool reported = false;
  };

  static Frame last_move(const RuleContext& context, const std::vector<const Proc*>& members) {
    Frame last = 0;
    for (const Proc* member : members) {
      if (const Lifetime* lifetime = context.tracker->alive_in(member->address)) {
        last = std::max({last, lifetime->start.frame, lifetime->recent[0].frame});
      }
    }
    return last;
  }

  static std::string message(RuleContext& context, const Proc& member, const std::string& outlook) {
    return fmt::format("{} {} Take one of these waits out.",
                       why({context.guest, context.snapshot()}, member).sentence, outlook);
  }

  std::vector<Watched> watched_;
};

class LockUnderflow final : public CopyableRule<LockUnderflow> {
 public:
  FindingKind kind() const override { return {"lock-underflow", "a lock count goes below zero"}; }

  Needs needs(const Profile&, EventMask available) const override {
    return {.events = {available.has(EventKind::Lock) ? EventKind::Lock : EventKind::FrameEnd}};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (event.kind == EventKind::FrameEnd) return inspect(context);
    if (event.kind != EventKind::Lock || event.previous != 0) return;
    if (!has_underflowed(context.guest.profile.proc, event.value)) return;
    // The lock count of a proc that is ending no longer matters.
    const Lifetime* lifetime = context.tracker->alive_in(event.proc);
    if (lifetime == nullptr || lifetime->reason != EndReason::Unknown) return;

    context.report(Severity::Warning, {event.proc, lifetime->id, lifetime->script, event.caller},
                   [&] {
                     return fmt::format("{} unlocks {}, which was not locked. {}",
                                        culprit(context.guest, context.tracker->cause_of(event)),
                                        mention(context.guest, *lifetime), outcome(event.value));
                   });
  }

  void inspect(RuleContext& context) const override {
    const Guest& guest = context.guest;
    const ProcLayout& layout = guest.profile.proc;
    for (std::uint32_t slot = 0; slot < layout.slots; ++slot) {
      const Address proc = guest.profile.slot_address(slot);
      const auto lock = static_cast<std::uint32_t>(layout.lock.read(guest.memory, proc));
      if (!has_underflowed(layout, lock) || !layout.script.pointer(guest.memory, proc)) continue;
      const Subject who = context.subject(proc);
      context.note(Severity::Warning, who, [&] {
        return fmt::format("{} was unlocked more often than it was locked. {}",
                           context.mention(who), outcome(lock));
      });
    }
  }

 private:
  static std::string outcome(std::uint32_t lock) {
    return fmt::format(
        "Its count wraps to {}, so it never runs again. A blocking child unlocks "
        "its parent by itself when it ends.",
        lock);
  }
};

class ScriptLoop final : public CopyableRule<ScriptLoop> {
 public:
  FindingKind kind() const override {
    return {"script-loop", "a proc never yields, so the game hangs"};
  }

  Needs needs(const Profile&, EventMask available) const override {
    return {.active = available.has(EventKind::Instruction),
            .events = {EventKind::Instruction, EventKind::Callback, EventKind::Start,
                       EventKind::FrameEnd}};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) {
      *this = {};
      return;
    }
    if (event.kind == EventKind::FrameEnd) return end_frame(context);
    const auto turns = context.tracker->turns();
    if (turns.size() == 1 && turns[0].id != holder_) held_ = 0;
    if (event.kind == EventKind::Callback) return;

    const Lifetime* proc = context.tracker->last_in(event.proc);
    if (proc == nullptr) return;
    runs_.resize(context.tracker->slots().size());
    Run& run = runs_[static_cast<std::size_t>(proc - context.tracker->slots().data())];
    if (event.kind == EventKind::Start) {
      run = {};
      return;
    }
    if (run.in_frame < kBusy) ++run.in_frame;
    if (run.total <= kEndless && ++run.total == kEndless) report_loop(context, *proc);
  }

 private:
  /// How many instructions a proc ran in this frame, and in consecutive frames in which it was
  /// busy.
  struct Run {
    std::uint16_t in_frame = 0, total = 0;
  };
  /// Only a loop runs kBusy instructions in one turn, and only an endless loop runs kEndless.
  static constexpr std::uint16_t kBusy = 200, kEndless = 20000;

  void end_frame(RuleContext& context) {
    for (Run& run : runs_) run = {0, run.in_frame < kBusy ? std::uint16_t{0} : run.total};

    // A loop of slow calls, or one inside a callback, dispatches little or nothing.
    const auto turns = context.tracker->turns();
    const LifetimeId holder = turns.empty() ? 0 : turns[0].id;
    if (std::exchange(holder_, holder) != holder || holder == 0) held_ = 0;
    if (holder != 0 && ++held_ == kLongWait) report_hold(context, turns);
  }

  static void report_loop(RuleContext& context, const Lifetime& proc) {
    const Guest& guest = context.guest;
    const auto last = decode_instruction(guest, proc.recent[0].at);
    const auto label = last ? last->operand(OperandKind::Label) : std::nullopt;
    // The missing-label rule reports this case.
    if (label && last->effect() == Effect::Goto && !find_label(guest, proc.script, *label)) return;

    // Name the loop by the instruction that closes it, which has the highest address.
    Address closing = proc.recent[0].at;
    for (const Dispatch& earlier : std::span(proc.recent).subspan(1)) {
      if (earlier.at == proc.recent[0].at || proc.recent[0].count > 1) break;
      closing = std::max(closing, earlier.at);
    }
    context.report(Severity::Error, context.subject(proc.address), [&] {
      return fmt::format(
          "{} has run {} without yielding, so the game hangs. It keeps coming to {} "
          "at {}. Put a sleep or a yield into that loop.",
          mention(guest, proc), counted(kEndless, "instruction"),
          describe_instruction_at(guest, closing), guest.symbols.describe(closing));
    });
  }

  static void report_hold(RuleContext& context, std::span<const Turn> turns) {
    const Guest& guest = context.guest;
    const Turn& turn = *std::prev(std::ranges::find(turns, LifetimeId{0}, &Turn::id));
    const Subject who = {turn.proc, turn.id, turn.script};
    context.note(Severity::Warning, who, [&] {
      return fmt::format(
          "{} has not given up its turn for {}, so no other proc runs. It is in {}. "
          "Look there for a loop that does not end.",
          context.mention(who), counted(kLongWait, "frame"),
          turn.callback ? guest.symbols.describe(turn.callback)
                        : describe_instruction_at(guest, turn.instruction));
    });
  }

  /// By slot.
  std::vector<Run> runs_;
  /// The proc in whose turn the last `held_` frames have ended.
  LifetimeId holder_ = 0;
  Frame held_ = 0;
};

}  // namespace

std::unique_ptr<Rule> deadlock_rule() { return std::make_unique<Deadlock>(); }
std::unique_ptr<Rule> lock_underflow_rule() { return std::make_unique<LockUnderflow>(); }
std::unique_ptr<Rule> script_loop_rule() { return std::make_unique<ScriptLoop>(); }

}  // namespace procscope
