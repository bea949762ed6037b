// The free list or the trees no longer match the pool.

#include <algorithm>
#include <utility>

#include "engines/proc/rule.h"
#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// A slot that is on the free list twice, or with `or_in_use` once while a proc has it; else null.
Address freed_twice(const Guest& guest, bool or_in_use) {
  const Profile& profile = guest.profile;
  const Address end = profile.at(Site::FreeList) + 4 * profile.proc.slots;
  const Address top = guest.memory.pointer(profile.at(Site::FreeTop));
  // Double frees can push the top below the start of the list.
  if (end - top > 2 * 4 * profile.proc.slots) return {};

  std::vector<bool> listed(profile.proc.slots);
  for (Address entry = top; entry < end; entry = entry + 4) {
    const Address proc = guest.memory.pointer(entry);
    const auto slot = profile.slot_of(proc);
    if (!slot) continue;
    if (listed[*slot] || (or_in_use && profile.proc.script.pointer(guest.memory, proc)))
      return proc;
    listed[*slot] = true;
  }
  return {};
}

class DoubleFree final : public CopyableRule<DoubleFree> {
 public:
  FindingKind kind() const override { return {"double-free", "a slot is on the free list twice"}; }

  Needs needs(const Profile& profile, EventMask) const override {
    return {.active = profile.at(Site::FreeList) && profile.at(Site::FreeTop),
            .events = {EventKind::EndCall, EventKind::StartCall, EventKind::FrameEnd}};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) {
      *this = {};
    } else if (event.kind == EventKind::EndCall) {
      suspect(context, event);
    } else if (event.kind == EventKind::FrameEnd) {
      check(context, event);
      suspects_.clear();
    } else if (!suspects_.empty() && context.has(EventKind::Return)) {
      // Check now: this start may take the duplicated slot, and the next start would take it again.
      check(context, event);
    }
  }

  void inspect(RuleContext& context) const override {
    if (const Address proc = freed_twice(context.guest, false)) {
      context.note(Severity::Error, context.subject(proc), [&] { return message(proc, ""); });
    }
  }

 private:
  /// An end of a proc that had ended, or was ending.
  struct Suspect {
    Subject proc;
    Cause cause;
  };

  static std::string message(Address proc, const std::string& origin) {
    return fmt::format(
        "The slot {} has been freed twice, so two procs will share it.{} Look for "
        "an end callback that ends its own proc or its parent.",
        proc, origin);
  }

  void suspect(const RuleContext& context, const Event& call) {
    const Lifetime* lifetime = context.tracker->last_in(call.proc);
    const auto slot = context.guest.profile.slot_of(call.proc);
    if (!slot) return;
    asked_.resize(context.guest.profile.proc.slots);
    const bool first = lifetime != nullptr && lifetime->alive &&
                       std::exchange(asked_[*slot], lifetime->id) != lifetime->id;
    if (first || suspects_.size() == asked_.size()) return;
    suspects_.push_back(
        {context.subject(call.proc), context.tracker->cause_with_instruction(call, context.guest)});
  }

  /// Whether the frame ended in the middle of a free, when a slot is both listed and in use. In a
  /// game that mostly starts and ends procs, this can happen in many frames in a row.
  static bool is_half_freed(RuleContext& context, Address slot, Frame frame) {
    const auto is_ending = [&](const Lifetime& proc) {
      return proc.alive && proc.reason != EndReason::Unknown && proc.end.frame == frame;
    };
    if (std::ranges::any_of(context.tracker->slots(), is_ending)) return true;
    // Without EndCall events there is another sign: an end first removes its proc from its tree.
    const Proc* proc = context.snapshot().proc_at(slot);
    return proc != nullptr && proc->orphan && !freed_twice(context.guest, false);
  }

  void check(RuleContext& context, const Event& event) {
    const bool frame_ends = event.kind == EventKind::FrameEnd;
    const Address proc = freed_twice(context.guest, true);
    if (proc && frame_ends && is_half_freed(context, proc, event.frame)) {
      last_frame_ = {};
      return;
    }
    const Address before = frame_ends ? std::exchange(last_frame_, proc) : Address();
    if (!proc) standing_ = false;
    if (!proc || standing_) return;

    const auto found =
        std::ranges::find(suspects_, proc, [](const Suspect& s) { return s.proc.proc; });
    if (found != suspects_.end()) {
      standing_ = true;
      const std::string ended = context.mention(found->proc);
      context.report(Severity::Error, context.subject(found->cause), [&] {
        return message(proc, fmt::format(" {} ended {} a second time.",
                                         culprit(context.guest, found->cause), ended));
      });
    } else if (proc == before) {
      // It was seen at the end of two frames in a row. Seen once, it could be an unfinished free.
      standing_ = true;
      const Subject last = context.subject(proc);
      context.report(Severity::Error, last, [&] {
        return message(proc, last.id != 0 ? " " + context.mention(last) + " had it last." : "");
      });
    }
  }

  /// For each slot, the last lifetime that game code asked to end.
  std::vector<LifetimeId> asked_;
  /// The suspects of this frame.
  std::vector<Suspect> suspects_;
  Address last_frame_;
  /// The double free has been reported, and is still on the free list.
  bool standing_ = false;
};

