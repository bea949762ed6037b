#include "debug/goals.h"

#include <algorithm>

#include "decode/script.h"
#include "engines/event_text.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

bool is_of(const Event& event, EventKind kind, LifetimeId id, const Playback& game) {
  if (event.kind != kind) return false;
  const Lifetime* lifetime = game.seen().tracker.last_in(event.proc);
  return lifetime != nullptr && lifetime->id == id;
}

bool is_gone(const KeptMoment& moment, LifetimeId id) {
  const Lifetime* lifetime = moment.tracker.find(id);
  return lifetime == nullptr || !lifetime->alive;
}

std::optional<Stop> stop_if_ended(LifetimeId id, const Event& event, const Playback& game) {
  if (is_of(event, EventKind::End, id, game)) return stop_at(StopKind::Ended, event, game);
  if (event.kind != EventKind::Reset && event.kind != EventKind::Gap) return std::nullopt;
  const Lifetime* lifetime = game.seen().tracker.find(id);
  if (lifetime == nullptr || lifetime->end.frame != event.frame) return std::nullopt;
  Stop stop = stop_at(StopKind::Ended, event, game);
  stop.detail = event.kind == EventKind::Reset ? "the game was reset" : "events were lost";
  return stop;
}

std::optional<Stop> step_if(bool wanted, const Event& event, const Playback& game) {
  return wanted ? std::optional(stop_at(StopKind::Step, event, game)) : std::nullopt;
}

/// Whether the last instruction of `proc` is a waiting one that has been dispatched again.
bool waits_again(const Guest& guest, const Lifetime* proc) {
  if (proc == nullptr || !proc->alive || proc->recent[0].count < 2) return false;
  const auto instruction = decode_instruction(guest, proc->recent[0].at);
  // If the profile does not describe the instruction, its repeating shows that it waits.
  return instruction &&
         (instruction->opcode == nullptr || instruction->opcode->flow == Flow::Stays);
}

/// Whether some instruction in memory has `routine` as an operand.
bool is_called_by_a_script(const Guest& guest, Address routine) {
  for (const Region& region : guest.memory.regions()) {
    const Memory one(guest.memory.byte_order(), {region});
    for (std::uint32_t offset = 0; offset < region.bytes.size(); offset += 4) {
      const Address word = region.start + offset;
      if (guest.profile.code_address(one.pointer(word)) != routine) continue;
      // In both engines a routine is the word after the header.
      const auto instruction = decode_instruction(guest, word - 4);
      if (instruction && instruction->pointer(OperandKind::Routine)) return true;
    }
  }
  return false;
}

}  // namespace

Stop stop_at(StopKind kind, const Event& event, const Playback& game) {
  const Tracker& tracker = game.seen().tracker;
  Stop stop{.kind = kind,
            .position = Position::after(event),
            .detail = describe_event(event, game.guest(), tracker)};
  if (event.kind == EventKind::FrameEnd) return stop;

  const bool dispatch = event.kind == EventKind::Instruction ||
                        (event.kind == EventKind::Start && game.capabilities().exact);
  const Lifetime* lifetime =
      dispatch ? tracker.last_in(event.proc) : tracker.find(tracker.cause_of(event).by);
  if (lifetime == nullptr || !lifetime->alive) return stop;
  stop.proc = lifetime->address;
  stop.id = lifetime->id;
  if (is_event_proc_script(game.guest(), lifetime->script) && !dispatch) {
    stop.event_at =
        EventTrail::kEvents.has(event.kind) ? event.address : game.seen().event_scripts.running();
  }
  stop.at = dispatch ? event.address : event.at;
  if (!stop.at) stop.at = lifetime->recent[0].at;
  return stop;
}

void require_instruction(const Selector& what, const Playback& game) {
  const Guest guest = game.guest();
  const Symbol* symbol = guest.symbols.find(what.text());
  const auto first = symbol != nullptr ? decode_instruction(guest, symbol->address) : std::nullopt;
  if (!first || guest.profile.instructions.dispatches(first->code())) return;
  const auto is_meant = [&](const Lifetime& proc) { return what.selects(guest, &proc); };
  if (std::ranges::any_of(game.seen().tracker.slots(), is_meant) ||
      is_called_by_a_script(guest, symbol->address)) {
    return;
  }
  throw Error(fmt::format(
      "{0} is not a script, and no script calls it, so no proc instruction would ever stop here. "
      "To stop in the routine itself, use \"break call {0}\".",
      printable(what.text())));
}

Goal any_instruction() {
  return {{.stops = {EventKind::Instruction}}, [](const Event& event, const Playback& game) {
            return step_if(event.kind == EventKind::Instruction, event, game);
          }};
}

Goal instruction_of(Selector what, const Playback& game) {
  const auto selects = [what = std::move(what), &game](Address at, const Lifetime* lifetime) {
    return what.selects_instruction(game.guest(), at, lifetime);
  };
  return {{.stops = {EventKind::Instruction}},
          [selects](const Event& event, const Playback& now) {
            return step_if(event.kind == EventKind::Instruction &&
                               selects(event.address, now.seen().tracker.last_in(event.proc)),
                           event, now);
          },
          [selects](const KeptMoment& moment) {
            return moment.stop.at && selects(moment.stop.at, moment.tracker.find(moment.stop.id));
          }};
}

Goal next_of(LifetimeId id) {
  return {{.stops = {EventKind::Instruction, EventKind::End}},
          [id](const Event& event, const Playback& game) {
            const bool own = is_of(event, EventKind::Instruction, id, game);
            return own ? step_if(true, event, game) : stop_if_ended(id, event, game);
          },
          [id](const KeptMoment& moment) { return moment.stop.id == id || is_gone(moment, id); }};
}

Goal without_repeated_waits(Goal goal, const Playback& game) {
  goal.at_event = [wanted = std::move(goal.at_event)](const Event& event, const Playback& now) {
    const bool again = event.kind == EventKind::Instruction &&
                       waits_again(now.guest(), now.seen().tracker.last_in(event.proc));
    return again ? std::nullopt : wanted(event, now);
  };
  goal.at_moment = [wanted = std::move(goal.at_moment), &game](const KeptMoment& moment) {
    return !waits_again(game.guest(), moment.tracker.find(moment.stop.id)) &&
           (!wanted || wanted(moment));
  };
  return goal;
}

Goal start_of(LifetimeId id) {
  return {{.stops = {EventKind::Start}},
          [id](const Event& event, const Playback& game) {
            return step_if(is_of(event, EventKind::Start, id, game), event, game);
          },
          [id](const KeptMoment& moment) { return moment.tracker.last_id() >= id; }};
}

Goal end_of(LifetimeId id) {
  return {{.stops = {EventKind::End}},
          [id](const Event& event, const Playback& game) { return stop_if_ended(id, event, game); },
          [id](const KeptMoment& moment) { return is_gone(moment, id); }};
}

}  // namespace procscope
