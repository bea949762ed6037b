// Rules for APs: no free slot, leaked APs, and animations or frames that a definition lacks.

#include "engines/ap/rules.h"

#include <algorithm>
#include <set>

#include "decode/ap_definition.h"
#include "engines/proc/wording.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

class ApOverflow final : public CopyableRule<ApOverflow> {
 public:
  FindingKind kind() const override {
    return {"ap-overflow", "an AP is created with no free slot"};
  }

  Needs needs(const Profile& profile, EventMask available) const override {
    return {.active = profile.ap_slots != 0 && available.has(EventKind::ApCreateCall),
            .events = {EventKind::ApCreateCall}};
  }

  void observe(RuleContext& context, const Event& event) override {
    const auto aps = context.tracker->aps();
    if (event.kind != EventKind::ApCreateCall || !std::ranges::all_of(aps, &ApLife::alive)) return;
    context.report(Severity::Error, context.actor(), [&] {
      const SymbolTable& symbols = context.guest.symbols;
      std::vector<std::string> definitions;
      for (const ApLife& ap : aps) definitions.push_back(symbols.describe(ap.definition));
      return fmt::format(
          "{} creates an AP of {} with all {} slots taken, and gets null. They hold "
          "{}. Delete those that are no longer drawn.",
          culprit(context.guest, context.tracker->cause_of(event)), symbols.describe(event.address),
          aps.size(), tallied(definitions));
    });
  }
};

class ApLeak final : public CopyableRule<ApLeak> {
 public:
  FindingKind kind() const override {
    return {"ap-leak",
            "an AP's owner has ended, no proc holds it, and nothing has drawn it for 600 frames"};
  }

  Needs needs(const Profile& profile, EventMask available) const override {
    return {
        .active = profile.ap_slots != 0 && available.covers({EventKind::ApDraw, EventKind::Return}),
        .events = {EventKind::ApCreate, EventKind::End, EventKind::FrameEnd},
        .with_memory = {EventKind::End}};
  }

  void observe(RuleContext& context, const Event& event) override {
    const auto aps = context.tracker->aps();
    watched_.resize(aps.size());
    if (event.kind == EventKind::ApCreate) {
      const auto slot = context.guest.profile.ap_slot_of(event.ap);
      if (slot) watched_[*slot] = {.creator = context.actor().proc};
    }
    if (event.kind == EventKind::End) note_leftovers(context.guest, event.proc);
    for (std::uint32_t slot = 0; event.kind == EventKind::FrameEnd && slot < aps.size(); ++slot) {
      const ApLife& ap = aps[slot];
      const Cause& owner = ap.drawn ? *ap.drawn : ap.created;
      if (!ap.alive || watched_[slot].reported || event.frame < owner.frame + kLongWait) continue;
      const Lifetime* lifetime = context.tracker->find(owner.by);
      if (owner.by == 0 || (lifetime != nullptr && lifetime->alive)) continue;
      if (is_held(context.guest, slot)) continue;

      watched_[slot].reported = true;
      const Subject who = {ap.drawn ? ap.drawer : watched_[slot].creator, owner.by, owner.by_script,
                           ap.created.caller};
      context.report(Severity::Warning, who.with_ap(context.guest.profile.ap_address(slot)), [&] {
        return fmt::format(
            "{} has ended and left {} in AP slot {}, where nothing has drawn it for "
            "{}. {} created it. Delete it in the proc's end callback.",
            context.mention(who), context.guest.symbols.describe(ap.definition), slot,
            counted(event.frame - owner.frame, "frame"), culprit(context.guest, ap.created));
      });
    }
  }

 private:
  struct Watched {
    Address creator;
    bool reported = false;
    /// Where procs that have ended kept the AP's address. The engine does not clear a proc's data,
    /// so the next proc in that slot seems to hold the AP too.
    std::vector<Address> leftovers;
    /// The slot of the proc that held the AP at the last check. The next search starts there.
    std::uint32_t holder_slot = 0;
  };

  void note_leftovers(const Guest& guest, Address proc) {
    for (std::uint32_t offset = 0; offset < guest.profile.proc.size; offset += 4) {
      const auto slot = guest.profile.ap_slot_of(guest.memory.pointer(proc + offset));
      if (!slot) continue;
      std::vector<Address>& leftovers = watched_[*slot].leftovers;
      if (std::ranges::count(leftovers, proc + offset) == 0) leftovers.push_back(proc + offset);
    }
  }

