#include "mgba-plugin/probes/ap/ap_rules.h"

#include <algorithm>
#include <utility>

#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/probes/tracer.h"

namespace procscope::mgba {

ApRules::ApRules(Tracer& tracer, const Machine& machine, const Profile& profile, Taps& taps,
                 CallTracker& calls, EventQueue& events)
    : tracer_(tracer),
      memory_(machine.memory()),
      cpu_(machine.cpu()),
      profile_(profile),
      taps_(taps),
      calls_(calls),
      events_(events),
      array_(profile.at(Site::ApArray) ? profile.ap_array() : AddressRange{}) {
  reset();
  for (std::uint32_t slot = 0; slot < state_.live.size(); ++slot) {
    taps_.mark_stores(Owner::Aps, {profile_.ap_address(slot), 4});
  }
}

EventMask ApRules::kinds() const {
  using enum EventKind;
  if (!array_.start) return {};
  EventMask kinds = {ApCreate, ApFree};
  if (profile_.at(Site::ApCreate)) kinds |= {ApCreateCall};
  if (profile_.at(Site::ApSwitch)) kinds |= {ApSwitch};
  if (profile_.at(Site::ApDisplay) || profile_.at(Site::ApUpdate)) kinds |= {ApDraw};
  return kinds;
}

void ApRules::mark() {
  const std::array<std::pair<Site, bool>, 4> routines{{
      {Site::ApCreate, array_.size != 0},
      {Site::ApSwitch, events_.wants(EventKind::ApSwitch)},
      {Site::ApUpdate, events_.wants(EventKind::ApDraw)},
      {Site::ApDisplay, events_.wants(EventKind::ApDraw)},
  }};
  for (const auto& [site, wanted] : routines) taps_.unmark_branch(Owner::Aps, profile_.at(site));
  for (const auto& [site, wanted] : routines) {
    if (wanted && profile_.at(site)) taps_.mark_branch(Owner::Aps, profile_.at(site));
  }
}

void ApRules::reset() {
  state_ = {.live = std::vector<bool>(array_.start ? profile_.ap_slots : 0)};
}

bool ApRules::any_alive() const { return std::ranges::count(state_.live, true) != 0; }

void ApRules::branched(Address target) {
  // An unknown routine has a null address, which must not match.
  if (!target) return;
  if (target == profile_.at(Site::ApCreate)) {
    on_create();
  } else if (target == profile_.at(Site::ApSwitch)) {
    report_call(EventKind::ApSwitch, reg(cpu_, 1));
  } else if (target == profile_.at(Site::ApUpdate)) {
    // A compiler may inline the drawing into the update. So a call of either counts as a draw, and
    // an update that calls the drawing counts once.
    pending().updating = {};
    on_display();
    pending().updating = Address(reg(cpu_, 0));
  } else if (target == profile_.at(Site::ApDisplay)) {
    on_display();
  }
}

void ApRules::on_create() {
  tracer_.report_any_wiped();
  const Address caller = calls_.caller();
  if (!calls_.push({.kind = Call::Kind::ApCreate})) return;
  pending().caller = caller;
  events_.emit(
      {.kind = EventKind::ApCreateCall, .address = Address(reg(cpu_, 0)), .caller = caller});
}

void ApRules::create_ended() {
  report_new_ap();
  pending().caller = {};
}

void ApRules::turn_began() {
  report_new_ap();
  pending() = {};
}

void ApRules::on_display() {
  if (std::exchange(pending().updating, {}) == Address(reg(cpu_, 0))) return;
  report_call(EventKind::ApDraw, (reg(cpu_, 1) & 0xFFFFU) | reg(cpu_, 2) << 16U);
}

void ApRules::report_call(EventKind kind, std::uint32_t value) {
  const Address ap(reg(cpu_, 0));
  const auto slot = profile_.ap_slot_of(ap);
  if (!slot || !state_.live[*slot]) return;
  report_new_ap();
  events_.emit({.kind = kind, .ap = ap, .value = value, .caller = calls_.caller()});
}

void ApRules::stored(const Access& store) {
  if (!array_.contains(store.address)) return;
  const std::uint32_t offset = store.address - array_.start;
  if (offset % profile_.ap_size < 4) check_slot(offset / profile_.ap_size);
}

void ApRules::report_wiped() {
  for (std::uint32_t slot = 0; slot < state_.live.size(); ++slot) {
    if (state_.live[slot]) check_slot(slot);
  }
}

void ApRules::check_slot(std::uint32_t slot) {
  const Address ap = profile_.ap_address(slot);
  const Address definition = memory_.pointer(ap);
  const bool live = static_cast<bool>(definition);
  // Changing the definition stores to the same field.
  if (live == state_.live[slot]) return;
  report_new_ap();
  state_.live[slot] = live;
  if (!live) return events_.emit({.kind = EventKind::ApFree, .ap = ap});

  pending().new_ap = ap;
  pending().definition = definition;
  // The AP's other fields are complete only when the create call returns. Wait for that return if
  // the call is being tracked.
  const Call* call = calls_.innermost();
  if (call == nullptr || call->kind != Call::Kind::ApCreate) report_new_ap();
}

void ApRules::report_new_ap() {
  if (!pending().new_ap) return;
  events_.emit({.kind = EventKind::ApCreate,
                .ap = std::exchange(pending().new_ap, {}),
                .address = pending().definition,
                .caller = pending().caller});
}

}  // namespace procscope::mgba
