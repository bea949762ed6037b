// Game code ends the wrong thing.

#include <algorithm>

#include "engines/proc/rule.h"
#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// Names a place that keeps a pointer: a variable, or a proc's own data.
std::string describe_place(const RuleContext& context, Address place) {
  const Profile& profile = context.guest.profile;
  if (!profile.pool().contains(place)) return context.guest.symbols.describe(place);
  const std::uint32_t offset = (place - profile.at(Site::Pool)) % profile.proc.size;
  return fmt::format("+0x{:X} of {}", offset, context.mention(context.subject(place - offset)));
}

class StaleEnd final : public CopyableRule<StaleEnd> {
 public:
  FindingKind kind() const override {
    return {"stale-end", "an end through a pointer kept from the slot's earlier life"};
  }

  Needs needs(const Profile&, EventMask available) const override {
    const EventMask events = {EventKind::PointerStore, EventKind::EndCall};
    return {.active = available.covers(events), .events = events};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) return kept_.clear();
    const Lifetime* occupant = context.tracker->last_in(event.proc);
    if (event.kind == EventKind::PointerStore) return keep(event, occupant);

    const auto kept = std::ranges::lower_bound(kept_, event.address, {}, &Kept::place);
    if (kept == kept_.end() || kept->place != event.address || kept->slot != event.proc) return;
    if (occupant == nullptr || !occupant->alive || occupant->id == kept->id) return;
    context.report(Severity::Error, context.actor(), [&] {
      const Guest& guest = context.guest;
      return fmt::format(
          "{} ends {} through a stale pointer: {} was set in frame {} to {}, which "
          "had that slot before. Clear the pointer in that proc's end callback.",
          culprit(guest, context.tracker->cause_with_instruction(event, context.guest)),
          mention(guest, *occupant), describe_place(context, kept->place), kept->frame,
          mention(guest, kept->script, kept->id));
    });
  }

 private:
  /// A stored pointer to a slot, and the proc that was in the slot at the time.
  struct Kept {
    Address place, slot, script;
    LifetimeId id = 0;
    Frame frame = 0;
  };
  static constexpr std::size_t kMostKept = 512;

  void keep(const Event& store, const Lifetime* occupant) {
    auto kept = std::ranges::lower_bound(kept_, store.address, {}, &Kept::place);
    const bool known = kept != kept_.end() && kept->place == store.address;
    if (occupant == nullptr) {
      if (known) kept_.erase(kept);
      return;
    }
    if (!known) kept = kept_.insert(kept, Kept());
    *kept = {store.address, store.proc, occupant->script, occupant->id, store.frame};
    if (kept_.size() > kMostKept) kept_.erase(std::ranges::min_element(kept_, {}, &Kept::frame));
  }

  /// By place.
  std::vector<Kept> kept_;
};

class EndDeadProc final : public CopyableRule<EndDeadProc> {
 public:
  FindingKind kind() const override {
    return {"end-dead-proc", "an end of a free slot, or of something that is no proc"};
  }