class Orphan final : public CopyableRule<Orphan> {
 public:
  FindingKind kind() const override { return {"orphan", "a live proc that no tree reaches"}; }

  Needs needs(const Profile&, EventMask available) const override {
    // Starts and ends that are worked out from snapshots are in no certain order.
    return {.events = available.has(EventKind::Instruction)
                          ? EventMask{EventKind::Start, EventKind::End}
                          : EventMask(),
            .sweeps = true};
  }

  void observe(RuleContext& context, const Event& event) override {
    const Lifetime* proc = context.tracker->last_in(event.proc);
    if (proc == nullptr) return;
    if (event.kind == EventKind::Start) {
      if (proc->existing || !proc->parent_address || proc->parent != 0) return;
      report(context, *proc, fmt::format("under {}, which is no live proc", proc->parent_address));
    } else if (event.kind == EventKind::End && proc->id != context.tracker->last_id()) {
      for (const Lifetime& child : context.tracker->slots()) {
        if (child.parent != proc->id || !child.alive || is_ending(child)) continue;
        report(context, child,
               fmt::format("under {} while that was ending", mention(context.guest, *proc)));
      }
    }
  }

  void inspect(RuleContext& context) const override {
    for (const Proc& proc : context.snapshot().procs) {
      if (!proc.orphan || proc.depth != 0) continue;
      const Subject subject = context.subject(proc.address);
      context.note(Severity::Warning, subject, [&] {
        return fmt::format(
            "No tree reaches {}, so it keeps its slot and never runs. Look for an "
            "end callback that starts a child, or a write over a proc's links.",
            context.mention(subject));
      });
    }
  }

 private:
  /// A child that is already ending is no orphan: its own end callback may have ended its parent.
  static bool is_ending(const Lifetime& proc) {
    return proc.reason == EndReason::Script || proc.reason == EndReason::Ended;
  }

  static void report(RuleContext& context, const Lifetime& orphan, const std::string& where) {
    context.report(
        Severity::Warning, {orphan.address, orphan.id, orphan.script, orphan.start.caller}, [&] {
          return fmt::format(
              "{} started {} {}. No tree reaches it, so it keeps its slot "
              "and never runs. Give it a tree, or a parent that lives on.",
              culprit(context.guest, orphan.start), mention(context.guest, orphan), where);
        });
  }
};

}  // namespace

std::unique_ptr<Rule> double_free_rule() { return std::make_unique<DoubleFree>(); }
std::unique_ptr<Rule> orphan_rule() { return std::make_unique<Orphan>(); }

}  // namespace procscope