  /// Whether a live proc has the AP's address in its data, as a standing unit on the world map has.
  bool is_held(const Guest& guest, std::uint32_t slot) {
    const Profile& profile = guest.profile;
    Watched& watched = watched_[slot];
    for (std::uint32_t tried = 0; tried < profile.proc.slots; ++tried) {
      const Address proc = profile.slot_address(watched.holder_slot);
      const bool alive = static_cast<bool>(profile.proc.script.pointer(guest.memory, proc));
      for (std::uint32_t offset = 0; alive && offset < profile.proc.size; offset += 4) {
        if (guest.memory.pointer(proc + offset) == profile.ap_address(slot) &&
            std::ranges::count(watched.leftovers, proc + offset) == 0) {
          return true;
        }
      }
      watched.holder_slot = (watched.holder_slot + 1) % profile.proc.slots;
    }
    return false;
  }

  std::vector<Watched> watched_;
};

/// What is wrong with playing an animation, as in "animation 5 of X, which has only 3".
std::optional<std::string> animation_fault(const Guest& guest, Address definition,
                                           std::uint32_t index) {
  const auto tables = decode_ap_tables(guest.memory, definition);
  if (!tables) return std::nullopt;
  const auto name = [&] {
    return fmt::format("animation {} of {}", static_cast<std::int32_t>(index),
                       guest.symbols.describe(definition));
  };
  if (index >= tables->animations.size()) {
    return fmt::format("{}, which has only {}", name(),
                       counted(tables->animations.size(), "animation"));
  }
  for (const auto& entry : decode_ap_animation(guest.memory, tables->animations[index]).entries) {
    if (entry.duration == 0 || entry.frame < tables->frames.size()) continue;
    return fmt::format("{}, which shows frame {} where there are only {}", name(), entry.frame,
                       counted(tables->frames.size(), "frame"));
  }
  return std::nullopt;
}

/// The same for whatever a slot is playing.
std::optional<std::string> slot_fault(const Guest& guest, const Ap& ap) {
  const auto none_of = [&](std::uint32_t count, std::string_view noun) {
    return fmt::format("something that is none of the {} of {}", counted(count, noun),
                       guest.symbols.describe(ap.definition));
  };
  if (!ap.animation) return none_of(ap.animation_count, "animation");
  if (auto fault = animation_fault(guest, ap.definition, *ap.animation)) return fault;
  if (ap_damage(guest, ap)) return none_of(ap.frame_count, "frame");
  return std::nullopt;
}

class ApBadAnimation final : public CopyableRule<ApBadAnimation> {
 public:
  FindingKind kind() const override {
    return {"ap-bad-animation", "an animation or frame index past its table"};
  }

  Needs needs(const Profile& profile, EventMask available) const override {
    const bool seen = available.has(EventKind::ApSwitch);
    const EventMask calls =
        seen ? EventMask{EventKind::ApCreate, EventKind::ApSwitch} : EventMask();
    return {.active = profile.ap_slots != 0 && profile.at(Site::ApArray),
            .events = calls,
            .with_memory = calls,
            .sweeps = true};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) return caught_.clear();
    caught_.erase(event.ap);
    if (event.existing) return inspect(context);
    const Address definition = context.guest.memory.pointer(event.ap);
    const auto fault = animation_fault(context.guest, definition,
                                       event.kind == EventKind::ApSwitch ? event.value : 0);
    if (!fault) return;
    caught_.insert(event.ap);
    context.report(Severity::Error, context.actor().with_ap(event.ap), [&] {
      return fmt::format("{} plays {}. {}",
                         culprit(context.guest, context.tracker->cause_of(event)), *fault,
                         kOutcome);
    });
  }

  void inspect(RuleContext& context) const override {
    const Guest& guest = context.guest;
    std::vector<std::string> damage;
    for (const Ap& ap : decode_aps(guest, damage)) {
      if (ap.frame_count == 0 || caught_.contains(ap.address)) continue;
      const auto fault = slot_fault(guest, ap);
      if (!fault) continue;
      const Subject owner = ap.owner ? context.subject(ap.owner) : Subject();
      context.note(Severity::Error, owner.with_ap(ap.address), [&] {
        return fmt::format("AP slot {} plays {}. {}", ap.slot, *fault, kOutcome);
      });
    }
  }

 private:
  static constexpr std::string_view kOutcome =
      "The sprite is made of whatever follows the table. Add what is missing to the definition.";

  /// The slots whose fault was reported at the call that caused it.
  std::set<Address> caught_;
};

}  // namespace

std::unique_ptr<Rule> ap_overflow_rule() { return std::make_unique<ApOverflow>(); }
std::unique_ptr<Rule> ap_leak_rule() { return std::make_unique<ApLeak>(); }
std::unique_ptr<Rule> ap_bad_animation_rule() { return std::make_unique<ApBadAnimation>(); }

}  // namespace procscope