  Needs needs(const Profile&, EventMask available) const override {
    // Without Return events the guest may run ahead, so the procs' marks are read between frames.
    const EventMask marks =
        available.has(EventKind::Return) ? EventMask() : EventMask{EventKind::FrameEnd};
    return {.active = available.has(EventKind::EndCall),
            .events = marks | EventMask{EventKind::EndCall, EventKind::End}};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (event.kind == EventKind::FrameEnd) return take_marks(context.guest);
    if (starts_afresh(event)) teardown_ = {};
    if (event.kind == EventKind::End) note_freed(event.proc);
    if (event.kind != EventKind::EndCall || !event.proc) return;

    const Guest& guest = context.guest;
    const Cause cause = context.tracker->cause_with_instruction(event, context.guest);
    follow_teardown(context, event.proc, cause);
    if (context.tracker->alive_in(event.proc) != nullptr) return;
    // The engine frees children before it calls their parent's end callback, which in the retail
    // games often ends them again.
    if (std::ranges::find(teardown_.freed, event.proc) != teardown_.freed.end()) return;

    const auto slot = guest.profile.slot_of(event.proc);
    if (!slot) {
      return context.report(Severity::Error, context.actor(), [&] {
        return fmt::format(
            "{} ends {}, which is not a proc, so the engine treats the data "
            "there as a proc's links. Check the argument at that call.",
            culprit(guest, cause), guest.symbols.describe(event.proc));
      });
    }
    // When the engine ends all procs with a given mark, it also ends free slots that still have
    // that mark. That is harmless. The engine computes those addresses, whereas game code loads a
    // stored pointer, which sets `event.address`.
    const bool marked = is_marked(guest, *slot) || (*slot < marked_.size() && marked_[*slot]);
    if (marked && !event.address) return;

    context.report(Severity::Warning, context.actor(), [&] {
      const Lifetime* last = context.tracker->last_in(event.proc);
      return fmt::format(
          "{} ends the free slot {}{}{}. If the slot had been reused, this would have ended "
          "an unrelated proc. Clear the pointer when its proc ends.",
          culprit(guest, cause), event.proc,
          event.address ? ", kept in " + describe_place(context, event.address) : "",
          last != nullptr
              ? fmt::format(", which {} left in frame {}", mention(guest, *last), last->end.frame)
              : "");
    });
  }

 private:
  /// One end, with all the ends that its callbacks cause. Several such ends in a row, from one
  /// caller and at rising slot addresses, count as one teardown.
  struct Teardown {
    /// The proc, id and cause of the teardown's latest outermost call.
    Address proc;
    LifetimeId id = 0;
    Cause cause;
    std::vector<Address> freed;
  };

  void note_freed(Address proc) {
    if (std::ranges::count(teardown_.freed, proc) == 0) teardown_.freed.push_back(proc);
  }

  /// Begins a new teardown with this call, unless the call is part of the last one.
  void follow_teardown(const RuleContext& context, Address proc, const Cause& cause) {
    // A frame may end in the middle of a teardown.
    const bool recent = cause.frame <= teardown_.cause.frame + 1;
    const Lifetime* ending = context.tracker->alive_in(teardown_.proc);
    if (recent && ending != nullptr && ending->id == teardown_.id) return;

    const bool sweeps = recent && cause.caller && cause.caller == teardown_.cause.caller &&
                        cause.by == teardown_.cause.by && proc > teardown_.proc;
    if (!sweeps) teardown_.freed.clear();
    const Lifetime* lifetime = context.tracker->alive_in(proc);
    teardown_.proc = proc;
    teardown_.id = lifetime != nullptr ? lifetime->id : 0;
    teardown_.cause = cause;
  }

  static const Field* mark_field(const ProcLayout& layout) {
    const auto found = std::ranges::find_if(layout.header, [](const Field& field) {
      return field.name == "mark" || field.name == "group";
    });
    return found != layout.header.end() ? &*found : nullptr;
  }

  static bool is_marked(const Guest& guest, std::uint32_t slot) {
    const Field* mark = mark_field(guest.profile.proc);
    return mark != nullptr && mark->read(guest.memory, guest.profile.slot_address(slot)) != 0;
  }

  void take_marks(const Guest& guest) {
    const Field* mark = mark_field(guest.profile.proc);
    marked_.resize(mark != nullptr ? guest.profile.proc.slots : 0);
    for (std::uint32_t slot = 0; slot < marked_.size(); ++slot) {
      marked_[slot] = mark->read(guest.memory, guest.profile.slot_address(slot)) != 0;
    }
  }

  std::vector<bool> marked_;
  Teardown teardown_;
};

}  // namespace

std::unique_ptr<Rule> stale_end_rule() { return std::make_unique<StaleEnd>(); }
std::unique_ptr<Rule> end_dead_proc_rule() { return std::make_unique<EndDeadProc>(); }

}  // namespace procscope
